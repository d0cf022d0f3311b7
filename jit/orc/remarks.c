// What LLVM's loop vectorizer has to say, for @why.
#include "jit/orc/unit.h"

#include <llvm-c/Support.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Unit *unit;
  const char *description;
} Report;

// A remark reads "origins:LINE:COLUMN: text"; see origins.c for what a line is.
static void keep_remark(void *context) {
  const Report *report = context;
  Unit *unit = report->unit;
  const char *line = strchr(report->description, ':');
  const char *text = strstr(report->description, ": ");
  long index = line ? strtol(line + 1, NULL, 10) : 0;
  if (!text || !strstr(text, "vectoriz")) return;
  const Origin *origin =
      index >= 1 && index <= unit->origins.count ? unit->origins.items[index - 1] : NULL;
  PUSH(unit->remarks, (Remark){origin, format("%s", text + 2)});
}

// No error may cross LLVM's frames, so without memory a remark is just lost.
static void hear_remark(LLVMDiagnosticInfoRef info, void *unit) {
  char *description = LLVMGetDiagInfoDescription(info);
  try_call(keep_remark, &(Report){unit, description});
  LLVMDisposeMessage(description);
}

// The switch is global, and remarks make optimization slower, so it is on only for the while.
#define ASK_FOR_REMARKS(passes)                                                                    \
  LLVMParseCommandLineOptions(                                                                     \
      3, (const char *[]){"vitro", "-pass-remarks=" passes, "-pass-remarks-analysis=" passes}, "")

static void optimize(void *unit) { optimize_unit(unit); }

RemarkList optimize_with_remarks(Unit *unit) {
  LLVMContextSetDiagnosticHandler(unit->context, hear_remark, unit);
  ASK_FOR_REMARKS("loop-vectorize");
  const Thrown *thrown = try_call(optimize, unit);
  ASK_FOR_REMARKS("no-pass");
  if (thrown) throw_again(thrown->exception, thrown->trace);
  // A reason that points at an instruction has no origin, but the verdict on its loop comes next.
  RemarkList placed = unit->remarks;
  while (placed.count > 0 && !placed.items[placed.count - 1].origin) placed.count--;
  for (int i = placed.count - 2; i >= 0; i--)
    if (!placed.items[i].origin) placed.items[i].origin = placed.items[i + 1].origin;
  return placed;
}
