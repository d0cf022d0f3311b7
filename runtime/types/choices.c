// The search among the options that the right side of `<:` offers.
//
// Box{Int} can fit Union{T,Box{T}} in two ways, and which is right may only show in a later
// argument.
//
// An attempt takes one option at each choice. If it fails, it is run again from the start, with the
// next option at the latest choice that had a part in the failure. To know which those are, every
// bound carries its reasons: the choices that it rests on. So a row of unions that have nothing to
// do with each other costs the sum of their options, not the product. This is conflict-directed
// backjumping: Prosser, "Hybrid Algorithms for the Constraint Satisfaction Problem" (1993).
#include "runtime/types/solver.h"

static const Reasons *with_choice(int choice, const Reasons *earlier) {
  assert(!earlier || earlier->choice < choice);
  return duplicate(&(Reasons){choice, earlier}, sizeof(Reasons));
}

const Reasons *merge_reasons(const Reasons *a, const Reasons *b) {
  if (!a || !b || a == b) return a ? a : b;
  if (a->choice < b->choice) return merge_reasons(b, a);
  check_stack();
  const Reasons *earlier = merge_reasons(a->earlier, b->choice == a->choice ? b->earlier : b);
  return earlier == a->earlier ? a : with_choice(a->choice, earlier);
}

int choose(Solver *solver, int count) {
  assert(count > 0 && solver->next_choice <= solver->choices.count);
  if (count == 1) return 0;
  if (solver->next_choice == solver->choices.count) PUSH(solver->choices, (Choice){0, count, NULL});
  // An attempt repeats the last one up to the choice that changed.
  assert(solver->choices.items[solver->next_choice].count == count);
  solver->reasons = with_choice(solver->next_choice, solver->reasons);
  return solver->choices.items[solver->next_choice++].taken;
}

void recall_split_hint(Solver *solver) {
  if (solver->next_choice == 0) return;
  Choice *latest = &solver->choices.items[solver->next_choice - 1];
  if (!latest->split_hint) latest->split_hint = solver->split_hint;
  solver->split_hint = latest->split_hint;
}

bool backtrack(Solver *solver) {
  for (const Reasons *blamed = solver->reasons; blamed;) {
    Choice *latest = &solver->choices.items[blamed->choice];
    solver->choices.count = blamed->choice + 1;
    latest->also_blamed = merge_reasons(latest->also_blamed, blamed->earlier);
    latest->split_hint = NULL;
    if (++latest->taken < latest->count) return true;
    blamed = latest->also_blamed;
  }
  return false;
}

void check_effort(const Solver *solver) {
  if (solver->steps > MAX_SUBTYPE_STEPS)
    throw_error("comparing two types cannot take more than %d steps", MAX_SUBTYPE_STEPS);
}
