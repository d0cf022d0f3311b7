// The state of one subtyping question, shared by the files that answer it; subtype.c leads.
#pragma once

#include "runtime/types/internal.h"

// A set of choices, by their numbers and with the latest first. NULL is the empty set.
typedef struct Reasons {
  int choice;
  const struct Reasons *earlier;
} Reasons;

// What is known of the variable of a `where` that has been opened. One from the left of `<:` is
// universal: the claim must hold whatever it is. One from the right is existential: any value will
// do, and its bounds close in as the comparison goes on.
typedef struct Binding {
  TypeVar *var;
  struct Binding *earlier;
  int index; // how many were opened before it
  int level; // the solver's level when it was opened
  bool is_existential;
  Value *scope; // the body of its `where`, or NULL if it was made up

  // A universal variable that is the length of a tuple may be known to be `base + offset`.
  Value *base;
  int offset;

  // For an existential variable:
  Value *lower, *upper;
  ValueList more_uppers;
  const Reasons *lower_reasons, *upper_reasons; // the choices that moved each bound
  int covariant_uses;
  bool has_sole_use;    // one of those was not as one of several variables in a union
  bool is_in_parameter; // it was met as or in an invariant parameter, not just as a bound
  bool is_certain;      // every call that the left side admits gives it the same bound
  bool is_vague;        // some call may give it a smaller lower bound
} Binding;

// A point where the right side offers several ways to succeed.
typedef struct {
  int taken, count;
  const Reasons *also_blamed; // the earlier choices that had a part in its options' failures
  Value *suspect; // where the option that splits a tuple cut it, so that each attempt cuts alike
} Choice;

// Where the comparison stands. A step that changes it puts it back afterwards.
typedef struct {
  // How many invariant parameters and Varargs surround it. An existential variable cannot depend on
  // a universal one of a deeper level.
  int level;
  int bound_checks;      // how many checks of a variable's bound are under way
  int repeated_bindings; // how many were opened outside the innermost Vararg
  bool is_invariant;     // inside an invariant parameter
  bool is_element;       // directly in a tuple, where uses count towards the diagonal rule
  bool is_among_vars;    // at a variable that is one of several in a union
  bool is_hedged;        // some calls that the left side admits never get here
} Position;

typedef struct {
  Value *left, *right; // the whole question
  Position at;
  Binding *bindings; // the newest; none is dropped, since others' bounds may mention it
  LIST(Choice) choices;
  int next_choice;
  const Reasons *reasons; // what the current step rests on; after a failure, what is to blame
  Map equal;              // pairs that this attempt has proved equal by proving both directions
  int64_t steps;          // over all attempts
  Value *suspect;         // the last union on the left that might do better if split
  bool was_split;
  // Room for the usual case, so that it allocates nothing.
  Choice first_choices[8];
  Binding first_bindings[6];
} Solver;

// subtype.c

// Answers `left <: right`, leaving the bindings of the successful attempt in `solver`.
bool solve(Solver *solver, Value *left, Value *right);
// Parts of the question. After either fails, the attempt is over.
bool prove_subtype(Solver *solver, Value *a, Value *b);
bool prove_equal(Solver *solver, Value *a, Value *b);

// choices.c

// Which of `count` options this attempt takes.
int choose(Solver *solver, int count);
// Sets the solver's suspect to what it was when the latest choice first split a tuple.
void recall_suspect(Solver *solver);
// After a failure, moves on to the next choices that could avoid it. False if there are none.
bool backtrack(Solver *solver);
const Reasons *merge_reasons(const Reasons *a, const Reasons *b);
static inline void rely_on(Solver *solver, const Reasons *reasons) {
  if (reasons) solver->reasons = merge_reasons(solver->reasons, reasons);
}
// Unions of tuples can spell out any problem of logic, so some questions have no quick answer.
// This throws if the search has gone on too long.
void check_effort(const Solver *solver);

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
// Each narrows an existential variable, and fails if that leaves it no value.
bool add_lower_bound(Solver *solver, Binding *binding, Value *lower);
bool add_upper_bound(Solver *solver, Binding *binding, Value *upper);
bool pin(Solver *solver, Binding *binding, Value *value);
static inline bool is_pinned(const Binding *binding) { return binding->lower == binding->upper; }
bool obeys_diagonal_rule(Solver *solver, const Binding *binding);
// `type` with each member Type{X} replaced by the type of X.
Value *widen_to_kinds(Value *type);

// tuples.c

bool prove_tuple_subtype(Solver *solver, DataType *a, DataType *b);

// split.c

static inline bool is_loose_tuple(Value *type) {
  return is_tuple_type(type) && (AS_DATATYPE(type)->is_loose || is_open(type));
}
// Cuts a tuple type in two so that each half may fit `target`. False if no cut could help.
bool split_tuple(Solver *solver, DataType *tuple, Value *target, Value *halves[2]);
