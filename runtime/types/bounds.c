// Variables during subtyping. Comparing a type with an existential variable moves one of its
// bounds, after a check against the other. So its lower bound always lies under its upper ones, and
// is a solution when the comparison ends.
#include "runtime/types/solver.h"

Binding *find_binding(const Solver *solver, const Value *var) {
  Binding *binding = solver->bindings;
  while (binding && VALUE(binding->var) != var) binding = binding->earlier;
  return binding;
}

Binding *find_existential(const Solver *solver, const Value *type) {
  Binding *binding = is_type_var(type) ? find_binding(solver, type) : NULL;
  return binding && binding->is_existential ? binding : NULL;
}

static Binding *bind(Solver *solver, TypeVar *var) {
  int index = binding_count(solver);
  Binding *binding =
      index < COUNT_OF(solver->first_bindings) ? &solver->first_bindings[index] : NEW(Binding);
  *binding = (Binding){.var = var,
                       .earlier = solver->bindings,
                       .index = index,
                       .level = solver->at.level,
                       .lower = var->lb,
                       .upper = var->ub};
  solver->bindings = binding;
  return binding;
}

Binding *open_where(Solver *solver, UnionAll *where, bool is_existential, Value **body) {
  TypeVar *var = where->var;
  *body = where->body;
  if (find_binding(solver, VALUE(var)) || mentions_var(solver->left, var) ||
      mentions_var(solver->right, var)) {
    var = new_type_var(var->name, var->lb, var->ub);
    *body = replace_var(where->body, where->var, VALUE(var));
  }
  Binding *binding = bind(solver, var);
  binding->is_existential = is_existential;
  binding->scope = *body;
  return binding;
}

Binding *make_unknown(Solver *solver) {
  return bind(solver, new_type_var(SYM("_"), bottom_type, ANY));
}

// A universal variable in `type` that `binding` may not depend on, or NULL.
static TypeVar *escaping_var(const Solver *solver, const Binding *binding, Value *type) {
  if (!is_open(type)) return NULL;
  for (const Binding *other = solver->bindings; other != binding; other = other->earlier)
    if (!other->is_existential && other->level > binding->level && mentions_var(type, other->var))
      return other->var;
  return NULL;
}

// Records that a bound now rests on whatever the current step does.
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
  solver->at.repeated_bindings = 0;
  bool holds = prove_subtype(solver, a, b);
  solver->at = outer;
  return holds;
}

static bool holds_lower_bound(Solver *solver, const Binding *binding, Value *type) {
  rely_on(solver, binding->lower_reasons);
  return check_bound(solver, binding->lower, type);
}

static bool fits_upper_bounds(Solver *solver, const Binding *binding, Value *type) {
  rely_on(solver, binding->upper_reasons);
  if (!check_bound(solver, type, binding->upper)) return false;
  for (int i = 0; i < binding->more_uppers.count; i++)
    if (!check_bound(solver, type, binding->more_uppers.items[i])) return false;
  return true;
}

bool is_exact(Value *type) {
  return is_concrete(type) || (has_name(type, name_Type) && !is_open(type));
}

bool add_lower_bound(Solver *solver, Binding *binding, Value *lower) {
  TypeVar *escaping = escaping_var(solver, binding, lower);
  if (escaping) return prove_subtype(solver, eliminate_var(lower, escaping), VALUE(binding->var));
  if (solver->at.is_element && binding->covariant_uses < 2) {
    binding->covariant_uses += binding->index < solver->at.repeated_bindings ? 2 : 1;
    note_change(solver, &binding->lower_reasons);
  }
  if (solver->at.is_element && !solver->at.is_among_vars && !binding->has_sole_use) {
    binding->has_sole_use = true;
    note_change(solver, &binding->lower_reasons);
  }
  binding->is_in_parameter |= solver->at.is_invariant && solver->at.bound_checks == 0;
  if (!is_type_or_var(lower)) return pin(solver, binding, lower);
  bool was_checked = lower == binding->lower && lower != binding->var->lb;
  if (!was_checked && !fits_upper_bounds(solver, binding, lower)) return false;
  if (is_pinned(binding)) return true;
  binding->is_vague |= !solver->at.is_invariant && !is_exact(lower);
  binding->is_vague |= solver->at.is_hedged && lower != binding->lower;
  binding->is_certain |= !solver->at.is_hedged;
  // Type{A} and Type{B} stay apart even if A == B, since the two may be of different kinds.
  bool may_merge = !has_name(lower, name_Type) || lower == binding->lower;
  if (!may_merge || !is_subtype(lower, binding->lower)) {
    bool is_wider = may_merge && is_subtype(binding->lower, lower);
    binding->lower = is_wider ? lower : union_of_two(binding->lower, lower);
    note_change(solver, &binding->lower_reasons);
  }
  // The bound only grows, so a breach of the rule need not wait for the end of the `where`.
  return is_open(binding->lower) || obeys_diagonal_rule(solver, binding);
}

bool add_upper_bound(Solver *solver, Binding *binding, Value *upper) {
  TypeVar *escaping = escaping_var(solver, binding, upper);
  if (escaping) {
    // The variable must lie under `upper` whatever the escaping one is.
    Uses uses = uses_of(escaping, upper);
    bool is_monotone = !uses.is_invariant && !uses.is_in_bound;
    Value *least = is_monotone ? replace_var(upper, escaping, escaping->lb) : bottom_type;
    return prove_subtype(solver, VALUE(binding->var), least);
  }
  if (!is_type_or_var(upper)) return pin(solver, binding, upper);
  if (!holds_lower_bound(solver, binding, upper)) return false;
  if (is_pinned(binding) || binding->upper == upper) return true;
  if (binding->upper != ANY) PUSH(binding->more_uppers, binding->upper);
  binding->upper = upper;
  note_change(solver, &binding->upper_reasons);
  return true;
}

bool pin(Solver *solver, Binding *binding, Value *value) {
  binding->is_in_parameter = true;
  if (is_pinned(binding)) {
    if (!may_unfold(solver)) return false;
    rely_on(solver, merge_reasons(binding->lower_reasons, binding->upper_reasons));
    solver->at.bound_checks++;
    bool holds = prove_equal(solver, binding->lower, value);
    solver->at.bound_checks--;
    if (!solver->at.is_hedged) binding->is_certain = true, binding->is_vague = false;
    return holds;
  }
  if (escaping_var(solver, binding, value))
    return prove_subtype(solver, value, VALUE(binding->var)) &&
           prove_subtype(solver, VALUE(binding->var), value);
  if (!holds_lower_bound(solver, binding, value) || !fits_upper_bounds(solver, binding, value))
    return false;
  binding->lower = binding->upper = value;
  binding->more_uppers.count = 0;
  binding->lower_reasons = binding->upper_reasons = solver->reasons;
  binding->is_certain = !solver->at.is_hedged;
  binding->is_vague = false;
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
  const Binding *binding = find_binding(solver, type);
  if (binding && binding->is_existential) {
    rely_on(solver, binding->lower_reasons);
    return is_leaf(solver, binding->lower);
  }
  return (binding && binding->scope && is_diagonal(uses_of(binding->var, binding->scope)) &&
          !waives_diagonal_rule(binding->var)) ||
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

bool obeys_diagonal_rule(Solver *solver, const Binding *binding) {
  if (binding->covariant_uses < 2 || is_leaf(solver, binding->lower)) return true;
  // Such a type could always be accepted. Julia accepts Vector{S} twice for Union{T,U}, not for T.
  if (!binding->has_sole_use && is_always_concrete(binding->lower)) return true;
  if (waives_diagonal_rule(binding->var) || uses_of(binding->var, binding->scope).is_invariant ||
      is_leaf(solver, widen_to_kinds(binding->lower)))
    return true;
  rely_on(solver, binding->lower_reasons);
  return false;
}
