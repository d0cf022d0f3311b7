// Variables during subtyping. Comparing a type with an existential variable T moves one of its
// bounds, after a check against the other: `Int <: T` raises the lower bound, `T <: Real` lowers
// the upper one, and `Vector{Int} <: Vector{T}` pins both to Int. So the lower bound always lies
// under the upper ones, and is a solution when the comparison ends.
//
// Two things can still rule a solution out:
// - The diagonal rule. In `Tuple{T,T} where T`, T must be concrete, so Tuple{Int,String} does not
//   fit, although T = Union{Int,String} would satisfy the bounds.
// - Scope. `Ref{Vector{S} where S}` is no `Ref{Vector{T}} where T`, since T is chosen once, outside
//   the Ref, and cannot follow S. Such an S is said to escape.
#include "runtime/types/solver.h"

VarEntry *find_entry(const Solver *solver, const Value *var) {
  VarEntry *entry = solver->vars;
  while (entry && VALUE(entry->var) != var) entry = entry->earlier;
  return entry;
}

VarEntry *find_existential(const Solver *solver, const Value *type) {
  VarEntry *entry = is_type_var(type) ? find_entry(solver, type) : NULL;
  return entry && entry->is_existential ? entry : NULL;
}

static VarEntry *open_var(Solver *solver, TypeVar *var) {
  assert(!find_entry(solver, VALUE(var))); // open_where() renames a variable that is in use
  int index = var_count(solver);
  VarEntry *entry =
      index < COUNT_OF(solver->first_vars) ? &solver->first_vars[index] : NEW(VarEntry);
  *entry = (VarEntry){.var = var,
                      .earlier = solver->vars,
                      .index = index,
                      .level = solver->at.level,
                      .lower = var->lb,
                      .upper = var->ub};
  solver->vars = entry;
  return entry;
}

VarEntry *open_where(Solver *solver, UnionAll *where, bool is_existential, Value **body) {
  TypeVar *var = where->var;
  *body = where->body;
  if (find_entry(solver, VALUE(var)) || mentions_var(solver->left, var) ||
      mentions_var(solver->right, var)) {
    var = new_type_var(var->name, var->lb, var->ub);
    *body = replace_var(where->body, where->var, VALUE(var));
  }
  VarEntry *entry = open_var(solver, var);
  entry->is_existential = is_existential;
  entry->scope = *body;
  return entry;
}

VarEntry *make_unknown(Solver *solver) {
  return open_var(solver, new_type_var(SYM("_"), bottom_type, ANY));
}

// A universal variable in `type` that `entry` may not depend on, or NULL.
static TypeVar *escaping_var(const Solver *solver, const VarEntry *entry, Value *type) {
  if (!is_open(type)) return NULL;
  for (const VarEntry *other = solver->vars; other != entry; other = other->earlier)
    if (!other->is_existential && other->level > entry->level && mentions_var(type, other->var))
      return other->var;
  return NULL;
}

// Records that a bound now depends on the choices that led to the current step.
static void note_change(const Solver *solver, const Reasons **of_bound) {
  *of_bound = merge_reasons(*of_bound, solver->reasons);
}

// Bounds that mention each other could be unfolded for ever. Past this depth the answer is no.
static bool may_unfold(const Solver *solver) {
  return solver->at.bound_checks < 64 + type_depth(solver->right).wheres;
}

static bool check_bound(Solver *solver, Value *a, Value *b) {
  if (!may_unfold(solver)) return false;
  Position outer = solver->at;
  solver->at.bound_checks++;
  solver->at.is_element = solver->at.is_among_vars = false;
  solver->at.vars_outside_vararg = 0;
  bool holds = prove_subtype(solver, a, b);
  solver->at = outer;
  return holds;
}

static bool holds_lower_bound(Solver *solver, const VarEntry *entry, Value *type) {
  rely_on(solver, entry->lower_reasons);
  return check_bound(solver, entry->lower, type);
}

static bool fits_upper_bounds(Solver *solver, const VarEntry *entry, Value *type) {
  rely_on(solver, entry->upper_reasons);
  if (!check_bound(solver, type, entry->upper)) return false;
  for (int i = 0; i < entry->more_uppers.count; i++)
    if (!check_bound(solver, type, entry->more_uppers.items[i])) return false;
  return true;
}

bool is_exact(Value *type) {
  return is_concrete(type) || (has_name(type, name_Type) && !is_open(type));
}

bool add_lower_bound(Solver *solver, VarEntry *entry, Value *lower) {
  assert(entry->is_existential);
  TypeVar *escaping = escaping_var(solver, entry, lower);
  if (escaping) return prove_subtype(solver, eliminate_var(lower, escaping), VALUE(entry->var));
  bool is_second_use = solver->at.is_element && entry->covariant_uses > 0;
  if (solver->at.is_element && entry->covariant_uses < 2) {
    // A use inside a Vararg stands for many.
    entry->covariant_uses += entry->index < solver->at.vars_outside_vararg ? 2 : 1;
    note_change(solver, &entry->lower_reasons);
  }
  if (solver->at.is_element && !solver->at.is_among_vars && !entry->has_sole_use) {
    entry->has_sole_use = true;
    note_change(solver, &entry->lower_reasons);
  }
  entry->is_in_parameter |= solver->at.is_invariant && solver->at.bound_checks == 0;
  if (!is_type_or_var(lower)) return pin(solver, entry, lower);
  bool was_checked = lower == entry->lower && lower != entry->var->lb;
  if (!was_checked && !fits_upper_bounds(solver, entry, lower)) return false;
  if (is_pinned(entry)) return true;
  entry->may_be_smaller |= !solver->at.is_invariant && !is_exact(lower);
  entry->may_be_smaller |= solver->at.is_conditional && lower != entry->lower;
  entry->is_certain |= !solver->at.is_conditional;
  // Type{A} and Type{B} stay apart even if A == B, since the two may be of different kinds.
  // So do Int and an S>:Int that some values use only once, since S need not be concrete for those.
  bool may_be_wider = is_second_use && solver->at.is_conditional &&
                      (is_type_var(lower) || is_type_var(entry->lower));
  bool may_merge = lower == entry->lower || !(has_name(lower, name_Type) || may_be_wider);
  if (!may_merge || !is_subtype(lower, entry->lower)) {
    bool is_wider = may_merge && is_subtype(entry->lower, lower);
    entry->lower = is_wider ? lower : union_of_two(entry->lower, lower);
    note_change(solver, &entry->lower_reasons);
  }
  // The bound only grows, so a breach of the rule need not wait for the end of the `where`.
  return is_open(entry->lower) || obeys_diagonal_rule(solver, entry);
}

bool add_upper_bound(Solver *solver, VarEntry *entry, Value *upper) {
  assert(entry->is_existential);
  TypeVar *escaping = escaping_var(solver, entry, upper);
  if (escaping) {
    // The variable must lie under `upper` whatever the escaping one is.
    Uses uses = uses_of(escaping, upper);
    bool is_monotone = !uses.is_invariant && !uses.is_in_bound;
    Value *least = is_monotone ? replace_var(upper, escaping, escaping->lb) : bottom_type;
    return prove_subtype(solver, VALUE(entry->var), least);
  }
  if (!is_type_or_var(upper)) return pin(solver, entry, upper);
  if (!holds_lower_bound(solver, entry, upper)) return false;
  if (is_pinned(entry) || entry->upper == upper) return true;
  if (entry->upper != ANY) PUSH(entry->more_uppers, entry->upper);
  entry->upper = upper;
  note_change(solver, &entry->upper_reasons);
  return true;
}

bool pin(Solver *solver, VarEntry *entry, Value *value) {
  assert(entry->is_existential);
  entry->is_in_parameter = true;
  if (is_pinned(entry)) {
    if (!may_unfold(solver)) return false;
    rely_on(solver, merge_reasons(entry->lower_reasons, entry->upper_reasons));
    solver->at.bound_checks++;
    bool holds = prove_equal(solver, entry->lower, value);
    solver->at.bound_checks--;
    if (!solver->at.is_conditional) entry->is_certain = true, entry->may_be_smaller = false;
    return holds;
  }
  if (escaping_var(solver, entry, value))
    return prove_subtype(solver, value, VALUE(entry->var)) &&
           prove_subtype(solver, VALUE(entry->var), value);
  if (!holds_lower_bound(solver, entry, value) || !fits_upper_bounds(solver, entry, value))
    return false;
  entry->lower = entry->upper = value;
  entry->more_uppers.count = 0;
  entry->lower_reasons = entry->upper_reasons = solver->reasons;
  entry->is_certain = !solver->at.is_conditional;
  entry->may_be_smaller = false;
  return true;
}

Value *widen_to_kinds(Value *type) {
  if (is_union(type))
    return union_of_two(widen_to_kinds(AS_UNION(type)->a), widen_to_kinds(AS_UNION(type)->b));
  if (!has_name(unwrap(type), name_Type)) return type;
  Value *instance = parameter(AS_DATATYPE(unwrap(type)), 0);
  return is_type(instance) ? VALUE(instance->type) : type;
}

// Whether `type` is concrete, or is a variable that will be.
static bool is_leaf(Solver *solver, Value *type) {
  if (!is_type_var(type))
    return type == bottom_type || !is_type(type) || is_concrete(type) || has_name(type, name_Type);
  check_stack();
  const VarEntry *entry = find_entry(solver, type);
  if (entry && entry->is_existential) {
    rely_on(solver, entry->lower_reasons);
    return is_leaf(solver, entry->lower);
  }
  return (entry && entry->scope && is_diagonal(uses_of(entry->var, entry->scope)) &&
          !waives_diagonal_rule(entry->var)) ||
         is_leaf(solver, AS_VAR(type)->ub);
}

// Whether `type` is concrete whatever its variables stand for, as Vector{S} is.
static bool is_always_concrete(Value *type) {
  if (!is_datatype(type) || !is_open(type)) return is_concrete(type);
  check_stack();
  const DataType *open = AS_DATATYPE(type);
  for (int i = 0; open->name == name_Tuple && i < stored_count(open); i++)
    if (!is_always_concrete(parameter(open, i))) return false;
  return open->name->kind != NAME_ABSTRACT && open->name != name_NamedTuple;
}

bool obeys_diagonal_rule(Solver *solver, const VarEntry *entry) {
  if (entry->covariant_uses < 2 || is_leaf(solver, entry->lower)) return true;
  // Such a type could always be accepted. Julia accepts Vector{S} twice for Union{T,U}, not for T.
  if (!entry->has_sole_use && is_always_concrete(entry->lower)) return true;
  if (waives_diagonal_rule(entry->var) || uses_of(entry->var, entry->scope).is_invariant ||
      is_leaf(solver, widen_to_kinds(entry->lower)))
    return true;
  rely_on(solver, entry->lower_reasons);
  return false;
}
