// Static parameters: the values that a signature's `where` variables take in a call, read from the
// bounds that subtyping leaves on them.
#include "runtime/types/solver.h"

// `type` with each existential variable replaced by its solution.
static Value *solved(const Solver *solver, Value *type) {
  for (const Binding *binding = solver->bindings; binding; binding = binding->earlier)
    if (binding->is_existential && (binding->lower != bottom_type || is_pinned(binding)))
      type = replace_var(type, binding->var, binding->lower);
  return type;
}

static Value *unknown_below(const TypeVar *var, Value *upper) {
  upper = close_type(upper);
  if (upper == var->ub && !is_open(var->lb)) return VALUE(var);
  return VALUE(new_type_var(var->name, bottom_type, upper));
}

static Value *static_value(const Solver *solver, const Binding *binding) {
  const TypeVar *var = binding->var;
  Value *value = solved(solver, binding->lower);
  bool is_known = binding->is_certain && !binding->is_vague && !is_open(value);
  if (is_pinned(binding)) {
    // Reaching its upper bound from below says no more than the declaration does.
    if (is_known && (binding->is_in_parameter || is_exact(value))) return value;
    bool is_informative = !binding->is_vague && binding->is_certain && is_type_or_var(value);
    return unknown_below(var, is_informative ? value : var->ub);
  }
  if (value == bottom_type) return unknown_below(var, var->ub);
  if (is_known && binding->is_in_parameter) return value;
  if (is_known) {
    // `f(x::T)` called on a type has T = DataType, not Type{x}.
    Value *widened = widen_to_kinds(value);
    if (is_concrete(widened) && is_subtype(widened, close_type(binding->upper))) return widened;
    // Bounds that leave room settle a variable only on a concrete type.
    return is_concrete(widened) ? value : unknown_below(var, var->ub);
  }
  // If it is only ever the type of an argument, it lies under the type given for that argument.
  Uses uses = uses_of(var, binding->scope);
  value = close_type(value);
  bool is_argument_type =
      binding->is_certain && !uses.is_invariant && !uses.is_in_bound && !may_hold_types(value);
  return unknown_below(var, is_argument_type ? value : var->ub);
}

bool match_signature(Value *arguments, Value *signature, Value **statics) {
  if (!is_union_all(signature)) return is_subtype(arguments, signature);
  if (plainly_disjoint(arguments, signature)) return false;
  // The solver opens the variables of the arguments, then those of the signature, then any others.
  Value *body = unwrap(arguments);
  Solver solver;
  bool is_whole = is_datatype(body);
  if (is_whole ? !solve(&solver, arguments, signature) : !is_subtype(arguments, signature))
    return false;
  int index = 0;
  for (Value *type = arguments; is_union_all(type); type = AS_UNION_ALL(type)->body) index++;
  for (; is_union_all(signature); signature = AS_UNION_ALL(signature)->body, index++) {
    const TypeVar *var = AS_UNION_ALL(signature)->var;
    const Binding *binding = is_whole && !solver.was_split ? solver.bindings : NULL;
    while (binding && binding->index != index) binding = binding->earlier;
    *statics++ = binding ? static_value(&solver, binding) : unknown_below(var, var->ub);
  }
  return true;
}
