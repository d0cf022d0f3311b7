// Subtyping between tuple types: first their lengths, then their elements.
#include "runtime/types/solver.h"

// The length of a tuple type: `known`, plus an unknown number if it is open-ended.
typedef struct {
  int64_t known;
  bool is_open_ended;
  Value *unknown; // the variable that counts the rest, if there is one
} Length;

// Returns false if the length variable has turned out to be something other than a count.
static bool measure(const Solver *solver, const Elements *elements, Length *length) {
  *length = (Length){elements->leading, elements->repeated != NULL, NULL};
  Value *count = elements->length;
  while (count && is_type_var(count)) {
    const Binding *binding = find_binding(solver, count);
    if (binding && binding->is_existential && is_pinned(binding)) {
      count = binding->lower;
    } else if (binding && binding->base) {
      length->known += binding->offset;
      count = binding->base;
    } else {
      length->unknown = count;
      return true;
    }
  }
  if (!count) return true;
  if (count->type != type_Int64 || unbox_int(count) < 0 || unbox_int(count) > MAX_TUPLE_LENGTH)
    return false;
  length->known += unbox_int(count);
  length->is_open_ended = false;
  return true;
}

// A value for `length - skipped`.
static Value *remaining(Solver *solver, const Length *length, int64_t skipped) {
  int offset = (int)(length->known - skipped);
  if (!length->is_open_ended) return box_int(offset);
  if (length->unknown && offset == 0) return length->unknown;
  for (const Binding *known = solver->bindings; known && length->unknown; known = known->earlier)
    if (known->base == length->unknown && known->offset == offset) return VALUE(known->var);
  Binding *sum = make_unknown(solver);
  sum->base = length->unknown;
  sum->offset = offset;
  if (sum->base) {
    const Binding *base = find_binding(solver, sum->base);
    sum->level = base ? base->level : 0;
  }
  return VALUE(sum->var);
}

static bool lengths_fit(Solver *solver, const Length *a, const Length *b) {
  if (b->is_open_ended && a->known >= b->known)
    return !b->unknown || prove_equal(solver, remaining(solver, a, b->known), b->unknown);
  if (a->unknown && find_existential(solver, a->unknown) && b->known >= a->known)
    return prove_equal(solver, a->unknown, remaining(solver, b, a->known));
  return !a->is_open_ended && a->known == b->known;
}

// Compares the first `count` elements: those with variables, or those without. In a run of equal
// pairs two are enough, the second for the diagonal rule.
static bool elements_fit(Solver *solver, const Elements *a, const Elements *b, int64_t count,
                         bool with_vars) {
  int distinct = max_int(steady_from(a), steady_from(b)) + 2;
  for (int i = 0; i < count && i < distinct; i++) {
    Value *x = element_at(a, i);
    Value *y = element_at(b, i);
    bool has_vars = is_open(x) || is_open(y);
    if (has_vars && !with_vars && misses_every_member(x, y)) return false;
    if (has_vars == with_vars && !prove_subtype(solver, x, y)) return false;
  }
  return true;
}

// The repeated element stands for many, or none, and each may have its own `where` variables.
static bool repeated_fits(Solver *solver, Value *a, Value *b) {
  solver->at.level++;
  solver->at.is_hedged |= !solver->at.is_invariant;
  return prove_subtype(solver, a, b) && (!is_open(b) || prove_subtype(solver, a, b));
}

bool prove_tuple_subtype(Solver *solver, DataType *a, DataType *b) {
  Elements xs = elements_of(a);
  Elements ys = elements_of(b);
  Length left;
  Length right;
  if (!measure(solver, &xs, &left) || !measure(solver, &ys, &right) ||
      !lengths_fit(solver, &left, &right) || !measure(solver, &xs, &left))
    return false;
  Position outer = solver->at;
  solver->at.is_element = true;
  // Elements without variables go first: if one fails, no choice made for the others could help.
  bool holds = elements_fit(solver, &xs, &ys, left.known, false) &&
               elements_fit(solver, &xs, &ys, left.known, true) &&
               (!left.is_open_ended || repeated_fits(solver, xs.repeated, ys.repeated));
  solver->at = outer;
  return holds;
}

static bool split(Value *type, const Value *wanted, Value *halves[2]);

static bool split_element(const DataType *tuple, int i, const Value *wanted, Value *halves[2]) {
  if (!split(parameter(tuple, i), wanted, halves)) return false;
  Value **elements = NEW_ARRAY(Value *, tuple->count);
  for (int j = 0; j < tuple->count; j++) elements[j] = parameter(tuple, j);
  for (int side = 0; side < 2; side++) {
    elements[i] = halves[side];
    halves[side] = tuple_type(elements, tuple->count);
  }
  return true;
}

// Cuts `type` in two at the part `wanted`, or at its first union if that is NULL.
static bool split(Value *type, const Value *wanted, Value *halves[2]) {
  check_stack();
  if (type == wanted) wanted = NULL;
  if (is_type_var(type)) return split(AS_VAR(type)->ub, wanted, halves);
  if (is_union(type)) {
    halves[0] = AS_UNION(type)->a;
    halves[1] = AS_UNION(type)->b;
    return !wanted;
  }
  if (is_union_all(type)) {
    if (!split(AS_UNION_ALL(type)->body, wanted, halves)) return false;
    for (int side = 0; side < 2; side++)
      halves[side] = union_all(AS_UNION_ALL(type)->var, halves[side]);
    return true;
  }
  if (!is_tuple_type(type) || !(AS_DATATYPE(type)->is_loose || is_open(type))) return false;
  const DataType *tuple = AS_DATATYPE(type);
  for (int i = 0; i < stored_count(tuple); i++)
    if (split_element(tuple, i, wanted, halves)) return true;
  return false;
}

// The element of `a` to cut so that it may fit the union `b`: one that no member takes whole.
static int stubborn_element(const DataType *a, Value *b) {
  for (Value *rest = b; rest;) {
    Value *member = next_member(&rest);
    if (!is_tuple_type(member) || plainly_disjoint(VALUE(a), member)) continue;
    Elements elements = elements_of(AS_DATATYPE(member));
    for (int i = 0; i < stored_count(a); i++) {
      Value *ours = a->parameters[i];
      Value *theirs = element_at(&elements, i);
      if (is_union(ours) && theirs && !is_open(theirs) && !is_subtype(ours, theirs)) return i;
    }
  }
  return -1;
}

bool split_tuple(DataType *tuple, Value *target, Value *suspect, Value *halves[2]) {
  int stubborn = stubborn_element(tuple, target);
  if (stubborn >= 0) return split_element(tuple, stubborn, NULL, halves);
  return (suspect && split(VALUE(tuple), suspect, halves)) || split(VALUE(tuple), NULL, halves);
}
