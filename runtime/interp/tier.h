// Tiers: deciding when to stop interpreting an instance and compile it.
//
// Interpreting costs nothing up front, and compiling costs milliseconds. So each interpreted call
// and loop iteration adds to an instance's heat, and it is compiled once it has been interpreted
// for about as long as compiling would take.
#pragma once

#include "runtime/dispatch/call.h"

typedef enum {
  COMPILE_AUTO, // interpret until hot
  COMPILE_YES,  // compile the user's methods at their first call
  COMPILE_ALL,  // the library's too
  COMPILE_MIN,  // never compile
} CompileMode;

extern CompileMode compile_mode;
extern int64_t hot_threshold;

bool may_compile(void);
// What adds to an instance's heat. An iteration counts for more than a call, so that a loop gets
// hot before the small functions it calls do, and they are inlined instead of compiled one by one.
// A call from compiled code is slow by comparison, and its callee is already inferred.
enum { HEAT_OF_CALL = 1, HEAT_OF_ITERATION = 2, HEAT_OF_CALL_FROM_NATIVE = 8 };

// Whether the heat, which has reached the threshold, is enough for this instance.
bool is_hot_enough(Instance *instance);
// Counts one call, and says whether the instance should be compiled for it.
bool is_due_for_compiling(Instance *instance, int heat);

static inline bool loop_is_hot(Instance *instance) {
  if (state.is_serving) return false;
  instance->heat += HEAT_OF_ITERATION;
  return instance->heat >= hot_threshold && is_hot_enough(instance) && may_compile();
}

// Whether a running call can move to compiled code at this loop header.
bool can_continue_at(const Body *body, int header);
// Does so, given the interpreter's registers, and returns the call's result.
Value *continue_compiled(Instance *instance, int header, Value *const *registers);

// For @snoop.
int64_t vitrolib_compile_mode(void);
void vitrolib_set_compile_mode(int64_t mode);
