// Specificity: which of two methods a call prefers when both apply.
//
// A signature that is a strict subtype of the other always wins. Otherwise the two are compared
// argument by argument, and one wins if it is ahead somewhere and behind nowhere. Julia documents
// little more than that; the rules here were learned from the methods that it selects, and
// tests/generated/relations.py compares the two. As in Julia, the relation is not transitive.
//
// Start reading at the end: each function serves those below it.
#include "runtime/types/internal.h"

// Orders combine with `|`. An edge is not enough to win by, but stops the other side from winning.
typedef enum { TIED = 0, AHEAD = 1, BEHIND = 2, UNORDERED = 3, EDGE = 4, AGAINST = 8 } Order;

// Two types under comparison. Their parts are compared with the variables left free.
typedef struct {
  Value *a, *b;
  Map unions; // from a union in `a`, to a Map from a union in `b` to their order
} Contest;

static Order compare(Contest *contest, Value *a, Value *b);

static Order reversed(Order order) {
  return (order & (AHEAD | EDGE)) << 1 | (order & (BEHIND | AGAINST)) >> 1;
}

static bool wins(Order order) { return (order & ~EDGE) == AHEAD; }
static bool loses(Order order) { return wins(reversed(order)); }
static Order ahead_if_greater(int a, int b) { return a == b ? TIED : a > b ? AHEAD : BEHIND; }

// A part of a signature as a type of its own. Unlike close_type(), this keeps Tuple{T,T}.
static Value *standing_alone(Value *type) {
  while (is_type_var(type)) type = AS_VAR(type)->ub;
  VarList vars = {0};
  collect_free_vars(type, &vars);
  for (int i = 0; i < vars.count; i++)
    if (!is_open(vars.items[i]->ub)) type = union_all(vars.items[i], type);
  return drop_needless_vars(close_type(type));
}

static bool lies_within(Value *a, Value *b) {
  return is_subtype(standing_alone(a), standing_alone(b));
}

// How often `var` is written in one member of `type`, not counting bounds and lengths. It may stop
// at two.
static int count_mentions(const Value *var, Value *type) {
  if (!type || (!is_open(type) && type_depth(type).wheres == 0)) return 0;
  check_stack();
  if (is_type_var(type)) return type == var;
  if (is_union_all(type)) return count_mentions(var, AS_UNION_ALL(type)->body);
  if (is_vararg(type)) return count_mentions(var, AS_VARARG(type)->element);
  if (is_union(type))
    return max_int(count_mentions(var, AS_UNION(type)->a), count_mentions(var, AS_UNION(type)->b));
  int count = 0;
  for (int i = 0; i < AS_DATATYPE(type)->count && count < 2; i++)
    count += count_mentions(var, parameter(AS_DATATYPE(type), i));
  return count;
}

// The T of Tuple{T,T}, and Union{T,Nothing}, can be anything, but still say more than Any does.
static bool says_more_than_any(Value *type, Value *whole) {
  if (!is_type_var(type)) return type != ANY;
  return AS_VAR(type)->ub != ANY || count_mentions(type, whole) > 1;
}

// Whether some parameter is a variable that a later one mentions.
static bool has_link(const DataType *type) {
  for (int i = 0; i < stored_count(type); i++) {
    Value *var = parameter(type, i);
    for (int j = i + 1; j < type->count && is_type_var(var); j++)
      if (mentions_var(parameter(type, j), AS_VAR(var))) return true;
  }
  return false;
}

// Whether some element is a variable that is repeated in `whole`.
static bool has_repeated_element(const DataType *tuple, Value *whole) {
  for (int i = 0; i < stored_count(tuple); i++) {
    Value *element = parameter(tuple, i);
    if (is_vararg(element)) element = AS_VARARG(element)->element;
    if (is_type_var(element) && count_mentions(element, whole) > 1) return true;
  }
  return false;
}

// Where neither element wins, only one that lies within the other lets its tuple win.
static Order compare_elements(Contest *contest, Value *a, Value *b) {
  Order order = compare(contest, a, b);
  if (wins(order)) return AHEAD;
  if (loses(order)) return BEHIND;
  if (lies_within(a, b)) return lies_within(b, a) ? TIED : EDGE;
  return lies_within(b, a) ? AGAINST : UNORDERED;
}

// Two Varargs may both be empty. So if neither leads, they matter only where nothing else has.
static Order weigh_tails(Order tails, Order so_far, Order by_links) {
  if (wins(tails) || loses(tails)) return tails;
  if (so_far & UNORDERED) return TIED;
  return by_links == TIED ? tails : by_links;
}

// A method for Type{Union{}} exists to settle the overlap of all others for Type{<:...}.
static bool settles_overlap(Value *a, Value *b) {
  return a == VALUE(supertype(type_TypeofBottom)) && a != b && is_subtype(a, close_type(b));
}

// If lenient, it passes over unordered elements, and over a Vararg unless one side wins there.
static Order compare_tuples(Contest *contest, DataType *a, DataType *b, bool is_lenient) {
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  Order by_links =
      ahead_if_greater(has_repeated_element(a, contest->a), has_repeated_element(b, contest->b));
  Order order = TIED;
  for (int i = 0; i <= max_int(steady_from(&xs), steady_from(&ys)); i++) {
    Value *x = element_at(&xs, i);
    Value *y = element_at(&ys, i);
    if (!x || !y) break;
    if (settles_overlap(x, y)) return AHEAD;
    if (settles_overlap(y, x)) return BEHIND;
    Order here = compare_elements(contest, x, y);
    bool are_tails = i >= xs.leading && i >= ys.leading;
    bool is_tail = i >= xs.leading || i >= ys.leading;
    if (is_lenient && (here == UNORDERED || (is_tail && !wins(here) && !loses(here)))) continue;
    order |= are_tails ? weigh_tails(here, order, by_links) : here;
  }
  if (order & UNORDERED) return order;
  // Then the tuple that admits fewer lengths leads, or of two fixed ones the shorter.
  if (!xs.repeated != !ys.repeated) return order | (xs.repeated ? BEHIND : AHEAD);
  Order by_length = ahead_if_greater(xs.leading, ys.leading);
  if (by_length == TIED) return order | by_links;
  return order | (xs.repeated ? by_length : reversed(by_length));
}

// A parameter that is given leads a variable that could be it, unless the variable says more.
static Order compare_parameter(Contest *contest, Value *a, Value *b) {
  if (is_type_var(a) == is_type_var(b)) return compare(contest, a, b);
  if (is_type_var(a)) return reversed(compare_parameter(&(Contest){contest->b, contest->a}, b, a));
  if (!is_open(a)) return lies_within(a, b) ? AHEAD : TIED;
  Order order = compare(contest, a, b);
  if (wins(order) || loses(order) || is_union(a)) return order;
  if (!lies_within(a, b) || !lies_within(b, a)) return TIED;
  return count_mentions(b, contest->b) > 1 ? BEHIND : AHEAD;
}

// The parameters vote.
static Order compare_parameters(Contest *contest, const DataType *a, const DataType *b) {
  int lead = 0;
  Order by_values = TIED;
  for (int i = 0; i < a->count; i++) {
    Value *x = parameter(a, i);
    Value *y = parameter(b, i);
    if (!is_open(x) && !is_open(y)) {
      if (!parameters_equal(x, y)) return UNORDERED;
      continue;
    }
    Order order = compare_parameter(contest, x, y);
    lead += wins(order) - loses(order);
    if (!is_type_or_var(x) || !is_type_or_var(y)) by_values |= order;
  }
  // Vector goes before Array{Int}, and Dict{T,T} where T<:Real before Dict{Int}.
  if (wins(by_values) || loses(by_values)) return by_values;
  return ahead_if_greater(lead, 0) | ahead_if_greater(has_link(a), has_link(b));
}

static bool refines_kind(const DataType *type) {
  return !is_type_var(parameter(type, 0)) || AS_VAR(parameter(type, 0))->ub != ANY;
}

// In `f(a::Array{T,N}, i::Vararg{Int,N})`, the length of a fixed rival tells what N would be.
static DataType *with_length_of(DataType *type, const DataType *rival) {
  Elements elements = elements_of(type);
  int length = rival->count - elements.leading;
  if (is_variadic(rival) || !elements.length || length <= 0) return type;
  for (int i = 0; i < elements.leading; i++) {
    if (!mentions_var(element_at(&elements, i), AS_VAR(elements.length))) continue;
    Value *fixed = replace_var(VALUE(type), AS_VAR(elements.length), box_int(length));
    return is_tuple_type(fixed) ? AS_DATATYPE(fixed) : type;
  }
  return type;
}

// Whether an element mentions the N of its Vararg{T,N}. Such a tuple need only not be behind.
static bool has_linked_length(DataType *tuple) {
  Elements elements = elements_of(tuple);
  for (int i = 0; elements.length && i <= elements.leading; i++)
    if (mentions_var(element_at(&elements, i), AS_VAR(elements.length))) return true;
  return false;
}

static Order compare_datatypes(Contest *contest, DataType *a, DataType *b) {
  if (a->name == name_Type && is_kind(b)) return refines_kind(a) ? AHEAD : BEHIND;
  if (b->name == name_Type && is_kind(a)) return refines_kind(b) ? BEHIND : AHEAD;
  if (a->name != b->name)
    return inherits(a->name, b->name) ? AHEAD : inherits(b->name, a->name) ? BEHIND : UNORDERED;
  if (a->name != name_Tuple) return compare_parameters(contest, a, b);
  DataType *x = with_length_of(a, b);
  DataType *y = with_length_of(b, a);
  Order order = compare_tuples(contest, x, y, false);
  if (order == TIED && (x != a || y != b)) return x == a ? AHEAD : BEHIND;
  if (wins(order) || loses(order)) return order;
  if (has_linked_length(a) && wins(compare_tuples(contest, a, b, true))) return AHEAD;
  if (has_linked_length(b) && loses(compare_tuples(contest, a, b, true))) return BEHIND;
  return order;
}

// A union leads if its first member or the rest does. Any other type leads a union if it leads one
// of those, and the union does not lead it.
static Order compare_halves(Contest *contest, Value *a, Value *b) {
  Order of_a = TIED;
  Order of_b = TIED;
  for (int half = 0; half < 2; half++) {
    if (is_union(a)) {
      Order order = compare(contest, half ? AS_UNION(a)->b : AS_UNION(a)->a, b);
      of_a |= wins(order) ? AHEAD : loses(order) ? BEHIND : TIED;
    }
    if (is_union(b)) {
      Order order = compare(contest, a, half ? AS_UNION(b)->b : AS_UNION(b)->a);
      of_b |= wins(order) ? AHEAD : loses(order) ? BEHIND : TIED;
    }
  }
  if (is_union(a) && is_union(b) && of_a & AHEAD && of_b & BEHIND) return UNORDERED;
  Order order = TIED;
  if (of_a & AHEAD && !lies_within(b, a)) order |= AHEAD;
  if (of_b & BEHIND && !lies_within(a, b)) order |= BEHIND;
  if (order != TIED) return order;
  return !is_union(a) ? of_b & AHEAD : !is_union(b) ? of_a & BEHIND : TIED;
}

// Halving two unions leads to each pair of their tails by many paths.
static Order compare_unions(Contest *contest, Value *a, Value *b) {
  if (!map_get(&contest->unions, a)) map_put(&contest->unions, a, NEW(Map));
  Map *rivals = map_get(&contest->unions, a);
  if (!map_get(rivals, b)) map_put(rivals, b, box_int(compare_halves(contest, a, b)));
  return unbox_int(map_get(rivals, b));
}

static Order compare_structure(Contest *contest, Value *a, Value *b) {
  check_stack();
  a = unwrap(a);
  b = unwrap(b);
  if (a == ANY || b == ANY)
    return ahead_if_greater(says_more_than_any(a, contest->a), says_more_than_any(b, contest->b));
  if (is_union(a) && is_union(b)) return compare_unions(contest, a, b);
  if (is_union(a) || is_union(b)) return compare_halves(contest, a, b);
  if (is_type_var(a) || is_type_var(b))
    return compare(contest, is_type_var(a) ? AS_VAR(a)->ub : a, is_type_var(b) ? AS_VAR(b)->ub : b);
  if (!is_datatype(a) || !is_datatype(b)) return UNORDERED;
  return compare_datatypes(contest, AS_DATATYPE(a), AS_DATATYPE(b));
}

static Value *work_out_order(Value *a, Value *b) {
  return box_int(compare_structure(&(Contest){a, b}, a, b));
}

static Order compare(Contest *contest, Value *a, Value *b) {
  if (a == b) return TIED;
  if (is_open(a) || is_open(b)) return compare_structure(contest, a, b);
  return unbox_int(remembered(ASK_ORDER, a, b, work_out_order));
}

bool is_more_specific(Value *a, Value *b) {
  if (is_subtype(b, a)) return false;
  return is_subtype(a, b) || wins(compare(&(Contest){a, b}, a, b));
}
