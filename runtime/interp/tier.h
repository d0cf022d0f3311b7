// Tier-up: deciding when code moves to a faster tier.
//
//     interpreter  ->  quick code, in a tenth of a millisecond  ->  optimized code, in five
//
// Nobody knows how long a function will go on being used. So there is one rule: code moves up once
// it has run in its tier for about as long as the move would take. That is never worse than twice
// the best choice. Both times are estimated from counts, so that a program does the same each run.
//
// The interpreter counts an instance's statements, as its *hotness*. A call that is stuck in a hot
// loop cannot wait for the next call, and moves at once; see osr.c. The second step is in
// jit/tier/tier_up.h.
#pragma once

#include "runtime/interp/deoptimization.h"

// The rule, on nanoseconds.
static inline double patience(void) {
  return (double)settings.hot_threshold / DEFAULT_HOT_THRESHOLD;
}
static inline bool repays(double spent, double cost) { return spent >= cost * patience(); }

// The statements of a loop count for more, so that it tends to get hot before the functions it
// calls do, and they are inlined instead of compiled one by one.
enum { WEIGHT_OF_LOOP = 2 };

// What the runtime runs for its own needs says nothing about the program.
static inline void add_hotness(Instance *instance, int64_t hotness) {
  if (!state.is_serving) instance->hotness += hotness;
}

// The hotness that repays compiling this body.
int64_t hotness_needed(const Body *body);

static inline bool is_hot(Instance *instance) {
  if (!instance->due_at) instance->due_at = hotness_needed(instance->body);
  return instance->hotness >= instance->due_at;
}

// For an instance that has machine code, whoever asked for it.
static inline void make_hot(Instance *instance) { instance->hotness = INT64_MAX / 2; }

// Whether the mode has it optimized at its first call.
bool is_eager(const Instance *instance);

// Whether a running call can move to compiled code at this loop header.
bool can_osr_at(const Body *body, int header);
// All that a call needs to do so. The code takes the values out of `args`.
typedef struct {
  struct OsrEntry *entry;
  Code *code;
  ValueList args;
} OsrTransfer;
// Compiles the rest of the call for what the interpreter's registers hold; NULL if the JIT cannot.
// This may throw, so it is done while the call's own handlers are still in place.
const OsrTransfer *prepare_osr(Instance *instance, int header, Value *const *registers);
// Returns the call's result. Or returns NULL, having updated the registers for the interpreter to
// go on; see deoptimization.h.
Value *run_osr(Instance *instance, const OsrTransfer *transfer, Value **registers,
               const Resumption **resumption);
// That of the newest OSR entry, or NULL; and whether it has guards.
const Speculation *newest_speculation(const Instance *instance);
bool has_speculated(const Instance *instance);

// Top-level code has returned, so its loops will not be entered again.
void retire_osr_entries(Instance *toplevel);
