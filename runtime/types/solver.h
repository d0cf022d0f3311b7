// The state of one subtyping question, shared by the files that answer it. Read subtype.c first.
//
// The heart of it is an environment: an entry for each variable whose `where` has been opened. To
// prove Tuple{Int} <: (Tuple{T} where T<:Real), the solver enters T with the bounds Union{} and
// Real. Comparing the elements raises the lower one to Int, which is then a solution.
#pragma once

#include "runtime/types/internal.h"

// The choices that a fact depends on, by their numbers and with the latest first. NULL is none.
typedef struct Reasons {
  int choice;
  const struct Reasons *earlier;
} Reasons;

// What is known of the variable of a `where` that has been opened. One from the left of `<:` is
// universal: the claim must hold whatever it is. One from the right is existential: any value will
// do, and its bounds close in as the comparison goes on.
typedef struct VarEntry {
  TypeVar *var;
  struct VarEntry *earlier;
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
  bool has_sole_use; // one of those was not as one of several variables in a union

  // For statics.c, where the left side is the arguments of many possible calls:
  bool is_in_parameter; // it was met as or in an invariant parameter, not just as a bound
  bool is_certain;      // every one of the calls gives it a bound
  bool may_be_smaller;  // some call may give it a smaller lower bound
} VarEntry;

// A point where the right side offers several ways to succeed.
typedef struct {
  int taken, count;
  const Reasons *also_blamed; // the earlier choices that had a part in its options' failures
  Value *split_hint; // the solver's, when this choice split a tuple; later attempts cut there too
} Choice;

// Where the comparison stands. A step that changes it puts it back afterwards.
typedef struct {
  // How many invariant parameters and Varargs surround it. An existential variable cannot depend on
  // a universal one of a deeper level.
  int level;
  int bound_checks;        // how many checks of a variable's bound are under way
  int vars_outside_vararg; // how many were opened before the innermost Vararg
  bool is_invariant;       // inside an invariant parameter
  bool is_element;         // directly in a tuple, where uses count towards the diagonal rule
  bool is_among_vars;      // at a variable that is one of several in a union
  bool is_conditional;     // only some values of the left side get here, as in a member of a union
} Position;

typedef struct {
  Value *left, *right; // the whole question
  Position at;
  VarEntry *vars; // the newest; none is dropped, since others' bounds may mention it
  LIST(Choice) choices;
  int next_choice;
  const Reasons *reasons; // what the current step rests on; after a failure, what is to blame
  Map equal;              // pairs that this attempt has proved equal by proving both directions
  int64_t steps;          // over all attempts
  Value *split_hint;      // the last union on the left that might do better if split
  bool was_split;
  // Room for the usual case, so that it allocates nothing.
  Choice first_choices[8];
  VarEntry first_vars[6];
} Solver;

// subtype.c

// Answers `left <: right`, leaving the variables of the successful attempt in `solver`.
bool solve(Solver *solver, Value *left, Value *right);
// Parts of the question. After either fails, the attempt is over.
bool prove_subtype(Solver *solver, Value *a, Value *b);
bool prove_equal(Solver *solver, Value *a, Value *b);

// choices.c

// Which of `count` options this attempt takes.
int choose(Solver *solver, int count);
// Sets the solver's split hint to what it was when the latest choice first split a tuple.
void recall_split_hint(Solver *solver);
// After a failure, moves on to the next choices that could avoid it. False if there are none.
bool backtrack(Solver *solver);
const Reasons *merge_reasons(const Reasons *a, const Reasons *b);
// Records that the current step depends on these choices too.
static inline void rely_on(Solver *solver, const Reasons *reasons) {
  if (reasons) solver->reasons = merge_reasons(solver->reasons, reasons);
}
// Unions of tuples can spell out any problem of logic, so some questions have no quick answer.
// This throws if the search has gone on too long.
void check_effort(const Solver *solver);

// bounds.c

VarEntry *find_entry(const Solver *solver, const Value *var);
static inline int var_count(const Solver *solver) {
  return solver->vars ? solver->vars->index + 1 : 0;
}
// NULL unless `type` is an existential variable.
VarEntry *find_existential(const Solver *solver, const Value *type);
// Binds the variable of `where`, under a new name if need be, and sets `body` to match.
VarEntry *open_where(Solver *solver, UnionAll *where, bool is_existential, Value **body);
// A new universal variable, about which nothing is known.
VarEntry *make_unknown(Solver *solver);
// Whether `type` is concrete, or holds just one type.
bool is_exact(Value *type);
// Each narrows an existential variable, and fails if that leaves it no value.
bool add_lower_bound(Solver *solver, VarEntry *entry, Value *lower);
bool add_upper_bound(Solver *solver, VarEntry *entry, Value *upper);
bool pin(Solver *solver, VarEntry *entry, Value *value);
// A pinned variable has one possible value left.
static inline bool is_pinned(const VarEntry *entry) { return entry->lower == entry->upper; }
// Whether its solution is concrete, if its uses require that; see is_diagonal().
bool obeys_diagonal_rule(Solver *solver, const VarEntry *entry);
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
