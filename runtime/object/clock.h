// The phase clock. The runtime is always in exactly one phase, and entering another stops the clock
// of the one it interrupts. So the phases add up to wall time, however they nest.
#pragma once

#include <stdint.h>

typedef enum {
  PHASE_PARSE,
  PHASE_LOWER,
  PHASE_DISPATCH,
  PHASE_INFER,
  PHASE_OPTIMIZE,
  PHASE_CODEGEN,
  PHASE_LLVM_OPT,
  PHASE_LLVM_EMIT,
  PHASE_LINK,
  PHASE_GC,
  PHASE_RUN,
  PHASE_COUNT,
} Phase;

// Returns the phase that was running; enter that again to leave. A handler does so after a throw.
Phase enter_phase(Phase phase);

// Running totals, which are read before and after. stdlib/vitro/snoop/record.jl mirrors the order.
typedef struct {
  int64_t nanoseconds[PHASE_COUNT];
  int64_t inferred, compiled, invalidated; // counts of code versions
} Totals;
extern Totals totals;

void start_clock(void);
// Time between these belongs to no phase, and clock_now() leaves it out.
void pause_clock(void);
void resume_clock(void);
int64_t clock_now(void); // in nanoseconds
// Nanoseconds on the monotonic clock, which never pauses.
int64_t monotonic_now(void);
// Brings the totals up to this instant, and returns it.
int64_t update_totals(void);
