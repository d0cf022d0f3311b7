// Emission of `@goto` and `@label`.
//
// Both are plain jumps, but they break two things that the rest of emission gets for nothing. It
// cannot tell whether a label will be reached, so it assumes so; and a jump may pass over the
// statement that sets a temporary. So a function with labels is rewritten at the end: what cannot
// be reached is dropped, and each temporary that would be live at a label becomes a slot.
#include "lang/ir/liveness.h"
#include "lang/lower/emit.h"

void emit_label(Emitter *e, Jump *label) {
  label->function = e->function;
  label->statement = e->function->statements.count;
  e->is_reachable = true;
  e->loop_depth++; // whatever follows may run again
}

static int common_prefix(TermList a, TermList b) {
  int count = 0;
  while (count < a.count && count < b.count && a.items[count] == b.items[count]) count++;
  return count;
}

void emit_goto(Emitter *e, const Jump *jump) {
  const char *name = jump->name->name->text;
  const Jump *label = map_get(&e->lambda->labels, name_identity(jump->name));
  if (!label) REJECT(e->l, "label \"%s\" referenced but not defined", name);
  if (common_prefix(jump->sheltered, label->sheltered) < label->sheltered.count)
    REJECT(e->l, "cannot goto label \"%s\" inside a try, catch, finally or GC.@preserve", name);
  int handler = e->handler;
  leave_sheltered(e, jump->sheltered.count - label->sheltered.count);
  for (int i = common_prefix(jump->scopes, label->scopes); i < label->scopes.count; i++)
    enter_scope(e, label->scopes.items[i]->scope);
  if (e->is_reachable) PUSH(e->gotos, (Goto){add_statement(e, IR_GOTO, 0, NULL, 0).index, label});
  e->handler = handler;
}

// For each temporary, the slot that takes its place, or a temporary if it needs none.
static Operand *choose_places(Emitter *e) {
  int count = e->function->statements.count;
  bool *is_target = NEW_ARRAY(bool, count + 1);
  for (int i = 0; i < e->gotos.count; i++) is_target[e->gotos.items[i].label->statement] = true;
  const int *last_use = last_uses(e->function);
  Operand *places = NEW_ARRAY(Operand, count);
  for (int i = count - 1, next_target = count; i >= 0; i--) {
    if (is_target[i + 1]) next_target = i + 1;
    places[i] = next_target <= last_use[i] ? new_slot(e, NULL) : (Operand){OPERAND_TEMP, i};
  }
  return places;
}

void finish_gotos(Emitter *e) {
  IrFunction *function = e->function;
  Statement *old = function->statements.items;
  int count = function->statements.count;
  for (int i = 0; i < e->gotos.count; i++) {
    const Jump *label = e->gotos.items[i].label;
    if (label->function != function) // it is in a type, which is evaluated elsewhere or never
      REJECT(e->l, "misplaced label \"%s\"", label->name->name->text);
    old[e->gotos.items[i].statement].target = label->statement;
  }
  const bool *is_reachable = reachable_from(function, 0);
  const Operand *places = choose_places(e);

  int *position = NEW_ARRAY(int, count + 1);
  for (int i = 0; i < count; i++)
    position[i + 1] = position[i] + (!is_reachable[i] ? 0 : places[i].kind == OPERAND_SLOT ? 2 : 1);
  function->statements = (typeof(function->statements)){0};
  for (int i = 0; i < count; i++) {
    if (!is_reachable[i]) continue;
    Statement it = old[i];
    for (int k = 0; k < it.count; k++) {
      Operand *operand = &it.operands[k];
      if (operand->kind == OPERAND_TEMP) *operand = places[operand->index];
      if (operand->kind == OPERAND_TEMP) operand->index = position[operand->index];
    }
    if (it.handler >= 0) it.handler = position[it.handler];
    if (is_jump(it.op)) it.target = position[it.target];
    PUSH(function->statements, it);
    if (places[i].kind != OPERAND_SLOT) continue;
    Operand *result = duplicate(&(Operand){OPERAND_TEMP, position[i]}, sizeof(Operand));
    PUSH(function->statements,
         (Statement){IR_ASSIGN, 0, places[i].index, it.handler, 1, result, it.location});
  }
}
