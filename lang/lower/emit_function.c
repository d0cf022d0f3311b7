// Emission of whole functions, and closure conversion.
//
// A closure keeps what it captures in its fields. A global method keeps the top-level locals that
// it captures as statics.
//
// A closure's type is made once, so its signatures cannot hold the value of a local such as the `T`
// in `x::T -> ...`. Such a variable is *tied*: the closure gets a leading field of type `Val{T}`,
// and each of its methods a leading `where` variable that the closure's own type determines.
#include "lang/lower/emit.h"

static void set_outer_index(Emitter *e, Variable *variable, int index) {
  map_put(&e->outer_indices, variable, (void *)(intptr_t)(index + 1));
}

// A local function that is never reassigned finds itself among its arguments.
static bool is_self(const Closure *closure, const Variable *variable) {
  return closure->variable == variable && !is_boxed(variable);
}

Operand variable_storage(Emitter *e, Variable *variable) {
  Lambda *lambda = e->lambda;
  if (variable->owner == lambda) {
    if (!variable->is_placed) variable->place = new_slot(e, variable);
    variable->is_placed = true;
    return variable->place;
  }
  int index = (int)(intptr_t)map_get(&e->outer_indices, variable) - 1;
  if (lambda->is_signature) return (Operand){OPERAND_TEMP, index};
  if (lambda->closure->is_global) return (Operand){OPERAND_STATIC, index};
  Operand self = {OPERAND_SLOT, lambda->self};
  if (is_self(lambda->closure, variable)) return self;
  return CALL_BUILTIN(e, "getfield", self, constant_operand(e, int_node(index + 1)));
}

static Symbol *spelling_of(const Variable *variable) {
  return variable->name ? variable->name->name : SYM("#");
}

static Emitter new_emitter(Lowering *l, Lambda *lambda) {
  IrFunction *function = NEW(IrFunction);
  *function = (IrFunction){.name = lambda->name,
                           .module = l->options->module,
                           .location = lambda->location,
                           .flags = lambda->flags,
                           .argument_count = lambda->arguments.count,
                           .is_variadic = lambda->is_variadic};
  return (Emitter){.l = l,
                   .lambda = lambda,
                   .function = function,
                   .location = lambda->location,
                   .is_reachable = true,
                   .handler = -1};
}

static void place_statics(Emitter *e) {
  Closure *closure = e->lambda->closure;
  IrFunction *function = e->function;
  for (int i = 0; closure && i < closure->tied.count; i++)
    PUSH(function->statics, spelling_of(closure->tied.items[i]));
  for (int i = 0; i < e->lambda->static_variables.count; i++) {
    Variable *variable = e->lambda->static_variables.items[i];
    variable->place = (Operand){OPERAND_STATIC, function->statics.count};
    variable->is_placed = true;
    PUSH(function->statics, spelling_of(variable));
  }
  function->type_var_count = function->statics.count;
}

static void place_captured(Emitter *e, const Closure *closure) {
  int index = e->function->statics.count;
  if (!closure->is_global) index = closure->tied.count;
  for (int i = 0; i < closure->captured.count; i++) {
    Variable *variable = closure->captured.items[i];
    if (is_self(closure, variable)) continue;
    set_outer_index(e, variable, index++);
    if (closure->is_global) PUSH(e->function->statics, spelling_of(variable));
  }
}

static void place_arguments(Emitter *e) {
  VariableList arguments = e->lambda->argument_variables;
  for (int i = 0; i < arguments.count; i++) {
    variable_storage(e, arguments.items[i]);
    e->function->slots.items[i].nospecialize = e->lambda->arguments.items[i].nospecialize;
    e->function->slots.items[i].pattern = e->lambda->arguments.items[i].pattern;
  }
  for (int i = 0; i < arguments.count; i++) {
    Variable *argument = arguments.items[i];
    if (!is_boxed(argument)) continue;
    Operand box = CALL_BUILTIN(e, "new_struct", CORE_OPERAND(e, "Box"), argument->place);
    argument->place = new_slot(e, argument);
    add_unary(e, IR_ASSIGN, argument->place.index, box);
  }
}

IrFunction *emit_lambda(Lowering *l, Lambda *lambda) {
  Emitter e = new_emitter(l, lambda);
  place_statics(&e);
  if (lambda->closure) place_captured(&e, lambda->closure);
  place_arguments(&e);
  emit_term(&e, lambda->body, TO(CALLER));
  if (has_labels(&e)) finish_gotos(&e);
  return e.function;
}

static Operand val_type(Emitter *e, Operand parameter) {
  Operand val = global_operand(e, e->l->options->host->base, SYM("Val"));
  return CALL_BUILTIN(e, "apply_type", val, parameter);
}

static IrFunction *emit_signature(Lowering *l, Lambda *method) {
  Emitter emitter = new_emitter(l, method->signature_code), *e = &emitter;
  e->function->argument_count = 2;
  new_slot(e, NULL);
  e->own_type = new_slot(e, NULL);
  VariableList tied = method->closure->tied;
  LIST(Operand) items = {0}, applied = {0};
  if (tied.count) PUSH(applied, e->own_type);
  for (int i = 0; i < tied.count; i++) {
    Operand name = constant_operand(e, name_node(spelling_of(tied.items[i])));
    Operand variable =
        CALL_BUILTIN(e, "type_var", name, CORE_OPERAND(e, "Bottom"), CORE_OPERAND(e, "Any"));
    set_outer_index(e, tied.items[i], variable.index);
    PUSH(items, variable);
    PUSH(applied, val_type(e, variable));
  }
  if (tied.count)
    e->own_type = add_builtin_call(e, SYM("apply_type"), applied.items, applied.count);
  Operand *written = emit_operands(e, method->signature, 0);
  for (int i = 0; i < method->signature.count; i++) PUSH(items, written[i]);
  emit_return(e, add_builtin_call(e, SYM("tuple"), items.items, items.count), false);
  return e->function;
}

Operand emit_closure(Emitter *e, Closure *closure) {
  IrClosure *result = NEW(IrClosure);
  result->name = closure->name;
  LIST(Operand) fields = {0};
  for (int i = 0; i < closure->tied.count; i++) {
    Variable *variable = closure->tied.items[i];
    PUSH(result->captured, intern(format("#%s", spelling_of(variable)->text)));
    PUSH(fields, CALL_BUILTIN(e, "new_struct", val_type(e, variable_value(e, variable))));
  }
  for (int i = 0; i < closure->captured.count; i++) {
    Variable *variable = closure->captured.items[i];
    if (is_self(closure, variable)) continue;
    PUSH(result->captured, spelling_of(variable));
    PUSH(fields, variable_storage(e, variable));
  }
  for (int i = 0; i < closure->methods.count; i++) {
    Lambda *method = closure->methods.items[i];
    PUSH(result->methods, (ClosureMethod){emit_signature(e->l, method), emit_lambda(e->l, method)});
  }
  PUSH(e->function->closures, result);
  return add_statement(e, IR_CLOSURE, e->function->closures.count - 1, fields.items, fields.count);
}

void emit_latest_world(Emitter *e) {
  if (!e->lambda->name) add_statement(e, IR_LATEST_WORLD, 0, NULL, 0);
}

Operand emit_definition(Emitter *e, Term *term) {
  Operand function = nothing_operand(e);
  if (term->parts.count) {
    function = emit_term(e, term->parts.items[0], TO(OPERAND));
    emit_latest_world(e); // a signature may mention the function
    e->own_type = CALL_BUILTIN(e, "Typeof", function);
  }
  for (int i = 0; i < term->definition->methods.count; i++) {
    Lambda *method = term->definition->methods.items[i];
    VariableList captured = method->closure->captured;
    Operand *operands = emit_operands(e, method->signature, captured.count);
    int count = method->signature.count;
    for (int j = 0; j < captured.count; j++)
      operands[count++] = variable_storage(e, captured.items[j]);
    PUSH(e->function->methods, emit_lambda(e->l, method));
    add_statement(e, IR_METHOD, e->function->methods.count - 1, operands, count);
  }
  emit_latest_world(e);
  return function;
}
