// Type variables and `where`: binding them, finding them, and getting rid of them.
//
// `Vector{T} where T<:Real` is a UnionAll: the union of Vector{T} over every T within the bounds.
// T is bound in the whole and free in the body. A type with a free variable is open, and one
// without is closed. A variable is identified by its address; its name is only for printing.
//
// What a `where` means depends on how its variable is used:
//   Tuple{T} where T<:Real     once, covariantly: this is just Tuple{Real}
//   Tuple{T,T} where T<:Real   diagonally: both elements have the same concrete type
//   Vector{T} where T<:Real    invariantly: Vector{Int}, Vector{Real} and so on
// The simplifications at the end of this file must never turn one kind of use into another.
#include "runtime/types/internal.h"

TypeVar *new_type_var(Symbol *name, Value *lower, Value *upper) {
  if (!is_type_or_var(lower)) throw_type_error("TypeVar", name_Type->wrapper, lower);
  if (!is_type_or_var(upper)) throw_type_error("TypeVar", name_Type->wrapper, upper);
  TypeVar *var = NEW(TypeVar);
  *var = (TypeVar){{type_TypeVar}, name, lower, upper};
  return var;
}

typedef struct Scope {
  const TypeVar *var;
  const struct Scope *outer;
} Scope;
typedef bool VarTest(TypeVar *var, void *context);

// Whether `test` holds for some variable of `type` that `scope` does not bind.
static bool any_free_var(Value *type, const Scope *scope, VarTest *test, void *context) {
  if (!type || !is_open(type)) return false;
  check_stack();
  if (is_type_var(type)) {
    while (scope && scope->var != AS_VAR(type)) scope = scope->outer;
    return !scope && test(AS_VAR(type), context);
  }
  if (is_union(type))
    return any_free_var(AS_UNION(type)->a, scope, test, context) ||
           any_free_var(AS_UNION(type)->b, scope, test, context);
  if (is_vararg(type))
    return any_free_var(AS_VARARG(type)->element, scope, test, context) ||
           any_free_var(AS_VARARG(type)->length, scope, test, context);
  if (is_union_all(type)) {
    Scope inner = {AS_UNION_ALL(type)->var, scope};
    return any_free_var(inner.var->lb, scope, test, context) ||
           any_free_var(inner.var->ub, scope, test, context) ||
           any_free_var(AS_UNION_ALL(type)->body, &inner, test, context);
  }
  for (int i = 0; i < stored_count(AS_DATATYPE(type)); i++)
    if (any_free_var(AS_DATATYPE(type)->parameters[i], scope, test, context)) return true;
  return false;
}

static bool is_same_var(TypeVar *var, void *other) { return var == other; }
static bool is_other_var(TypeVar *var, void *other) { return var != other; }
static bool add_var(TypeVar *var, void *list) {
  VarList *vars = list;
  for (int i = 0; i < vars->count; i++)
    if (vars->items[i] == var) return false;
  PUSH(*vars, var);
  return false;
}

bool mentions_var(Value *type, const TypeVar *var) {
  return any_free_var(type, NULL, is_same_var, (void *)var);
}

void collect_free_vars(Value *type, VarList *vars) { any_free_var(type, NULL, add_var, vars); }

bool has_free_vars(Value *type) {
  if (!is_vararg(type)) return is_open(type);
  const Vararg *vararg = AS_VARARG(type);
  return (vararg->element && is_open(vararg->element)) ||
         (vararg->length && is_type_var(vararg->length));
}

Value *bind_var(TypeVar *var, Value *body) {
  Depth bounds = deeper(type_depth(var->lb), type_depth(var->ub));
  bounds.parameters++;
  Depth depth = deeper(type_depth(body), bounds);
  if (++depth.wheres > MAX_WHERE_DEPTH)
    throw_error("a type cannot have `where` nested more than %d deep", MAX_WHERE_DEPTH);
  UnionAll *type = NEW(UnionAll);
  *type = (UnionAll){.header = {type_UnionAll},
                     .var = var,
                     .body = body,
                     .has_free_vars = is_open(var->lb) || is_open(var->ub) ||
                                      any_free_var(body, NULL, is_other_var, var),
                     .depth = depth};
  return VALUE(type);
}

Value *union_all(TypeVar *var, Value *body) {
  if (is_vararg(body)) {
    Vararg *vararg = AS_VARARG(body);
    if (!vararg->element) return body;
    return vararg_type(union_all(var, vararg->element),
                       vararg->length == VALUE(var) ? NULL : vararg->length);
  }
  if (!is_type_or_var(body)) throw_type_error("UnionAll", name_Type->wrapper, body);
  if (body == VALUE(var)) return var->ub;
  return mentions_var(body, var) ? bind_var(var, body) : body;
}

Value *unwrap(Value *type) {
  while (is_union_all(type)) type = AS_UNION_ALL(type)->body;
  return type;
}

Value *rewrap(Value *body, Value *original) {
  if (!is_union_all(original) || !is_open(body)) return body;
  check_stack();
  return union_all(AS_UNION_ALL(original)->var, rewrap(body, AS_UNION_ALL(original)->body));
}

// Adds to `uses`. Each covariant use counts as `weight`, which is 2 where it is repeated.
static void count_uses(const TypeVar *var, Value *type, int weight, Uses *uses) {
  if (!is_open(type)) return;
  check_stack();
  if (is_type_var(type)) {
    if (AS_VAR(type) == var) uses->covariant += weight;
  } else if (is_union(type)) {
    // A value is in one member at a time.
    Uses other = *uses;
    count_uses(var, AS_UNION(type)->a, weight, &other);
    count_uses(var, AS_UNION(type)->b, weight, uses);
    uses->covariant = max_int(uses->covariant, other.covariant);
    uses->is_invariant |= other.is_invariant;
    uses->is_in_bound |= other.is_in_bound;
  } else if (is_union_all(type)) {
    const TypeVar *inner = AS_UNION_ALL(type)->var;
    uses->is_in_bound |= mentions_var(inner->lb, var) || mentions_var(inner->ub, var);
    Uses in_bound = {0};
    if (is_datatype(inner->ub)) count_uses(var, inner->ub, weight, &in_bound);
    uses->covariant += in_bound.covariant;
    uses->is_invariant |= in_bound.is_invariant;
    if (inner != var) count_uses(var, AS_UNION_ALL(type)->body, weight, uses);
  } else if (is_vararg(type)) {
    count_uses(var, AS_VARARG(type)->element, 2, uses);
    uses->is_invariant |= AS_VARARG(type)->length == VALUE(var);
  } else if (is_tuple_type(type)) {
    const DataType *tuple = AS_DATATYPE(type);
    for (int i = 0; i < stored_count(tuple); i++)
      count_uses(var, tuple->parameters[i], tuple->is_uniform ? 2 : weight, uses);
  } else {
    uses->is_invariant |= mentions_var(type, var);
  }
}

Uses uses_of(const TypeVar *var, Value *type) {
  Uses uses = {0};
  count_uses(var, type, 1, &uses);
  return uses;
}

Value *eliminate_var(Value *type, TypeVar *var) {
  Uses uses = uses_of(var, type);
  // A `where` around covariant uses alone would bring in the diagonal rule.
  if (!uses.is_invariant && !uses.is_in_bound) return replace_var(type, var, var->ub);
  return union_all(var, type);
}

static bool bounds_another(const TypeVar *var, const VarList *vars) {
  for (int i = 0; i < vars->count; i++)
    if (mentions_var(vars->items[i]->lb, var) || mentions_var(vars->items[i]->ub, var)) return true;
  return false;
}

Value *close_type(Value *type) {
  if (!is_open(type)) return type;
  for (;;) {
    VarList vars = {0};
    collect_free_vars(type, &vars);
    if (vars.count == 0) return type;
    // The innermost `where` must be of a variable that no other's bound mentions.
    int last = vars.count - 1;
    while (last > 0 && bounds_another(vars.items[last], &vars)) last--;
    type = eliminate_var(type, vars.items[last]);
  }
}

// Whether `type` is a union under `where`s that would mean the same around each member.
static bool distributes(Value *type) {
  Value *core = unwrap(type);
  if (core == type || !is_union(core)) return false;
  for (; type != core; type = AS_UNION_ALL(type)->body) {
    const UnionAll *where = AS_UNION_ALL(type);
    for (Value *rest = core; rest;)
      if (is_diagonal(uses_of(where->var, next_member(&rest))) &&
          !is_diagonal(uses_of(where->var, where->body)))
        return false;
  }
  return true;
}

static int count_members(Value *type) {
  int count = 0;
  for (Value *rest = type; rest; next_member(&rest)) count++;
  return count;
}

// Moves a `where` onto each member of its union, if one then turns out to include another:
// `Union{T,Vector{T}} where T` is Any.
static Value *without_needless_members(Value *where) {
  ValueList members = {0};
  int count = 0;
  for (Value *rest = unwrap(where); rest;) {
    PUSH(members, rewrap(next_member(&rest), where));
    count += count_members(members.items[members.count - 1]);
  }
  Value *distributed = union_type(members.items, members.count);
  return count_members(distributed) < count ? distributed : where;
}

// Whether `body`, a simplified `where->body`, has lost the use that kept the variable from being
// diagonal. Union{S,Vector{T}} does when S becomes Any.
static bool makes_diagonal(const UnionAll *where, Value *body) {
  return body != where->body && is_diagonal(uses_of(where->var, body)) &&
         !is_diagonal(uses_of(where->var, where->body));
}

Value *drop_needless_vars(Value *type) {
  if (!is_union_all(type)) return type;
  Value *core = unwrap(type);
  if (!is_tuple_type(core) && !is_union(core)) return type;
  Value *smaller = !is_open(type) && distributes(type) ? without_needless_members(type) : type;
  if (smaller != type) return smaller;
  check_stack();
  UnionAll *where = AS_UNION_ALL(type);
  Value *body = drop_needless_vars(where->body);
  if (makes_diagonal(where, body)) return type;
  Uses uses = uses_of(where->var, body);
  if (!uses.is_invariant && !uses.is_in_bound &&
      (uses.covariant <= 1 || is_concrete(where->var->ub) || waives_diagonal_rule(where->var)))
    return replace_var(body, where->var, where->var->ub);
  return body == where->body ? type : union_all(where->var, body);
}

// `body where var`, with the `where` moved into the one element that mentions it. NULL if none is.
static Value *bind_in_element(TypeVar *var, Value *body) {
  check_stack();
  if (is_union_all(body)) {
    TypeVar *inner = AS_UNION_ALL(body)->var;
    if (inner == var || mentions_var(inner->lb, var) || mentions_var(inner->ub, var)) return NULL;
    Value *moved = bind_in_element(var, AS_UNION_ALL(body)->body);
    return moved && !makes_diagonal(AS_UNION_ALL(body), moved) ? union_all(inner, moved) : NULL;
  }
  if (!is_tuple_type(body) || AS_DATATYPE(body)->is_uniform) return NULL;
  const DataType *tuple = AS_DATATYPE(body);
  Value **elements = duplicate(tuple->parameters, sizeof(Value *) * (size_t)tuple->count);
  int users = 0;
  for (int i = 0; i < tuple->count; i++) {
    if (!mentions_var(elements[i], var)) continue;
    if (is_vararg(elements[i]) || ++users > 1) return NULL;
    elements[i] = union_all(var, elements[i]);
  }
  return tuple_type(elements, tuple->count);
}

Value *narrow_scopes(Value *type) {
  if (!is_union_all(type)) return type;
  check_stack();
  const UnionAll *where = AS_UNION_ALL(type);
  Value *body = narrow_scopes(where->body);
  if (makes_diagonal(where, body)) return type;
  // `S where S<:T` is T, so moving a variable with such a bound could make T diagonal.
  Value *moved = is_open(where->var->ub) ? NULL : bind_in_element(where->var, body);
  return moved ? moved : body == where->body ? type : union_all(where->var, body);
}
