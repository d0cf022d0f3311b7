// The recorder's state; see fused.h.
//
// It runs each statement for real, so it always has a *sample* of each value, and needs no rules of
// its own for what a builtin gives. Beside that it keeps where the steps will have the value.
#pragma once

#include "runtime/builtins/builtins.h"
#include "runtime/interp/fused.h"
#include "runtime/object/layout.h"

typedef uint8_t Word;
enum { NO_WORD = MOST_WORDS - 1 };

// Guards have made sure that it has the sample's type. At least one of these is there.
typedef struct Known {
  Value *sample;
  bool is_constant;
  Word box, bits;        // the second for a primitive type of at most a word; or NO_WORD
  struct Known **fields; // of an immutable that has not been put in a box; or NULL
} Known;

typedef LIST(Step) StepList;

typedef struct {
  char *address;
  size_t size;
  const char *bytes;
} Overwritten;

typedef struct {
  StepList steps; // a guard's `exit` is at first a position in `exits`
  StepList exits;
  StepList *out; // one of those
  uint64_t constants[MOST_CONSTANTS];
  int constant_count, word_count;
  // Of the statement that is being recorded:
  int exit; // where its guards leave to
  int budget;
  LIST(Overwritten) overwritten; // by the samples
  StepList undo;                 // the same for the steps, since the exit was written
  bool is_final;                 // a step cannot be undone, so no guard may follow
  jmp_buf refusal;
} Recorder;

// record_values.c
// Gives up on the statement.
_Noreturn void refuse(Recorder *r);
// Returns the word that the step sets, if it is of such a kind.
Word add_step(Recorder *r, Step step);
Word constant_word(Recorder *r, uint64_t bits);
Known *known_constant(Value *value);
Known *known_bits(Value *sample, Word bits);
Known *known_fields(Value *sample, Known *const *fields, int count);
// Of a word whose type has been guarded.
Known *known_box(Recorder *r, Value *sample, Word box);
bool fits_word(const DataType *type);
Word bits_of(Recorder *r, Known *value);
Word box_of(Recorder *r, Known *value);
// Guards that it is the same as its sample, which it returns.
Value *constant_of(Recorder *r, Known *value);
// A field or an element, at `offset` from an address.
Known *record_load(Recorder *r, Value *declared, Value *sample, Word address, size_t offset);
void record_store(Recorder *r, Value *declared, Known *value, Word address, size_t offset);
// Has any later guard of the statement put back what is there now.
void record_undo(Recorder *r, Value *declared, Word address, size_t offset);
Known *record_field(Recorder *r, Known *object, int i);

// record_builtins.c
Known *record_builtin(Recorder *r, const Builtin *builtin, Known **args, int count);
Value **samples_of(Known *const *values, int count);
