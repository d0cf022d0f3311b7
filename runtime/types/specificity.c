// Specificity: which of two methods a call prefers when both apply.
//
// A signature that is a strict subtype of the other always wins. Otherwise the two are compared
// argument by argument, and one wins if it is ahead somewhere and behind nowhere.
#include "runtime/types/internal.h"

// Orders combine with `|`: being ahead in one place and behind in another leaves no winner.
typedef enum { TIED = 0, AHEAD = 1, BEHIND = 2, UNORDERED = 3 } Order;

static Order compare(Value *a, Value *b);

static Order reversed(Order order) {
  return order == AHEAD ? BEHIND : order == BEHIND ? AHEAD : order;
}

static Order compare_tuples(DataType *a, DataType *b) {
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  Order order = TIED;
  for (int i = 0; i <= max_int(steady_from(&xs), steady_from(&ys)); i++) {
    Value *x = element_at(&xs, i);
    Value *y = element_at(&ys, i);
    if (x && y) order |= compare(x, y);
  }
  if (order != TIED) return order;
  if (!xs.repeated != !ys.repeated) return xs.repeated ? BEHIND : AHEAD;
  return xs.leading == ys.leading ? TIED : xs.leading > ys.leading ? AHEAD : BEHIND;
}

static Order compare_datatypes(DataType *a, DataType *b) {
  if (a->name == name_Type && is_kind(b)) return AHEAD;
  if (b->name == name_Type && is_kind(a)) return BEHIND;
  if (a->name != b->name)
    return inherits(a->name, b->name) ? AHEAD : inherits(b->name, a->name) ? BEHIND : UNORDERED;
  if (a->name == name_Tuple) return compare_tuples(a, b);
  Order order = TIED;
  for (int i = 0; i < a->count; i++) order |= compare(parameter(a, i), parameter(b, i));
  return order;
}

static bool some_member_is_ahead(Value *a, Value *b) {
  for (Value *rest = a; rest;) {
    Value *member = next_member(&rest);
    for (Value *others = b; others;)
      if (compare(member, next_member(&others)) == AHEAD) return true;
  }
  return false;
}

static Order compare(Value *a, Value *b) {
  check_stack();
  a = close_type(a);
  b = close_type(b);
  bool is_below = is_subtype(a, b);
  bool is_above = is_subtype(b, a);
  if (is_below || is_above) return is_below == is_above ? TIED : is_below ? AHEAD : BEHIND;
  a = unwrap(a);
  b = unwrap(b);
  if (is_union(a) || is_union(b)) {
    bool is_ahead = some_member_is_ahead(a, b);
    return is_ahead == some_member_is_ahead(b, a) ? UNORDERED : is_ahead ? AHEAD : BEHIND;
  }
  if (!is_datatype(a) || !is_datatype(b)) return UNORDERED;
  return compare_datatypes(AS_DATATYPE(a), AS_DATATYPE(b));
}

bool is_more_specific(Value *a, Value *b) { return reversed(compare(a, b)) == BEHIND; }
