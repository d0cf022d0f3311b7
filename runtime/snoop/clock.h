// The phase clock. The runtime is always in exactly one phase, and entering another stops the clock
// of the one it interrupts. So the phases add up to wall time, however they nest.
#pragma once

#include <stdint.h>

#define PHASES(X)                                                                                  \
  X(PARSE)                                                                                         \
  X(LOWER) X(DISPATCH) X(INFER) X(OPTIMIZE) X(CODEGEN) X(LLVM_OPT) X(LLVM_EMIT) X(LINK) X(GC) X(RUN)
#define DECLARE_PHASE(name) PHASE_##name,
typedef enum { PHASES(DECLARE_PHASE) PHASE_COUNT } Phase;

// Returns the phase that was running; enter that again to leave. A handler does so after a throw.
Phase enter_phase(Phase phase);

// Running totals, which @snoop reads before and after. stdlib/vitro/snoop.jl mirrors the order.
typedef struct {
  int64_t nanoseconds[PHASE_COUNT];
  int64_t inferred, compiled, invalidated; // counts of code versions
} Totals;
extern Totals totals;

void start_clock(void);
// Brings the totals up to this instant and copies them.
void vitrolib_read_totals(Totals *copy);
