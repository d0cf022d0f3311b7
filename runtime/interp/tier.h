// Tiers: deciding when to stop interpreting an instance and compile it.
//
// Interpreting costs nothing up front, and compiling costs milliseconds. So each interpreted call
// and loop iteration adds to an instance's heat, and it is compiled once it has been interpreted
// for about as long as compiling would take.
#pragma once

#include "runtime/dispatch/method.h"

typedef enum {
  COMPILE_AUTO, // interpret until hot
  COMPILE_YES,  // compile the user's methods at their first call
  COMPILE_ALL,  // the library's too
  COMPILE_MIN,  // never compile
} CompileMode;

extern CompileMode compile_mode;
extern int64_t hot_threshold;

// Interprets or compiles an instance that has no machine code at hand.
Value *run_without_native(Instance *instance, Value **args, int count);

static inline Value *run_instance(Instance *instance, Value **args, int count) {
  Code *code = instance->native;
  if (code && holds_in(code->worlds, state.world)) return code->boxed(args, count, code);
  return run_without_native(instance, args, count);
}

bool may_compile(void);
// Counts one call, and says whether the instance should be compiled for it.
bool is_due_for_compiling(Instance *instance);

// Counts one iteration of a loop. It counts for more than a call, so that a loop gets hot before
// the small functions it calls do, and they are inlined instead of compiled one by one.
static inline bool loop_is_hot(Instance *instance) {
  enum { HEAT_OF_ITERATION = 4 };
  instance->heat += HEAT_OF_ITERATION;
  return instance->heat >= hot_threshold && may_compile();
}

// Whether a running call can move to compiled code at this loop header.
bool can_continue_at(const Body *body, int header);
// Does so, given the interpreter's registers, and returns the call's result.
Value *continue_compiled(Instance *instance, int header, Value *const *registers);

// For @snoop.
int64_t vitrolib_compile_mode(void);
void vitrolib_set_compile_mode(int64_t mode);
