// Speculation and deoptimization: compiling a hot loop on a guess, and backing out if it is wrong.
//
// Inference knows nothing about an untyped global, so every call on its value is dynamic. But a
// loop that has run for a while will most likely go on finding the same types there. So before it
// is compiled, each read of one gets a *guard*:
//
//     value = total
//     value isa Float64 || deoptimize
//     value::Float64
//
// Compiled code also stays in one world. Where top-level code would move on to the latest, as it
// does after `global x`, a guard checks that it is there already; and at a definition it always
// deoptimizes.
//
// To *deoptimize* is to take a *side exit*, which saves the registers that have changed and
// returns. The interpreter then goes on from the guarded statement. Only an OSR entry can do that,
// because its interpreted frame is still waiting.
#pragma once

#include "runtime/dispatch/body.h"
#include "runtime/object/state.h"

typedef struct {
  Value *result;    // what the compiled code returns from this exit; no program can get hold of it
  int statement;    // in the original IR
  int jump;         // the guard's, in the new
  Binding *binding; // NULL if the guard is on the world
  DataType *guess;  // at the binding's type
  bool is_planned;  // it has no guard, but leads to another entry
  Thrown **thrown_at_tries; // filled as it is taken: the exception stack when each open `try` began
} Exit;

typedef struct {
  const IrFunction *ir;
  int *start, *result; // where each of the original statements now begins, and has its result
  LIST(Exit) exits;
  Value **saved;          // by register: NULL, or the Box in which an exit leaves its value
  bool *is_left_to_frame; // by register: it is needed after an exit, but no statement here sets it
} Speculation;

// Where the interpreter goes on.
typedef struct {
  int catch_block;
  Thrown *thrown; // the exception stack when its `try` began
} OpenTry;

typedef struct {
  int statement;
  LIST(OpenTry) tries; // around it, innermost first
  bool has_wrong_type; // so the same code would fail again
  bool is_planned;
} Resumption;

// A global may well change its type once, from 0 to 0.5. One that goes on doing so is let be.
static inline bool is_worth_guessing(const Binding *binding) { return binding->failed_guards < 2; }

// Whether the body is short enough to be given guards.
bool can_speculate(const Body *body);
// Guards what can be reached from `header`. NULL if nothing needs a guard.
Speculation *speculate(const Body *body, int header);

// NULL unless the compiled code's result is that of a side exit. Then the registers are updated.
const Resumption *deoptimize(const Speculation *speculation, const Body *body, const Value *result,
                             Value **registers);
