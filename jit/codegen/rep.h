// Representations: how compiled code holds a value of each type.
//
// A value is a short list of *leaves*, each of which fits a machine register. An Int is one leaf; a
// struct or tuple is the leaves of its fields; `nothing` is none at all. A small union is a tag and
// then the leaves of every member, of which only the tagged one's mean anything. So building a
// tuple and taking it apart again, as every `iterate` does, generates no instructions. Anything
// else is one leaf that points to a box.
#pragma once

#include "jit/ir/facts.h"
#include "jit/lir/lir.h"

typedef enum {
  REP_GHOST, // the type has one value, or none
  REP_SCALAR,
  REP_RECORD, // also a tuple whose elements' types are not all concrete
  REP_UNION,  // members that need a box share one part
  // An immutable too large for leaves. It points one word before the payload, as if to a box, but
  // the payload may be a field of something larger, so that reading such a field copies nothing.
  REP_LARGE,
  REP_BOX,
} RepKind;

typedef struct Rep {
  RepKind kind;
  Value *type;
  LIST(Leaf) leaves;
  LIST(const struct Rep *) parts; // fields or members
  LIST(int) first_leaf;           // of each part
} Rep;

const Rep *rep_of(Value *type);
// A pointer to a box that holds a `type`, even if that type usually does without one.
const Rep *box_rep(Value *type);
// Empties the cache. The same type gets an equal representation afterwards.
void forget_reps(void);
