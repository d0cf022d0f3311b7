// Timing single LLVM passes. Both of LLVM's pass managers, the optimizer's and the code
// generator's, tell its time-trace profiler when a pass begins and ends; nothing else sees both.
//
// That profiler adds a fifth to the time of a small function, and reports only as JSON. LLVM is
// linked statically, so defining the profiler's entry points here replaces it with an
// Observer. If LLVM ever needs one that is missing, the linker brings in the
// original and reports duplicates.
#include "jit/orc/hooks.h"

#include <llvm/Support/TimeProfiler.h>

static thread_local const Observer *timer;

void time_passes(const Observer *observer) {
  timer = observer && observer->begin_pass ? observer : nullptr;
}

// LLVM only compares this with null.
llvm::TimeTraceProfiler *llvm::getTimeTraceProfilerInstance() {
  static char stand_in;
  return timer ? reinterpret_cast<TimeTraceProfiler *>(&stand_in) : nullptr;
}

// The code generator names its pass in the detail; the optimizer puts a function's name there.
static bool is_named_by_detail(llvm::StringRef name) {
  return name == "RunPass" || name == "RunLoopPass";
}

llvm::TimeTraceProfilerEntry *llvm::timeTraceProfilerBegin(StringRef name, StringRef detail) {
  if (is_named_by_detail(name)) name = detail;
  if (timer) timer->begin_pass(name.data(), name.size());
  return nullptr;
}

llvm::TimeTraceProfilerEntry *llvm::timeTraceProfilerBegin(StringRef name,
                                                           function_ref<std::string()> detail) {
  return timeTraceProfilerBegin(name, is_named_by_detail(name) ? detail() : std::string());
}

void llvm::timeTraceProfilerEnd() {
  if (timer) timer->end_pass();
}

void llvm::timeTraceProfilerEnd(TimeTraceProfilerEntry * /*entry*/) { timeTraceProfilerEnd(); }
