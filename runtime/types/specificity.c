// Specificity: which of two methods a call prefers when both apply.
//
// A signature that is a strict subtype of the other always wins. Otherwise the two are compared
// argument by argument, and one wins if it is ahead somewhere and behind nowhere. Julia documents
// little more than that; the rules here were fitted to the methods that it selects.
#include "runtime/types/internal.h"

// Orders combine with `|`. An edge is not enough to win by, but stops the other side from winning.
typedef enum { TIED = 0, AHEAD = 1, BEHIND = 2, UNORDERED = 3, EDGE = 4, AGAINST = 8 } Order;

static Order compare(Value *a, Value *b);

static Order reversed(Order order) {
  return (order & (AHEAD | EDGE)) << 1 | (order & (BEHIND | AGAINST)) >> 1;
}

static bool wins(Order order) { return (order & ~EDGE) == AHEAD; }
static Order ahead_if_greater(int a, int b) { return a == b ? TIED : a > b ? AHEAD : BEHIND; }

// Whether parameter `i` is a variable, alone or in a union, that ties it to another parameter.
static bool is_linked(const DataType *type, int i) {
  Value *rest = parameter(type, i);
  if (is_vararg(rest)) rest = AS_VARARG(rest)->element;
  while (rest) {
    Value *member = next_member(&rest);
    if (!is_type_var(member)) continue;
    if (type->is_uniform) return true;
    for (int j = 0; j < type->count; j++)
      if (j != i && mentions_var(parameter(type, j), AS_VAR(member))) return true;
  }
  return false;
}

static bool is_linked_element(const Elements *elements, int i) {
  return is_linked(elements->tuple, i < elements->leading ? i : elements->leading);
}

static Order compare_elements(const Elements *a, const Elements *b, int i) {
  Value *x = element_at(a, i);
  Value *y = element_at(b, i);
  if (x == ANY && close_type(y) == ANY && is_linked_element(b, i)) return AGAINST;
  if (y == ANY && close_type(x) == ANY && is_linked_element(a, i)) return EDGE;
  return compare(x, y);
}

static Order compare_tuples(DataType *a, DataType *b) {
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  // A method for Type{Union{}} exists to settle the overlap of all others for Type{<:...}.
  Value *only_bottom = VALUE(supertype(type_TypeofBottom));
  Order order = TIED;
  for (int i = 0; i <= max_int(steady_from(&xs), steady_from(&ys)); i++) {
    Value *x = element_at(&xs, i);
    Value *y = element_at(&ys, i);
    if (!x || !y) break;
    if (x != y && (x == only_bottom || y == only_bottom)) return x == only_bottom ? AHEAD : BEHIND;
    Order next = compare_elements(&xs, &ys, i);
    // Two Varargs may both be empty, so only a clear lead there counts against an earlier one.
    bool are_tails = i >= xs.leading && i >= ys.leading;
    if (!are_tails || order == TIED || wins(next) || wins(reversed(next))) order |= next;
  }
  if (order & UNORDERED) return order;
  if (!xs.repeated != !ys.repeated) return order | (xs.repeated ? BEHIND : AHEAD);
  return order | ahead_if_greater(xs.leading, ys.leading);
}

static Order compare_parameters(const DataType *a, const DataType *b) {
  Order order = TIED;
  int plain_values = 0; // how many more `a` fixes than `b` does
  for (int i = 0; i < a->count; i++) {
    Value *x = parameter(a, i);
    Value *y = parameter(b, i);
    plain_values += !is_type_or_var(x) - !is_type_or_var(y);
    if (is_type_var(x) != is_type_var(y) && !(is_open(x) && is_open(y)))
      order |= is_type_var(x) ? BEHIND : AHEAD;
    else
      order |= compare(x, y);
    if (is_type_var(x) && is_type_var(y) && is_linked(a, i) != is_linked(b, i))
      order |= is_linked(a, i) ? EDGE : AGAINST;
  }
  // Vector goes before Array{Int}.
  return plain_values ? ahead_if_greater(plain_values, 0) : order;
}

static Order compare_datatypes(DataType *a, DataType *b) {
  if (a->name == name_Type && is_kind(b))
    return is_type_var(parameter(a, 0)) && AS_VAR(parameter(a, 0))->ub == ANY ? BEHIND : AHEAD;
  if (b->name == name_Type && is_kind(a)) return reversed(compare_datatypes(b, a));
  if (a->name != b->name)
    return inherits(a->name, b->name) ? AHEAD : inherits(b->name, a->name) ? BEHIND : UNORDERED;
  return a->name == name_Tuple ? compare_tuples(a, b) : compare_parameters(a, b);
}

static bool some_member_wins(Value *a, Value *b) {
  for (Value *rest = a; rest;) {
    Value *member = next_member(&rest);
    for (Value *others = b; others;)
      if (wins(compare(member, next_member(&others)))) return true;
  }
  return false;
}

// In `f(a::Array{T,N}, i::Vararg{Int,N})`, the length of a fixed rival tells what N would be.
static Value *with_length_of(Value *type, Value *rival) {
  if (!is_tuple_type(type) || !is_tuple_type(rival) || is_variadic(AS_DATATYPE(rival))) return type;
  Elements elements = elements_of(AS_DATATYPE(type));
  int length = AS_DATATYPE(rival)->count - elements.leading;
  if (!elements.length || length < 0) return type;
  for (int i = 0; i < elements.leading; i++)
    if (mentions_var(element_at(&elements, i), AS_VAR(elements.length)))
      return replace_var(type, AS_VAR(elements.length), box_int(length));
  return type;
}

// For types of which neither includes the other.
static Order compare_structure(Value *a, Value *b) {
  a = unwrap(a);
  b = unwrap(b);
  if (is_union(a) || is_union(b)) {
    bool is_ahead = some_member_wins(a, b);
    return is_ahead == some_member_wins(b, a) ? UNORDERED : is_ahead ? AHEAD : BEHIND;
  }
  Value *x = with_length_of(a, b);
  Value *y = with_length_of(b, a);
  if (!is_datatype(x) || !is_datatype(y)) return UNORDERED;
  Order order = compare_datatypes(AS_DATATYPE(x), AS_DATATYPE(y));
  if (order != TIED || (x == a && y == b)) return order;
  return x == a ? AHEAD : BEHIND;
}

// A type is barely ahead of a union that lists it.
static Order lead_of_subtype(Value *smaller, Value *larger) {
  for (Value *rest = is_union(larger) ? larger : NULL; rest;)
    if (types_identical(smaller, next_member(&rest))) return EDGE;
  return AHEAD;
}

static Value *work_out_order(Value *a, Value *b) {
  check_stack();
  bool is_below = is_subtype(a, b);
  bool is_above = is_subtype(b, a);
  if (is_below) return box_int(is_above ? TIED : lead_of_subtype(a, b));
  return box_int(is_above ? reversed(lead_of_subtype(b, a)) : compare_structure(a, b));
}

static Order compare(Value *a, Value *b) {
  return (Order)unbox_int(remembered(ASK_ORDER, close_type(a), close_type(b), work_out_order));
}

bool is_more_specific(Value *a, Value *b) {
  if (is_subtype(b, a)) return false;
  return is_subtype(a, b) || wins(compare_structure(a, b));
}
