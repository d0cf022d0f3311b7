// Liveness by forward search: follow every path from a statement until the register is overwritten.
#include "lang/ir/liveness.h"

static bool overwrites(const Statement *statement, int index, Operand reg) {
  if (reg.kind == OPERAND_TEMP) return index == reg.index;
  return (statement->op == IR_ASSIGN || statement->op == IR_UNSET) && reg.kind == OPERAND_SLOT &&
         statement->target == reg.index;
}

// Marks the statements that can be reached from `start` while `reg` keeps its value.
static bool *search(const IrFunction *function, int start, Operand reg) {
  bool *seen = allocate((size_t)function->statements.count);
  LIST(int) pending = {0};
  PUSH(pending, start);
  while (pending.count > 0) {
    for (int i = pending.items[--pending.count]; !seen[i]; i++) {
      seen[i] = true;
      const Statement *statement = &function->statements.items[i];
      if (statement->handler >= 0) {
        int catch_block = function->statements.items[statement->handler].target;
        if (!seen[catch_block]) PUSH(pending, catch_block);
      }
      if (is_jump(statement->op)) PUSH(pending, statement->target);
      if (statement->op == IR_GOTO || statement->op == IR_RETURN || overwrites(statement, i, reg))
        break;
    }
  }
  return seen;
}

bool *reachable_from(const IrFunction *function, int start) {
  return search(function, start, (Operand){OPERAND_CONSTANT, 0});
}

bool is_live_at(const IrFunction *function, int statement, Operand reg) {
  const bool *seen = search(function, statement, reg);
  for (int i = 0; i < function->statements.count; i++) {
    const Statement *user = &function->statements.items[i];
    for (int k = 0; seen[i] && k < user->count; k++)
      if (user->operands[k].kind == reg.kind && user->operands[k].index == reg.index) return true;
  }
  return false;
}

int *last_uses(const IrFunction *function) {
  const Statement *statements = function->statements.items;
  int *last_use = NEW_ARRAY(int, function->statements.count);
  for (int i = 0; i < function->statements.count; i++) {
    for (int k = 0; k < statements[i].count; k++)
      if (statements[i].operands[k].kind == OPERAND_TEMP)
        last_use[statements[i].operands[k].index] = i;
    int header = statements[i].target;
    if (!is_jump(statements[i].op) || header > i) continue;
    for (int before = 0; before < header; before++)
      if (last_use[before] >= header) last_use[before] = i;
  }
  return last_use;
}
