// Reading a large value in place.
//
// A long tuple in an array or a mutable struct may be overwritten, so as a rule it is copied out.
// That would make `rows[i][k]` cost the whole row. If nothing is written between the read and the
// value's last use, the value *borrows* the memory that it is in.
#include "jit/codegen/generator.h"

static bool may_write(const Op *op) {
  if (op->kind == OP_BUILTIN) return op->builtin->effect == EFFECT_WRITES;
  return op->kind == OP_CALL || op->kind == OP_DIRECT || op->kind == OP_SET_GLOBAL ||
         op->kind == OP_ENTER;
}

static bool has_large_part(const Rep *rep) {
  for (int i = 0; i < rep->parts.count; i++)
    if (has_large_part(rep->parts.items[i])) return true;
  return rep->kind == REP_LARGE;
}

static bool gives_large_value(const Op *op) {
  return op->fact && !op->fact->constant && has_large_part(rep_of(op->fact->type));
}

static bool is_read_from_mutable(const Op *op) {
  if (!is_builtin_op(op, BUILTIN_buffer_get) && !is_builtin_op(op, BUILTIN_getfield)) return false;
  return op->count == 2 && gives_large_value(op) && is_concrete(op->fact->type) &&
         is_plain_bits((DataType *)op->fact->type) &&
         (op->builtin->id == BUILTIN_buffer_get || !is_stored_inline(op->args[0]->fact->type));
}

typedef struct {
  Map *uses; // by operation: how many
  Map parts; // the operations whose values lie in the borrowed memory
  OpList readers;
  int unseen; // of the uses of those
} Loan;

static void add_part(Loan *loan, Op *op) {
  map_put(&loan->parts, op, op);
  PUSH(loan->readers, op);
  loan->unseen += (int)(intptr_t)map_get(loan->uses, op);
}

// Follows every path as far as a write, or a block that other paths reach too.
static void follow(Loan *loan, const Block *block, int from) {
  check_stack();
  for (int i = from; i < block->ops.count && loan->unseen > 0; i++) {
    Op *op = block->ops.items[i];
    int uses = 0;
    for (int k = 0; k < op->count; k++) uses += map_get(&loan->parts, op->args[k]) != NULL;
    bool takes_part = op->kind == OP_NARROW || is_builtin_op(op, BUILTIN_getfield);
    // A dynamic call gets a copy, in a box.
    if (uses > 0 && (takes_part || op->kind == OP_CALL)) {
      loan->unseen -= uses;
      if (takes_part && gives_large_value(op))
        add_part(loan, op);
      else
        PUSH(loan->readers, op);
    }
    if (may_write(op)) return;
    for (int k = 0; k < target_count(op); k++)
      if (op->targets[k]->predecessors == 1) follow(loan, op->targets[k], 0);
  }
}

void find_borrowers(Generator *g, const TypedFunction *body) {
  Map uses = {0};
  FOR_EACH_OP(read, body) {
    if (!is_read_from_mutable(read)) continue;
    if (uses.count == 0) {
      FOR_EACH_OP(op, body) {
        for (int k = 0; k < op->count; k++)
          map_put(&uses, op->args[k], (void *)((intptr_t)map_get(&uses, op->args[k]) + 1));
      }
    }
    const Block *block = body->blocks.items[block_];
    Loan loan = {&uses};
    add_part(&loan, read);
    follow(&loan, block, (int)(at_ - block->ops.items) + 1);
    for (int i = 0; loan.unseen == 0 && i < loan.readers.count; i++)
      map_put(&g->borrowers, loan.readers.items[i], read);
  }
}
