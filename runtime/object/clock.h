// The phase clock. The runtime is always in exactly one phase, and entering another stops the clock
// of the one it interrupts. So the phases add up to wall time, however they nest.
#pragma once

#include <stdint.h>

#define PHASES(X)                                                                                  \
  X(PHASE_PARSE, "parse")                                                                          \
  X(PHASE_LOWER, "lower")                                                                          \
  X(PHASE_DISPATCH, "dispatch")                                                                    \
  X(PHASE_INFER, "infer")                                                                          \
  X(PHASE_OPTIMIZE, "optimize")                                                                    \
  X(PHASE_CODEGEN, "codegen")                                                                      \
  X(PHASE_LLVM_OPT, "llvm_opt")                                                                    \
  X(PHASE_LLVM_EMIT, "llvm_emit")                                                                  \
  X(PHASE_LINK, "link")                                                                            \
  X(PHASE_GC, "gc")                                                                                \
  X(PHASE_RUN, "run")

#define PHASE_ID(id, name) id,
typedef enum { PHASES(PHASE_ID) PHASE_COUNT } Phase;
extern const char *const phase_names[PHASE_COUNT];

// Returns the phase that was running; enter that again to leave. A handler does so after a throw.
Phase enter_phase(Phase phase);

// If set, it is called when the clock next runs in the phase `run`.
extern void (*volatile on_running)(void);

// Running totals, which are read before and after.
typedef struct {
  int64_t nanoseconds[PHASE_COUNT];
  int64_t inferred, compiled, invalidated; // counts of code versions
  int64_t linked;                          // and of pieces of machine code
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
