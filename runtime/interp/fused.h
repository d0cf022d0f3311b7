// Fused statements: how the interpreter does `a[i] + 1` without calling or boxing.
//
// `a[i]` is several library methods deep, and each has a frame and boxes its result. Yet for given
// types they do the same few things every time. So once a call has been made often enough, the
// interpreter runs it, and the statements after it, under a *recorder*. That follows each call into
// the method that dispatch chooses, down to the builtins, and writes down *steps* on bare words:
//
//     w0 = register a, if it is a Vector{Int}      w4 = the word at w0 + 8     (its data)
//     w1 = the word in register i, if an Int       w5 = the word at w4 + 8 * (w1 - 1)
//     w2 = the word at w0 + 16     (its length)    w6 = w5 + 1
//     guard that w1 - 1 < w2                       register %3 = box(w6); go on at statement 4
//
// This is a *superinstruction*. It holds only for the types, the branches and the world that were
// seen, and *guards* check that. If one fails, it leaves at the start of the statement that the
// guard came from, with registers and memory as they were then; that statement may have other
// superinstructions, and otherwise runs as usual. So no step throws, and none needs a frame.
//
// Nothing here knows any method by name, and nothing is inferred.
//
//   fused.c            runs superinstructions
//   record.c           follows statements and calls
//   record_builtins.c  the steps for each builtin
//   record_values.c    and those that load, store and box a value
#pragma once

#include "runtime/dispatch/body.h"
#include "runtime/object/trace.h"

// `to`, `a`, `b` and `c` stand for those words.
typedef enum {
  STEP_REGISTER, // to = registers[index], with a guard that it is of the type `number`
  STEP_GUARD,    // that a == number
  STEP_GUARD_NOT,
  STEP_GUARD_TYPE,   // that a is a box, of the type `number`
  STEP_JUMP,         // to `exit`
  STEP_MOVE,         // memmove(a, b, c)
  STEP_STORE,        // *(a + number) = b, which has `index` bytes
  STEP_SET_REGISTER, // registers[index] = a
  STEP_EXIT,         // to the statement `index`, having done as much as `number` statements
  STEP_LINE,         // tells a sample that the statement `index` has begun a line
  // These only set `to`:
  STEP_LOAD,        // *(a + number)
  STEP_LOAD_NARROW, // the same, of `index` bytes
  STEP_ELEMENT,     // a + (b - 1) * number
  STEP_SELECT,      // a ? b : c
  STEP_BOX_INT,
  STEP_BOX_FLOAT,
  STEP_NEW,              // a box of the type `number`, to be filled
  STEP_NEW_BUFFER,       // of a elements, each of `number` bytes and with the Contents `index`
  STEP_NEW_STRING,       // of a bytes
  STEP_CALL,             // of the pure native `number`, on a, b, c and words[index]
  STEP_NARROW_INTRINSIC, // the BuiltinId `index`; `number` is the bits of its result and of a
  STEP_INTRINSIC,        // plus a BuiltinId, on whole words
} StepKind;

typedef struct {
  uint16_t kind;
  uint8_t to, a, b, c;
  uint16_t exit; // the step at which a guard that fails goes on
  int32_t index;
  int64_t number;
} Step;

// The constants are the first words.
enum { MOST_WORDS = 256, MOST_CONSTANTS = 32 };

typedef struct Superinstruction {
  World world, latest_world;      // it holds while both are the same
  struct Superinstruction *next;  // to try at the same statement
  struct Superinstruction *older; // in the list of all
  const Step *steps;
  const uint64_t *constants;
  int constant_count;
  unsigned uses; // since its site last got another
} Superinstruction;

// What an instance remembers about one of its calls.
typedef struct CallSite {
  InlineCache cache;
  Superinstruction *fused;
  int calls; // since it was last recorded; it starts lower after each attempt
  int attempts;
} CallSite;

// Each of these starts at frame->pc, and returns how much it has done, counted in statements. If
// that is 0, the frame is as it was.
int run_fused(CallSite *site, Frame *frame);
int record_fused(CallSite *site, Frame *frame, Instance *instance);

enum { CALLS_BEFORE_RECORDING = 12 };

// Takes a new one, which has the current worlds, into the list of all.
void add_fused(CallSite *site, Superinstruction *fused);
void forget_fused(void);
