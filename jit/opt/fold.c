// Folding. Inlining brings a callee's operations next to arguments that it was not inferred for, so
// more becomes known: a constant, the way a branch goes, a field of a tuple built just before.
#include "jit/ir/builtin_facts.h"
#include "jit/opt/passes.h"

// The operation that gave a new immutable the field that `getfield` selects, or NULL.
static Op *stored_field(const Op *getfield) {
  const Op *object = getfield->args[0];
  while (object->kind == OP_NARROW) object = object->args[0];
  bool is_tuple = is_builtin_op(object, BUILTIN_tuple);
  bool is_struct = is_builtin_op(object, BUILTIN_new_struct) && object->is_removable &&
                   !is_mutable((DataType *)object->fact->type);
  int field = is_tuple || is_struct ? known_field(object->fact, getfield->args[1]->fact) : -1;
  return field >= 0 && field + is_struct < object->count ? object->args[field + is_struct] : NULL;
}

// What can stand for a builtin's result, or NULL.
static Op *fold_builtin(Builder *out, Op *op) {
  if (!accepts_arguments(op->builtin, op->count) || is_never(op->fact)) return NULL;
  BuiltinId id = op->builtin->id;
  Op *field = id == BUILTIN_getfield ? stored_field(op) : NULL;
  if (field) return append_narrow(out, field, op->fact);
  bool all_constant = true;
  for (int i = 0; i < op->count; i++) all_constant &= op->args[i]->kind == OP_CONSTANT;
  if (!all_constant && !op->builtin->result) return NULL;

  Outcome outcome = builtin_outcome(op->builtin, facts_of(op->args, op->count), op->count);
  if (is_never(outcome.fact)) return NULL;
  if (outcome.is_removable && outcome.fact->constant) return constant_op(outcome.fact->constant);
  if (outcome.is_removable && id == BUILTIN_typeassert) return op->args[0];
  if (fact_includes(op->fact, outcome.fact)) {
    op->fact = outcome.fact;
    op->is_removable |= outcome.is_removable;
  }
  return NULL;
}

static void fold(Builder *out, Op *op, void *context) {
  Value *first = op->count > 0 ? op->args[0]->fact->constant : NULL;
  if (op->kind == OP_BUILTIN) op->replacement = fold_builtin(out, op);
  if (op->kind == OP_NARROW && is_subtype(op->args[0]->fact->type, op->fact->type))
    op->replacement = op->args[0];
  if (op->replacement || (op->kind == OP_REQUIRE && first == true_value)) return;
  if (op->kind == OP_BRANCH && first) {
    append_jump(out, op->targets[first != true_value]);
    *(bool *)context = true;
  } else {
    append(out, op);
  }
}

bool fold_operations(TypedFunction *function) {
  bool changed_flow = false;
  rewrite_ops(function, fold, &changed_flow);
  return changed_flow;
}
