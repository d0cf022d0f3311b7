// Tier-up: deciding when to stop interpreting an instance and compile it.
//
// Interpreting costs nothing up front, and compiling costs milliseconds. Nobody knows how long a
// function will go on being used, so an instance is compiled once it has been interpreted for about
// as long as compiling would take. That is never worse than twice the best choice.
//
// Both sides are counted in units of `settings.hot_threshold` interpreted statements, and the test
// has two steps, because the length of `f(v) = sum(v)` says little of what will be inlined:
//
//   1. Its *hotness* reaches a cost *estimated* from its length. Then it is inferred, cheaply.
//   2. Its *work*, which counts its callees too, reaches the cost that inference has shown.
//
// A call that is stuck in a hot loop cannot wait for the next call, and moves at once; see osr.c.
#pragma once

#include "runtime/interp/deoptimization.h"

// The statements of a loop count for more, so that it tends to get hot before the functions it
// calls do, and they are inlined instead of compiled one by one.
enum { WEIGHT_OF_LOOP = 2 };

// What the runtime runs for its own needs says nothing about the program.
static inline void add_hotness(Instance *instance, int64_t hotness, int64_t work) {
  if (state.is_serving) return;
  instance->hotness += hotness;
  instance->work += work;
}

// How many times the threshold the hotness must reach before compiling this body may pay.
int estimated_cost(const Body *body);

static inline bool is_hot(Instance *instance) {
  if (instance->hotness < settings.hot_threshold) return false;
  if (!instance->estimated_cost) instance->estimated_cost = estimated_cost(instance->body);
  return instance->hotness / instance->estimated_cost >= settings.hot_threshold;
}

// Whether the instance should be compiled for the call that is about to be made.
bool is_due_for_compiling(Instance *instance);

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
// Whether the newest OSR entry has guards.
bool has_speculated(const Instance *instance);

// Top-level code has returned, so its loops will not be entered again.
void retire_osr_entries(Instance *toplevel);
