// Preparing lowered IR to run; see body.h.
#include "runtime/dispatch/body.h"

#include "runtime/dispatch/builtin.h"

static bool is_core_global(const IrFunction *ir, Operand operand, const Symbol *name) {
  if (operand.kind != OPERAND_GLOBAL) return false;
  GlobalName global = ir->globals.items[operand.index];
  return global.module == core_module && global.name == name;
}

// Lowering may copy a variable to a temporary before it uses it.
static Operand original_of(const IrFunction *ir, Operand operand) {
  while (operand.kind == OPERAND_TEMP && ir->statements.items[operand.index].op == IR_READ)
    operand = ir->statements.items[operand.index].operands[0];
  return operand;
}

static void note_slot_uses(Body *body, const Statement *statement) {
  const IrFunction *ir = body->ir;
  if (statement->op == IR_READ) return;
  int callee = statement->op == IR_CALL ? 0 : -1;
  bool is_splat = callee == 0 && is_core_global(ir, statement->operands[0], SYM("apply"));
  if (is_splat) callee = 1;
  if (callee >= 0 && callee < statement->count &&
      is_core_global(ir, statement->operands[callee], SYM("kwcall")) && !is_splat)
    callee = 2;
  for (int k = 0; k < statement->count; k++) {
    Operand operand = original_of(ir, statement->operands[k]);
    if (operand.kind != OPERAND_SLOT) continue;
    if (k == callee) body->slot_uses[operand.index] |= SLOT_CALLED;
    if (!is_splat) body->slot_uses[operand.index] |= SLOT_READ;
  }
}

// The builtin that library code or lowering names in a call, if the number of arguments suits it.
static const Builtin *named_builtin(const Body *body, const Statement *call) {
  if (call->op != IR_CALL || call->operands[0].kind != OPERAND_GLOBAL) return NULL;
  Binding *binding = body->bindings[call->operands[0].index];
  if (!binding->module->is_library) return NULL;
  // Looking the name up would load whatever it stands for, so only Core is asked.
  Value *callee = binding_value(binding_of(core_module, binding->name));
  if (!callee || binding_value(binding) != callee) return NULL;
  const Builtin *builtin = callee->type->name->builtin;
  return builtin && accepts_arguments(builtin, call->count - 1) ? builtin : NULL;
}

static bool is_inbounds(const Statement *statement) {
  if (settings.bounds_checks == BOUNDS_AUTO) return statement->flags & IR_INBOUNDS;
  return settings.bounds_checks == BOUNDS_NEVER && statement->op == IR_BOUNDSCHECK;
}

static void assign_registers(Body *body) {
  const IrFunction *ir = body->ir;
  int unused_results = ir->slots.count;
  body->register_count = unused_results + 1;
  for (int i = 0; i < ir->statements.count; i++) body->instructions[i].result = unused_results;
  for (int i = 0; i < ir->statements.count; i++) {
    const Statement *statement = &ir->statements.items[i];
    Operand *operands = duplicate(statement->operands, (size_t)statement->count * sizeof(Operand));
    for (int k = 0; k < statement->count; k++) {
      if (operands[k].kind != OPERAND_TEMP) continue;
      int *result = &body->instructions[operands[k].index].result;
      if (*result == unused_results) *result = body->register_count++;
      operands[k] = (Operand){OPERAND_SLOT, *result};
    }
    Instruction *instruction = &body->instructions[i];
    *instruction = (Instruction){statement->op,          statement->target,
                                 instruction->result,    statement->count,
                                 is_inbounds(statement), operands,
                                 body->call_count,       named_builtin(body, statement)};
    if (instruction->builtin && !instruction->builtin->spread) instruction->is_inbounds = false;
    if (instruction->is_inbounds) instruction->builtin = NULL;
    body->call_count += statement->op == IR_CALL;
    if (statement->count > body->most_operands) body->most_operands = statement->count;
    note_slot_uses(body, statement);
  }
}

Body *new_body(const IrFunction *ir, World world) {
  Body *body = NEW(Body);
  *body = (Body){.ir = ir,
                 .world = world,
                 .constants = NEW_ARRAY(Value *, ir->constants.count),
                 .bindings = NEW_ARRAY(Binding *, ir->globals.count),
                 .known_globals = NEW_ARRAY(Value *, ir->globals.count),
                 .instructions = NEW_ARRAY(Instruction, ir->statements.count),
                 .slot_uses = allocate((size_t)ir->slots.count)};
  for (int i = 0; i < ir->constants.count; i++)
    body->constants[i] = node_to_value(ir->constants.items[i]);
  for (int i = 0; i < ir->globals.count; i++) {
    Module *module = ir->globals.items[i].module;
    body->bindings[i] = binding_of(module ? module : core_module, ir->globals.items[i].name);
  }
  assign_registers(body);
  return body;
}

// Recognizes `f(a, b) = builtin(a, b)`.
static const Builtin *find_shortcut(const Body *body) {
  const IrFunction *ir = body->ir;
  if (ir->statements.count != 2 || ir->is_variadic || ir->flags & FUNCTION_GENERATED) return NULL;
  const Statement *call = &ir->statements.items[0];
  const Statement *last = &ir->statements.items[1];
  if (call->op != IR_CALL || call->count != ir->argument_count ||
      call->operands[0].kind != OPERAND_GLOBAL || last->op != IR_RETURN ||
      last->operands[0].kind != OPERAND_TEMP)
    return NULL;
  for (int i = 1; i < call->count; i++)
    if (call->operands[i].kind != OPERAND_SLOT || call->operands[i].index != i) return NULL;
  return body->instructions[0].builtin;
}

Body *method_body(Method *method) {
  if (method->body) return method->body;
  if (method->deferred) method->ir = lower_deferred(method->deferred, method->ordinal);
  method->deferred = NULL;
  Body *body = new_body(method->ir, method->worlds.first);
  if (method->is_library) body->shortcut = find_shortcut(body);
  return method->body = body;
}

static bool heeds_inbounds(const IrFunction *ir, const Statement *statement) {
  return !(ir->flags & FUNCTION_NOINLINE) &&
         (statement->op == IR_BOUNDSCHECK ||
          (statement->op == IR_CALL && ir->flags & FUNCTION_PROPAGATE_INBOUNDS));
}

Body *unchecked_body(Body *body) {
  if (body->unchecked) return body->unchecked;
  IrFunction *copy = NULL;
  for (int i = 0; i < body->ir->statements.count; i++) {
    if (!heeds_inbounds(body->ir, &body->ir->statements.items[i])) continue;
    if (!copy) {
      copy = duplicate(body->ir, sizeof *copy);
      copy->statements.items =
          duplicate(copy->statements.items, (size_t)copy->statements.count * sizeof(Statement));
    }
    copy->statements.items[i].flags |= IR_INBOUNDS;
  }
  return body->unchecked = copy ? new_body(copy, body->world) : body;
}

Body *generate_body(Instance *instance) {
  Body *generator = method_body(instance->method);
  if (!(generator->ir->flags & FUNCTION_GENERATED)) return instance->body = generator;
  return instance->body = new_body(generate_ir(instance), generator->world);
}
