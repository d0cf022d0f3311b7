// Telling at a glance, from names and lengths alone, that two types share no value. A type has one
// supertype, so Vector{T} and AbstractString are disjoint whatever T is: neither name inherits from
// the other. Most of the methods that a call does not fit are ruled out here, before any variable
// is bound.
#include "runtime/types/internal.h"

static bool names_disjoint(const DataType *a, const DataType *b) {
  return !inherits(a->name, b->name) && !inherits(b->name, a->name);
}

bool plainly_disjoint(Value *a, Value *b) {
  a = unwrap(a);
  b = unwrap(b);
  if (a == b || !is_datatype(a) || !is_datatype(b)) return false;
  DataType *x = AS_DATATYPE(a);
  DataType *y = AS_DATATYPE(b);
  if (x->is_concrete && y->is_concrete) return true;
  if (x->name != name_Tuple || y->name != name_Tuple) return names_disjoint(x, y);
  Elements xs = elements_of(x);
  Elements ys = elements_of(y);
  if ((!xs.repeated && xs.leading < ys.leading) || (!ys.repeated && ys.leading < xs.leading))
    return true;
  int distinct = max_int(steady_from(&xs), steady_from(&ys));
  for (int i = 0; i < max_int(xs.leading, ys.leading) && i <= distinct; i++) {
    Value *p = unwrap(element_at(&xs, i));
    Value *q = unwrap(element_at(&ys, i));
    if (p != q && is_datatype(p) && is_datatype(q) &&
        names_disjoint(AS_DATATYPE(p), AS_DATATYPE(q)))
      return true;
  }
  return false;
}

bool misses_every_member(Value *a, Value *b) {
  for (Value *rest = b; rest;)
    if (!plainly_disjoint(a, next_member(&rest))) return false;
  return true;
}
