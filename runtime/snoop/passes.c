// Reading LLVM's time trace; see passes.h.
//
// The trace is JSON with one object for each scope, innermost first, in one fixed form:
//
//     {"pid":1,"tid":1,"ts":84,"ph":"X","dur":12,"name":"SROAPass","args":{"detail":"vitro_f_1"}}
//
// A quote inside a string has a backslash before it, so searching for a key finds only keys.
#include "runtime/snoop/passes.h"

#include "runtime/interp/jit.h"

#include <stdlib.h>
#include <string.h>

PassList pass_log;

static bool is_timing;
static int64_t origin;

void start_timing_passes(void) {
  if (is_timing) return;
  is_timing = true;
  origin = clock_now();
  jit_start_time_trace();
}

// Where the value of the next such key starts, or NULL.
static const char *after(const char *text, const char *end, const char *key) {
  const char *found = text ? memmem(text, (size_t)(end - text), key, strlen(key)) : NULL;
  return found ? found + strlen(key) : NULL;
}

static Symbol *string_at(const char *text) { return intern_bytes(text, strcspn(text, "\"")); }

// These only run other passes, so their own time is bookkeeping.
static bool is_driver(const Symbol *name) {
  return !strncmp(name->text, "PassManager<", strlen("PassManager<")) ||
         strstr(name->text, "PassAdaptor") || name == SYM("OptModule") ||
         name == SYM("OptFunction") || name == SYM("ModuleInlinerWrapperPass") ||
         name == SYM("DevirtSCCRepeatedPass");
}

static void read_trace(const char *text, size_t length) {
  const char *end = text + length;
  PassList orphans = {0}; // the scopes whose parent has not come yet
  for (;;) {
    const char *start = after(text, end, "\"ts\":");
    const char *duration = after(start, end, "\"dur\":");
    text = after(duration, end, "\"name\":\"");
    if (!text || !strncmp(text, "Total ", strlen("Total "))) return; // summaries come last
    PassRun run = {string_at(text), PHASE_LLVM_OPT, origin + 1000 * strtoll(start, NULL, 10)};
    run.exclusive = 1000 * strtoll(duration, NULL, 10);
    run.stop = run.start + run.exclusive;
    // The older pass manager, which emits machine code, names the pass in the detail.
    if (run.name == SYM("RunPass") || run.name == SYM("RunLoopPass")) {
      run.name = string_at(after(text, end, "\"detail\":\""));
      run.phase = PHASE_LLVM_EMIT;
    }
    while (orphans.count > 0 && orphans.items[orphans.count - 1].start >= run.start) {
      const PassRun *child = &orphans.items[--orphans.count];
      run.exclusive -= child->stop - child->start;
    }
    PUSH(orphans, run);
    if (!is_driver(run.name)) PUSH(pass_log, run);
  }
}

void stop_timing_passes(void) {
  if (!is_timing) return;
  is_timing = false;
  char *trace = jit_finish_time_trace();
  if (trace) read_trace(trace, strlen(trace));
  free(trace);
}
