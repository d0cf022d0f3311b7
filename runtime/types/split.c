// Splitting a tuple type at a union inside it: Tuple{Union{A,B},C} is Tuple{A,C} and Tuple{B,C}.
//
// A tuple that fits no one member of a union may still fit piece by piece. One with n unions has
// 2^n pieces, so the work here is to see when no cut can help, and otherwise to cut where it will.
#include "runtime/types/solver.h"

enum { STEPS_PER_SPLIT = 200 }; // what making two new types costs, beside a step of subtyping

// The tuples on the right side that some piece may fit. An element that is too large for a
// candidate is a misfit, and is where a cut can help.
typedef LIST(Elements) Candidates;

// Whether `type` may have a union that only tuples and `where`s surround.
static bool is_divisible(Value *type) {
  Value *body = unwrap(type);
  return is_union(body) || is_type_var(body) || is_loose_tuple(body);
}

// How many of a tuple's leading elements face something new in `other`.
static int distinct_places(const Elements *tuple, const Elements *other) {
  return min_int(tuple->leading, max_int(steady_from(tuple), steady_from(other)) + 1);
}

// Whether element `i` of a tuple is too large for `candidate`, whatever the variables turn out to
// be.
static bool is_misfit(const Elements *tuple, const Elements *candidate, int i) {
  Value *element = element_at(tuple, i);
  return !is_open(element) && !is_subtype(element, close_type(element_at(candidate, i)));
}

static bool may_fit_in_part(Value *element, Value *target) {
  for (Value *rest = element; rest;) {
    Value *member = next_member(&rest);
    if (is_divisible(member) ? !misses_every_member(member, target) : is_subtype(member, target))
      return true;
  }
  return false;
}

static bool may_take_a_piece(const Elements *tuple, const Elements *candidate) {
  for (int i = 0; i < distinct_places(tuple, candidate); i++)
    if (is_misfit(tuple, candidate, i) &&
        !may_fit_in_part(element_at(tuple, i), close_type(element_at(candidate, i))))
      return false;
  return true;
}

static void find_candidates(const Elements *tuple, Value *target, Candidates *candidates) {
  check_stack();
  for (Value *rest = unwrap(target); rest;) {
    Value *member = unwrap(next_member(&rest));
    if (is_type_var(member)) member = name_Tuple->wrapper;
    if (is_union(member)) find_candidates(tuple, member, candidates);
    if (!is_tuple_type(member) || plainly_disjoint(VALUE(tuple->tuple), member)) continue;
    Elements candidate = elements_of(AS_DATATYPE(member));
    if (may_take_a_piece(tuple, &candidate)) PUSH(*candidates, candidate);
  }
}

// Whether each element fits what the candidates, all together, have in its place.
static bool may_be_covered(const Elements *tuple, const Candidates *candidates) {
  int places = 0;
  for (int t = 0; t < candidates->count; t++)
    places = max_int(places, distinct_places(tuple, &candidates->items[t]));
  for (int i = 0; i < places; i++) {
    Value *offered = bottom_type;
    int t = 0;
    for (; t < candidates->count && is_misfit(tuple, &candidates->items[t], i); t++)
      offered = union_of_two(offered, close_type(element_at(&candidates->items[t], i)));
    if (t == candidates->count && !is_subtype(element_at(tuple, i), offered)) return false;
  }
  return candidates->count > 0;
}

static bool split(Value *type, Value *target, const Value *wanted, Value *halves[2]);

static bool split_element(const DataType *tuple, int i, Value *target, const Value *wanted,
                          Value *halves[2]) {
  if (!split(parameter(tuple, i), target, wanted, halves)) return false;
  Value **elements = NEW_ARRAY(Value *, tuple->count);
  for (int j = 0; j < tuple->count; j++) elements[j] = parameter(tuple, j);
  for (int side = 0; side < 2; side++) {
    elements[i] = halves[side];
    halves[side] = tuple_type(elements, tuple->count);
  }
  return true;
}

// Cuts a misfit for the candidate that has the fewest, which is the nearest to taking a whole
// piece.
static bool split_misfit(const Elements *tuple, const Candidates *candidates, Value *halves[2]) {
  const Elements *nearest = NULL;
  int fewest = 0;
  int place = 0;
  for (const Elements *candidate = candidates->items;
       candidate != candidates->items + candidates->count; candidate++) {
    int misfits = 0;
    int last = 0;
    for (int i = 0; i < distinct_places(tuple, candidate); i++)
      if (is_misfit(tuple, candidate, i)) misfits++, last = i;
    if (misfits > 0 && (!nearest || misfits < fewest))
      nearest = candidate, fewest = misfits, place = last;
  }
  return nearest && split_element(tuple->tuple, place, element_at(nearest, place), NULL, halves);
}

// Cuts `type` at a union that `target` does not take whole, or else at the part `wanted`. Without
// either, any union will do.
static bool split(Value *type, Value *target, const Value *wanted, Value *halves[2]) {
  check_stack();
  if (type == wanted) wanted = NULL;
  if (is_type_var(type)) return split(AS_VAR(type)->ub, target, wanted, halves);
  if (is_union(type)) {
    halves[0] = AS_UNION(type)->a;
    halves[1] = AS_UNION(type)->b;
    return !wanted;
  }
  if (is_union_all(type)) {
    if (!split(AS_UNION_ALL(type)->body, target, wanted, halves)) return false;
    for (int side = 0; side < 2; side++)
      halves[side] = union_all(AS_UNION_ALL(type)->var, halves[side]);
    return true;
  }
  if (!is_loose_tuple(type)) return false;
  Elements tuple = elements_of(AS_DATATYPE(type));
  Candidates candidates = {0};
  find_candidates(&tuple, target, &candidates);
  if (split_misfit(&tuple, &candidates, halves)) return true;
  for (int i = 0; i < stored_count(tuple.tuple); i++)
    if (split_element(tuple.tuple, i, bottom_type, wanted, halves)) return true;
  return false;
}

bool split_tuple(Solver *solver, DataType *tuple, Value *target, Value *halves[2]) {
  Elements elements = elements_of(tuple);
  Candidates candidates = {0};
  find_candidates(&elements, target, &candidates);
  if (!may_be_covered(&elements, &candidates)) return false;
  check_effort(solver);
  solver->steps +=
      (int64_t)tuple->count * (candidates.count + type_depth(target).wheres) + STEPS_PER_SPLIT;
  return split_misfit(&elements, &candidates, halves) ||
         (solver->split_hint && split(VALUE(tuple), bottom_type, solver->split_hint, halves)) ||
         split(VALUE(tuple), bottom_type, NULL, halves);
}
