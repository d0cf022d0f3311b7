// A *body* is lowered IR made ready to run: constants are values, globals are bindings, and each
// temporary that is used has a register. In `x + 1`, the name `+` becomes a pointer to its binding,
// and the text `1` a box. A body is shared by all instances of a method.
#pragma once

#include "runtime/dispatch/call.h"

typedef struct {
  Opcode op;
  int target;
  int result; // a register
  int count;
  bool is_inbounds;  // a call inside @inbounds, or a @boundscheck block that is skipped
  Operand *operands; // slots and temporaries alike have kind OPERAND_SLOT and name a register
  int site;          // of a call: how many come before it
  const struct Builtin *builtin; // what the call is known to run, or NULL
} Instruction;

enum {
  SLOT_CALLED = 1, // used as the function of a call
  SLOT_READ = 2,   // used other than by splatting it into a call
};

struct Body {
  const IrFunction *ir;
  World world; // of the definition, from which its closures' methods exist
  Value **constants;
  Binding **bindings;
  Value **known_globals;     // by binding: its value once read, for as long as that is constant
  Instruction *instructions; // one per statement
  int register_count;        // the slots come first
  int most_operands, call_count;
  uint8_t *slot_uses;
  Body *unchecked;             // filled on demand: use unchecked_body()
  struct DeadRegisters **dead; // by statement, filled on demand; see interp/stale.c
  const int *last_use;         // filled on demand; see last_uses()
  struct FlowGraph *graph;     // the JIT's
  // A library method that only passes its arguments to this builtin needs no frame.
  const struct Builtin *shortcut;
};

Body *new_body(const IrFunction *ir, World world);
// Lowers a library method if that has not happened yet.
Body *method_body(Method *method);
// The body as a call under @inbounds runs it, which may be the same one. Julia skips the checks of
// a callee that it inlines. That would tie a result to the tier, so here it is any but a @noinline
// one.
Body *unchecked_body(Body *body);
// The method's body, or what a generated method makes for this instance's signature.
Body *generate_body(Instance *instance);
static inline Body *instance_body(Instance *instance) {
  return instance->body ? instance->body : generate_body(instance);
}
