// Liveness: whether the value that a register holds at some statement can still be read.
#pragma once

#include "lang/ir/ir.h"

// `reg` is a slot or a temporary. Costs time linear in the function.
bool is_live_at(const IrFunction *function, int statement, Operand reg);

// For each temporary, the last statement at which it may be live, counting later trips round a
// loop. It is dead outside that range, which starts just after its own statement.
int *last_uses(const IrFunction *function);

// Marks the statements that can run once `start` has been reached, itself included.
bool *reachable_from(const IrFunction *function, int start);

static inline bool is_jump(Opcode op) {
  return op == IR_GOTO || op == IR_GOTO_UNLESS || op == IR_ENTER;
}
