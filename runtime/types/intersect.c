// Intersection. Its users ask which methods a call might reach, so the result may be too large but
// never too small; wherever the exact answer is hard, a constraint is simply left out.
//
// Tuple{Int,Any} and Tuple{Real,String} meet in Tuple{Int,String}, element by element. With
// variables, one part informs another: Tuple{Vector{Int},Any} and `Tuple{Vector{T},T} where T` meet
// in Tuple{Vector{Int},Int}.
//
// The `where` variables of both sides become unknowns. Covariant positions are intersected by
// meet(), and invariant ones must be equal, which unify() turns into values for the unknowns.
#include "runtime/types/internal.h"

// A fact about an unknown. Facts form a stack, so a branch is undone by restoring its top.
typedef struct Fact {
  TypeVar *var;
  Value *value; // what it equals; if NULL, the fact is that it is the concrete type of a value
  struct Fact *earlier;
} Fact;

typedef struct {
  Fact *facts;
  bool has_learned; // some unknown has been given a value
} Unifier;

static Value *meet(Unifier *unifier, Value *a, Value *b);

bool may_hold_types(Value *type) {
  check_stack();
  type = unwrap(type);
  if (is_type_var(type)) return may_hold_types(AS_VAR(type)->ub);
  if (is_vararg(type)) return may_hold_types(AS_VARARG(type)->element);
  if (is_union(type)) return may_hold_types(AS_UNION(type)->a) || may_hold_types(AS_UNION(type)->b);
  return is_tuple_type(type) ? AS_DATATYPE(type)->holds_types : has_name(type, name_Type);
}

static void learn(Unifier *unifier, TypeVar *var, Value *value) {
  Fact *fact = NEW(Fact);
  *fact = (Fact){var, value, unifier->facts};
  unifier->facts = fact;
  unifier->has_learned |= value != NULL;
}

static const Fact *fact_about(const Unifier *unifier, const Value *var) {
  const Fact *fact = unifier->facts;
  while (fact && VALUE(fact->var) != var) fact = fact->earlier;
  return fact;
}

// `type` with every unknown that has a value replaced by it.
static Value *resolve(const Unifier *unifier, Value *type) {
  if (!is_open(type)) return type;
  check_stack();
  VarList vars = {0};
  collect_free_vars(type, &vars);
  for (int i = 0; i < vars.count; i++) {
    const Fact *fact = fact_about(unifier, VALUE(vars.items[i]));
    if (fact && fact->value) type = replace_var(type, vars.items[i], resolve(unifier, fact->value));
  }
  return type;
}

static bool is_value_type(const Unifier *unifier, const Value *var) {
  const Fact *fact = fact_about(unifier, var);
  return fact && !fact->value;
}

// The body of `where`, with an unknown for its variable, or just the bound if that means the same.
static Value *open_unknown(Unifier *unifier, UnionAll *where) {
  const TypeVar *var = where->var;
  TypeVar *unknown = new_type_var(var->name, is_open(var->lb) ? bottom_type : var->lb,
                                  close_type(resolve(unifier, var->ub)));
  assert(!is_open(unknown->lb) && !is_open(unknown->ub)); // no unknown bounds another
  Uses uses = uses_of(var, where->body);
  if (!uses.is_invariant && !uses.is_in_bound) {
    if (uses.covariant < 2 || var->lb != bottom_type)
      return replace_var(where->body, where->var, var->ub);
    learn(unifier, unknown, NULL);
  }
  return replace_var(where->body, where->var, VALUE(unknown));
}

// Puts `where`s around the unknowns of `type`, except those that `outer` has too.
static Value *generalize(const Unifier *unifier, Value *type, const VarList *outer) {
  VarList vars = {0};
  for (int i = 0; i < outer->count; i++) PUSH(vars, outer->items[i]);
  collect_free_vars(type, &vars);
  for (int i = vars.count - 1; i >= outer->count; i--) {
    TypeVar *var = vars.items[i];
    bool is_repeated = is_value_type(unifier, VALUE(var)) && is_diagonal(uses_of(var, type));
    type = is_repeated ? union_all(var, type) : eliminate_var(type, var);
  }
  return type;
}

// Whether the equation `closed == pattern` has a solution.
static bool has_solution(Value *closed, Value *pattern) {
  return is_subtype(VALUE(instantiate(name_Ref, &closed, 1, false)),
                    close_type(VALUE(instantiate(name_Ref, &pattern, 1, false))));
}

static bool unify_vars(Unifier *unifier, TypeVar *a, TypeVar *b) {
  if (!is_subtype(a->lb, b->ub) || !is_subtype(b->lb, a->ub)) return false;
  Value *lower = union_of_two(a->lb, b->lb);
  Value *upper = intersect(a->ub, b->ub);
  Value *both = lower == upper ? lower : VALUE(new_type_var(a->name, lower, upper));
  learn(unifier, a, both);
  learn(unifier, b, both);
  return true;
}

static bool unify_var(Unifier *unifier, TypeVar *var, Value *value) {
  if (is_type_var(value)) return unify_vars(unifier, var, AS_VAR(value));
  if (!is_open(value)) {
    if (!is_subtype(var->lb, value) || !is_subtype(value, var->ub)) return false;
  } else {
    Value *widest = close_type(value);
    if (!is_subtype(var->lb, widest)) return false;
    if (is_datatype(value) && intersect(widest, var->ub) == bottom_type) return false;
    if (mentions_var(value, var)) return !is_datatype(value);
  }
  learn(unifier, var, value);
  return true;
}

static bool unify(Unifier *unifier, Value *a, Value *b);

static bool unify_parameters(Unifier *unifier, const DataType *a, const DataType *b) {
  for (int i = 0; i < max_int(stored_count(a), stored_count(b)); i++)
    if (!unify(unifier, parameter(a, i), parameter(b, i))) return false;
  return true;
}

// Returns false only if no values of the unknowns make the two equal.
static bool unify(Unifier *unifier, Value *a, Value *b) {
  check_stack();
  a = resolve(unifier, a);
  b = resolve(unifier, b);
  if (a == b) return true;
  if (!is_open(a) && !is_open(b)) return parameters_equal(a, b);
  if (is_type_var(a)) return unify_var(unifier, AS_VAR(a), b);
  if (is_type_var(b)) return unify_var(unifier, AS_VAR(b), a);
  if (!is_type(a) || !is_type(b)) return false;
  if (is_datatype(a) && is_datatype(b)) {
    const DataType *x = AS_DATATYPE(a);
    const DataType *y = AS_DATATYPE(b);
    if (x->name != y->name) return x == type_TypeofBottom || y == type_TypeofBottom;
    if (!is_variadic(x) && !is_variadic(y))
      return x->count == y->count && unify_parameters(unifier, x, y);
  }
  if (!is_open(a)) return has_solution(a, b);
  if (!is_open(b)) return has_solution(b, a);
  return !plainly_disjoint(a, b);
}

// meet() for a part that some values lack: a member of a union, or a Vararg, which may be empty.
// What it learns about the unknowns does not hold for those values, so it is forgotten.
static Value *meet_in_branch(Unifier *unifier, Value *a, Value *b) {
  VarList outer = {0};
  collect_free_vars(resolve(unifier, a), &outer);
  collect_free_vars(resolve(unifier, b), &outer);
  Unifier branch = *unifier;
  return generalize(&branch, resolve(&branch, meet(&branch, a, b)), &outer);
}

static Value *meet_union(Unifier *unifier, Value *members, Value *other) {
  ValueList results = {0};
  Value *last_possible = NULL;
  for (Value *rest = members; rest;) {
    Value *member = next_member(&rest);
    Value *result = meet_in_branch(unifier, member, other);
    if (result == bottom_type) continue;
    PUSH(results, result);
    last_possible = member;
  }
  if (results.count == 1 && (is_open(last_possible) || is_open(other)))
    return meet(unifier, last_possible, other);
  return union_type(results.items, results.count);
}

// Under the diagonal rule a variable is the type of the value at hand, so its bound narrows.
static Value *meet_var(Unifier *unifier, TypeVar *var, Value *other) {
  Value *common = meet(unifier, var->ub, other);
  if (common == bottom_type || !is_value_type(unifier, VALUE(var))) return common;
  common = resolve(unifier, common);
  Value *upper = close_type(common);
  if (may_hold_types(upper)) return common;
  if (is_concrete(upper)) {
    learn(unifier, var, upper);
    return upper;
  }
  TypeVar *narrower = new_type_var(var->name, bottom_type, upper);
  learn(unifier, narrower, NULL);
  learn(unifier, var, VALUE(narrower));
  if (is_type_var(common) && is_value_type(unifier, common))
    learn(unifier, AS_VAR(common), VALUE(narrower));
  return VALUE(narrower);
}

// Makes the open-ended tuple `elements` have `count` elements in all.
static bool fix_length(Unifier *unifier, const Elements *elements, int count) {
  if (!elements->repeated || count < elements->leading) return count == elements->leading;
  return !elements->length || unify(unifier, elements->length, box_int(count - elements->leading));
}

// The Vararg that ends the meet of two open-ended tuples; Union{} if their lengths cannot agree.
static Value *meet_tails(Unifier *unifier, const Elements *a, const Elements *b) {
  Value *length = a->leading >= b->leading ? a->length : NULL;
  if (b->leading >= a->leading && b->length) {
    if (length && !unify(unifier, length, b->length)) return bottom_type;
    length = b->length;
  }
  return vararg_type(meet_in_branch(unifier, a->repeated, b->repeated), length);
}

static Value *meet_tuples(Unifier *unifier, DataType *a, DataType *b) {
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  int count = max_int(xs.leading, ys.leading);
  bool is_open_ended = xs.repeated && ys.repeated;
  if (!is_open_ended && !(fix_length(unifier, &xs, count) && fix_length(unifier, &ys, count)))
    return bottom_type;
  if (!is_open_ended && count > 2 && steady_from(&xs) == 0 && steady_from(&ys) == 0)
    return uniform_tuple_type(meet_in_branch(unifier, element_at(&xs, 0), element_at(&ys, 0)),
                              count);
  Value **elements = NEW_ARRAY(Value *, count + 1);
  for (int i = 0; i < count; i++) {
    elements[i] = meet(unifier, element_at(&xs, i), element_at(&ys, i));
    if (elements[i] == bottom_type) return bottom_type;
  }
  if (is_open_ended) elements[count++] = meet_tails(unifier, &xs, &ys);
  return tuple_type(elements, count);
}

// The types in Type{instance} that are of a given kind.
static Value *meet_kind(DataType *type, const DataType *kind) {
  Value *instance = parameter(type, 0);
  bool may_differ = is_open(instance) && !is_datatype(instance);
  return may_differ || instance->type == kind ? VALUE(type) : bottom_type;
}

static Value *meet_datatypes(Unifier *unifier, DataType *a, DataType *b) {
  if (a->name == name_Type && is_kind(b)) return meet_kind(a, b);
  if (b->name == name_Type && is_kind(a)) return meet_kind(b, a);
  if (a->name == name_Tuple && b->name == name_Tuple) return meet_tuples(unifier, a, b);
  if (!inherits(a->name, b->name))
    return inherits(b->name, a->name) ? meet_datatypes(unifier, b, a) : bottom_type;
  if (!unify_parameters(unifier, ancestor_named(a, b->name), b)) return bottom_type;
  return VALUE(a->name == b->name && !b->has_free_vars ? b : a);
}

static Value *meet_parts(Unifier *unifier, Value *a, Value *b) {
  if (is_union(a)) return meet_union(unifier, a, b);
  if (is_union(b)) return meet_union(unifier, b, a);
  if (is_union_all(a)) return meet(unifier, open_unknown(unifier, AS_UNION_ALL(a)), b);
  if (is_union_all(b)) return meet(unifier, a, open_unknown(unifier, AS_UNION_ALL(b)));
  if (!is_datatype(a) || !is_datatype(b)) return bottom_type;
  return meet_datatypes(unifier, AS_DATATYPE(a), AS_DATATYPE(b));
}

static Value *meet(Unifier *unifier, Value *a, Value *b) {
  check_stack();
  a = resolve(unifier, a);
  b = resolve(unifier, b);
  if (a == bottom_type || b == bottom_type) return bottom_type;
  if (a == b || b == ANY) return a;
  if (a == ANY) return b;
  if (!is_type_or_var(a) || !is_type_or_var(b)) return types_identical(a, b) ? a : bottom_type;
  if (plainly_disjoint(a, b)) return bottom_type;
  if (!is_open(a) && !is_open(b)) return intersect(a, b);
  if (is_type_var(a)) return meet_var(unifier, AS_VAR(a), b);
  if (is_type_var(b)) return meet_var(unifier, AS_VAR(b), a);
  return meet_parts(unifier, a, b);
}

static Value *intersect_closed(Value *a, Value *b) {
  if (is_subtype(a, b)) return a;
  if (is_subtype(b, a)) return b;
  if (!is_type(a) || !is_type(b)) return bottom_type;
  if ((is_concrete(a) && !may_hold_types(b)) || (is_concrete(b) && !may_hold_types(a)))
    return bottom_type;
  Unifier unifier = {0};
  while (is_union_all(a)) a = open_unknown(&unifier, AS_UNION_ALL(a));
  while (is_union_all(b)) b = open_unknown(&unifier, AS_UNION_ALL(b));
  Value *result = is_open(a) || is_open(b) ? meet(&unifier, a, b) : meet_parts(&unifier, a, b);
  // What was learned late may rule out what was accepted early.
  if (result != bottom_type && unifier.has_learned) result = meet(&unifier, a, b);
  return generalize(&unifier, resolve(&unifier, result), &(VarList){0});
}

Value *intersect(Value *a, Value *b) {
  if (plainly_disjoint(a, b)) return bottom_type;
  Value *common = remembered(ASK_INTERSECTION, close_type(a), close_type(b), intersect_closed);
  assert(!is_open(common));
  return common;
}

// The type `declared`, with those of the parameters of `known` from `i` on that are closed.
static Value *with_closed_parameters(Value *declared, const DataType *known, int i) {
  if (!is_union_all(declared)) return declared;
  const UnionAll *where = AS_UNION_ALL(declared);
  Value *given = parameter(known, i);
  if (is_open(given))
    return union_all(where->var, with_closed_parameters(where->body, known, i + 1));
  return with_closed_parameters(replace_var(where->body, where->var, given), known, i + 1);
}

Value *within_declared_bounds(Value *type) {
  Value *body = unwrap(type);
  if (!is_union_all(type) || !is_datatype(body) || is_tuple_type(body)) return type;
  Value *declared = with_closed_parameters(AS_DATATYPE(body)->name->wrapper, AS_DATATYPE(body), 0);
  return is_subtype(declared, type) && !is_subtype(type, declared) ? declared : type;
}
