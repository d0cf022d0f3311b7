// Stubs: functions that find out at run time which function a call is really for.
#pragma once

// Defines a function that can stand at the start of any call. It passes r10 to the
// C function `choose`, and goes on to the function that this returns, with the arguments untouched.
// It leaves no copy of them on the stack, where the collector would find it.
// clang-format off
#define ENTRY_STUB(name, choose)                                                                   \
  __asm__(".pushsection .text; .globl " #name "; .hidden " #name "; .type " #name ", @function;"   \
          #name ": push %rbp; mov %rsp, %rbp;"                                                     \
          ".irp r, rdi, rsi, rdx, rcx, r8, r9; push %\\r; .endr;"                                  \
          "sub $64, %rsp;"                                                                         \
          ".irp i, 0, 1, 2, 3, 4, 5, 6, 7; movsd %xmm\\i, 8 * \\i(%rsp); .endr;"                   \
          "mov %r10, %rdi; call " #choose "@PLT;"                                                  \
          ".irp i, 0, 1, 2, 3, 4, 5, 6, 7; movsd 8 * \\i(%rsp), %xmm\\i; .endr;"                   \
          "add $64, %rsp;"                                                                         \
          ".irp r, r9, r8, rcx, rdx, rsi, rdi; pop %\\r; movq $0, -8(%rsp); .endr;"                \
          "pop %rbp; jmp *%rax; .size " #name ", . - " #name "; .popsection")
// clang-format on

// Loading a shared library takes a tenth of the time that a short script does. So one that few
// scripts need is *delay-loaded*: Vitro is not linked with it, and defines each of its functions as
// a stub. At the first call, that asks `find` for the real one, which must succeed or not return.
typedef struct {
  void *address;
  void *(*find)(const char *name);
  const char *name;
} Import;
void enter_import(void);

// The header may have made the name a macro for the real one.
#define DELAY_LOADED(name, find) DELAY_LOADED_AS(name, find)
// clang-format off
#define DELAY_LOADED_AS(name, find)                                                                \
  __attribute__((used)) static Import import_##name __asm__("import_" #name) = {                   \
      (void *)enter_import, find, #name};                                                          \
  __asm__(".pushsection .text; .globl " #name "; .hidden " #name "; .type " #name ", @function;"   \
          #name ": lea import_" #name "(%rip), %r10; jmp *(%r10); .popsection");
// clang-format on
