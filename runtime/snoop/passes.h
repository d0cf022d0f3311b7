// The times of single LLVM passes, from LLVM's time-trace profiler. It only gathers them while it
// runs; its report is written and read offstage.
#pragma once

#include "lang/symbol.h"
#include "runtime/snoop/clock.h"

typedef struct {
  Symbol *name;
  Phase phase;
  int64_t start, stop; // on clock_now(), to the microsecond
  int64_t exclusive;   // without the passes and analyses that it asked for
} PassRun;

typedef LIST(PassRun) PassList;
extern PassList pass_log; // in the order they ended; emptied when the last recording stops

// Each does nothing if it has been done. Stopping adds to pass_log.
void start_timing_passes(void);
void stop_timing_passes(void);
