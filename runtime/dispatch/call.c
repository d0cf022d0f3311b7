// The call cache; see call.h.
#include "runtime/dispatch/call.h"

#include "runtime/dispatch/lookup.h"
#include "runtime/interp/body.h"
#include "runtime/interp/builtins.h"
#include "runtime/object/error.h"
#include "runtime/snoop/offstage.h"

// Open addressing. An entry for the wrong world is replaced in place.
static Dispatch **cache;
static size_t cache_count, cache_capacity;

Value **argument_types(Value *const *args, int count) {
  Value **types = NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) types[i] = VALUE(dispatch_type(args[i]));
  return types;
}

DataType *signature_of(Value *const *args, int count) {
  return (DataType *)tuple_type(argument_types(args, count), count);
}

static Dispatch **probe(uint64_t hash, Value *const *args, int count) {
  for (size_t i = hash & (cache_capacity - 1);; i = (i + 1) & (cache_capacity - 1))
    if (!cache[i] || (cache[i]->hash == hash && fits_dispatch(cache[i], args, count)))
      return &cache[i];
}

static void grow_cache(void) {
  size_t capacity = cache_capacity ? 2 * cache_capacity : 1024;
  Dispatch **larger = NEW_ARRAY(Dispatch *, capacity);
  for (size_t old = 0; old < cache_capacity; old++) {
    if (!cache[old]) continue;
    size_t i = cache[old]->hash & (capacity - 1);
    while (larger[i]) i = (i + 1) & (capacity - 1);
    larger[i] = cache[old];
  }
  cache = larger;
  cache_capacity = capacity;
}

// Listing a constant may call the user's `show`. That must not list an instance, nor be remembered.
static bool is_unseen(const Method *method) { return is_offstage && !method->is_library; }
static const WorldRange no_worlds = {LAST_WORLD, LIBRARY_WORLD};

static Instance *instance_for_match(const Match *match) {
  Value *signature = compiled_signature(match->method, (DataType *)match->signature);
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

static Dispatch *dispatch_afresh(uint64_t hash, Value *const *args, int count) {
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
  *dispatch = (Dispatch){worlds, instance, shortcut ? shortcut->run : NULL, hash, count};
  if (is_unseen(instance->method)) dispatch->worlds = &no_worlds;
  for (int i = 0; i < count; i++) dispatch->types[i] = dispatch_type(args[i]);
  if (is_open) return dispatch; // its types say too little for it to serve another call
  // Loading the library may have made calls, so the table is probed only now.
  if (2 * cache_count >= cache_capacity) grow_cache();
  Dispatch **entry = probe(hash, args, count);
  if (!*entry) cache_count++;
  return *entry = dispatch;
}

const Dispatch *find_dispatch(Value *const *args, int count) {
  uint64_t hash = 0;
  for (int i = 0; i < count; i++) hash = hash_mix(hash, dispatch_type(args[i])->hash);
  const Dispatch *cached = cache ? *probe(hash, args, count) : NULL;
  if (cached && holds_in(*cached->worlds, state.world)) return cached;
  return dispatch_afresh(hash, args, count);
}

Value *call_and_remember(Value **args, int count, CallSite *site) {
  const Builtin *builtin = args[0]->type->name->builtin;
  if (builtin) return call_builtin(builtin, args + 1, count - 1);
  const Dispatch *dispatch = find_dispatch(args, count);
  if (!dispatch) throw_method_error(args, count);
  *site = dispatch;
  return dispatch->shortcut ? dispatch->shortcut(args + 1, count - 1)
                            : run_instance(dispatch->instance, args, count);
}

Value *call_from(Value **args, int count, CallSite *site) {
  check_stack(); // compiled code checks only before direct calls
  return call_at(args, count, site);
}

Value *call_counting(Value **args, int count, CountedSite *site) {
  site->calls++;
  return call_from(args, count, &site->site);
}

Value *call(Value **args, int count) {
  CallSite site = NULL;
  return call_from(args, count, &site);
}

void reset_call_cache(void) {
  cache = NULL;
  cache_count = cache_capacity = 0;
}
