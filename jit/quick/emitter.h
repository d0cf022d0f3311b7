// The state of making one function's quick code, shared by the files of jit/quick.
//
// A value has one place for as long as it lives. An integer is kept there as a whole word, with
// zeroes above its width. The patterns work in rax, rcx, rdx, r11, xmm0 and xmm1, which hold
// nothing between instructions of LIR.
#pragma once

#include "jit/lir/flow.h"
#include "jit/quick/quick.h"
#include "jit/quick/x86.h"

enum { WORD = 8 };

// The registers that calls keep, and which a function therefore saves below its frame pointer.
static const Register KEPT_REGISTERS[] = {RBX, R12, R13, R14, R15};

typedef struct {
  Place *of;         // by register of LIR
  uint16_t *held;    // by instruction: the machine registers whose values outlive it
  uint16_t used;     // the kept registers that it uses at all
  uint16_t pointers; // those that ever hold a pointer
  bool may_collect;  // it calls something, other than to throw
  // Offsets from the frame pointer. The slots are below the saved registers, and the areas below
  // them.
  int32_t slots_top, slots_bottom, frame_bottom;
} Places;

typedef struct {
  const LirFunction *function;
  LirFlow flow;
  Places places;
  Assembler code;
  LIST(Line) lines;
  const LirBlock *block; // being emitted
  Condition tested;      // what a test that only the next branch needs has left in the flags
} Emitter;

static inline const Lir *lir_at(const Emitter *e, Reg reg) { return &e->function->code.items[reg]; }
static inline Reg operand(const Emitter *e, const Lir *it, int i) {
  return e->function->operands.items[it->first + i];
}
static inline Reg register_of(const Emitter *e, const Lir *it) {
  return (Reg)(it - e->function->code.items);
}

// places.c
Places choose_places(const Emitter *e);

// values.c
// Moves a word of a value: 0, or 1 for the high half of an I128. These three keep the flags.
void fetch_word(Emitter *e, Place to, Reg value, int word);
// Moves all of it.
void fetch(Emitter *e, Place to, Reg value);
// Its place, or `scratch` after fetching it there if it has none.
Place locate(Emitter *e, Reg value, Register scratch);
// The same, but never in memory.
Register locate_register(Emitter *e, Reg value, Register scratch);
// Whether the value is a constant that can be part of an instruction.
bool is_immediate(const Emitter *e, Reg value);
// Where to work out the instruction's value, once its first operand has been fetched there.
Register working_register(const Emitter *e, const Lir *it);
// Loads a leaf that may have anything above its width.
void load_leaf_from(Emitter *e, Leaf leaf, Register to, Place from);
// Zeroes the slots of the pointers that the instruction was the last to use.
void release_operands(Emitter *e, const Lir *it);
// That, and then moves the instruction's value to its place.
void define(Emitter *e, const Lir *it, Place from);
// Says that the code from here on comes from the instruction's origin.
void note_origin(Emitter *e, const Lir *it);
// Calls the function whose address is in a place, or is given.
void call_through(Emitter *e, const Lir *it, Place function);
void call_function(Emitter *e, const Lir *it, const void *function);

// intrinsics.c
// Whether its pattern is a call of the C version.
bool is_intrinsic_called(const Emitter *e, const Lir *it);
void emit_intrinsic_pattern(Emitter *e, const Lir *it);
// The bytes at the bottom of the frame that such a call uses.
enum { INTRINSIC_OPERANDS_SIZE = 48 };
