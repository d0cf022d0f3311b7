// Emission: resolved terms to IR. This file has values, variables and calls.
//
// The IR is interpreted, so it is kept short. A term is told the Destination of its value, and a
// branch sends its value there directly. Slots and globals are used as operands in place, and are
// copied to a temporary only if something that is evaluated later could make that wrong.
#include "lang/lower/emit.h"

#include "lang/parse/parse.h"

#include <assert.h>
#include <string.h>

Operand constant_operand(Emitter *e, Node *value) {
  bool is_nothing = value->kind == NODE_NOTHING;
  if (is_nothing && e->nothing_index) return (Operand){OPERAND_CONSTANT, e->nothing_index - 1};
  PUSH(e->function->constants, value);
  if (is_nothing) e->nothing_index = e->function->constants.count;
  return (Operand){OPERAND_CONSTANT, e->function->constants.count - 1};
}

Operand nothing_operand(Emitter *e) {
  if (e->nothing_index) return (Operand){OPERAND_CONSTANT, e->nothing_index - 1};
  return constant_operand(e, new_node(NODE_NOTHING));
}

Operand global_operand(Emitter *e, void *module, Symbol *name) {
  int index = (int)(intptr_t)map_get(&e->global_indices, name) - 1;
  if (index < 0 || e->function->globals.items[index].module != module) {
    index = e->function->globals.count;
    PUSH(e->function->globals, (GlobalName){module, name});
    map_put(&e->global_indices, name, (void *)(intptr_t)(index + 1));
  }
  return (Operand){OPERAND_GLOBAL, index};
}

Operand new_slot(Emitter *e, const Variable *variable) {
  bool is_named = variable && variable->name && !is_made_up(variable->name);
  PUSH(e->function->slots, (Slot){.name = is_named ? variable->name->name : NULL});
  PUSH(e->is_reassigned, variable && variable->name && variable->assignments > 1);
  return (Operand){OPERAND_SLOT, e->function->slots.count - 1};
}

Operand add_statement(Emitter *e, Opcode op, int target, Operand *operands, int count) {
  if (!e->is_reachable) return nothing_operand(e);
  PUSH(e->function->statements,
       (Statement){op, 0, target, e->handler, count, operands, e->location});
  if (op == IR_GOTO || op == IR_RETURN) e->is_reachable = false;
  return (Operand){OPERAND_TEMP, e->function->statements.count - 1};
}

static Operand *new_operands(int count) { return allocate_bytes((size_t)count * sizeof(Operand)); }

Operand add_unary(Emitter *e, Opcode op, int target, Operand operand) {
  Operand *operands = new_operands(1);
  operands[0] = operand;
  return add_statement(e, op, target, operands, 1);
}

Operand add_builtin_call(Emitter *e, Symbol *name, const Operand *args, int count) {
  Operand *operands = new_operands(count + 1);
  operands[0] = global_operand(e, e->l->options->host->core, name);
  if (count) memcpy(operands + 1, args, (size_t)count * sizeof *args);
  return add_statement(e, IR_CALL, 0, operands, count + 1);
}

Operand deliver(Emitter *e, Operand value, bool is_volatile, Destination destination) {
  switch (destination.kind) {
  case TO_NOWHERE:
  case TO_OPERAND: return is_volatile ? add_unary(e, IR_READ, 0, value) : value;
  case TO_NEXT_USE: break;
  case TO_SLOT: add_unary(e, IR_ASSIGN, destination.slot, value); break;
  case TO_CALLER: emit_return(e, value, is_volatile); break;
  }
  return value;
}

static Operand deliver_nothing(Emitter *e, Destination destination) {
  if (destination.kind == TO_NOWHERE) return (Operand){0};
  return deliver(e, nothing_operand(e), false, destination);
}

// An operand that keeps its present value through any assignment.
static Operand frozen(Emitter *e, Operand operand) {
  bool may_change = operand.kind == OPERAND_SLOT && e->is_reassigned.items[operand.index];
  return may_change ? add_unary(e, IR_READ, 0, operand) : operand;
}

// The library's globals are all constants.
static bool is_library_global(const Emitter *e, const Term *term) {
  const LoweringHost *host = e->l->options->host;
  return term->global.module == host->core || term->global.module == host->base;
}

// Whether the term only reads, so that evaluating it cannot change an earlier operand.
static bool is_inert(const Term *term) {
  if (term->kind == TERM_ONCE && !term->variable->is_placed) term = term->parts.items[0];
  switch (term->kind) {
  case TERM_CONSTANT:
  case TERM_GLOBAL:
  case TERM_VARIABLE:
  case TERM_OWN_TYPE: return true;
  case TERM_ONCE: return term->variable->is_placed;
  default: return false;
  }
}

// In `f(x) + g(y)`, the global `+` is read after the operands, which saves a statement in most
// calls. That assumes that evaluating them does not reassign the operator.
static bool is_operator_global(const Term *term) {
  return term->kind == TERM_GLOBAL && operator_precedence(term->global.name);
}

Operand *emit_operands(Emitter *e, TermList terms, int extra) {
  int last_effect = -1, last_assignment = -1;
  for (int i = 0; i < terms.count; i++) {
    if (is_inert(terms.items[i])) continue;
    last_effect = i;
    if (terms.items[i]->flags & TERM_ASSIGNS) last_assignment = i;
  }
  Operand *operands = new_operands(terms.count + extra);
  for (int i = 0; i < terms.count; i++) {
    Term *term = terms.items[i];
    bool must_read = i < last_effect && !(i == 0 && is_operator_global(term));
    operands[i] = emit_term(e, term, must_read ? TO(OPERAND) : TO(NEXT_USE));
    if (i < last_assignment) operands[i] = frozen(e, operands[i]);
  }
  return operands;
}

static Operand emit_call(Emitter *e, Term *term, Destination destination) {
  if (destination.kind == TO_NOWHERE && term->flags & TERM_IS_OPTIONAL) {
    for (int i = 1; i < term->parts.count; i++) emit_term(e, term->parts.items[i], TO(NOWHERE));
    return (Operand){0};
  }
  Operand result =
      add_statement(e, IR_CALL, 0, emit_operands(e, term->parts, 0), term->parts.count);
  if (result.kind == OPERAND_TEMP)
    e->function->statements.items[result.index].flags =
        term->flags & (IR_INBOUNDS | IR_REASSOCIATE);
  return deliver(e, result, false, destination);
}

Operand variable_value(Emitter *e, Variable *variable) {
  Operand storage = variable_storage(e, variable);
  if (!is_boxed(variable) || e->lambda->is_signature) return storage;
  return CALL_BUILTIN(e, "box_get", storage, constant_operand(e, name_node(variable->name->name)));
}

static Operand emit_variable(Emitter *e, Term *term, Destination destination) {
  Variable *variable = term->variable;
  Operand value = variable_value(e, variable);
  if (!is_boxed(variable)) return deliver(e, value, term->flags & TERM_MAY_BE_UNSET, destination);
  if (term->parts.count) // a box forgets the declared type
    value = CALL_BUILTIN(e, "typeassert", value, emit_term(e, term->parts.items[0], TO(NEXT_USE)));
  return deliver(e, value, false, destination);
}

static Operand emit_once(Emitter *e, Term *term, Destination destination) {
  Variable *variable = term->variable;
  if (variable->owner == e->lambda && !variable->is_placed) {
    variable->place = frozen(e, emit_term(e, term->parts.items[0], TO(OPERAND)));
    variable->is_placed = true;
  }
  if (destination.kind == TO_NOWHERE) return (Operand){0};
  return deliver(e, variable_storage(e, variable), false, destination);
}

static Operand emit_assignment(Emitter *e, Term *term, Destination destination) {
  Term *target = term->parts.items[0], *source = term->parts.items[1];
  bool is_used = destination.kind != TO_NOWHERE;
  bool is_slot = target->kind == TERM_VARIABLE && !is_boxed(target->variable);
  int slot = is_slot ? variable_storage(e, target->variable).index : 0;
  if (is_slot && !is_used) return emit_term(e, source, (Destination){TO_SLOT, slot});
  Operand value = emit_term(e, source, is_used ? TO(OPERAND) : TO(NEXT_USE));
  if (is_slot)
    add_unary(e, IR_ASSIGN, slot, value);
  else if (target->kind == TERM_VARIABLE)
    CALL_BUILTIN(e, "setfield!", variable_storage(e, target->variable),
                 constant_operand(e, int_node(1)), value);
  else
    add_unary(e, IR_ASSIGN_GLOBAL,
              global_operand(e, target->global.module, target->global.name).index, value);
  return deliver(e, value, false, destination);
}

static Operand emit_is_defined(Emitter *e, Term *subject) {
  if (subject->kind == TERM_GLOBAL)
    return add_unary(e, IR_IS_DEFINED, 0,
                     global_operand(e, subject->global.module, subject->global.name));
  Variable *variable = subject->variable;
  if (is_boxed(variable) && !e->lambda->is_signature)
    return CALL_BUILTIN(e, "isdefined", variable_storage(e, variable),
                        constant_operand(e, int_node(1)));
  if (variable->owner != e->lambda || variable->kind == VARIABLE_TEMPORARY)
    return constant_operand(e, bool_node(true));
  return add_unary(e, IR_IS_DEFINED, 0, variable_storage(e, variable));
}

void enter_scope(Emitter *e, const Scope *scope) {
  for (int i = 0; i < scope->variables.count; i++) {
    Variable *variable = scope->variables.items[i];
    int slot = variable_storage(e, variable).index;
    if (is_boxed(variable))
      add_unary(e, IR_ASSIGN, slot, CALL_BUILTIN(e, "new_struct", CORE_OPERAND(e, "Box")));
    else if (variable->may_be_read_unset && e->loop_depth)
      add_statement(e, IR_UNSET, slot, NULL, 0);
  }
}

static Operand emit_block(Emitter *e, TermList parts, Destination destination) {
  if (!parts.count) return deliver_nothing(e, destination);
  for (int i = 0; i < parts.count - 1; i++) emit_term(e, parts.items[i], TO(NOWHERE));
  return emit_term(e, parts.items[parts.count - 1], destination);
}

// A term with several paths needs a slot to yield an operand.
static Operand emit_merging(Emitter *e, Term *term, Destination destination) {
  Operand result = {0};
  if (destination.kind == TO_OPERAND || destination.kind == TO_NEXT_USE) {
    result = new_slot(e, NULL);
    destination = (Destination){TO_SLOT, result.index};
  }
  emit_control(e, term, destination);
  return result;
}

static Operand emit_by_kind(Emitter *e, Term *term, Destination destination) {
  switch (term->kind) {
  case TERM_CONSTANT:
    if (destination.kind == TO_NOWHERE) return (Operand){0};
    return deliver(e, constant_operand(e, term->node), false, destination);
  case TERM_GLOBAL:
    return deliver(e, global_operand(e, term->global.module, term->global.name),
                   !is_library_global(e, term) || destination.kind == TO_NOWHERE, destination);
  case TERM_VARIABLE: return emit_variable(e, term, destination);
  case TERM_ONCE: return emit_once(e, term, destination);
  case TERM_CALL: return emit_call(e, term, destination);
  case TERM_ASSIGN: return emit_assignment(e, term, destination);
  case TERM_IS_DEFINED:
    return deliver(e, emit_is_defined(e, term->parts.items[0]), false, destination);
  case TERM_BOUNDSCHECK:
    return deliver(e, add_statement(e, IR_BOUNDSCHECK, 0, NULL, 0), false, destination);
  case TERM_SCOPE: enter_scope(e, term->scope); return emit_block(e, term->parts, destination);
  case TERM_BLOCK: return emit_block(e, term->parts, destination);
  case TERM_IF:
  case TERM_TRY:
  case TERM_FINALLY:
  case TERM_GUARDED: return emit_merging(e, term, destination);
  case TERM_LOOP:
  case TERM_LABELED:
  case TERM_EXIT:
  case TERM_RETURN: emit_control(e, term, TO(NOWHERE)); return deliver_nothing(e, destination);
  case TERM_LABEL: emit_label(e, term->jump); return deliver_nothing(e, destination);
  case TERM_GOTO: emit_goto(e, term->jump); return deliver_nothing(e, destination);
  case TERM_DEFINE: return deliver(e, emit_definition(e, term), false, destination);
  case TERM_CLOSURE: return deliver(e, emit_closure(e, term->closure), false, destination);
  case TERM_OWN_TYPE: return deliver(e, e->own_type, false, destination);
  case TERM_LATEST_WORLD: emit_latest_world(e); return deliver_nothing(e, destination);
  case TERM_NAME:
  case TERM_DECLARE: break;
  }
  assert(!"resolve.c leaves no names or declarations");
  return (Operand){0};
}

Operand emit_term(Emitter *e, Term *term, Destination destination) {
  Location outside = e->location;
  e->l->location = e->location = term->location;
  check_nesting(e->l);
  Operand result = emit_by_kind(e, term, destination);
  e->location = outside;
  return result;
}
