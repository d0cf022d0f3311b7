// How much of LLVM's time a piece of code deserves.
//
// Most code gets the whole pipeline. A small library method gets *quick emission*: poorer machine
// code in a fifth of the time. A function past the limit function_size also gets only passes of
// linear cost. If that one then runs for as long as optimizing it would take, it *tiers up*: it is
// compiled again, with no limit.
#pragma once

#include "jit/infer/infer.h"
#include "jit/orc/orc.h"

typedef struct TierUp {
  Code *code;
  int64_t instructions;
  int64_t calls, trips; // into the quick code, and round its loops
  int64_t earliest;     // on the monotonic clock
  Linked *quick;        // NULL until it has been replaced
} TierUp;

// Chooses the passes for the unit that the code has just been translated to. Returns whether that
// is large, and so may tier up.
bool plan_effort(Unit *unit, Code *code);
TierUp *new_tier_up(const Unit *unit, Code *code);
// Counts a call.
bool is_due_for_tier_up(TierUp *tier_up);
