// Code generation: optimized typed IR to low-level IR.
#pragma once

#include "jit/infer/infer.h"
#include "jit/lir/lir.h"

// The *unboxed* entry of a code version, which takes and returns leaves (see rep.h) and is what
// direct calls use. For an OSR entry it is a BoxedEntry instead.
LirFunction *generate_code(Code *code);
// A BoxedEntry that calls the unboxed one.
LirFunction *generate_boxed_entry(Code *code);
// A function to call in place of the unboxed entry, which has the interpreter do the work.
LirFunction *generate_stand_in(Code *code);
// What jit_trampoline() describes.
LirFunction *generate_trampoline(const Signature *signature, TrampolineHandler handler,
                                 void *context);

// One of the functions that make up a version of a kernel.
typedef struct KernelFunction {
  void *entry;
  Code *code;
  const Origin *called_at; // the user's call that first led to it, or NULL
  bool is_result_ignored;  // so what it returns may be in its own frame
  LIST(struct KernelFunction *) callees;
  struct Linked *linked;
} KernelFunction;
typedef struct {
  LIST(KernelFunction *) functions;
  Map by_code[2]; // the second is for those whose result is ignored
} KernelVersion;
KernelFunction *add_kernel_function(KernelVersion *version, KernelFunction function);
// Adds the functions that it calls to the version. Throws a KernelError if it needs the runtime.
LirFunction *generate_kernel_function(KernelVersion *version, KernelFunction *function);
// What jit_kernel_gate() describes.
LirFunction *generate_gate(Code *code, Value *adapter, const Signature *signature, void *entry);

// The unboxed entry of code that has not been compiled yet. jit.c implements it.
void enter_uncompiled(void);
