// Dead code removal, by marking: an operation is live if it has an effect or something live uses
// it, and a store is live if its variable has a live load.
#include "jit/opt/passes.h"

static void mark(OpList *pending, Op *op) {
  if (op->kind == OP_CONSTANT || op->is_live) return;
  op->is_live = true;
  PUSH(*pending, op);
}

void remove_dead_code(TypedFunction *function) {
  FOR_EACH_OP(op, function) {
    op->is_live = false;
    if (op->kind == OP_LOAD || op->kind == OP_STORE) op->variable->last_store = NULL;
  }
  OpList pending = {0};
  FOR_EACH_OP(op, function) {
    if (op->kind == OP_STORE) {
      op->earlier_store = op->variable->last_store;
      op->variable->last_store = op;
    } else if (!op->is_removable) {
      mark(&pending, op);
    }
  }
  while (pending.count > 0) {
    Op *op = pending.items[--pending.count];
    for (int i = 0; i < op->count; i++) mark(&pending, op->args[i]);
    if (op->kind != OP_LOAD) continue;
    for (Op *store = op->variable->last_store; store; store = store->earlier_store)
      mark(&pending, store);
    op->variable->last_store = NULL;
  }
  for (int b = 0; b < function->blocks.count; b++) {
    OpList *ops = &function->blocks.items[b]->ops;
    int kept = 0;
    for (int i = 0; i < ops->count; i++)
      if (ops->items[i]->is_live) ops->items[kept++] = ops->items[i];
    ops->count = kept;
  }
}
