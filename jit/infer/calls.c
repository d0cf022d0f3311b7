// Inferring a call.
//
// The arguments' types make a signature; small unions among them make several. Each is looked up,
// each method found is inferred, and the results are joined. So `x + 1` with x a Union{Int,Float64}
// is the join of `+(::Int, ::Int)` and `+(::Float64, ::Int)`. Where the types are enough to tell
// which method runs, the call gets a *plan* that the optimizer turns into tests and direct calls.
#include "jit/infer/frame.h"
#include "jit/ir/builtin_facts.h"
#include "runtime/dispatch/limits.h"

// Constant arguments are not worth inferring a larger method again.
enum { LARGEST_VARIANT = 250 };

static const char UNKNOWN_CALLEE[] = "the function is not known until run time";

typedef struct {
  InferenceFrame *frame;
  const Fact **args; // NULL if there is only a signature
  int count;
  bool is_inbounds;
  Finding finding;
  Plan *plan;
} Call;

static void unsettle(InferenceFrame *frame) {
  if (frame->code->inferred) frame->code->inferred->is_settled = false;
}

static void obstruct(Call *call, const char *obstacle) {
  if (call->plan->is_exhaustive) call->plan->obstacle = obstacle;
  call->plan->is_exhaustive = false;
}

static void obstruct_by_limit(Call *call, Limit limit, const char *obstacle) {
  if (call->plan->is_exhaustive) call->plan->limit = limit_name(limit);
  obstruct(call, obstacle);
}

static void give_up(Call *call, const char *obstacle) {
  call->finding = (Finding){ANY_FACT};
  obstruct(call, obstacle);
}

// The arguments as one case sees them, if they say more than its signature and that could matter.
static const Fact **useful_constants(const Call *call, const Code *general) {
  const Inferred *inferred = general->inferred;
  const IrFunction *ir = general->instance->body->ir;
  if (!call->args || inferred->takes_rest || inferred->arg_count != call->count ||
      !is_final(call->frame, general) || ir->flags & FUNCTION_NOINLINE ||
      is_never(inferred->result) || (inferred->result->constant && inferred->is_removable) ||
      (ir->statements.count > LARGEST_VARIANT && !(ir->flags & FUNCTION_INLINE)))
    return NULL;
  const Fact **args = NEW_ARRAY(const Fact *, call->count);
  bool any_informative = false;
  bool any_symbol = false;
  bool all_constant = true;
  for (int i = 0; i < call->count; i++) {
    bool is_better =
        is_informative(call->args[i]) && fact_includes(inferred->args[i], call->args[i]);
    args[i] = is_better ? call->args[i] : inferred->args[i];
    any_informative |= is_better;
    any_symbol |= is_better && args[i]->type == VALUE(type_Symbol);
    all_constant &= args[i]->constant != NULL;
  }
  if (inferred->is_recursive && !any_symbol) return NULL;
  bool returns_argument = ir->statements.count == 1;
  bool may_matter = all_constant || any_symbol || returns_argument || !inferred->is_settled;
  return any_informative && may_matter ? args : NULL;
}

// Whether testing for the match's signature is enough to know that its method runs.
static bool decides_method(Call *call, const Lookup *lookup, const Match *match) {
  if (!is_datatype(match->signature) || is_variadic((DataType *)match->signature)) return false;
  if (lookup->matches.count == 1 && match->covers) return true;
  if (!is_exact_signature(match->signature)) return false;
  Lookup *exact = lookup_covering(match->signature);
  rely_on(call->frame, &exact->backedges, exact->worlds);
  return exact->matches.count == 1 && exact->matches.items[0].method == match->method;
}

static bool says_nospecialize(const IrFunction *ir) {
  for (int i = 0; i < ir->argument_count; i++)
    if (ir->slots.items[i].nospecialize) return true;
  return false;
}

// The wider code that a method with @nospecialize runs, so that it can be called directly; or NULL.
// The library says that only of code that is not worth inferring twice.
static Code *infer_unspecialized(Call *call, const Match *match, const Code *code) {
  if (code->kind == CODE_QUERY || match->method->is_library ||
      !says_nospecialize(code->instance->body->ir) ||
      !reaches_one_instance(match->method, match->signature))
    return NULL;
  Match wider = *match;
  wider.signature = compiled_signature(match->method, (DataType *)match->signature);
  if (wider.signature == match->signature) return NULL;
  Code *compiled = infer_callee(call->frame, &wider, call->is_inbounds);
  return compiled && compiled->instance->signature == wider.signature ? compiled : NULL;
}

// A method that only some of the calls reach is a guess. In library code whose own arguments are
// abstract, guesses lead to more guesses, which can take in much of the library and nearly always
// end in Any. A query makes them all, since its answer shows.
static bool is_idle_guess(const Call *call, const Match *match) {
  const Instance *caller = call->frame->code->instance;
  return !match->covers && call->frame->run->kind != CODE_QUERY && caller &&
         caller->method->is_library && !is_exact_signature(caller->signature);
}

// Returns whether the match became a case of the plan.
static bool infer_match(Call *call, const Lookup *lookup, const Match *match) {
  bool is_case = decides_method(call, lookup, match);
  if (!is_case && call->finding.fact->type == ANY) return false;
  if (is_idle_guess(call, match)) {
    give_up(call, "the arguments' types are too abstract for inferring the callee to pay");
    return false;
  }
  Code *code = infer_callee(call->frame, match, call->is_inbounds);
  if (!code) {
    if (!(method_body(match->method)->ir->flags & FUNCTION_GENERATED))
      obstruct_by_limit(
          call, LIMIT_infer_budget,
          "the limit infer_budget was reached, so the callee is inferred when it is called");
    give_up(call, "the method is @generated, and its body cannot be made for these types");
    return false;
  }
  if (code->instance->signature != match->signature) {
    obstruct_by_limit(call, LIMIT_type_growth,
                      "recursion keeps making new types, so the limit type_growth widened them");
    is_case = false;
  }
  const Fact **constants = useful_constants(call, code);
  Code *variant = constants ? infer_variant(call->frame, code, constants) : NULL;
  const Inferred *inferred = (variant ? variant : code)->inferred;
  call->finding.fact = join_facts(call->finding.fact, inferred->result);
  call->finding.is_removable &= inferred->is_removable && is_final(call->frame, code);
  if (!inferred->is_settled) unsettle(call->frame);
  if (!is_case) return false;
  Case found = {(DataType *)match->signature, code, variant};
  Code *wider = infer_unspecialized(call, match, code);
  PUSH(call->plan->cases, wider ? (Case){found.signature, wider, variant ? variant : code} : found);
  return true;
}

static void infer_methods(Call *call, Value *signature) {
  Lookup *lookup = lookup_methods(signature);
  // "Anything may be called" stays true whatever is defined later, but a query's answer would
  // change.
  if (!lookup->is_open || call->frame->run->kind == CODE_QUERY)
    rely_on(call->frame, &lookup->backedges, lookup->worlds);
  if (lookup->is_open) {
    bool is_known = tables_for_call(signature).count > 0;
    if (is_known && call->plan->is_exhaustive) call->plan->has_many_methods = true;
    give_up(call, is_known ? "too many methods fit arguments of these types" : UNKNOWN_CALLEE);
    return;
  }
  bool is_covered = false;
  for (int i = 0; i < lookup->matches.count; i++)
    is_covered = infer_match(call, lookup, &lookup->matches.items[i]) &&
                 lookup->matches.count == 1 && lookup->matches.items[0].covers;
  if (!is_covered)
    obstruct(call, lookup->matches.count == 0
                       ? "no one method fits, so it throws a MethodError"
                       : "the arguments' types are abstract, and do not decide the method");
}

static Call new_call(InferenceFrame *frame, const Fact **args, int count, bool is_inbounds) {
  Call call = {frame, args, count, is_inbounds, {NEVER_FACT, true}, NEW(Plan)};
  call.plan->is_exhaustive = true;
  return call;
}

// A builtin has no methods, and neither may a callee of unknown type be assumed to.
static bool has_methods(Value *callee) {
  if (is_union(callee)) return false;
  return !is_datatype(callee) || !((DataType *)callee)->name->builtin;
}

// Infers the call for each way of choosing a member from the unions among types[from...].
static void infer_splits(Call *call, Value **types, int from) {
  while (from < call->count && !is_union(types[from])) from++;
  if (from < call->count) {
    Value *whole = types[from];
    ValueList members = members_of(whole);
    for (int i = 0; i < members.count; i++) {
      types[from] = members.items[i];
      infer_splits(call, types, from + 1);
    }
    types[from] = whole;
  } else if (has_methods(types[0])) {
    infer_methods(call, tuple_type(types, call->count));
  } else {
    give_up(call, UNKNOWN_CALLEE);
  }
}

static Finding infer_generic_call(InferenceFrame *frame, const Fact **args, int count,
                                  bool is_inbounds) {
  Call call = new_call(frame, args, count, is_inbounds);
  Value **types = NEW_ARRAY(Value *, count);
  int64_t ways = 1;
  for (int i = 0; i < count; i++) {
    types[i] = args[i]->type;
    if (is_union(types[i]) && ways <= frame->run->limits[LIMIT_union_split])
      ways *= members_of(types[i]).count;
  }
  infer_splits(&call, types, ways <= frame->run->limits[LIMIT_union_split] ? 0 : count);
  bool has_many =
      call.plan->cases.count > 1 && call.plan->cases.count > frame->run->limits[LIMIT_union_split];
  if (has_many ||
      (ways > 1 && ways > frame->run->limits[LIMIT_union_split] && !call.plan->is_exhaustive)) {
    hit_limit(frame, LIMIT_union_split);
    call.plan->cases.count = 0;
    call.plan->is_exhaustive = true;
    obstruct_by_limit(&call, LIMIT_union_split,
                      "there are more combinations of types than the limit union_split");
  }
  call.finding.is_removable &= call.plan->is_exhaustive;
  if (!call.plan->is_exhaustive) unsettle(frame);
  call.finding.plan = call.plan;
  return call.finding;
}

static const Fact *infer_open_call(InferenceFrame *frame, Value *signature, bool is_inbounds) {
  if (!has_methods(parameter((DataType *)unwrap(signature), 0))) return ANY_FACT;
  Call call = new_call(frame, NULL, 0, is_inbounds);
  infer_methods(&call, signature);
  return call.finding.fact;
}

const Fact *infer_signature(InferenceFrame *frame, Value *signature) {
  DataType *tuple = (DataType *)signature;
  if (!is_datatype(signature) || is_variadic(tuple))
    return infer_open_call(frame, signature, false);
  const Fact **args = NEW_ARRAY(const Fact *, tuple->count);
  for (int i = 0; i < tuple->count; i++) args[i] = fact_of_type(parameter(tuple, i));
  return infer_call(frame, args, tuple->count, false).fact;
}

// A type that holds every item that splatting the value gives.
static Value *item_type(const Fact *iterable) {
  if (!has_name(unwrap(iterable->type), name_Tuple)) return ANY;
  const Fact *args[] = {iterable, fact_of_type(VALUE(type_Int64))};
  return builtin_outcome(&builtins[BUILTIN_getfield], args, 2).fact->type;
}

// How many items there are in all, or -1 if that is not known.
static int64_t splat_length(const Fact **iterables, int count) {
  int64_t total = 0;
  for (int i = 0; i < count; i++) {
    if (fixed_length(iterables[i]->type) < 0) return -1;
    total += fixed_length(iterables[i]->type);
  }
  return total;
}

// A splat of unknown or great length: all arguments from there on become one Vararg.
static Finding infer_open_splat(InferenceFrame *frame, const Fact **known, int known_count,
                                const Fact **iterables, int count, bool is_inbounds) {
  const Fact *rest = NEVER_FACT;
  for (int i = 0; i < count; i++) rest = join_facts(rest, fact_of_type(item_type(iterables[i])));
  const Builtin *builtin = constant_builtin(known[0]);
  Finding finding = {ANY_FACT, .builtin = &builtins[BUILTIN_apply]};
  if (builtin && builtin->id == BUILTIN_tuple) {
    for (int i = 1; i < known_count; i++) rest = join_facts(rest, known[i]);
    Value *element = is_concrete(rest->type) ? rest->type : ANY;
    int64_t length = splat_length(iterables, count);
    bool is_known = element != ANY && length >= 0 && length <= LONGEST_INFERRED_TUPLE;
    finding.fact =
        fact_of_type(is_known ? uniform_tuple_type(element, known_count - 1 + (int)length)
                              : tuple_type((Value *[]){vararg_type(element, NULL)}, 1));
  } else if (!builtin && !is_never(rest)) {
    Value **types = NEW_ARRAY(Value *, known_count + 1);
    for (int i = 0; i < known_count; i++) types[i] = known[i]->type;
    types[known_count] = vararg_type(rest->type, NULL);
    finding.fact = infer_open_call(frame, tuple_type(types, known_count + 1), is_inbounds);
  }
  return finding;
}

// The items of a constant as a constant tuple, if `iterate` folds all the way; or else the
// constant.
static const Fact *fold_iteration(InferenceFrame *frame, const Fact *iterable) {
  const Fact *args[] = {fact_of_value(base_value("iterate")), iterable, NULL};
  ValueList items = {0};
  while (items.count <= frame->run->limits[LIMIT_tuple_unroll]) {
    Finding step = infer_call(frame, args, args[2] ? 3 : 2, false);
    Value *next = step.is_removable ? step.fact->constant : NULL;
    if (next == nothing_value) return fact_of_value(new_tuple(items.items, items.count));
    if (!next || fixed_length(VALUE(next->type)) != 2) break;
    PUSH(items, get_field(next, 0));
    args[2] = fact_of_value(get_field(next, 1));
  }
  return iterable;
}

// The code that `known(..., tuple...)` runs, if its last parameter can be a slice of that long
// tuple; or NULL. A program's method may take no element by name, since it might go on to peel them
// all.
static Code *infer_gathering(InferenceFrame *frame, const Fact **known, int count, Value *tuple,
                             bool is_inbounds) {
  enum { LONGEST = 4096 };
  int length = fixed_length(tuple);
  if (!has_name(tuple, name_Tuple) || !is_concrete(tuple) || !((DataType *)tuple)->is_uniform ||
      length > LONGEST || !has_methods(known[0]->type))
    return NULL;
  Value **types = NEW_ARRAY(Value *, count + length);
  for (int i = 0; i < count + length; i++)
    types[i] = i < count ? known[i]->type : parameter((DataType *)tuple, 0);
  Value *signature = tuple_type(types, count + length);
  if (!is_exact_signature(signature)) return NULL;
  Lookup *lookup = lookup_covering(signature);
  rely_on(frame, &lookup->backedges, lookup->worlds);
  if (lookup->matches.count == 0) return NULL;
  const Method *method = lookup->matches.items[0].method;
  int named = method->ir->argument_count - 1 - count;
  if (!method->ir->is_variadic || named < 0 || (named > 0 && !method->is_library) ||
      method->ir->flags & FUNCTION_GENERATED || says_nospecialize(method->ir) ||
      length - named <= frame->run->limits[LIMIT_tuple_unroll])
    return NULL;
  Code *code = infer_callee(frame, &lookup->matches.items[0], is_inbounds);
  bool is_exact = code && code->instance->signature == signature && is_final(frame, code);
  return is_exact && !code->inferred->is_cut ? code : NULL;
}

// apply(f, iterables...)
static Finding infer_splat(InferenceFrame *frame, const Fact **args, int count, bool is_inbounds) {
  LIST(const Fact *) spread = {0};
  const Fact **tuples = duplicate(args, (size_t)count * sizeof(Fact *));
  PUSH(spread, args[0]);
  for (int i = 1; i < count; i++) {
    if (args[i]->constant && fixed_length(args[i]->type) < 0)
      tuples[i] = fold_iteration(frame, args[i]);
    int length = fixed_length(tuples[i]->type);
    bool is_long = length > frame->run->limits[LIMIT_tuple_unroll];
    Code *callee = is_long && i == count - 1 ? infer_gathering(frame, spread.items, spread.count,
                                                               tuples[i]->type, is_inbounds)
                                             : NULL;
    if (callee) return (Finding){callee->inferred->result, .spread = tuples, .gathering = callee};
    if (length < 0 || is_long)
      return infer_open_splat(frame, spread.items, spread.count, args + i, count - i, is_inbounds);
    for (int k = 0; k < length; k++) PUSH(spread, field_fact(tuples[i], k));
  }
  Finding finding = infer_call(frame, spread.items, spread.count, is_inbounds);
  if (finding.spread) return (Finding){finding.fact, .builtin = &builtins[BUILTIN_apply]};
  finding.spread = tuples;
  return finding;
}

static Binding *named_global(const Fact **args, int count) {
  bool is_named = count >= 2 && args[0]->constant && args[0]->type == VALUE(type_Module) &&
                  args[1]->constant && args[1]->type == VALUE(type_Symbol);
  return is_named ? binding_of((Module *)args[0]->constant, (Symbol *)args[1]->constant) : NULL;
}

static Value *constant_signature(const Fact **args, int count) {
  Value *type = count == 1 ? constant_type(args[0]) : NULL;
  bool is_tuple = type && has_name(unwrap(type), name_Tuple);
  return is_tuple && ((DataType *)unwrap(type))->count > 0 ? type : NULL;
}

static bool selects_field(BuiltinId id) {
  return id == BUILTIN_getfield || id == BUILTIN_setfield || id == BUILTIN_unsafe_setfield ||
         id == BUILTIN_isdefined;
}

// First the builtins whose results depend on the world.
static Finding infer_builtin(InferenceFrame *frame, const Builtin *builtin, const Fact **args,
                             int count) {
  Binding *binding = builtin->id == BUILTIN_getfield ? named_global(args, count) : NULL;
  if (binding) {
    const Fact *fact = global_fact(frame, binding);
    return (Finding){fact, fact->constant != NULL, .binding = binding};
  }
  Binding *declared = builtin->id == BUILTIN_declare_global ? named_global(args, count) : NULL;
  if (declared && count == 2 && declared->kind == BINDING_VARIABLE) // and so it stays
    return (Finding){fact_of_value(nothing_value), true, .builtin = builtin};
  Value *signature = constant_signature(args, count);
  if (signature && builtin->id == BUILTIN_return_type)
    return (Finding){infer_query(frame, signature), true, .builtin = builtin};
  if (signature && builtin->id == BUILTIN_has_method) {
    Lookup *lookup = lookup_covering(signature);
    rely_on(frame, &lookup->backedges, lookup->worlds);
    return (Finding){fact_of_value(box_bool(lookup->matches.count > 0)), true, .builtin = builtin};
  }
  if (builtin->id == BUILTIN_tuple)
    return (Finding){tuple_fact(args, count, frame->run->limits), true, .builtin = builtin};
  Limit limit =
      builtin->id == BUILTIN_limit && count == 1 ? find_limit(args[0]->constant) : LIMIT_COUNT;
  if (limit < LIMIT_COUNT)
    return (Finding){fact_of_value(box_int(frame->run->limits[limit])), true, .builtin = builtin};
  if (selects_field(builtin->id) && count >= 2 && !args[1]->constant) unsettle(frame);
  Outcome outcome = builtin_outcome(builtin, args, count);
  return (Finding){outcome.fact, outcome.is_removable, .builtin = builtin};
}

Finding infer_call(InferenceFrame *frame, const Fact **args, int count, bool is_inbounds) {
  for (int i = 0; i < count; i++)
    if (is_never(args[i])) return (Finding){NEVER_FACT};
  const Builtin *builtin = constant_builtin(args[0]);
  if (!builtin) return infer_generic_call(frame, args, count, is_inbounds);
  if (builtin->id == BUILTIN_apply && count > 1)
    return infer_splat(frame, args + 1, count - 1, is_inbounds);
  return infer_builtin(frame, builtin, args + 1, count - 1);
}
