// Which origin each instruction of the machine code has, for stack traces and samples.
//
// Each gets a "line number" that is really the number of its origin, and LLVM records which
// addresses have which line in a DWARF line table. See section 6.2 of the DWARF 4 standard.
#include "jit/orc/unit.h"

#include <elf.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

LLVMMetadataRef describe_function(const Unit *unit) {
  add_module_flag(unit, "Dwarf Version", 4);
  add_module_flag(unit, "Debug Info Version", LLVMDebugMetadataVersion());
  LLVMDIBuilderRef builder = LLVMCreateDIBuilder(unit->module);
  LLVMMetadataRef file = LLVMDIBuilderCreateFile(builder, "origins", strlen("origins"), "", 0);
  LLVMDIBuilderCreateCompileUnit(builder, LLVMDWARFSourceLanguageJulia, file, "", 0, true, "", 0, 0,
                                 "", 0, LLVMDWARFEmissionLineTablesOnly, 0, false, false, "", 0, "",
                                 0);
  LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero);
  LLVMMetadataRef scope = LLVMDIBuilderCreateFunction(builder, file, "", 0, "", 0, file, 0, type,
                                                      false, true, 0, LLVMDIFlagZero, true);
  LLVMSetSubprogram(unit->function, scope);
  LLVMDIBuilderFinalize(builder);
  LLVMDisposeDIBuilder(builder);
  return scope;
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

// The table is a program, which is run to get its rows.
static LineList decode_table(const uint8_t *table, size_t length) {
  const LineHeader *header = (const LineHeader *)table;
  const uint8_t *next = &header->instruction_length + header->header_length;
  uint64_t address = 0;
  int64_t line = 1;
  LineList lines = {0};
  while (next < table + length) {
    uint8_t opcode = *next++;
    if (opcode >= header->opcode_base || opcode == CONST_ADD_PC) {
      unsigned special = (opcode == CONST_ADD_PC ? UINT8_MAX : opcode) - header->opcode_base;
      address += (uint64_t)(special / header->line_range) * header->instruction_length;
      if (opcode != CONST_ADD_PC) line += header->line_base + (int)(special % header->line_range);
    } else if (opcode == EXTENDED) {
      int64_t size = read_number(&next, false);
      if (*next == END_SEQUENCE) break;
      next += size;
    } else if (opcode == ADVANCE_PC) {
      address += (uint64_t)read_number(&next, false) * header->instruction_length;
    } else if (opcode == ADVANCE_LINE) {
      line += read_number(&next, true);
    } else {
      for (int i = 0; i < header->operand_counts[opcode - 1]; i++) read_number(&next, false);
    }
    bool adds_row = opcode >= header->opcode_base || opcode == COPY;
    if (adds_row) PUSH(lines, (Line){(int32_t)address, (int32_t)line});
  }
  return lines;
}

LineList lines_of(LLVMMemoryBufferRef object) {
  const char *bytes = LLVMGetBufferStart(object);
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
  const Elf64_Shdr *sections = (const Elf64_Shdr *)(bytes + header->e_shoff);
  const char *names = bytes + sections[header->e_shstrndx].sh_offset;
  for (int i = 0; i < header->e_shnum; i++)
    if (!strcmp(names + sections[i].sh_name, ".debug_line"))
      return decode_table((const uint8_t *)bytes + sections[i].sh_offset, sections[i].sh_size);
  return (LineList){0};
}
