// Telling perf and gdb what compiled code is called, if the environment variable VITRO_NAME_CODE is
// set. Both then expect an address to keep its meaning, so no code is freed.
#include "jit/link/link.h"

#include "lang/base/text.h"

#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool names_code(void) { return getenv("VITRO_NAME_CODE") != NULL; }

// perf looks in this very place. The file must be a new one, since anybody can write to /tmp.
static void name_for_perf(const char *name, uintptr_t start, size_t size) {
  static int map;
  if (!map)
    map = open(format("/tmp/perf-%d.map", getpid()), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
  if (map > 0) dprintf(map, "%zx %zx %s\n", (size_t)start, size, name);
}

// gdb wants an object file for each function, in a list that it finds by these names. See "JIT
// Compilation Interface" in its manual.
typedef struct DebugEntry {
  struct DebugEntry *next, *previous;
  const void *file;
  uint64_t size;
} DebugEntry;
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
struct {
  uint32_t version, action;
  DebugEntry *newest, *first;
} __jit_debug_descriptor = {.version = 1, .action = 1};
__attribute__((noinline)) void __jit_debug_register_code(void) {
  __asm__ volatile("" ::: "memory");
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

enum { TEXT = 1, SYMBOLS, STRINGS, SECTION_COUNT };

typedef struct {
  Elf64_Ehdr header;
  Elf64_Shdr sections[SECTION_COUNT];
  Elf64_Sym symbols[2];
  char strings[128];
} ObjectFile;

static void name_for_gdb(const char *name, uintptr_t start, size_t size) {
  enum { TEXT_NAME = 1, FUNCTION_NAME = TEXT_NAME + sizeof ".text" };
  ObjectFile file = {
      {{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
       ET_REL,
       EM_X86_64,
       EV_CURRENT,
       .e_shoff = offsetof(ObjectFile, sections),
       .e_ehsize = sizeof(Elf64_Ehdr),
       .e_shentsize = sizeof(Elf64_Shdr),
       SECTION_COUNT,
       STRINGS},
      {[TEXT] = {TEXT_NAME, SHT_NOBITS, SHF_ALLOC | SHF_EXECINSTR, start, .sh_size = size},
       [SYMBOLS] = {0, SHT_SYMTAB, .sh_offset = offsetof(ObjectFile, symbols), sizeof file.symbols,
                    STRINGS, 1, .sh_entsize = sizeof(Elf64_Sym)},
       [STRINGS] = {0, SHT_STRTAB, .sh_offset = offsetof(ObjectFile, strings),
                    sizeof file.strings}},
      {[1] = {FUNCTION_NAME, ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), .st_shndx = TEXT,
              .st_size = size}},
      "\0.text"};
  snprintf(file.strings + FUNCTION_NAME, sizeof file.strings - FUNCTION_NAME, "%s", name);
  DebugEntry *entry = NEW(DebugEntry);
  *entry =
      (DebugEntry){__jit_debug_descriptor.first, NULL, duplicate(&file, sizeof file), sizeof file};
  if (entry->next) entry->next->previous = entry;
  __jit_debug_descriptor.first = __jit_debug_descriptor.newest = entry;
  __jit_debug_register_code();
}

void name_code(const char *name, uintptr_t start, size_t size) {
  static int count;
  name = format("vitro_%s_%d", name, ++count);
  name_for_perf(name, start, size);
  name_for_gdb(name, start, size);
}
