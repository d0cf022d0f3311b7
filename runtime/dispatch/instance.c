// Instances: deciding how far to specialize a method, and keeping one instance per signature.
//
// As a rule a method is specialized on the exact type of each argument. But each function and each
// type has a type of its own, and knowing it gains nothing if it is only passed along. So
// `defer(f, x) = schedule(f, x)` is compiled for `(::Function, ::Int)`, and not again for each `f`.
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/dispatcher.h"
#include "runtime/dispatch/limits.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/object/orphans.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Variadic arguments that are only passed along are told apart up to this many.
enum { MOST_PASSED_ALONG = 3 };

static bool is_exact(Value *type) {
  return has_name(type, name_Type) ? !is_type_var(parameter((DataType *)type, 0))
                                   : is_concrete(type) && !is_kind((DataType *)type);
}

bool is_exact_signature(Value *signature) {
  if (!is_datatype(signature)) return false;
  DataType *tuple = (DataType *)signature;
  for (int i = 0; i < (tuple->is_uniform ? 1 : tuple->count); i++)
    if (!is_exact(parameter(tuple, i))) return false;
  return true;
}

// UnionAlls are not interned, so a signature that is one is found by comparison.
static Instance *find_instance(Method *method, Value *signature) {
  if (is_datatype(signature)) return map_get(&method->by_signature, signature);
  for (int i = 0; i < method->instances.count; i++)
    if (types_identical(method->instances.items[i]->signature, signature))
      return method->instances.items[i];
  return NULL;
}

Instance *instance_for(Method *method, Value *signature, Value **type_vars) {
  Instance *instance = find_instance(method, signature);
  if (instance) return instance;
  assert(!has_free_vars(signature));
  const IrFunction *ir = method->ir;
  Value **statics = NEW_ARRAY(Value *, ir->statics.count);
  for (int i = 0; i < ir->statics.count; i++)
    statics[i] = i < ir->type_var_count ? type_vars[i] : method->captured[i - ir->type_var_count];
  Value **bound = duplicate(statics, (size_t)ir->statics.count * sizeof(Value *));
  for (int i = 0; i < ir->type_var_count; i++)
    if (is_type_var(bound[i])) bound[i] = NULL;
  instance = NEW(Instance);
  *instance = (Instance){method, signature, statics, .bound_statics = bound};
  if (!method->is_specialized) PUSH_DROPPING(dispatcher.specialized, is_obsolete_method, method);
  method->is_specialized = true;
  PUSH(method->instances, instance);
  map_put(&method->by_signature, signature, instance);
  return instance;
}

Instance *unchecked_instance(Instance *instance) {
  if (instance->unchecked) return instance->unchecked;
  Body *body = unchecked_body(instance_body(instance));
  if (body == instance->body) return instance->unchecked = instance;
  Instance twin = {instance->method, instance->signature, instance->statics,
                   instance->bound_statics, body};
  return instance->unchecked = duplicate(&twin, sizeof twin);
}

static Value *declared_type(const Method *method, int argument) {
  DataType *tuple = (DataType *)unwrap(method->signature);
  Value *type = parameter(tuple, argument < tuple->count ? argument : tuple->count - 1);
  if (!is_vararg(type) || ((Vararg *)type)->length) return type;
  return ((Vararg *)type)->element ? ((Vararg *)type)->element : ANY;
}

// Code that peels a long tuple would be compiled once for each length. So a method is specialized
// for only so many long tuples, and fewer of nearly one length; and only for uniform ones, which
// can be indexed.
static Value *compiled_tuple(Method *method, DataType *tuple, Value *declared) {
  enum { MOST_LONG_TUPLES = 16, NEARBY = 8, MOST_NEARBY = 3 };
  int nearby = 0;
  for (int i = 0; i < method->long_tuples.count; i++) {
    if (method->long_tuples.items[i] == VALUE(tuple)) return VALUE(tuple);
    nearby += abs(((DataType *)method->long_tuples.items[i])->count - tuple->count) <= NEARBY;
  }
  if (tuple->is_uniform && method->long_tuples.count < MOST_LONG_TUPLES && nearby < MOST_NEARBY) {
    PUSH(method->long_tuples, VALUE(tuple));
    return VALUE(tuple);
  }
  note_limit(LIMIT_tuple_unroll, NULL, method->ir->location);
  Value *rest = vararg_type(tuple->is_uniform ? parameter(tuple, 0) : ANY, NULL);
  Value *wider = tuple_type(&rest, 1);
  return is_subtype(wider, declared) ? wider : declared;
}

static Value *compiled_type(Method *method, int slot, Value *declared, Value *actual) {
  const Body *body = method->body;
  if (slot == 0 || has_free_vars(declared) || is_vararg(declared)) return actual;
  if (body->ir->slots.items[slot].nospecialize) return declared;
  if (has_name(actual, name_Tuple) && ((DataType *)actual)->count > limits[LIMIT_tuple_unroll])
    return compiled_tuple(method, (DataType *)actual, declared);
  // A keyword such as `by` is nearly always passed along, to code that is hot.
  bool has_keywords = declared_type(method, 0) == VALUE(keyword_call->type);
  if (has_keywords || body->slot_uses[slot] & SLOT_CALLED) return actual;
  Value *any_type = name_Type->wrapper;
  if (has_name(actual, name_Type) && is_subtype(any_type, declared)) return any_type;
  bool is_function = is_concrete(actual) && ((DataType *)actual)->name->is_function;
  if (is_function && is_subtype(VALUE(type_Function), declared)) return VALUE(type_Function);
  return actual;
}

// What the variadic arguments are compiled as, if they are too many to tell apart; or NULL.
static Value *widened_rest(const Method *method, const Body *body, DataType *arguments) {
  int slot = body->ir->argument_count - 1;
  int count = arguments->count - slot;
  Value *declared = declared_type(method, slot);
  bool is_open = is_variadic((DataType *)unwrap(method->signature));
  if (!body->ir->is_variadic || !is_open || is_vararg(declared)) return NULL;
  bool is_hidden = body->ir->slots.items[slot].nospecialize;
  bool is_passed_along = !(body->slot_uses[slot] & SLOT_READ) && count > MOST_PASSED_ALONG;
  if (!is_hidden && !is_passed_along && count <= limits[LIMIT_tuple_unroll]) return NULL;
  bool is_uniform = count > 0 && is_concrete(parameter(arguments, slot));
  for (int i = slot + 1; i < arguments->count && is_uniform; i++)
    is_uniform = parameter(arguments, i) == parameter(arguments, slot);
  if (has_free_vars(declared)) return NULL; // the type variable depends on them
  return vararg_type(is_uniform && !is_hidden ? parameter(arguments, slot) : declared, NULL);
}

Value *compiled_signature(Method *method, DataType *arguments) {
  const Body *body = method_body(method);
  if (body->ir->flags & FUNCTION_GENERATED) return VALUE(arguments);
  int last_slot = body->ir->argument_count - 1;
  Value *rest = widened_rest(method, body, arguments);
  int count = rest ? last_slot : arguments->count;
  Value **types = NEW_ARRAY(Value *, count + 1);
  for (int i = 0; i < count; i++) {
    types[i] = parameter(arguments, i);
    if (is_vararg(types[i])) continue;
    bool is_extra = body->ir->is_variadic && i >= last_slot;
    // A tuple of the extra arguments must have a known type if the method looks into it.
    if (is_extra && body->slot_uses[last_slot] & SLOT_READ && !has_name(types[i], name_Type))
      continue;
    types[i] = compiled_type(method, is_extra ? last_slot : i, declared_type(method, i), types[i]);
  }
  if (rest) types[count++] = rest;
  return tuple_type(types, count);
}

bool reaches_one_instance(Method *method, Value *signature) {
  if (is_exact_signature(signature)) return true;
  const IrFunction *ir = method_body(method)->ir;
  DataType *tuple = (DataType *)signature;
  if (!is_datatype(signature) || is_variadic(tuple) || ir->is_variadic ||
      ir->flags & FUNCTION_GENERATED)
    return false;
  for (int i = 0; i < tuple->count; i++) {
    bool is_hidden =
        i > 0 && ir->slots.items[i].nospecialize && !has_free_vars(declared_type(method, i));
    if (!is_hidden && !is_exact(parameter(tuple, i))) return false;
  }
  return true;
}

Code *current_code(const Instance *instance, CodeKind kind) {
  for (int i = instance->codes.count - 1; i >= 0; i--) {
    Code *code = instance->codes.items[i];
    if (code->kind == kind && holds_in(code->worlds, state.world)) return code;
  }
  return NULL;
}

static void for_each_instance(const Method *method, void (*action)(Instance *)) {
  for (int i = 0; i < method->instances.count; i++) {
    Instance *instance = method->instances.items[i];
    action(instance);
    if (instance->unchecked && instance->unchecked != instance) action(instance->unchecked);
  }
}

static void prepare_to_discard(Instance *instance) {
  for (int i = 0; i < instance->codes.count; i++) jit_prepare_to_discard(instance->codes.items[i]);
}

static void discard(Instance *instance) {
  instance->is_discarded = true;
  instance->discarded_in = latest_world;
}

void reset_instances(void) {
  for (int i = 0; i < dispatcher.specialized.count; i++)
    for_each_instance(dispatcher.specialized.items[i], prepare_to_discard);
  for (int i = 0; i < dispatcher.specialized.count; i++) {
    Method *method = dispatcher.specialized.items[i];
    for_each_instance(method, discard);
    method->is_specialized = false;
    method->by_signature = (Map){0};
    memset(&method->long_tuples, 0, sizeof method->long_tuples);
    memset(&method->instances, 0, sizeof method->instances);
  }
  memset(&dispatcher.specialized, 0, sizeof dispatcher.specialized);
  reset_call_cache();
  note_possible_orphan();
  latest_world++; // so that the discarded code's last world can pass
}

static bool is_wanted_instance(const void *instance) {
  return is_reached(instance) || signature_may_recur(((const Instance *)instance)->signature);
}

static bool is_current_code(const void *code) { return !is_obsolete_code(code); }

static void weaken_instance(Instance *instance) {
  if (instance->native && is_obsolete_code(instance->native)) instance->native = NULL;
  weaken_list(&instance->codes, is_current_code);
  for (int i = 0; i < instance->codes.count; i++) jit_weaken_code(instance->codes.items[i]);
}

void weaken_instances(void) {
  weaken_list(&dispatcher.specialized, is_reached);
  for (int i = 0; i < dispatcher.specialized.count; i++) {
    Method *method = dispatcher.specialized.items[i];
    weaken_list(&method->instances, is_wanted_instance);
    weaken_map(&method->by_signature, is_wanted_instance);
    weaken_list(&method->long_tuples, is_reached);
    for_each_instance(method, weaken_instance);
  }
}
