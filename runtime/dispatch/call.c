// The call cache; see call.h.
#include "runtime/dispatch/call.h"

#include "runtime/dispatch/body.h"
#include "runtime/dispatch/builtin.h"
#include "runtime/dispatch/dispatcher.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/object/error.h"
#include "runtime/object/meter.h"
#include "runtime/object/orphans.h"
#include "runtime/object/unobserved.h"

#include <assert.h>
#include <string.h>

Dispatcher dispatcher;

Value **argument_types(Value *const *args, int count) {
  Value **types = NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) types[i] = VALUE(dispatch_type(args[i]));
  return types;
}

DataType *signature_of(Value *const *args, int count) {
  return (DataType *)tuple_type(argument_types(args, count), count);
}

// Listing a constant may call the user's `show`. That must not list an instance, nor be remembered.
static bool is_unseen(const Method *method) { return is_unobserved && !method->is_library; }
static const WorldRange no_worlds = {LAST_WORLD, LIBRARY_WORLD};

static Instance *instance_for_match(const Match *match) {
  Value *signature = compiled_signature(match->method, (DataType *)match->signature);
  assert(is_subtype(match->signature, signature)); // the instance admits this call
  Instance *instance = instance_for(match->method, signature, match->type_vars);
  instance->is_visible |= !is_unseen(match->method);
  return instance;
}

Instance *instance_to_run(Method *method, DataType *arguments) {
  Value **type_vars = type_vars_for(method, VALUE(arguments));
  return instance_for_match(&(Match){method, VALUE(arguments), type_vars, true});
}

// Vector.body has a free variable. It chooses a method as Type{Array{T,1}}, but runs in an instance
// for its kind wherever that fits, so that the T of `f(x::T)` is DataType.
static Instance *instance_for_open_types(Value *const *args, int count, DataType *kinds) {
  Value **types = argument_types(args, count);
  for (int i = 0; i < count; i++)
    if (is_type(args[i])) types[i] = VALUE(type_of_type(args[i]));
  Method *method = method_for_open_call(tuple_type(types, count));
  if (!method) return NULL;
  if (is_subtype(VALUE(kinds), method->signature)) return instance_to_run(method, kinds);
  for (int i = 0; i < count; i++) types[i] = close_type(types[i]);
  return instance_to_run(method, (DataType *)tuple_type(types, count));
}

bool has_open_type(Value *const *args, int count) {
  for (int i = 0; i < count; i++)
    if (is_type(args[i]) && has_free_vars(args[i])) return true;
  return false;
}

static bool is_outdated(const void *known, const void *fresh) {
  const Dispatch *old = known;
  const Dispatch *new = fresh;
  return old->count == new->count &&
         !memcmp(old->types, new->types, (size_t) new->count * sizeof(DataType *));
}

static Dispatch *dispatch_afresh(uint64_t hash, Value *const *args, int count) {
  purge_if_due();
  bool is_open = has_open_type(args, count);
  DataType *signature = signature_of(args, count);
  const WorldRange *worlds = &no_worlds;
  Instance *instance = NULL;
  if (is_open) {
    instance = instance_for_open_types(args, count, signature);
  } else {
    Lookup *lookup = lookup_covering(VALUE(signature));
    if (lookup->matches.count > 0) instance = instance_for_match(&lookup->matches.items[0]);
    worlds = &lookup->worlds;
  }
  if (!instance) return NULL;
  const Builtin *shortcut = method_body(instance->method)->shortcut;
  Dispatch *dispatch = allocate(sizeof *dispatch + (size_t)count * sizeof(DataType *));
  *dispatch =
      (Dispatch){worlds, instance, shortcut ? shortcut->run : NULL, NULL, LAST_WORLD, NULL, count};
  if (is_unseen(instance->method)) dispatch->worlds = &no_worlds;
  for (int i = 0; i < count; i++) dispatch->types[i] = dispatch_type(args[i]);
  if (dispatch->worlds == &no_worlds) return dispatch;
  assert(serves_call(dispatch, args, count) && holds_in(instance->method->worlds, state.world));
  dispatch->older = dispatcher.newest_dispatch;
  dispatcher.newest_dispatch = dispatch;
  // Each redefinition would otherwise add an entry with the same hash.
  struct MapEntry *outdated = map_find_entry(&dispatcher.call_cache, hash, is_outdated, dispatch);
  if (outdated)
    outdated->value = dispatch;
  else
    map_add(&dispatcher.call_cache, hash, dispatch);
  return dispatch;
}

typedef struct {
  Value *const *args;
  int count;
} Arguments;

static bool serves(const void *dispatch, const void *call) {
  const Arguments *given = call;
  return serves_call(dispatch, given->args, given->count);
}

const Dispatch *find_dispatch(Value *const *args, int count) {
  uint64_t hash = 0;
  for (int i = 0; i < count; i++) hash = hash_mix(hash, dispatch_type(args[i])->hash);
  const Dispatch *cached =
      map_find(&dispatcher.call_cache, hash, serves, &(Arguments){args, count});
  return cached ? cached : dispatch_afresh(hash, args, count);
}

static const Dispatch *require_dispatch(Value **args, int count, InlineCache *site) {
  const Dispatch *dispatch = find_dispatch(args, count);
  if (!dispatch) throw_method_error(args, count);
  if (dispatch->worlds != &no_worlds) *site = dispatch;
  return dispatch;
}

Value *call_and_remember(Value **args, int count, InlineCache *site) {
  const Builtin *builtin = args[0]->type->name->builtin;
  if (builtin) return call_builtin(builtin, args + 1, count - 1);
  return run_dispatch(require_dispatch(args, count, site), args, count);
}

// The library's own checks only throw, and cost little beside a dynamic call. Keeping them makes a
// false @inbounds an error for as long as that is affordable.
Instance *instance_under_inbounds(const Dispatch *dispatch) {
  const Method *method = dispatch->instance->method;
  bool heeds = !method->is_library || method->ir->flags & FUNCTION_PROPAGATE_INBOUNDS;
  return heeds ? unchecked_instance(dispatch->instance) : dispatch->instance;
}

Value *call_inbounds(Value **args, int count, InlineCache *site) {
  check_stack();
  const Builtin *builtin = args[0]->type->name->builtin;
  if (builtin && builtin->spread && count > 1) {
    ValueList spread = builtin->spread(args + 1, count - 1);
    return call_inbounds(spread.items, spread.count, site);
  }
  if (builtin) return call_builtin(builtin, args + 1, count - 1);
  const Dispatch *dispatch =
      *site && serves_call(*site, args, count) ? *site : require_dispatch(args, count, site);
  return dispatch->shortcut ? run_dispatch(dispatch, args, count)
                            : run_instance(instance_under_inbounds(dispatch), args, count);
}

Value *call_from(Value **args, int count, InlineCache *site) {
  check_stack(); // compiled code checks only before direct calls
  return call_at(args, count, site);
}

// Where a site that sees several kinds of call looks next. It is never wrong, only out of date.
static const Dispatch *recent[1024];

static inline const Dispatch **recent_entry(Value **args, int count) {
  uintptr_t sum = 0;
  for (int i = 0; i < count; i++)
    sum =
        3 * sum + (args[i]->type == type_DataType ? (uintptr_t)args[i] : (uintptr_t)args[i]->type);
  return &recent[hash_mix(0, sum) % COUNT_OF(recent)];
}

static inline bool is_ready(const Dispatch *dispatch, Value **args, int count) {
  if (!dispatch || dispatch->ready_in != state.world || dispatch->count != count) return false;
#pragma GCC unroll 4
  for (int i = 0; i < count; i++)
    if (__builtin_expect(dispatch->types[i] != args[i]->type, false) &&
        (args[i]->type != type_DataType || dispatch->types[i] != ((DataType *)args[i])->as_type))
      return false;
  return true;
}

__attribute__((noinline)) static Value *call_unready(Value **args, int count, InlineCache *site) {
  const Builtin *builtin = args[0]->type->name->builtin;
  if (builtin) return call_builtin(builtin, args + 1, count - 1);
  Dispatch *dispatch = (Dispatch *)*site;
  if (!dispatch || !serves_call(dispatch, args, count))
    dispatch = (Dispatch *)require_dispatch(args, count, site);
  Code *code = dispatch->instance->native;
  if (dispatch == *site && (dispatch->shortcut || (code && holds_in(code->worlds, state.world)))) {
    dispatch->ready_in = state.world;
    dispatch->code = code;
    *recent_entry(args, count) = dispatch;
  }
  return run_dispatch(dispatch, args, count);
}

__attribute__((noinline)) static Value *call_metered(Value **args, int count, InlineCache *site) {
  trip_meter(&call_meter, 1, NULL);
  return call_unready(args, count, site);
}

__attribute__((always_inline)) static inline Value *dynamic_call(Value **args, int count,
                                                                 InlineCache *site) {
  check_stack();
  if (__builtin_expect(--call_meter.countdown < 0, false)) return call_metered(args, count, site);
  const Dispatch *dispatch = *site;
  if (__builtin_expect(!is_ready(dispatch, args, count), false)) {
    dispatch = *recent_entry(args, count);
    if (!is_ready(dispatch, args, count)) return call_unready(args, count, site);
    *site = dispatch;
  }
  if (dispatch->shortcut) return dispatch->shortcut(args + 1, count - 1);
  return dispatch->code->boxed(args, count, dispatch->code);
}

#define CALL_WITH(n)                                                                               \
  Value *call_with_##n(Value **args, int count __attribute__((unused)), InlineCache *site) {       \
    return dynamic_call(args, n, site);                                                            \
  }
CALL_WITH(2)
CALL_WITH(3)
CALL_WITH(4)

static Value *call_with_any(Value **args, int count, InlineCache *site) {
  return dynamic_call(args, count, site);
}

DynamicCall *dynamic_call_for(int count) {
  return count == 2   ? call_with_2
         : count == 3 ? call_with_3
         : count == 4 ? call_with_4
                      : call_with_any;
}

Value *dynamic_call_inbounds(Value **args, int count, InlineCache *site) {
  add_to_meter(&call_meter, 1, NULL);
  return call_inbounds(args, count, site);
}

Value *call(Value **args, int count) {
  InlineCache site = NULL;
  return dynamic_call(args, count, &site);
}

void reset_call_cache(void) {
  while (dispatcher.newest_dispatch) {
    Dispatch *dispatch = dispatcher.newest_dispatch;
    dispatcher.newest_dispatch = dispatch->older;
    // No call has no function, so it now fits none; and it keeps nothing alive.
    memset(dispatch, 0, sizeof *dispatch + (size_t)dispatch->count * sizeof(DataType *));
  }
  map_clear(&dispatcher.call_cache);
  memset(recent, 0, sizeof recent);
}
