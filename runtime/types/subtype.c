// Subtyping. The rules are those of Zappa Nardelli and others, "Julia Subtyping: A Rational
// Reconstruction" (OOPSLA 2018): tuples are covariant, other parameters invariant, and a `where`
// means "for all" on the left of `<:` and "for some" on the right. So Vector{Int} is a subtype of
// `Vector{T} where T<:Real`, by T = Int, but not of Vector{Real}.
//
// The search is organized so that the common questions need none:
// - Types without free variables cannot affect any variable, so each such pair is a question of its
//   own, answered once and cached.
// - Where the right side offers a choice that could constrain a variable, the attempt takes one
//   option. If it fails, it is run again with another; see choices.c.
// - A union on the left must fit as a whole. Only if that fails is the tuple around it split, which
//   is how Tuple{Union{A,B}} comes to be a subtype of Union{Tuple{A},Tuple{B}}; see split.c.
//
// Start reading at is_subtype(), then compare(). Variables are in bounds.c and tuples in tuples.c.
#include "runtime/types/solver.h"

static bool search(Solver *solver, Value *left, Value *right);

// Half of a split tuple. Without free variables it is a question of its own, but its steps count
// towards this one's limit.
static bool half_fits(Solver *solver, Value *half, Value *b) {
  if (is_open(half) || is_open(b)) return prove_subtype(solver, half, b);
  Solver own;
  own.steps = solver->steps;
  bool holds = search(&own, half, b);
  solver->steps = own.steps;
  return holds;
}

// Proves `tuple <: b` by splitting the tuple in two at a union.
static bool prove_halves(Solver *solver, Value *tuple, Value *b) {
  Value *halves[2];
  recall_split_hint(solver);
  if (!split_tuple(solver, AS_DATATYPE(tuple), b, halves)) return false;
  solver->was_split = true;
  // With its own `where`, an element can be taken apart without regard to the others.
  Value *narrowed = narrow_scopes(b);
  if (narrowed != b) return half_fits(solver, tuple, narrowed);
  return half_fits(solver, halves[0], b) && half_fits(solver, halves[1], b);
}

static bool each_member_fits(Solver *solver, Value *a, Value *b) {
  Position outer = solver->at;
  solver->at.is_conditional |= !outer.is_invariant;
  bool holds = true;
  for (Value *rest = a; rest && holds;) holds = prove_subtype(solver, next_member(&rest), b);
  solver->at = outer;
  if (!holds || is_open(b)) solver->split_hint = a;
  return holds;
}

// A universal variable fits if its upper bound does. What that shows about the variables in `b` is
// conditional: given `Type{T} where T<:Vector`, T may be Union{}, which has no element type.
static bool bound_fits(Solver *solver, const TypeVar *a, Value *b) {
  Position outer = solver->at;
  const VarEntry *entry = find_entry(solver, VALUE(a));
  solver->at.is_conditional |= outer.is_invariant && (!entry || entry->level == 0);
  bool holds = prove_subtype(solver, a->ub, b);
  solver->at = outer;
  return holds;
}

// Whether trying this member of a union could succeed and constrain a variable.
static bool is_candidate(Value *a, Value *member) {
  return (is_open(a) || is_open(member)) && !plainly_disjoint(a, member);
}

static int count_var_members(Value *type) {
  int count = 0;
  for (Value *rest = type; rest;) count += is_type_var(next_member(&rest));
  return count;
}

// `a <: b` for a union `b`. The options are each candidate member in turn, and then one fallback.
static bool fits_union(Solver *solver, Value *a, Value *b) {
  int candidates = 0;
  bool fits_plainly = false;
  for (Value *rest = b; rest && !fits_plainly;) {
    Value *member = next_member(&rest);
    if (member == a) return true;
    // A member that fits without constraining anything ends the search. Those before it still come
    // first, since they may give a static parameter its value.
    fits_plainly = !is_open(a) && !is_open(member) && is_subtype(a, member);
    candidates += is_candidate(a, member);
  }
  // A variable may also fit by way of its bound, and a tuple by being split.
  bool has_fallback = fits_plainly || is_type_var(a) || is_loose_tuple(a);
  if (candidates + has_fallback == 0) return false;
  if (is_type_var(a) && !is_open(b)) return bound_fits(solver, AS_VAR(a), b);
  int taken = choose(solver, candidates + has_fallback);
  if (fits_plainly && taken == candidates) return true;
  for (Value *rest = b; rest;) {
    Value *member = next_member(&rest);
    if (!is_candidate(a, member) || taken-- > 0) continue;
    Position outer = solver->at;
    solver->at.is_conditional |= !outer.is_invariant && (!is_exact(a) || is_kind(AS_DATATYPE(a)));
    solver->at.is_among_vars = is_type_var(member) && count_var_members(b) > 1;
    bool holds = prove_subtype(solver, a, member);
    solver->at = outer;
    return holds;
  }
  if (is_type_var(a)) return bound_fits(solver, AS_VAR(a), b);
  return prove_halves(solver, a, b);
}

// `a <: where`. The options are one value of the variable for all of `a`, or one for each half.
static bool fits_where(Solver *solver, Value *a, UnionAll *where, bool may_split) {
  if (may_split && is_loose_tuple(a) && choose(solver, 2) == 1)
    return solver->split_hint && prove_halves(solver, a, VALUE(where));
  check_stack();
  Value *body = NULL;
  VarEntry *entry = open_where(solver, where, true, &body);
  bool holds = is_union_all(body) ? fits_where(solver, a, AS_UNION_ALL(body), false)
                                  : prove_subtype(solver, a, body);
  return holds && obeys_diagonal_rule(solver, entry);
}

static bool prove_parameters_equal(Solver *solver, const DataType *a, const DataType *b) {
  Position outer = solver->at;
  solver->at.level++;
  solver->at.is_invariant = true;
  solver->at.is_element = false;
  bool holds = true;
  for (int i = 0; holds && i < max_int(stored_count(a), stored_count(b)); i++)
    holds = prove_equal(solver, parameter(a, i), parameter(b, i));
  solver->at = outer;
  return holds;
}

static bool compare_datatypes(Solver *solver, DataType *a, DataType *b) {
  if (a->name == name_Type && is_kind(b)) {
    Value *instance = parameter(a, 0);
    if (is_type_var(instance) && AS_VAR(instance)->ub == bottom_type) instance = bottom_type;
    return instance->type == b;
  }
  if (!inherits(a->name, b->name)) return false;
  if (b->name == name_Tuple) return prove_tuple_subtype(solver, a, b);
  if (b->count == 0) return true;
  // A kind, such as DataType, is treated as Type{X} for an X about which nothing is known.
  if (is_kind(a) && a != type_TypeofBottom) a = type_of_type(VALUE(make_unknown(solver)->var));
  return prove_parameters_equal(solver, ancestor_named(a, b->name), b);
}

// To be under a universal variable whatever it is, a type must be under its lower bound. Another
// variable may instead lead to it through upper bounds.
static bool fits_universal(Solver *solver, Value *a, TypeVar *b) {
  if (!is_type_var(a)) return prove_subtype(solver, a, b->lb);
  if (b->lb != bottom_type && choose(solver, 2) == 1) return prove_subtype(solver, a, b->lb);
  return prove_subtype(solver, AS_VAR(a)->ub, VALUE(b));
}

// One step of `a <: b`. "For all" cases (a union or `where` on the left) come before "for some"
// cases (those on the right), so that a choice can differ for each part of the left side.
static bool compare(Solver *solver, Value *a, Value *b) {
  VarEntry *left = find_existential(solver, a);
  VarEntry *right = find_existential(solver, b);
  // Of two existential variables the later is bounded by the earlier, so bounds form no cycle.
  if (right && (!left || left->index < right->index)) return add_lower_bound(solver, right, a);
  if (left) return add_upper_bound(solver, left, b);
  if (!is_type_or_var(a) || !is_type_or_var(b)) return types_identical(a, b);
  if (is_union(a)) return each_member_fits(solver, a, b);
  if (is_union_all(a)) {
    Value *body = NULL;
    open_where(solver, AS_UNION_ALL(a), false, &body);
    return prove_subtype(solver, body, b);
  }
  if (is_type_var(b)) return fits_universal(solver, a, AS_VAR(b));
  if (is_union(b)) return fits_union(solver, a, b);
  if (is_type_var(a)) return bound_fits(solver, AS_VAR(a), b);
  if (is_union_all(b)) return fits_where(solver, a, AS_UNION_ALL(b), true);
  return b != bottom_type && compare_datatypes(solver, AS_DATATYPE(a), AS_DATATYPE(b));
}

// A step that succeeds drops the reasons it gathered. One that fails leaves them, for backtrack().
static bool take_step(Solver *solver, bool (*step)(Solver *, Value *, Value *), Value *a,
                      Value *b) {
  check_stack();
  solver->steps++;
  const Reasons *outer = solver->reasons;
  if (!step(solver, a, b)) return false;
  solver->reasons = outer;
  return true;
}

bool prove_subtype(Solver *solver, Value *a, Value *b) {
  if (a == b || a == bottom_type || b == ANY) return true;
  if (is_open(a) || is_open(b)) return take_step(solver, compare, a, b);
  if (is_subtype(a, b)) return true;
  if (is_union(a) || is_union_all(a) || is_loose_tuple(a)) solver->split_hint = a;
  return false;
}

// Whether two types can only be equal by having equal parameters.
static bool is_rigid_pair(Value *a, Value *b) {
  if (!is_datatype(a) || !is_datatype(b)) return false;
  if (a == VALUE(type_TypeofBottom) || b == VALUE(type_TypeofBottom)) return false;
  return !is_variadic(AS_DATATYPE(a)) && !is_variadic(AS_DATATYPE(b));
}

// One step of `a == b`.
static bool equate(Solver *solver, Value *a, Value *b) {
  VarEntry *left = find_existential(solver, a);
  VarEntry *right = find_existential(solver, b);
  if (right && (!left || left->index < right->index)) return pin(solver, right, a);
  if (left) return pin(solver, left, b);
  if (is_rigid_pair(a, b)) {
    const DataType *x = AS_DATATYPE(a);
    const DataType *y = AS_DATATYPE(b);
    return x->name == y->name && x->count == y->count && prove_parameters_equal(solver, x, y);
  }
  if (!is_type_or_var(a) || !is_type_or_var(b)) return false;
  // Both directions meet the same parameters, which would double the work at each level.
  if (types_identical(a, b) || map_get(&solver->equal, b) == a) return true;
  if (!prove_subtype(solver, a, b) || !prove_subtype(solver, b, a)) return false;
  map_put(&solver->equal, a, b);
  return true;
}

bool prove_equal(Solver *solver, Value *a, Value *b) {
  if (a == b) return true;
  return is_open(a) || is_open(b) ? take_step(solver, equate, a, b) : parameters_equal(a, b);
}

// One pass over the whole question, which replays the choices that backtrack() has left.
static bool attempt(Solver *solver) {
  solver->at = (Position){0};
  solver->vars = NULL;
  solver->next_choice = 0;
  solver->reasons = NULL;
  solver->equal = (Map){0};
  solver->was_split = false;
  bool holds = take_step(solver, compare, solver->left, solver->right);
  // Each step has put the position back, and every choice of the last attempt has been met again.
  assert(solver->at.level == 0 && solver->at.bound_checks == 0 && !solver->at.is_invariant);
  assert(!holds || solver->next_choice == solver->choices.count);
  return holds;
}

static bool search(Solver *solver, Value *left, Value *right) {
  solver->left = left;
  solver->right = right;
  solver->split_hint = NULL;
  solver->choices.items = solver->first_choices;
  solver->choices.count = 0;
  solver->choices.capacity = COUNT_OF(solver->first_choices);
  while (!attempt(solver)) {
    if (!backtrack(solver)) return false;
    check_effort(solver);
  }
  return true;
}

bool solve(Solver *solver, Value *left, Value *right) {
  solver->steps = 0;
  return search(solver, left, right);
}

// Returns NULL for no.
static Value *decide(Value *a, Value *b) {
  Solver solver;
  return types_identical(a, b) || solve(&solver, a, b) ? a : NULL;
}

bool is_subtype(Value *a, Value *b) {
  if (a == b || a == bottom_type || b == ANY) return true;
  Value *core = unwrap(b);
  if (is_datatype(a) && is_datatype(core)) {
    const DataType *x = AS_DATATYPE(a);
    const DataType *y = AS_DATATYPE(core);
    if (x->is_concrete && y->is_concrete) return x == y;
    if (x->name != name_Type || !is_kind(y)) {
      if (!inherits(x->name, y->name)) return false;
      if (b == y->name->wrapper) return true;
    }
  }
  return remembered(ASK_SUBTYPE, a, b, decide) != NULL;
}

bool types_equal(Value *a, Value *b) {
  if (a == b) return true;
  if (is_concrete(a) && is_concrete(b)) return false;
  if (!is_rigid_pair(a, b)) return is_subtype(a, b) && is_subtype(b, a);
  const DataType *x = AS_DATATYPE(a);
  const DataType *y = AS_DATATYPE(b);
  if (x->name != y->name || x->count != y->count) return false;
  check_stack();
  for (int i = 0; i < max_int(stored_count(x), stored_count(y)); i++)
    if (!parameters_equal(parameter(x, i), parameter(y, i))) return false;
  return true;
}

bool value_isa(Value *value, Value *type) {
  if (VALUE(value->type) == type || type == ANY) return true;
  if (is_concrete(type)) return false;
  if (!is_type(value) || is_open(value)) return is_subtype(VALUE(value->type), type);
  return is_subtype(VALUE(type_of_type(value)), type);
}
