// What inference knows of a function's slots at one point.
//
// Every basic block has such a state, and a long function has thousands of each. So states are
// never changed in place: they are trees that share all they have in common, and merging two skips
// that.
#pragma once

#include "jit/ir/facts.h"

typedef struct {
  const Fact *fact; // NULL if the slot is surely unset
  int source;       // an assignment that it may have its value from; see Analysis.webs
  bool is_set;      // surely
} SlotState;

typedef struct {
  const void *root; // NULL, here or below, stands for slots that are all unset
  int height;
} Slots;

Slots unset_slots(int count);
SlotState slot_of(Slots slots, int index);
Slots with_slot(Slots slots, int index, SlotState changed);
// For after a read that would have thrown if it were not.
Slots surely_set(Slots slots, int index);

typedef SlotState (*MergeSlot)(SlotState first, SlotState second, void *context);
// Has the same root as `first` if merging changed nothing.
Slots merge_slots(Slots first, Slots second, MergeSlot merge, void *context);
