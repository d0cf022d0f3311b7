// Speculating on untyped globals.
//
// Inference knows nothing about such a global, so every call on its value is dynamic. But a loop
// that has run for a while will most likely go on finding the same types there. So before it is
// compiled, each read of one gets a *guard*:
//
//     value = total
//     value isa Float64 || leave the compiled code
//     value::Float64
//
// A guard that fails saves the registers that have changed, and the interpreter goes on from that
// read. Only a continuation can leave like this, because its interpreted frame is still waiting.
#pragma once

#include "runtime/interp/body.h"

typedef struct {
  Value *result; // what the compiled code returns to leave here; no program can get hold of it
  int statement; // in the original IR
  int jump;      // the guard's, in the new
  Binding *binding;
} Exit;

typedef struct {
  const IrFunction *ir;
  int *start, *result; // where each of the original statements now begins, and has its result
  LIST(Exit) exits;
  Value **saved; // by register: NULL, or the Box in which an exit leaves its value
} Speculation;

// Guards the reads in the loops that can be reached from `header`. NULL if there are none to guard.
Speculation *speculate(const Body *body, int header);

// If the compiled code's result means that a guard failed, updates the registers and returns the
// statement to go on from. Otherwise returns -1.
int leave_speculation(const Speculation *speculation, const Body *body, const Value *result,
                      Value **registers);
