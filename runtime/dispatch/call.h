// Dynamic calls: from a function and boxed arguments to the instance that runs.
//
// A lookup is slow, so its outcome is kept in the *call cache*, under the argument types. Concrete
// types are interned, which makes a probe a few pointer comparisons. Most call sites see the same
// types every time, so each also remembers its last outcome, in an *inline cache*. `area(shape)`
// tries that, then the call cache, and only then looks for a method.
#pragma once

#include "runtime/dispatch/method.h"

typedef struct Dispatch {
  const WorldRange *worlds; // the lookup's, which a definition may close
  Instance *instance;
  Value *(*shortcut)(Value **args, int count); // the builtin that the method merely calls, or NULL
  struct Dispatch *older;
  // The latest world in which it has run compiled code, and that code. It saves following pointers.
  World ready_in;
  Code *code;
  int count;
  DataType *types[];
} Dispatch;

// What one call site ran last; it starts out NULL.
typedef const Dispatch *InlineCache;

// Type{x} for a type without free variables, and typeof(x) for any other value.
static inline DataType *dispatch_type(Value *value) {
  return is_type(value) && !has_free_vars(value) ? type_of_type(value) : value->type;
}
// Those types, and the tuple of them.
Value **argument_types(Value *const *args, int count);
DataType *signature_of(Value *const *args, int count);
// Whether an argument is a type with free variables, for which those types say too little.
bool has_open_type(Value *const *args, int count);

// Like call(), which is among the upcalls, these call args[0] on the rest of the `count` values.
Value *call_from(Value **args, int count, InlineCache *site);
// For a call that is written inside @inbounds.
Value *call_inbounds(Value **args, int count, InlineCache *site);
Instance *instance_under_inbounds(const Dispatch *dispatch);

// What compiled code calls. These also count on the call meter, for @snoop.
typedef Value *DynamicCall(Value **args, int count, InlineCache *site);
DynamicCall call_with_2, call_with_3, call_with_4;
// The quickest function for a site with so many values.
DynamicCall *dynamic_call_for(int count);
Value *dynamic_call_inbounds(Value **args, int count, InlineCache *site);

// Runs an instance, compiled if it can be; see interp/tier.h.
static inline Value *run_instance(Instance *instance, Value **args, int count) {
  Code *code = instance->native;
  if (code && holds_in(code->worlds, state.world)) return code->boxed(args, count, code);
  return run_without_native(instance, args, count);
}

static inline bool serves_call(const Dispatch *dispatch, Value *const *args, int count) {
  if (dispatch->count != count) return false;
  for (int i = 0; i < count; i++)
    if (dispatch->types[i] != args[i]->type && dispatch->types[i] != dispatch_type(args[i]))
      return false;
  return holds_in(*dispatch->worlds, state.world);
}

static inline Value *run_dispatch(const Dispatch *dispatch, Value **args, int count) {
  return dispatch->shortcut ? dispatch->shortcut(args + 1, count - 1)
                            : run_instance(dispatch->instance, args, count);
}

// call_from() without its stack check, inline for the interpreter.
Value *call_and_remember(Value **args, int count, InlineCache *site);
static inline Value *call_at(Value **args, int count, InlineCache *site) {
  const Dispatch *dispatch = *site;
  if (!dispatch || !serves_call(dispatch, args, count)) return call_and_remember(args, count, site);
  return run_dispatch(dispatch, args, count);
}

// What a call would run, or NULL if it would throw a MethodError.
const Dispatch *find_dispatch(Value *const *args, int count);
// The instance that runs when `method` is called with these types, which must fit it.
Instance *instance_to_run(Method *method, DataType *arguments);

// Empties the cache, and makes every call site look again.
void reset_call_cache(void);
