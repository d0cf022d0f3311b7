// The closest common supertype of two types that is not a union: Julia's `typejoin`.
//
// It climbs to the first declaration that both inherit from, and keeps the parameters on which they
// agree. Int and Float64 join to Real, and Vector{Int} and Matrix{Int} to `Array{Int,N} where N`.
#include "runtime/types/internal.h"

// Joins the elements from `start` on into `joined`.
static Value *join_from(const Elements *elements, int start, Value *joined) {
  const DataType *tuple = elements->tuple;
  if (elements->repeated) joined = type_join(joined, elements->repeated);
  for (int i = start; i < elements->leading && (i == start || !tuple->is_uniform); i++)
    joined = type_join(joined, parameter(tuple, i));
  return joined;
}

// Elements that both always have are joined in pairs, and all the others into one Vararg.
static Value *join_tuples(DataType *a, DataType *b) {
  if (a->is_uniform && b->is_uniform && a->count == b->count)
    return uniform_tuple_type(type_join(parameter(a, 0), parameter(b, 0)), a->count);
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  int shared = xs.leading < ys.leading ? xs.leading : ys.leading;
  Value **elements = NEW_ARRAY(Value *, shared + 1);
  for (int i = 0; i < shared; i++) elements[i] = type_join(parameter(a, i), parameter(b, i));
  elements[shared] = vararg_type(join_from(&xs, shared, join_from(&ys, shared, bottom_type)), NULL);
  return tuple_type(elements, shared + 1);
}

// Keeps the parameters on which two instances of one declaration agree.
static Value *join_instances(const DataType *a, const DataType *b) {
  Value *result = a->name->wrapper;
  VarList differing = {0};
  for (int i = 0; i < a->count && is_union_all(result); i++) {
    const UnionAll *where = AS_UNION_ALL(result);
    Value *value = parameter(a, i);
    if (!is_open(value) && !is_open(parameter(b, i)) && parameters_equal(value, parameter(b, i))) {
      result = replace_var(where->body, where->var, value);
    } else {
      PUSH(differing, where->var);
      result = where->body;
    }
  }
  for (int i = differing.count - 1; i >= 0; i--) result = union_all(differing.items[i], result);
  return result;
}

static Value *join_members(Value *type) { return type_join(AS_UNION(type)->a, AS_UNION(type)->b); }

static Value *join(Value *a, Value *b) {
  check_stack();
  if (is_type_var(a)) return type_join(AS_VAR(a)->ub, b);
  if (is_type_var(b)) return type_join(a, AS_VAR(b)->ub);
  if (is_subtype(a, b)) return b;
  if (is_subtype(b, a)) return a;
  if (is_union_all(a)) return rewrap(type_join(unwrap(a), b), a);
  if (is_union_all(b)) return rewrap(type_join(a, unwrap(b)), b);
  if (is_union(a)) return type_join(join_members(a), b);
  if (is_union(b)) return type_join(a, join_members(b));
  if (!is_datatype(a) || !is_datatype(b)) return ANY;
  DataType *x = AS_DATATYPE(a);
  DataType *y = AS_DATATYPE(b);
  if (x->name == name_Tuple && y->name == name_Tuple) return join_tuples(x, y);
  while (!inherits(y->name, x->name)) x = supertype(x);
  return join_instances(x, ancestor_named(y, x->name));
}

Value *type_join(Value *a, Value *b) { return remembered(ASK_JOIN, a, b, join); }
