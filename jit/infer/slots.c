// Slot states as persistent trees; see slots.h.
#include "jit/infer/slots.h"

enum { BITS = 3, WIDTH = 1 << BITS };

typedef struct {
  SlotState slots[WIDTH];
} Leaf;

typedef struct {
  const void *children[WIDTH];
} Branch;

static const Leaf no_leaf;
static const Branch no_branch;

static const Leaf *as_leaf(const void *node) { return node ? node : &no_leaf; }
static const Branch *as_branch(const void *node) { return node ? node : &no_branch; }
static int digit(int index, int height) { return (index >> (BITS * height)) % WIDTH; }

Slots unset_slots(int count) {
  Slots slots = {NULL, 0};
  while (count > (int64_t)WIDTH << (BITS * slots.height)) slots.height++;
  return slots;
}

SlotState slot_of(Slots slots, int index) {
  const void *node = slots.root;
  for (int height = slots.height; height > 0; height--)
    node = as_branch(node)->children[digit(index, height)];
  return as_leaf(node)->slots[digit(index, 0)];
}

Slots with_slot(Slots slots, int index, SlotState changed) {
  if (slots.height == 0) {
    Leaf *leaf = duplicate(as_leaf(slots.root), sizeof(Leaf));
    leaf->slots[digit(index, 0)] = changed;
    return (Slots){leaf, 0};
  }
  Branch *branch = duplicate(as_branch(slots.root), sizeof(Branch));
  const void **child = &branch->children[digit(index, slots.height)];
  *child = with_slot((Slots){*child, slots.height - 1}, index, changed).root;
  return (Slots){branch, slots.height};
}

Slots surely_set(Slots slots, int index) {
  SlotState known = slot_of(slots, index);
  known.is_set = true;
  return with_slot(slots, index, known);
}

static const void *merge_leaves(const void *first, const void *second, MergeSlot merge,
                                void *context) {
  Leaf merged = *as_leaf(first);
  bool changed = false;
  for (int i = 0; i < WIDTH; i++) {
    SlotState before = merged.slots[i];
    merged.slots[i] = merge(before, as_leaf(second)->slots[i], context);
    changed |= merged.slots[i].fact != before.fact || merged.slots[i].is_set != before.is_set;
  }
  return changed ? duplicate(&merged, sizeof merged) : first;
}

Slots merge_slots(Slots first, Slots second, MergeSlot merge, void *context) {
  if (first.root == second.root) return first;
  if (first.height == 0) return (Slots){merge_leaves(first.root, second.root, merge, context), 0};
  Branch merged = *as_branch(first.root);
  bool changed = false;
  for (int i = 0; i < WIDTH; i++) {
    Slots ours = {merged.children[i], first.height - 1};
    Slots theirs = {as_branch(second.root)->children[i], ours.height};
    merged.children[i] = merge_slots(ours, theirs, merge, context).root;
    changed |= merged.children[i] != ours.root;
  }
  return changed ? (Slots){duplicate(&merged, sizeof merged), first.height} : first;
}
