// A unit as lines of LLVM IR or of assembly, each with its origin.
#include "jit/orc/unit.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

// An instruction is indented by two spaces. So is the bracket that ends a `switch`.
static bool starts_instruction(const char *line) {
  return starts_with(line, "  ") && line[2] != ' ' && line[2] != ']';
}

static PrintedLines print_ir(Unit *unit) {
  LIST(int32_t) origins = {0};
  FOR_EACH_INSTRUCTION(it, unit) PUSH(origins, (int32_t)LLVMGetDebugLocLine(it));
  LLVMStripModuleDebugInfo(unit->module);
  char *text = take_message(LLVMPrintValueToString(unit->function));
  PrintedLines lines = {0};
  int next = 0;
  for (const char *line; (line = strsep(&text, "\n")) && text;) {
    if (starts_with(line, "; Function Attrs:")) continue;
    next += starts_instruction(line) && next < origins.count;
    PUSH(lines, (PrintedLine){line, line[0] == ' ' && next > 0 ? origins.items[next - 1] : 0});
  }
  return lines;
}

// Directives, and the labels that only the line table uses.
static bool is_plumbing(const char *line) {
  return !*line || starts_with(line, "\t.") || starts_with(line, ".Ltmp") ||
         starts_with(line, ".Lfunc_begin") || starts_with(line, "\t#");
}

static PrintedLines print_assembly(Unit *unit) {
  static const char LOCATION[] = "\t.loc\t1 ";
  emit_unit(unit, LLVMAssemblyFile);
  char *text =
      format("%.*s", (int)LLVMGetBufferSize(unit->output), LLVMGetBufferStart(unit->output));
  PrintedLines lines = {0};
  int32_t origin = 0;
  bool is_code = false; // and not the constants in front of it
  for (const char *line; (line = strsep(&text, "\n")) && !starts_with(line, ".Lfunc_end");) {
    is_code |= starts_with(line, "\t.globl");
    if (starts_with(line, LOCATION)) origin = (int32_t)strtol(line + strlen(LOCATION), NULL, 10);
    bool is_datum = starts_with(line, "\t.quad") || starts_with(line, "\t.long");
    if (!is_plumbing(line) || (is_datum && !is_code))
      PUSH(lines, (PrintedLine){line, line[0] == '\t' ? origin : 0});
  }
  return lines;
}

PrintedLines print_unit(Unit *unit, bool as_assembly) {
  return as_assembly ? print_assembly(unit) : print_ir(unit);
}
