// Static parameters: the values that a signature's `where` variables take in a call, read from the
// bounds that subtyping leaves on them. Calling `f(x::Vector{T}) where T` on a Vector{Int} pins T
// to Int.
//
// Inference asks too, with abstract argument types that stand for many calls. A variable is then
// known only if all of those calls agree on it. Otherwise the answer is a TypeVar that bounds it.
#include "runtime/types/solver.h"

// `type` with each existential variable replaced by its solution.
static Value *solved(const Solver *solver, Value *type) {
  for (const VarEntry *entry = solver->vars; entry; entry = entry->earlier)
    if (entry->is_existential && (entry->lower != bottom_type || is_pinned(entry)))
      type = replace_var(type, entry->var, entry->lower);
  return type;
}

// The answer "some type under `upper`".
static Value *unknown_below(const TypeVar *var, Value *upper) {
  upper = close_type(upper);
  if (upper == var->ub && !is_open(var->lb)) return VALUE(var);
  return VALUE(new_type_var(var->name, bottom_type, upper));
}

static Value *static_value(const Solver *solver, const VarEntry *entry) {
  const TypeVar *var = entry->var;
  Value *value = solved(solver, entry->lower);
  bool is_known = entry->is_certain && !entry->may_be_smaller && !is_open(value);
  if (is_pinned(entry)) {
    // The bounds also meet when an argument of type Real is given for `x::T` with T<:Real, and
    // then T differs from call to call.
    if (is_known && (entry->is_in_parameter || is_exact(value))) return value;
    bool is_informative = !entry->may_be_smaller && entry->is_certain && is_type_or_var(value);
    return unknown_below(var, is_informative ? value : var->ub);
  }
  if (value == bottom_type) return unknown_below(var, var->ub);
  if (is_known && entry->is_in_parameter) return value;
  if (is_known) {
    // `f(x::T)` called on a type has T = DataType, not Type{x}.
    Value *widened = widen_to_kinds(value);
    if (is_concrete(widened) && is_subtype(widened, close_type(entry->upper))) return widened;
    // A lower bound that is not concrete, such as a union, leaves the variable undefined.
    return is_concrete(widened) ? value : unknown_below(var, var->ub);
  }
  // If it is only ever the type of an argument, it lies under the type given for that argument.
  Uses uses = uses_of(var, entry->scope);
  value = close_type(value);
  bool is_argument_type =
      entry->is_certain && !uses.is_invariant && !uses.is_in_bound && !may_hold_types(value);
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
    const VarEntry *entry = is_whole && !solver.was_split ? solver.vars : NULL;
    while (entry && entry->index != index) entry = entry->earlier;
    *statics++ = entry ? static_value(&solver, entry) : unknown_below(var, var->ub);
  }
  return true;
}
