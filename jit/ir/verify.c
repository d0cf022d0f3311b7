// The rules of typed IR, which the checking build tests after every pass. A pass that breaks one is
// caught at once, and not later as a wrong answer.
#include "jit/ir/listing.h"
#include "lang/base/checked.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  TypedFunction *function;
  const char *pass;
  int *dominator; // by position: the nearest block that every path to this one goes through
  Map homes;      // the block of each operation seen so far
} Verifier;

static void require(const Verifier *v, bool holds, const char *rule) {
  if (holds) return;
  fprintf(stderr, "vitro: after %s, the typed IR breaks the rule that %s\n", v->pass, rule);
  fputs(listing_text(list_typed(v->function, &(Numbering){0}, false), true), stderr);
  abort();
}

static void verify_block(const Verifier *v, int position) {
  const BlockList *blocks = &v->function->blocks;
  const Block *block = blocks->items[position];
  require(v, block->position == position, "blocks are numbered in order");
  require(v, block->ops.count > 0, "no block is empty");
  for (int i = 0; i < block->ops.count; i++)
    require(v, (block->ops.items[i]->kind >= OP_JUMP) == (i == block->ops.count - 1),
            "a block's last operation, and no other, ends it");
  for (int i = 0; i < target_count(terminator(block)); i++) {
    const Block *target = terminator(block)->targets[i];
    require(v,
            target->position > 0 && target->position < blocks->count &&
                blocks->items[target->position] == target,
            "a jump goes to one of the function's blocks, and not to its entry");
  }
}

static int common_dominator(const Verifier *v, int a, int b) {
  while (a != b) {
    if (a > b)
      a = v->dominator[a];
    else
      b = v->dominator[b];
  }
  return a;
}

// Loops are entered only at the top, so the jumps that go forwards decide this.
static void find_dominators(Verifier *v) {
  const BlockList *blocks = &v->function->blocks;
  v->dominator = NEW_ARRAY(int, blocks->count);
  for (int b = 1; b < blocks->count; b++) v->dominator[b] = -1;
  for (int b = 0; b < blocks->count; b++) {
    require(v, v->dominator[b] >= 0, "every block is reached from an earlier one");
    const Op *last = terminator(blocks->items[b]);
    for (int i = 0; i < target_count(last); i++) {
      int to = last->targets[i]->position;
      if (to > b)
        v->dominator[to] = v->dominator[to] < 0 ? b : common_dominator(v, v->dominator[to], b);
    }
  }
}

static void verify_op(Verifier *v, Block *block, const Op *op) {
  require(v, op->kind != OP_CONSTANT, "a constant belongs to no block");
  require(v, !map_get(&v->homes, op), "an operation appears once");
  require(v, op->origin, "every operation has an origin");
  require(v, op->kind != OP_BRANCH || is_subtype(op->args[0]->fact->type, VALUE(type_Bool)),
          "a branch tests a Bool");
  for (int i = 0; i < op->count; i++) {
    const Op *arg = op->args[i];
    require(v, arg->fact && !arg->replacement, "an argument is a value that is still there");
    if (arg->kind == OP_CONSTANT) continue;
    const Block *home = map_get(&v->homes, arg);
    require(v, home && common_dominator(v, home->position, block->position) == home->position,
            "an operation always runs before any that uses it");
  }
  map_put(&v->homes, op, block);
}

void verify_typed(TypedFunction *function, const char *pass) {
  if (!VITRO_CHECKED) return;
  Verifier v = {function, pass};
  for (int b = 0; b < function->blocks.count; b++) verify_block(&v, b);
  find_dominators(&v);
  for (int b = 0; b < function->blocks.count; b++) {
    Block *block = function->blocks.items[b];
    for (int i = 0; i < block->ops.count; i++) verify_op(&v, block, block->ops.items[i]);
  }
}
