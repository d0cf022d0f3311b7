// From a return address in compiled code back to the source, for stack traces.
//
// Codegen gives each call a "line number" that is really an index into the unit's list of origins,
// and LLVM records which addresses have which line in a DWARF line table. The table is kept as it
// is and decoded only when an error is reported. See section 6.2 of the DWARF 4 standard.
#include "jit/orc/unit.h"

#include "runtime/object/clock.h"
#include "runtime/object/weak.h"

#include <elf.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

struct Linked {
  Extent memory;
  uintptr_t entry;
  Text table;
  const Origin *const *origins;
  int origin_count;
  Map roots;
  const void *owner;
  int64_t compiled_before; // `totals.compiled`, when it was linked
};

static void add_flag(Unit *unit, const char *name, unsigned value) {
  LLVMValueRef number = LLVMConstInt(LLVMInt32TypeInContext(unit->context), value, false);
  LLVMAddModuleFlag(unit->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                    LLVMValueAsMetadata(number));
}

LLVMMetadataRef describe_function(Unit *unit, LLVMValueRef function) {
  add_flag(unit, "Dwarf Version", 4);
  add_flag(unit, "Debug Info Version", LLVMDebugMetadataVersion());
  LLVMDIBuilderRef builder = LLVMCreateDIBuilder(unit->module);
  LLVMMetadataRef file = LLVMDIBuilderCreateFile(builder, "origins", strlen("origins"), "", 0);
  LLVMDIBuilderCreateCompileUnit(builder, LLVMDWARFSourceLanguageJulia, file, "", 0, true, "", 0, 0,
                                 "", 0, LLVMDWARFEmissionLineTablesOnly, 0, false, false, "", 0, "",
                                 0);
  LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero);
  LLVMMetadataRef scope =
      LLVMDIBuilderCreateFunction(builder, file, unit->name, strlen(unit->name), "", 0, file, 0,
                                  type, false, true, 0, LLVMDIFlagZero, true);
  LLVMSetSubprogram(function, scope);
  LLVMDIBuilderFinalize(builder);
  LLVMDisposeDIBuilder(builder);
  return scope;
}

Text line_table_of(LLVMMemoryBufferRef object) {
  const char *bytes = LLVMGetBufferStart(object);
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
  const Elf64_Shdr *sections = (const Elf64_Shdr *)(bytes + header->e_shoff);
  const char *names = bytes + sections[header->e_shstrndx].sh_offset;
  Text table = {0};
  for (int i = 0; i < header->e_shnum; i++)
    if (!strcmp(names + sections[i].sh_name, ".debug_line"))
      text_append(&table, bytes + sections[i].sh_offset, sections[i].sh_size);
  return table;
}

Linked *remember_unit(const Unit *unit, const void *owner, Extent memory, uintptr_t entry,
                      Text line_table) {
  Linked kept = {memory,      entry, line_table,     unit->origins.items, unit->origins.count,
                 unit->roots, owner, totals.compiled};
  PUSH(backend.linked, duplicate(&kept, sizeof kept));
  return backend.linked.items[backend.linked.count - 1];
}

static int by_address(const void *a, const void *b) {
  uintptr_t x = (*(Linked *const *)a)->memory.start;
  uintptr_t y = (*(Linked *const *)b)->memory.start;
  return (x > y) - (x < y);
}

static int locate(const void *address, const void *unit) {
  Extent memory = (*(Linked *const *)unit)->memory;
  return ((uintptr_t)address >= memory.end) - ((uintptr_t)address < memory.start);
}

// Code that is running may be known only by a return address, or a pointer to its constants.
__attribute__((noinline, no_sanitize_address)) static void hold_running_units(void) {
  for (void **word = __builtin_frame_address(0); word < (void **)script_stack.top; word++) {
    if (!is_code_address((uintptr_t)*word)) continue;
    Linked **unit = bsearch(*word, backend.linked.items, (size_t)backend.linked.count,
                            sizeof(Linked *), locate);
    if (unit) hold_while_collecting(*unit);
  }
}

void weaken_units(void) {
  if (backend.linked.count == 0 || names_code()) return;
  qsort(backend.linked.items, (size_t)backend.linked.count, sizeof(Linked *), by_address);
  __builtin_unwind_init(); // puts the registers on the stack
  hold_running_units();
  weaken_list(&backend.linked, is_reached);
}

void free_unreached_units(void) {
  if (names_code()) return;
  Extent *kept = allocate_bytes((size_t)backend.linked.count * sizeof(Extent));
  for (int i = 0; i < backend.linked.count; i++) kept[i] = backend.linked.items[i]->memory;
  keep_only_sections(kept, backend.linked.count);
}

// A LEB128 number: seven bits to a byte, lowest first.
static int64_t read_number(const uint8_t **next, bool is_signed) {
  uint64_t number = 0;
  unsigned shift = 0;
  uint8_t byte = 0;
  do {
    byte = *(*next)++;
    number |= (uint64_t)(byte & 0x7f) << shift;
    shift += 7;
  } while (byte & 0x80);
  if (is_signed && byte & 0x40) number |= ~(uint64_t)0 << shift;
  return (int64_t)number;
}

typedef struct __attribute__((packed)) {
  uint32_t unit_length;
  uint16_t version;
  uint32_t header_length; // counted from here
  uint8_t instruction_length, operations_per_instruction, default_is_stmt;
  int8_t line_base;
  uint8_t line_range, opcode_base;
  uint8_t operand_counts[]; // of the standard opcodes, from 1
} LineHeader;

enum {
  EXTENDED = 0,
  COPY = 1,
  ADVANCE_PC = 2,
  ADVANCE_LINE = 3,
  CONST_ADD_PC = 8,
  END_SEQUENCE = 1
};

// Runs the table's program until it passes `offset`. Gives 0 if the offset is outside the function.
static int64_t line_at(Text table, uint64_t offset) {
  const LineHeader *header = (const LineHeader *)table.bytes;
  const uint8_t *next = &header->instruction_length + header->header_length;
  uint64_t address = 0;
  int64_t line = 1;
  int64_t found = 0;
  while (next < (const uint8_t *)table.bytes + table.length && address <= offset) {
    uint8_t opcode = *next++;
    if (opcode >= header->opcode_base || opcode == CONST_ADD_PC) {
      unsigned special = (opcode == CONST_ADD_PC ? UINT8_MAX : opcode) - header->opcode_base;
      address += (uint64_t)(special / header->line_range) * header->instruction_length;
      if (opcode != CONST_ADD_PC) line += header->line_base + (int)(special % header->line_range);
    } else if (opcode == EXTENDED) {
      int64_t length = read_number(&next, false);
      if (*next == END_SEQUENCE) return 0;
      next += length;
    } else if (opcode == ADVANCE_PC) {
      address += (uint64_t)read_number(&next, false) * header->instruction_length;
    } else if (opcode == ADVANCE_LINE) {
      line += read_number(&next, true);
    } else {
      for (int i = 0; i < header->operand_counts[opcode - 1]; i++) read_number(&next, false);
    }
    bool adds_row = opcode >= header->opcode_base || opcode == COPY;
    if (adds_row && address <= offset) found = line;
  }
  return found;
}

const Origin *origin_at(uintptr_t return_address, int64_t compiled) {
  uintptr_t call = return_address - 1;
  for (int i = backend.linked.count - 1; i >= 0; i--) {
    const Linked *unit = backend.linked.items[i];
    if (call < unit->entry || call >= unit->memory.end || unit->table.length == 0) continue;
    if (unit->compiled_before >= compiled) return NULL;
    int64_t line = line_at(unit->table, call - unit->entry);
    return line >= 1 && line <= unit->origin_count ? unit->origins[line - 1] : NULL;
  }
  return NULL;
}
