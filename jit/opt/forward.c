// Store forwarding. A load gives what the last store put there, and that is known if the store is
// earlier in the same block, or is the variable's only one. Most variables disappear this way.
#include "jit/opt/passes.h"

static void forward(Builder *out, Op *op, void *context) {
  (void)context;
  Variable *variable = op->variable;
  if (op->kind == OP_STORE) {
    variable->known = op->args[0];
    variable->known_in = out->block;
  } else if (op->kind == OP_LOAD && variable->known) {
    // If every path to the load passes the only store, that store has been seen already.
    bool is_only = variable->stores == 1 && !variable->may_be_unset;
    if (is_only || variable->known_in == out->block) {
      op->replacement = append_narrow(out, variable->known, op->fact);
      return;
    }
  }
  append(out, op);
}

void forward_stores(TypedFunction *function) {
  FOR_EACH_OP(op, function) {
    if (op->kind != OP_LOAD && op->kind != OP_STORE) continue;
    op->variable->stores = 0;
    op->variable->known = NULL;
  }
  FOR_EACH_OP(op, function) {
    if (op->kind == OP_STORE) op->variable->stores++;
  }
  rewrite_ops(function, forward, NULL);
}
