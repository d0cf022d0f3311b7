// The state of one subtyping question, shared by subtype.c, bounds.c, tuples.c and statics.c.
#pragma once

#include "runtime/types/internal.h"

// What is known of the variable of a `where` that has been opened. One from the left of `<:` is
// universal: the claim must hold whatever it is. One from the right is existential: any value will
// do, and its bounds close in as the comparison goes on.
typedef struct Binding {
  TypeVar *var;
  struct Binding *earlier;
  int index; // how many were opened before it
  int level; // the solver's level when it was opened
  bool is_existential;

  // For a universal variable:
  Value *scope; // the body of its `where`, or NULL if it was made up
  Value *base;  // if it is the length of a tuple, it may be known to be `base + offset`
  int offset;

  // For an existential variable:
  Value *lower, *upper;
  ValueList more_uppers;
  int covariant_uses;
  bool is_in_parameter; // it was met inside an invariant parameter, not just in a bound
  bool is_certain;      // every call that the left side admits gives it the same bound
  bool is_vague;        // some call may give it a smaller lower bound
} Binding;

// A point where the right side offers several ways to succeed.
typedef struct {
  int taken, count;
} Choice;

// Where the comparison stands. A step that changes it puts it back afterwards.
typedef struct {
  // How many invariant parameters and Varargs surround it. An existential variable cannot depend on
  // a universal one of a deeper level.
  int level;
  int bound_checks;  // how many checks of a variable's bound are under way
  bool is_invariant; // inside an invariant parameter
  bool is_element;   // directly in a tuple, where uses count towards the diagonal rule
  bool is_hedged;    // some calls that the left side admits never get here
} Position;

typedef struct {
  Value *left, *right; // the whole question
  Position at;
  Binding *bindings; // the newest; none is dropped, since others' bounds may mention it
  LIST(Choice) choices;
  int next_choice;
  int oldest_changed; // the lowest index of a binding constrained since the innermost choice
  Value *suspect;     // the last union on the left that might do better if split
  bool was_split;
  // Room for the usual case, so that it allocates nothing.
  Choice first_choices[8];
  Binding first_bindings[6];
} Solver;

// subtype.c

// Answers `left <: right`, leaving the bindings of the successful attempt in `solver`.
bool solve(Solver *solver, Value *left, Value *right);
// Whether `a` is plainly disjoint from each member of `b`.
bool misses_every_member(Value *a, Value *b);
bool prove_subtype(Solver *solver, Value *a, Value *b);
bool prove_equal(Solver *solver, Value *a, Value *b);

// bounds.c

Binding *find_binding(const Solver *solver, const Value *var);
static inline int binding_count(const Solver *solver) {
  return solver->bindings ? solver->bindings->index + 1 : 0;
}
// NULL unless `type` is an existential variable.
Binding *find_existential(const Solver *solver, const Value *type);
// Binds the variable of `where`, under a new name if need be, and sets `body` to match.
Binding *open_where(Solver *solver, UnionAll *where, bool is_existential, Value **body);
// A new universal variable, about which nothing is known.
Binding *make_unknown(Solver *solver);
// Whether `type` is concrete, or holds just one type.
bool is_exact(Value *type);
bool add_lower_bound(Solver *solver, Binding *binding, Value *lower);
bool add_upper_bound(Solver *solver, Binding *binding, Value *upper);
bool pin(Solver *solver, Binding *binding, Value *value);
static inline bool is_pinned(const Binding *binding) { return binding->lower == binding->upper; }
bool obeys_diagonal_rule(const Solver *solver, const Binding *binding, Value *body);
// `type` with each member Type{X} replaced by the type of X.
Value *widen_to_kinds(Value *type);

// tuples.c

bool prove_tuple_subtype(Solver *solver, DataType *a, DataType *b);
// Cuts a tuple type in two at a union among its elements, so that each half may fit `target`.
// `suspect` is an element that is thought to be in the way, or NULL.
bool split_tuple(DataType *tuple, Value *target, Value *suspect, Value *halves[2]);
