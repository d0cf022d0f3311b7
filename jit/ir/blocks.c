// Putting a function's blocks in order: dropping those that cannot be reached, joining those that
// always run together, and sorting the rest so that a value is defined before it is used.
#include "jit/ir/typed.h"

enum { UNSEEN = -1 };

// Skips blocks that only jump on. The limit stops at an empty infinite loop.
static Block *destination(Block *block) {
  enum { MOST_HOPS = 16 };
  for (int hops = 0; hops < MOST_HOPS && block->ops.count == 1; hops++) {
    if (terminator(block)->kind != OP_JUMP) break;
    block = terminator(block)->targets[0];
  }
  return block;
}

// Depth first, without recursion; `position` counts how many successors have been tried.
static BlockList postorder(TypedFunction *function) {
  for (int i = 0; i < function->blocks.count; i++) {
    function->blocks.items[i]->position = UNSEEN;
    function->blocks.items[i]->predecessors = 0;
  }
  BlockList order = {0};
  BlockList path = {0};
  PUSH(path, function->blocks.items[0]);
  path.items[0]->position = 0;
  while (path.count > 0) {
    Block *block = path.items[path.count - 1];
    Op *last = terminator(block);
    if (block->position == target_count(last)) {
      PUSH(order, path.items[--path.count]);
      continue;
    }
    // The second target first, so that the first comes first in the reversed order.
    Block **target = &last->targets[target_count(last) - ++block->position];
    *target = destination(*target);
    (*target)->predecessors++;
    if ((*target)->position != UNSEEN) continue;
    (*target)->position = 0;
    PUSH(path, *target);
  }
  return order;
}

// A block is in a loop if going forwards from it can reach a jump back to it or before it.
static void mark_loops(const BlockList *blocks) {
  int *earliest = allocate_bytes((size_t)blocks->count * sizeof(int));
  for (int b = blocks->count - 1; b >= 0; b--) {
    const Op *last = terminator(blocks->items[b]);
    earliest[b] = blocks->count;
    for (int i = 0; i < target_count(last); i++) {
      int target = last->targets[i]->position;
      int reached = target <= b ? target : earliest[target];
      if (reached < earliest[b]) earliest[b] = reached;
    }
    blocks->items[b]->is_in_loop = earliest[b] <= b;
  }
}

void tidy_blocks(TypedFunction *function) {
  BlockList order = postorder(function);
  function->blocks.count = 0;
  for (int i = order.count - 1; i >= 0; i--) {
    Block *block = order.items[i];
    if (block->ops.count == 0) continue; // joined to its predecessor
    while (terminator(block)->kind == OP_JUMP && terminator(block)->targets[0]->predecessors == 1) {
      Block *next = block->ops.items[--block->ops.count]->targets[0];
      for (int k = 0; k < next->ops.count; k++) PUSH(block->ops, next->ops.items[k]);
      next->ops.count = 0;
    }
    block->position = function->blocks.count;
    PUSH(function->blocks, block);
  }
  mark_loops(&function->blocks);
}
