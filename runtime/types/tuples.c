// Subtyping between tuple types: first their lengths, then their elements.
//
// Tuples are covariant, so Tuple{Int,Int} <: Tuple{Real,Any}. A final Vararg makes the length open,
// and may name it: Tuple{Int,Int,Int} fits `Tuple{Int,Vararg{Int,N}} where N` with N = 2. So a
// length is a number plus, perhaps, a variable, and comparing two is solving a small equation.
#include "runtime/types/solver.h"

// The length of a tuple type: `known`, plus an unknown number if it is open-ended.
typedef struct {
  int64_t known;
  bool is_open_ended;
  Value *unknown; // the variable that counts the rest, if there is one
} Length;

// Returns false if the length variable has turned out to be something other than a count.
static bool measure(Solver *solver, const Elements *elements, Length *length) {
  *length = (Length){elements->leading, elements->repeated != NULL, NULL};
  Value *count = elements->length;
  while (count && is_type_var(count)) {
    const VarEntry *entry = find_entry(solver, count);
    if (entry && entry->is_existential && is_pinned(entry)) {
      rely_on(solver, entry->lower_reasons);
      count = entry->lower;
    } else if (entry && entry->base) {
      length->known += entry->offset;
      count = entry->base;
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

// A value for `length - skipped`. Types have no arithmetic, so N + 1 is a new universal variable
// that remembers its base and offset.
static Value *remaining(Solver *solver, const Length *length, int64_t skipped) {
  int offset = (int)(length->known - skipped);
  if (!length->is_open_ended) return box_int(offset);
  if (length->unknown && offset == 0) return length->unknown;
  for (const VarEntry *known = solver->vars; known && length->unknown; known = known->earlier)
    if (known->base == length->unknown && known->offset == offset) return VALUE(known->var);
  VarEntry *sum = make_unknown(solver);
  sum->base = length->unknown;
  sum->offset = offset;
  if (sum->base) {
    const VarEntry *base = find_entry(solver, sum->base);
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
    solver->steps++;
    bool has_vars = is_open(x) || is_open(y);
    if (has_vars && !with_vars && misses_every_member(x, y)) return false;
    if (has_vars == with_vars && !prove_subtype(solver, x, y)) return false;
  }
  return true;
}

// The repeated element stands for many, or none, and each may have its own `where` variables.
// The caller restores the position.
static bool repeated_fits(Solver *solver, Value *a, Value *b) {
  assert(a && b); // an open-ended tuple fits only another
  solver->at.level++;
  solver->at.is_conditional |= !solver->at.is_invariant;
  solver->at.vars_outside_vararg = var_count(solver);
  return prove_subtype(solver, a, b);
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
