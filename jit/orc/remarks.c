// What LLVM's loop vectorizer has to say, for @why.
#include "jit/orc/unit.h"

#include <llvm-c/Support.h>
#include <stdlib.h>
#include <string.h>

// A remark reads "origins:LINE:COLUMN: text"; see origins.c for what a line is.
static void keep_remark(LLVMDiagnosticInfoRef info, void *context) {
  Unit *unit = context;
  char *description = LLVMGetDiagInfoDescription(info);
  const char *line = strchr(description, ':');
  const char *text = strstr(description, ": ");
  long index = line ? strtol(line + 1, NULL, 10) : 0;
  if (text && strstr(text, "vectoriz")) {
    const Origin *origin =
        index >= 1 && index <= unit->origins.count ? unit->origins.items[index - 1] : NULL;
    PUSH(unit->remarks, (Remark){origin, format("%s", text + 2)});
  }
  LLVMDisposeMessage(description);
}

// The switch is global, and remarks make optimization slower, so it is on only for the while.
static void ask_for_remarks(const char *passes) {
  const char *options[] = {"vitro", format("-pass-remarks=%s", passes),
                           format("-pass-remarks-analysis=%s", passes)};
  LLVMParseCommandLineOptions(COUNT_OF(options), options, "");
}

RemarkList optimize_with_remarks(Unit *unit) {
  LLVMContextSetDiagnosticHandler(unit->context, keep_remark, unit);
  ask_for_remarks("loop-vectorize");
  optimize_unit(unit);
  ask_for_remarks("no-pass");
  // A reason that points at an instruction has no origin, but the verdict on its loop comes next.
  RemarkList placed = unit->remarks;
  while (placed.count > 0 && !placed.items[placed.count - 1].origin) placed.count--;
  for (int i = placed.count - 2; i >= 0; i--)
    if (!placed.items[i].origin) placed.items[i].origin = placed.items[i + 1].origin;
  return placed;
}
