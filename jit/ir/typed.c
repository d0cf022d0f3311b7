// Constructing typed IR; see typed.h.
#include "jit/ir/typed.h"

#include "jit/ir/builtin_facts.h"

Op *new_op(OpKind kind, const Fact *fact, Op *const *args, int count) {
  Op *op = allocate(sizeof(Op) + (size_t)count * sizeof(Op *));
  *op = (Op){.kind = kind, .fact = fact, .count = count, .args = (Op **)(op + 1)};
  for (int i = 0; i < count; i++) op->args[i] = args[i];
  return op;
}

Op *constant_op(Value *value) { return new_op(OP_CONSTANT, fact_of_value(value), NULL, 0); }

Variable *new_variable(Symbol *name, Value *type) {
  return duplicate(&(Variable){.name = name, .type = type}, sizeof(Variable));
}

void resolve_args(Op *op) {
  for (int i = 0; i < op->count; i++)
    while (op->args[i]->replacement) op->args[i] = op->args[i]->replacement;
}

const Fact **facts_of(Op *const *ops, int count) {
  const Fact **facts = NEW_ARRAY(const Fact *, count);
  for (int i = 0; i < count; i++) facts[i] = ops[i]->fact;
  return facts;
}

Block *add_block(TypedFunction *function) {
  Block *block = NEW(Block);
  PUSH(function->blocks, block);
  return block;
}

Op *append(Builder *builder, Op *op) {
  if (!op->origin) op->origin = builder->origin;
  PUSH(builder->block->ops, op);
  return op;
}

Op *append_builtin(Builder *builder, BuiltinId id, Op *const *args, int count) {
  Outcome outcome = builtin_outcome(&builtins[id], facts_of(args, count), count);
  if (outcome.fact->constant && outcome.is_removable) return constant_op(outcome.fact->constant);
  Op *op = new_op(OP_BUILTIN, outcome.fact, args, count);
  op->builtin = &builtins[id];
  op->is_removable = outcome.is_removable;
  return append(builder, op);
}

Op *append_narrow(Builder *builder, Op *value, const Fact *fact) {
  if (fact->constant) return constant_op(fact->constant);
  if (is_subtype(value->fact->type, fact->type)) return value;
  Op *op = new_op(OP_NARROW, fact, &value, 1);
  op->is_removable = true;
  return append(builder, op);
}

Op *append_load(Builder *builder, Variable *variable, const Fact *fact) {
  if (fact->constant) return constant_op(fact->constant);
  Op *op = new_op(OP_LOAD, fact, NULL, 0);
  op->variable = variable;
  op->is_removable = true;
  return append(builder, op);
}

void append_store(Builder *builder, Variable *variable, Op *value) {
  append(builder, new_op(OP_STORE, NULL, &value, 1))->variable = variable;
}

void append_jump(Builder *builder, Block *target) {
  append(builder, new_op(OP_JUMP, NULL, NULL, 0))->targets[0] = target;
}

void append_branch(Builder *builder, Op *condition, Block *if_true, Block *if_false) {
  Op *op = append(builder, new_op(OP_BRANCH, NULL, &condition, 1));
  op->targets[0] = if_true;
  op->targets[1] = if_false;
}

void append_unreachable(Builder *builder) {
  append(builder, new_op(OP_UNREACHABLE, NULL, NULL, 0));
}
