// Hoisting. A field that a loop reads and never changes, such as an array's size, is read once in
// front of it. That leaves bounds checks comparing with plain values, which LLVM can take out too.
//
// LLVM hoists loads itself, but one that it moves past a bounds check loses its alias information,
// and then cannot be hoisted out of the enclosing loop.
#include "jit/ir/builtin_facts.h"
#include "jit/opt/passes.h"

#include <stdlib.h>

typedef struct Loop {
  Block *header;
  BlockList blocks;
  Map written_fields; // by their place in a layout
  bool writes_elements, may_write_anything;
} Loop;

static BlockList *list_predecessors(const TypedFunction *function) {
  BlockList *predecessors = NEW_ARRAY(BlockList, function->blocks.count);
  for (int b = 0; b < function->blocks.count; b++) {
    Block *block = function->blocks.items[b];
    for (int i = 0; i < target_count(terminator(block)); i++)
      PUSH(predecessors[terminator(block)->targets[i]->position], block);
  }
  return predecessors;
}

// Walks back from the jumps that return to the header. Fails if there is another way in.
static bool find_blocks(Loop *loop, const BlockList *predecessors) {
  BlockList waiting = {0};
  PUSH(waiting, loop->header);
  for (int i = 0; i < waiting.count; i++) {
    BlockList before = predecessors[waiting.items[i]->position];
    for (int k = 0; k < before.count; k++) {
      Block *block = before.items[k];
      bool is_outside = block->position < loop->header->position;
      if (is_outside && i > 0) return false;
      if (is_outside || block->loop == loop) continue;
      block->loop = loop;
      PUSH(loop->blocks, block);
      if (block != loop->header) PUSH(waiting, block);
    }
  }
  return loop->blocks.count > 0;
}

static void note_builtin(Loop *loop, const Op *op) {
  BuiltinId id = op->builtin->id;
  int field = written_field(op->builtin, facts_of(op->args, op->count), op->count);
  bool writes_elements =
      id == BUILTIN_buffer_set || id == BUILTIN_buffer_move || id == BUILTIN_buffer_clear;
  loop->writes_elements |= writes_elements;
  if (field >= 0)
    map_put(&loop->written_fields, field_identity((DataType *)op->args[0]->fact->type, field),
            loop);
  else if (op->builtin->effect == EFFECT_WRITES && !writes_elements)
    loop->may_write_anything = true;
}

static void note_effect(Loop *loop, Op *op) {
  op->varies_in = loop;
  if (op->kind == OP_STORE) op->variable->varies_in = loop;
  if (op->kind == OP_BUILTIN) note_builtin(loop, op);
  // A catch block follows whatever was done on the way to a throw.
  loop->may_write_anything |= op->kind == OP_ENTER || op->kind == OP_SET_GLOBAL ||
                              ((op->kind == OP_CALL || op->kind == OP_DIRECT) && !op->is_removable);
}

// The operation will also run on paths that never reached it, so it must be safe there, and its
// fact must owe nothing to the tests on the way.
static bool is_invariant(const Loop *loop, const Op *op) {
  if (op->kind == OP_LOAD)
    return op->variable->varies_in != loop && !op->variable->may_be_unset &&
           !op->variable->is_volatile && facts_equal(op->fact, fact_of_type(op->variable->type));
  if (!is_builtin_op(op, BUILTIN_getfield) || op->count != 2) return false;
  const Op *object = op->args[0];
  if (object->varies_in == loop || op->args[1]->kind != OP_CONSTANT ||
      !is_concrete(object->fact->type))
    return false;
  Outcome outcome = builtin_outcome(op->builtin, facts_of(op->args, 2), 2);
  int field = known_field(object->fact, op->args[1]->fact);
  if (field < 0 || !outcome.is_removable || !facts_equal(outcome.fact, op->fact)) return false;
  DataType *type = (DataType *)object->fact->type;
  if (!is_mutable(type)) return true;
  return !map_get(&loop->written_fields, field_identity(type, field)) &&
         !(loop->writes_elements && may_be_wrapped(type, field));
}

static int by_position(const void *a, const void *b) {
  return (*(Block *const *)a)->position - (*(Block *const *)b)->position;
}

static bool reads_the_same(const Op *a, const Op *b) {
  if (a->kind != b->kind) return false;
  if (a->kind == OP_LOAD) return a->variable == b->variable;
  const Fact *object = a->args[0]->fact;
  bool is_one_object = a->args[0] == b->args[0] ||
                       (object->constant && object->constant == b->args[0]->fact->constant);
  return is_one_object &&
         known_field(object, a->args[1]->fact) == known_field(object, b->args[1]->fact);
}

// Each is read once. LLVM would see to that, but not if it is given only the loop; and it must know
// that `v[i] += 1` reads and writes one place.
static void take(OpList *taken, Op *op) {
  enum { MOST_COMPARED = 64 };
  op->varies_in = NULL;
  for (int i = 0; i < taken->count && i < MOST_COMPARED && !op->replacement; i++)
    if (reads_the_same(taken->items[i], op)) op->replacement = taken->items[i];
  if (!op->replacement) PUSH(*taken, op);
}

static OpList take_invariants(Loop *loop) {
  OpList taken = {0};
  qsort(loop->blocks.items, (size_t)loop->blocks.count, sizeof(Block *), by_position);
  for (int b = 0; b < loop->blocks.count; b++) {
    OpList *ops = &loop->blocks.items[b]->ops;
    int kept = 0;
    for (int i = 0; i < ops->count; i++) {
      Op *op = ops->items[i];
      resolve_args(op);
      if (is_invariant(loop, op))
        take(&taken, op);
      else
        ops->items[kept++] = op;
    }
    ops->count = kept;
  }
  return taken;
}

static void hoist_from(TypedFunction *function, Loop *loop, BlockList entering) {
  for (int b = 0; b < loop->blocks.count; b++)
    for (int i = 0; i < loop->blocks.items[b]->ops.count; i++)
      note_effect(loop, loop->blocks.items[b]->ops.items[i]);
  OpList invariants = loop->may_write_anything ? (OpList){0} : take_invariants(loop);
  if (invariants.count == 0) return;
  Builder front = {function, add_block(function), invariants.items[0]->origin};
  front.block->ops = invariants;
  append_jump(&front, loop->header);
  for (int b = 0; b < entering.count; b++) {
    Op *jump = terminator(entering.items[b]);
    for (int i = 0; i < target_count(jump) && entering.items[b]->loop != loop; i++)
      if (jump->targets[i] == loop->header) jump->targets[i] = front.block;
  }
}

// An outer loop's header comes first, so each read goes as far out as it can in one move.
void hoist_reads(TypedFunction *function) {
  const BlockList *predecessors = NULL;
  int count = function->blocks.count;
  for (int b = 0; b < count; b++) {
    if (!function->blocks.items[b]->is_in_loop) continue;
    if (!predecessors) predecessors = list_predecessors(function);
    Loop *loop = duplicate(&(Loop){function->blocks.items[b]}, sizeof(Loop));
    if (find_blocks(loop, predecessors)) hoist_from(function, loop, predecessors[b]);
  }
  if (function->blocks.count == count) return;
  FOR_EACH_OP(op, function) resolve_args(op);
  tidy_blocks(function);
}
