// Finding out what code would throw; see throws.h.
#include "jit/codegen/throws.h"

#include "jit/opt/optimize.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/dispatcher.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/method.h"
#include "runtime/natives/snoop/names.h"

const Op *throwing_op(const Block *block) {
  // Loops jump backwards, so the last target is the way out of one.
  while (target_count(terminator(block)) > 0) {
    Block *const *targets = terminator(block)->targets;
    const Block *last = targets[target_count(terminator(block)) - 1];
    if (last->position < targets[0]->position) last = targets[0];
    if (last->position <= block->position) return NULL;
    block = last;
  }
  return block->ops.count > 1 ? block->ops.items[block->ops.count - 2] : NULL;
}

const char *exception_of_check(const Op *op) {
  if (op->kind == OP_CALL) return "MethodError";
  if (op->kind == OP_CONDITION) return "TypeError";
  if (op->kind != OP_BUILTIN) return "UndefVarError";
  if (op->builtin->sort == INT_DIVISION) return "DivideError";
  if (is_builtin_op(op, BUILTIN_getfield) && op->args[1]->fact->type == VALUE(type_Int64))
    return "BoundsError";
  bool reads = is_builtin_op(op, BUILTIN_getfield) || is_builtin_op(op, BUILTIN_buffer_get);
  return reads ? "UndefRefError" : "TypeError";
}

static const char *name_of_exception(Value *type, const char *otherwise) {
  bool is_known =
      type && unwrap(type)->type == type_DataType && is_subtype(type, base_value("Exception"));
  return is_known ? ((DataType *)unwrap(type))->name->name->text : otherwise;
}

// The types of the function and arguments of a call, if they are all known; or NULL.
static Value *exact_signature(const Op *call) {
  Value **types = NEW_ARRAY(Value *, call->count);
  for (int i = 0; i < call->count; i++) {
    const Fact *fact = call->args[i]->fact;
    types[i] = fact->constant ? VALUE(dispatch_type(fact->constant)) : fact->type;
    if (!fact->constant && !is_concrete(types[i])) return NULL;
  }
  return tuple_type(types, call->count);
}

// NULL if no one method takes it.
static Code *code_for(Value *signature) {
  const Lookup *lookup = lookup_covering(signature);
  if (lookup->matches.count == 0) return NULL;
  Method *method = lookup->matches.items[0].method;
  Instance *instance = instance_for(method, signature, type_vars_for(method, signature));
  return infer_instance(instance, CODE_GENERAL);
}

// Follows calls that always throw, to where they do. NULL if they never end.
static const Op *thrower_behind(const Op *op) {
  enum { DEEPEST = 8 };
  for (int depth = 0; op && depth < DEEPEST; depth++) {
    Value *signature = op->kind == OP_CALL && is_never(op->fact) ? exact_signature(op) : NULL;
    Code *callee = op->kind == OP_DIRECT ? op->callee : signature ? code_for(signature) : NULL;
    if (!callee) break;
    op = throwing_op(optimized_ir(callee)->blocks.items[0]);
  }
  return op;
}

// Calls that only prepare an error are not inferred, so their callees must tell.
const char *exception_of(const Op *op) {
  op = thrower_behind(op);
  if (!op) return "ErrorException";
  if (is_builtin_op(op, BUILTIN_throw)) {
    const Op *made = op->args[0];
    bool is_cold = made->kind == OP_CALL && made->fact->type == ANY;
    Value *type = is_cold ? exception_made_by(made->args[0]->fact->constant) : made->fact->type;
    return name_of_exception(type, "ErrorException");
  }
  if (op->kind != OP_CALL || exact_signature(op)) return exception_of_check(op);
  return name_of_exception(exception_made_by(op->args[0]->fact->constant), "ErrorException");
}

const char *why_it_fails(const Op *op) {
  const Op *thrower = thrower_behind(op);
  if (!thrower) return "it never returns";
  if (thrower->kind != OP_CALL || !exact_signature(thrower) || !thrower->args[0]->fact->constant)
    return format("it always throws: %s", exception_of(op));
  Text types = {0};
  for (int i = 1; i < thrower->count; i++)
    text_printf(&types, "%s::%s", i > 1 ? ", " : "", type_name(thrower->args[i]->fact->type));
  return format("it always throws: no method matches %s(%s)",
                value_name(thrower->args[0]->fact->constant), types.bytes ? types.bytes : "");
}

const char *constant_message(const Op *op) {
  if (op && is_builtin_op(op, BUILTIN_throw)) op = op->args[0];
  Value *text = !op ? NULL : op->count == 2 ? op->args[1]->fact->constant : op->fact->constant;
  if (text && text->type != type_String && field_count(text->type) == 1) text = get_field(text, 0);
  return text && text->type == type_String ? ((String *)text)->bytes : NULL;
}
