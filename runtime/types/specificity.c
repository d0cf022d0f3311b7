// Specificity: which of two methods a call prefers when both apply.
//
// A signature that is a strict subtype of the other always wins: f(::Int) over f(::Real). Many
// pairs overlap without that, and yet have a natural winner. f(::Int, ::Any...) goes before
// f(::Any, ::Any), though only the first takes one argument and only the second a String.
//
// Such signatures are compared by their structure, argument by argument. One wins if it is ahead
// somewhere and behind nowhere. So f(::Int, ::Any) and f(::Any, ::Int) are unordered, and a call
// with two Ints is ambiguous.
//
// Julia documents little more than that. The rules here were learned from the methods that it
// selects, and tests/generated/relations.py compares the two. They are heuristics, and as in Julia
// the relation is not transitive. Below, "X > Y" means that X is the more specific.
//
// Start reading at is_more_specific(), at the end, and then compare_structure().
#include "runtime/types/internal.h"

// How `a` stands to `b`. It is a set of flags, so that the orders of the parts combine with `|`.
typedef enum {
  TIED = 0,
  AHEAD = 1,                  // some part of `a` is more specific
  BEHIND = 2,                 // some part of `b` is
  UNORDERED = AHEAD | BEHIND, // neither can win
  // Some part of `a` is a strict subtype of its rival without being ahead of it. That is not enough
  // for `a` to win, but stops `b` from winning.
  NARROWER = 4,
  WIDER = 8, // the same for a part of `b`
} Order;

// The two whole types. Their parts are compared with the `where`s stripped off, so this is where to
// look for the other uses of a variable.
typedef struct {
  Value *a, *b;
  Map unions; // from a union in `a`, to a Map from a union in `b` to their order
} Comparison;

static Order compare(Comparison *top, Value *a, Value *b);

// The order of `b` to `a`: swaps AHEAD with BEHIND, and NARROWER with WIDER.
static Order reversed(Order order) {
  return (order & (AHEAD | NARROWER)) << 1 | (order & (BEHIND | WIDER)) >> 1;
}

static bool wins(Order order) { return (order & ~NARROWER) == AHEAD; }
static bool loses(Order order) { return wins(reversed(order)); }
static Order ahead_if_greater(int a, int b) { return a == b ? TIED : a > b ? AHEAD : BEHIND; }

// A part of a signature, with a `where` for each of its free variables. close_type() alone would
// widen Tuple{T,T} to Tuple{Any,Any}.
static Value *as_closed_type(Value *type) {
  while (is_type_var(type)) type = AS_VAR(type)->ub;
  VarList vars = {0};
  collect_free_vars(type, &vars);
  for (int i = 0; i < vars.count; i++)
    if (!is_open(vars.items[i]->ub)) type = union_all(vars.items[i], type);
  return drop_needless_vars(close_type(type));
}

static bool lies_within(Value *a, Value *b) {
  return is_subtype(as_closed_type(a), as_closed_type(b));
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

// Whether some parameter is a variable that a later one mentions, as in Dict{T,Vector{T}}.
static bool has_shared_var(const DataType *type) {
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

// One pair of tuple elements. If neither wins, subtyping decides which tuples still can.
static Order compare_elements(Comparison *top, Value *a, Value *b) {
  Order order = compare(top, a, b);
  if (wins(order)) return AHEAD;
  if (loses(order)) return BEHIND;
  if (lies_within(a, b)) return lies_within(b, a) ? TIED : NARROWER;
  return lies_within(b, a) ? WIDER : UNORDERED;
}

// What two Varargs add to the order `so_far`, given the order `tails` of their elements. Both may
// be empty, so unrelated ones cannot undo a lead: (Int, String...) > (Real, Symbol...).
static Order order_of_varargs(Order tails, Order so_far, Order by_repeats) {
  if (wins(tails) || loses(tails)) return tails;
  if (so_far & UNORDERED) return TIED;
  return by_repeats == TIED ? tails : by_repeats;
}

// Whether `a` is Type{Union{}} and `b` includes it. Union{} is a subtype of everything, so methods
// for Type{<:Real} and Type{<:String} overlap there. One for Type{Union{}} is written to resolve
// that, and wins whatever its other arguments are.
static bool is_bottom_case_of(Value *a, Value *b) {
  return a == VALUE(supertype(type_TypeofBottom)) && a != b && is_subtype(a, close_type(b));
}

// The elements decide. If none is ahead or behind, the lengths do, and after those a repeated
// variable: (T, T) > (Any, Any). A lenient comparison skips unordered elements, and a Vararg unless
// one side wins there.
static Order compare_tuples(Comparison *top, DataType *a, DataType *b, bool is_lenient) {
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  Order by_repeats =
      ahead_if_greater(has_repeated_element(a, top->a), has_repeated_element(b, top->b));
  Order order = TIED;
  for (int i = 0; i <= max_int(steady_from(&xs), steady_from(&ys)); i++) {
    Value *x = element_at(&xs, i);
    Value *y = element_at(&ys, i);
    if (!x || !y) break;
    if (is_bottom_case_of(x, y)) return AHEAD;
    if (is_bottom_case_of(y, x)) return BEHIND;
    Order here = compare_elements(top, x, y);
    bool are_tails = i >= xs.leading && i >= ys.leading;
    bool is_tail = i >= xs.leading || i >= ys.leading;
    if (is_lenient && (here == UNORDERED || (is_tail && !wins(here) && !loses(here)))) continue;
    order |= are_tails ? order_of_varargs(here, order, by_repeats) : here;
  }
  if (order & UNORDERED) return order;
  // Then the tuple that admits fewer lengths leads, or of two fixed ones the shorter.
  if (!xs.repeated != !ys.repeated) return order | (xs.repeated ? BEHIND : AHEAD);
  Order by_length = ahead_if_greater(xs.leading, ys.leading);
  if (by_length == TIED) return order | by_repeats;
  return order | (xs.repeated ? by_length : reversed(by_length));
}

// One pair of invariant parameters. A type is ahead of a variable that could stand for it, as Int
// is of T<:Real. If they admit the same types, the variable is ahead only if it is used again.
static Order compare_parameter(Comparison *top, Value *a, Value *b) {
  if (is_type_var(a) == is_type_var(b)) return compare(top, a, b);
  if (is_type_var(a)) return reversed(compare_parameter(&(Comparison){top->b, top->a}, b, a));
  if (!is_open(a)) return lies_within(a, b) ? AHEAD : TIED;
  Order order = compare(top, a, b);
  if (wins(order) || loses(order) || is_union(a)) return order;
  if (!lies_within(a, b) || !lies_within(b, a)) return TIED;
  return count_mentions(b, top->b) > 1 ? BEHIND : AHEAD;
}

// Two instances of one declaration. The one that is ahead in more parameters wins, unless only the
// other ties two of its parameters together.
static Order compare_parameters(Comparison *top, const DataType *a, const DataType *b) {
  int lead = 0;           // how many parameters favour `a`, less those that favour `b`
  Order by_values = TIED; // the order by parameters that are not types, such as a dimension
  for (int i = 0; i < a->count; i++) {
    Value *x = parameter(a, i);
    Value *y = parameter(b, i);
    if (!is_open(x) && !is_open(y)) {
      if (!parameters_equal(x, y)) return UNORDERED;
      continue;
    }
    Order order = compare_parameter(top, x, y);
    lead += wins(order) - loses(order);
    if (!is_type_or_var(x) || !is_type_or_var(y)) by_values |= order;
  }
  // Values count first, so Array{T,1} > Array{Int,N}.
  if (wins(by_values) || loses(by_values)) return by_values;
  return ahead_if_greater(lead, 0) | ahead_if_greater(has_shared_var(a), has_shared_var(b));
}

// Whether a Type{X} says anything about X. If so it is ahead of a kind: Type{<:Real} > DataType.
static bool narrows_type_parameter(const DataType *type) {
  return !is_type_var(parameter(type, 0)) || AS_VAR(parameter(type, 0))->ub != ANY;
}

// `type` as it is in the calls that a rival of fixed length accepts. Against three elements,
// (Array{T,N}, Vararg{Int,N}) becomes (Array{T,2}, Int, Int). Other tuples are returned unchanged.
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

// Whether an element mentions the N of the tuple's Vararg{T,N}.
static bool has_shared_length(DataType *tuple) {
  Elements elements = elements_of(tuple);
  for (int i = 0; elements.length && i <= elements.leading; i++)
    if (mentions_var(element_at(&elements, i), AS_VAR(elements.length))) return true;
  return false;
}

// Of different declarations, a descendant is ahead of its ancestor whatever the parameters are:
// Vector > AbstractVector{Int}.
static Order compare_datatypes(Comparison *top, DataType *a, DataType *b) {
  if (a->name == name_Type && is_kind(b)) return narrows_type_parameter(a) ? AHEAD : BEHIND;
  if (b->name == name_Type && is_kind(a)) return narrows_type_parameter(b) ? BEHIND : AHEAD;
  if (a->name != b->name)
    return inherits(a->name, b->name) ? AHEAD : inherits(b->name, a->name) ? BEHIND : UNORDERED;
  if (a->name != name_Tuple) return compare_parameters(top, a, b);
  DataType *x = with_length_of(a, b);
  DataType *y = with_length_of(b, a);
  Order order = compare_tuples(top, x, y, false);
  // If fixing the length made them alike, the one that was fixed to begin with is ahead.
  if (order == TIED && (x != a || y != b)) return x == a ? AHEAD : BEHIND;
  if (wins(order) || loses(order)) return order;
  // Tying a length to another argument says so much that it earns a second, lenient comparison.
  if (has_shared_length(a) && wins(compare_tuples(top, a, b, true))) return AHEAD;
  if (has_shared_length(b) && loses(compare_tuples(top, a, b, true))) return BEHIND;
  return order;
}

// One or both are unions, each taken as two halves: its first member, and the rest. A union is
// ahead if either half is and it does not include its rival: Union{Int,String} > Real. Any other
// type is ahead of a union if it is ahead of either half, and the union is not ahead of it.
static Order compare_halves(Comparison *top, Value *a, Value *b) {
  Order of_a = TIED; // the halves of `a` against `b`
  Order of_b = TIED; // `a` against the halves of `b`
  for (int half = 0; half < 2; half++) {
    if (is_union(a)) {
      Order order = compare(top, half ? AS_UNION(a)->b : AS_UNION(a)->a, b);
      of_a |= wins(order) ? AHEAD : loses(order) ? BEHIND : TIED;
    }
    if (is_union(b)) {
      Order order = compare(top, a, half ? AS_UNION(b)->b : AS_UNION(b)->a);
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

// compare_halves(), memoized. Halving two unions reaches each pair of tails by many paths.
static Order compare_unions(Comparison *top, Value *a, Value *b) {
  if (!map_get(&top->unions, a)) map_put(&top->unions, a, NEW(Map));
  Map *rivals = map_get(&top->unions, a);
  if (!map_get(rivals, b)) map_put(rivals, b, box_int(compare_halves(top, a, b)));
  return unbox_int(map_get(rivals, b));
}

// The cases, by the form of the two types. A variable is compared by its upper bound.
static Order compare_structure(Comparison *top, Value *a, Value *b) {
  check_stack();
  a = unwrap(a);
  b = unwrap(b);
  if (a == ANY || b == ANY)
    return ahead_if_greater(says_more_than_any(a, top->a), says_more_than_any(b, top->b));
  if (is_union(a) && is_union(b)) return compare_unions(top, a, b);
  if (is_union(a) || is_union(b)) return compare_halves(top, a, b);
  if (is_type_var(a) || is_type_var(b))
    return compare(top, is_type_var(a) ? AS_VAR(a)->ub : a, is_type_var(b) ? AS_VAR(b)->ub : b);
  if (!is_datatype(a) || !is_datatype(b)) return UNORDERED;
  return compare_datatypes(top, AS_DATATYPE(a), AS_DATATYPE(b));
}

static Value *work_out_order(Value *a, Value *b) {
  return box_int(compare_structure(&(Comparison){a, b}, a, b));
}

// Parts without free variables do not depend on the whole, so their order is cached.
static Order compare(Comparison *top, Value *a, Value *b) {
  if (a == b) return TIED;
  if (is_open(a) || is_open(b)) return compare_structure(top, a, b);
  return unbox_int(remembered(ASK_ORDER, a, b, work_out_order));
}

bool is_more_specific(Value *a, Value *b) {
  assert(is_type(a) && is_type(b));
  if (is_subtype(b, a)) return false;
  return is_subtype(a, b) || wins(compare(&(Comparison){a, b}, a, b));
}
