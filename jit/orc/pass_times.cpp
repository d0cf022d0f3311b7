// The shim on LLVM's time-trace profiler; see pass_times.h.
#include "jit/orc/pass_times.h"

#include <cstring>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/TimeProfiler.h>
#include <llvm/Support/raw_ostream.h>

void jit_start_time_trace() {
  const unsigned shortest_microseconds = 1;
  llvm::timeTraceProfilerInitialize(shortest_microseconds, "vitro");
}

char *jit_finish_time_trace() {
  if (!llvm::timeTraceProfilerEnabled()) return nullptr; // another thread started it
  llvm::SmallString<0> trace;
  llvm::raw_svector_ostream stream(trace);
  llvm::timeTraceProfilerWrite(stream);
  llvm::timeTraceProfilerCleanup();
  return strdup(trace.c_str());
}
