// Finding loops that go along the rows of a matrix, whose columns are what lies together in memory.
//
// Once inlined, `A[i, j]` reads element `i + (j - 1) * rows`. So the question is which term of an
// index changes from one trip of the innermost loop to the next.
#include "jit/opt/optimize.h"
#include "runtime/natives/fields.h"
#include "runtime/object/vector.h"

// How a value changes as the loop goes round.
typedef enum { NOT_YET_KNOWN, FIXED, STEPPING, STRIDING, ERRATIC } Motion;

typedef struct {
  BlockList blocks;
  Map motions; // of its operations, each to a Motion
  Map stores;  // of the variables that it sets, each to the last
} Loop;

// A product that the library works out for itself, and not for the user's `*`.
static bool is_stride(const Op *op) {
  if (!is_builtin_op(op, BUILTIN_mul_int)) return false;
  const Origin *origin = op->origin;
  while (origin->function == SYM("*") && origin->inlined_at) origin = origin->inlined_at;
  return origin->is_library;
}

static bool has_stride(const Op *index, int depth) {
  if (is_stride(index)) return true;
  for (int i = 0; i < index->count && depth > 0; i++)
    if (has_stride(index->args[i], depth - 1)) return true;
  return false;
}

static Motion combined(Motion a, Motion b) {
  return a == FIXED || a == b ? b : b == FIXED ? a : ERRATIC;
}

static Motion motion_of(Loop *loop, const Op *op) {
  Motion *known = map_get(&loop->motions, op);
  if (!known || *known) return known ? *known : FIXED;
  check_stack();
  *known = STEPPING; // if it depends on itself, it is a counter
  if (op->kind == OP_LOAD) {
    const Op *store = map_get(&loop->stores, op->variable);
    Motion stored = store ? motion_of(loop, store->args[0]) : FIXED;
    return *known = store && stored == FIXED ? STEPPING : stored;
  }
  if (op->kind == OP_CALL || op->kind == OP_DIRECT || is_builtin_op(op, BUILTIN_buffer_get))
    return *known = ERRATIC;
  Motion motion = FIXED;
  for (int i = 0; i < op->count; i++) motion = combined(motion, motion_of(loop, op->args[i]));
  bool strides = is_stride(op) && motion == STEPPING && op->args[0]->kind != OP_CONSTANT &&
                 op->args[1]->kind != OP_CONSTANT;
  return *known = strides ? STRIDING : motion;
}

static bool is_access(const Op *op) {
  return is_builtin_op(op, BUILTIN_buffer_get) || is_builtin_op(op, BUILTIN_buffer_set);
}

static void note_ops(Loop *loop) {
  FOR_EACH_OP(op, loop) {
    map_put(&loop->motions, op, NEW_PLAIN_ARRAY(Motion, 1));
    if (op->kind == OP_STORE) map_put(&loop->stores, op->variable, op);
  }
}

// An access that walks a row, if turning the loops round would help. It would not in a
// transposition, which writes down the columns of one matrix as it reads along the rows of another.
static const Op *row_walk_in(Loop *loop) {
  enum { TERMS = 4 };
  const Op *walk = NULL;
  int balance = 0;
  bool writes = false;
  note_ops(loop);
  FOR_EACH_OP(op, loop) {
    if (!is_access(op) || !has_stride(op->args[1], TERMS)) continue;
    Motion motion = motion_of(loop, op->args[1]);
    if (motion == STRIDING && !walk) walk = op;
    balance += (motion == STRIDING) - (motion == STEPPING);
    writes |= (motion == STRIDING || motion == STEPPING) && is_builtin_op(op, BUILTIN_buffer_set);
  }
  return balance > 0 || (balance == 0 && !writes) ? walk : NULL;
}

// The file is empty if the walk is in library code alone.
static Value *walk_row(const Loop *loop, const Op *walk) {
  const Origin *place = users_origin(walk->origin);
  ValueList lines = {0};
  FOR_EACH_OP(op, loop) {
    for (const Origin *origin = op->origin; origin; origin = origin->inlined_at)
      if (!origin->is_library) PUSH(lines, box_int(origin->location.line));
  }
  return VITRO_STRUCT(
      RowWalk, FIELD(file, intern(place->is_library ? "" : file_name(place->location))),
      FIELD(line, box_int(place->location.line)), FIELD(loop_lines, vector_of(lines)));
}

// The header that a block jumps back to, or -1.
static int header_of(const Block *block) {
  const Op *last = terminator(block);
  for (int i = 0; i < target_count(last); i++)
    if (last->targets[i]->position <= block->position) return last->targets[i]->position;
  return -1;
}

// A loop is taken to be the blocks from its header to the first that jumps back there. It is
// innermost if no other ends among them.
Value *jit_row_walks(Instance *instance) {
  const BlockList *blocks = &optimized_ir(infer_instance(instance, CODE_LISTING))->blocks;
  ValueList rows = {0};
  for (int latch = 0, last_latch = -1; latch < blocks->count; latch++) {
    int header = header_of(blocks->items[latch]);
    if (header < 0) continue;
    Loop loop = {{blocks->items + header, latch - header + 1}};
    const Op *walk = header > last_latch ? row_walk_in(&loop) : NULL;
    if (walk) PUSH(rows, walk_row(&loop, walk));
    last_latch = latch;
  }
  return vector_of(rows);
}
