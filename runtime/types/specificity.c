// Specificity: which of two methods a call prefers when both apply.
//
// A signature that is a strict subtype of the other always wins. Otherwise the two are compared
// argument by argument, and one wins if it is ahead somewhere and behind nowhere. Julia documents
// little more than that; the rules here were fitted to the methods that it selects, and
// tests/generated/relations.py compares the two. As in Julia, the relation is not transitive.
//
// Start reading at the end: each function serves those below it.
#include "runtime/types/internal.h"

// Orders combine with `|`. An edge is not enough to win by, but stops the other side from winning.
typedef enum { TIED = 0, AHEAD = 1, BEHIND = 2, UNORDERED = 3, EDGE = 4, AGAINST = 8 } Order;

static Order compare(Value *a, Value *b);

static Order reversed(Order order) {
  return (order & (AHEAD | EDGE)) << 1 | (order & (BEHIND | AGAINST)) >> 1;
}

static bool wins(Order order) { return (order & ~EDGE) == AHEAD; }
static Order ahead_if_greater(int a, int b) { return a == b ? TIED : a > b ? AHEAD : BEHIND; }

// Whether parameter `i` is a variable that ties it to another.
static bool is_linked(const DataType *type, int i) {
  i = min_int(i, type->count - 1); // a Vararg stands for the rest
  Value *var = parameter(type, i);
  if (is_vararg(var)) var = AS_VARARG(var)->element;
  for (int j = 0; j < type->count && is_type_var(var); j++)
    if (j != i && mentions_var(parameter(type, j), AS_VAR(var))) return true;
  return false;
}

static Order order_by_links(const DataType *a, const DataType *b) {
  int lead = 0;
  for (int i = 0; i < stored_count(a); i++) lead += is_linked(a, i);
  for (int i = 0; i < stored_count(b); i++) lead -= is_linked(b, i);
  return ahead_if_greater(lead, 0);
}

// The T of Tuple{T,T}, and Union{T,Nothing}, can be anything, but still say more than Any does.
static bool says_more_than_any(const Elements *elements, int i) {
  return is_union(unwrap(element_at(elements, i))) || is_linked(elements->tuple, i);
}

static Order compare_elements(const Elements *a, const Elements *b, int i) {
  Value *x = element_at(a, i);
  Value *y = element_at(b, i);
  if (x == ANY && says_more_than_any(b, i)) return BEHIND;
  if (y == ANY && says_more_than_any(a, i)) return AHEAD;
  return compare(x, y);
}

// Two Varargs may both be empty. So if neither leads, they matter only where nothing else has.
static Order compare_tails(const Elements *a, const Elements *b, int i, Order so_far) {
  Order order = compare_elements(a, b, i);
  if (wins(order) || wins(reversed(order))) return order;
  if (so_far & UNORDERED) return TIED;
  Order by_links = order_by_links(a->tuple, b->tuple);
  return by_links == TIED ? order : by_links;
}

// A method for Type{Union{}} exists to settle the overlap of all others for Type{<:...}.
static bool settles_overlap(Value *a, Value *b) {
  return a == VALUE(supertype(type_TypeofBottom)) && a != b && is_subtype(a, close_type(b));
}

static Order compare_tuples(DataType *a, DataType *b) {
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  Order order = TIED;
  for (int i = 0; i <= max_int(steady_from(&xs), steady_from(&ys)); i++) {
    Value *x = element_at(&xs, i);
    Value *y = element_at(&ys, i);
    if (!x || !y) break;
    if (settles_overlap(x, y)) return AHEAD;
    if (settles_overlap(y, x)) return BEHIND;
    bool are_tails = i >= xs.leading && i >= ys.leading;
    order |= are_tails ? compare_tails(&xs, &ys, i, order) : compare_elements(&xs, &ys, i);
  }
  if (order & UNORDERED) return order;
  // Then the tuple that admits fewer lengths leads, or of two fixed ones the shorter.
  if (!xs.repeated != !ys.repeated) return order | (xs.repeated ? BEHIND : AHEAD);
  Order by_length = ahead_if_greater(xs.leading, ys.leading);
  return order | (xs.repeated ? by_length : reversed(by_length));
}

// A parameter that is given leads a variable that could be it, and nothing else.
static Order compare_parameter(Value *a, Value *b) {
  if (is_open(a) && is_open(b)) return compare(a, b);
  if (is_type_var(b)) return is_subtype(a, close_type(b)) ? AHEAD : UNORDERED;
  if (is_type_var(a)) return is_subtype(b, close_type(a)) ? BEHIND : UNORDERED;
  if (is_open(a) || is_open(b)) return compare(a, b);
  return parameters_equal(a, b) ? TIED : UNORDERED;
}

static Order compare_parameters(const DataType *a, const DataType *b) {
  Order order = TIED;
  int values = 0; // how many more plain values `a` has than `b`
  for (int i = 0; i < a->count; i++) {
    Value *x = parameter(a, i);
    Value *y = parameter(b, i);
    order |= compare_parameter(x, y);
    if (is_type_var(x) && is_type_var(y) && is_linked(a, i) != is_linked(b, i))
      order |= is_linked(a, i) ? EDGE : AGAINST;
    values += !is_type_or_var(x) - !is_type_or_var(y);
  }
  // Vector goes before Array{Int}, and Dict{T,T} where T<:Real before Dict{Int}.
  if (values) return ahead_if_greater(values, 0);
  Order by_links = (order & UNORDERED) == UNORDERED ? order_by_links(a, b) : TIED;
  return by_links == TIED ? order : by_links;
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
  if (!elements.length || length <= 0) return type;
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

static Value *without_lower_bound(Value *type) {
  if (!is_union_all(type) || AS_UNION_ALL(type)->var->lb == bottom_type) return type;
  TypeVar *var = AS_UNION_ALL(type)->var;
  TypeVar *wider = new_type_var(var->name, bottom_type, var->ub);
  return union_all(wider, replace_var(AS_UNION_ALL(type)->body, var, VALUE(wider)));
}

// A type is barely ahead of a union that lists it, and Type{>:Nothing} barely ahead of Type.
static Order lead_of_subtype(Value *smaller, Value *larger) {
  smaller = without_lower_bound(smaller);
  for (Value *rest = larger; rest;)
    if (types_identical(smaller, next_member(&rest))) return EDGE;
  return AHEAD;
}

// An element of a signature as a type of its own. Unlike close_type(), this keeps Tuple{T,T}.
static Value *standing_alone(Value *type) {
  VarList vars = {0};
  collect_free_vars(type, &vars);
  for (int i = 0; i < vars.count; i++)
    if (!is_open(vars.items[i]->ub)) type = union_all(vars.items[i], type);
  return drop_needless_vars(close_type(type));
}

static Value *work_out_order(Value *a, Value *b) {
  check_stack();
  bool is_below = is_subtype(a, b);
  bool is_above = is_subtype(b, a);
  if (is_below) return box_int(is_above ? TIED : lead_of_subtype(a, b));
  return box_int(is_above ? reversed(lead_of_subtype(b, a)) : compare_structure(a, b));
}

static Order compare(Value *a, Value *b) {
  return unbox_int(remembered(ASK_ORDER, standing_alone(a), standing_alone(b), work_out_order));
}

bool is_more_specific(Value *a, Value *b) {
  if (is_subtype(b, a)) return false;
  return is_subtype(a, b) || wins(compare_structure(a, b));
}
