// Inlining: copying a callee's optimized body in place of the call.
//
// This is what makes the library free. `v[i] + 1` is several calls deep, and each is a few
// operations once its own callees have been inlined. A call that is not worth inlining becomes a
// direct call, if the callee is compiled for exactly these types.
#include "jit/opt/passes.h"
#include "runtime/interp/body.h"
#include "runtime/interp/jit.h"
#include "runtime/interp/limits.h"

enum {
  COST_OF_LOOP = 30,
  COST_OF_CALL = 20,
  COST_OF_DISPATCH = 40,
  COST_OF_ALLOCATION = 6,
  STACK_FOR_A_CALLEE = 256 << 10,
};

static int builtin_cost(const Op *op) {
  if (!op->builtin->result) return 1;
  switch (op->builtin->id) {
  case BUILTIN_tuple:
  case BUILTIN_named_tuple:
  case BUILTIN_without_keys:
  case BUILTIN_keep_alive: return 0;
  case BUILTIN_new_struct: return is_stored_inline(op->fact->type) ? 0 : COST_OF_ALLOCATION;
  case BUILTIN_getfield:
    return is_stored_inline(op->args[0]->fact->type) && op->is_removable ? 0 : 1;
  case BUILTIN_foreign_call:
  case BUILTIN_buffer_new:
  case BUILTIN_apply_type: return COST_OF_CALL / 2;
  case BUILTIN_apply:
  case BUILTIN_invoke:
  case BUILTIN_invokelatest: return COST_OF_DISPATCH;
  default: return 2;
  }
}

static int op_cost(const Op *op) {
  switch (op->kind) {
  case OP_BUILTIN: return builtin_cost(op);
  case OP_CALL:
  case OP_CLOSURE: return COST_OF_DISPATCH;
  case OP_DIRECT: return COST_OF_CALL;
  case OP_GLOBAL:
  case OP_SET_GLOBAL:
  case OP_BRANCH: return 1;
  default: return 0;
  }
}

int inline_cost(const TypedFunction *function) {
  int cost = 0;
  for (int b = 0; b < function->blocks.count; b++) {
    const Block *block = function->blocks.items[b];
    const Op *last = terminator(block);
    // _setjmp would make the caller's variables unreliable too.
    if (last->kind == OP_ENTER) return INT32_MAX;
    for (int i = 0; i < target_count(last); i++)
      cost += last->targets[i]->position <= b ? COST_OF_LOOP : 0;
    for (int i = 0; i < block->ops.count && !is_cold(block); i++)
      cost += op_cost(block->ops.items[i]);
  }
  return cost;
}

typedef struct {
  const Code *caller;
  int64_t growth;
  // Of the call being inlined:
  const Op *call;
  Map origins;
} Inliner;

static const Origin *inlined_origin(Inliner *inliner, const Origin *origin) {
  if (!origin) return inliner->call->origin;
  Origin *copy = map_get(&inliner->origins, origin);
  if (copy) return copy;
  copy = duplicate(origin, sizeof *origin);
  copy->inlined_at = inlined_origin(inliner, origin->inlined_at);
  map_put(&inliner->origins, origin, copy);
  return copy;
}

static Op *copy_of(Op *op) { return op->kind == OP_CONSTANT ? op : op->mapped; }

// NULL leaves the question open for the caller's caller.
static Op *decide_boundscheck(const Inliner *inliner) {
  if (jit_options.bounds_checks != BOUNDS_AUTO)
    return constant_op(box_bool(jit_options.bounds_checks == BOUNDS_ALWAYS));
  if (inliner->call->flags & IR_INBOUNDS) return constant_op(false_value);
  bool propagates = inliner->caller->instance->body->ir->flags & FUNCTION_PROPAGATE_INBOUNDS;
  return propagates ? NULL : constant_op(true_value);
}

static Op *copy_op(Inliner *inliner, Builder *out, const Op *op) {
  if (op->kind == OP_ARGUMENT) return append_narrow(out, inliner->call->args[op->index], op->fact);
  Op *decided = op->kind == OP_BOUNDSCHECK ? decide_boundscheck(inliner) : NULL;
  if (decided) return decided;
  Op *copy = new_op(op->kind, op->fact, op->args, op->count);
  Op **args = copy->args;
  *copy = *op;
  copy->args = args;
  copy->flags |= inliner->call->flags & IR_REASSOCIATE;
  copy->origin = inlined_origin(inliner, op->origin);
  for (int i = 0; i < op->count; i++) args[i] = copy_of(op->args[i]);
  for (int i = 0; i < target_count(op); i++) copy->targets[i] = op->targets[i]->mapped;
  if (op->kind == OP_LOAD || op->kind == OP_STORE) {
    if (!op->variable->mapped) op->variable->mapped = duplicate(op->variable, sizeof(Variable));
    copy->variable = op->variable->mapped;
  }
  return append(out, copy);
}

static Op *inline_body(Inliner *inliner, Builder *out, const TypedFunction *body) {
  FOR_EACH_OP(op, body) {
    if (op->kind == OP_LOAD || op->kind == OP_STORE) op->variable->mapped = NULL;
  }
  inliner->origins = (Map){0};
  const Block *entry = body->blocks.items[0];
  if (body->blocks.count == 1 && terminator(entry)->kind == OP_RETURN) {
    for (int i = 0; i < entry->ops.count - 1; i++)
      entry->ops.items[i]->mapped = copy_op(inliner, out, entry->ops.items[i]);
    return copy_of(terminator(entry)->args[0]);
  }
  Variable *result = new_variable(NULL, inliner->call->fact->type);
  Block *after = add_block(out->function);
  for (int b = 0; b < body->blocks.count; b++)
    body->blocks.items[b]->mapped = b == 0 ? out->block : add_block(out->function);
  for (int b = 0; b < body->blocks.count; b++) {
    const OpList *ops = &body->blocks.items[b]->ops;
    out->block = body->blocks.items[b]->mapped;
    for (int i = 0; i < ops->count; i++) {
      Op *op = ops->items[i];
      if (op->kind != OP_RETURN) {
        op->mapped = copy_op(inliner, out, op);
        continue;
      }
      append_store(out, result, copy_of(op->args[0]));
      append_jump(out, after);
    }
  }
  out->block = after;
  return append_load(out, result, inliner->call->fact);
}

static bool is_worth_inlining(const Inliner *inliner, Code *callee) {
  const Inferred *inferred = callee->inferred;
  int flags = callee->instance->body->ir->flags;
  if (flags & FUNCTION_NOINLINE || inferred->is_recursive || inferred->takes_rest ||
      (inferred->lacks_statics && !is_exact_signature(callee->instance->signature)) ||
      stack_remaining() < STACK_FOR_A_CALLEE)
    return false;
  optimized_ir(callee);
  if (inferred->inline_cost == INT32_MAX) return false;
  // A body no larger than a call cannot make the caller grow.
  bool is_tiny = inferred->size <= COST_OF_CALL;
  if (!is_tiny && inliner->growth + inferred->size > limits[LIMIT_inline_growth]) return false;
  return flags & (FUNCTION_INLINE | FUNCTION_PROPAGATE_INBOUNDS) ||
         inferred->inline_cost <= limits[LIMIT_inline_cost];
}

// Whether this is the very code that dispatching the call at run time would reach.
static bool can_call_directly(const Code *callee) {
  Value *signature = callee->instance->signature;
  return !callee->inferred->is_cut && !callee->inferred->takes_rest &&
         is_exact_signature(signature) &&
         compiled_signature(callee->instance->method, (DataType *)signature) == signature;
}

static void inline_call(Builder *out, Op *call, void *context) {
  Inliner *inliner = context;
  const Plan *plan = call->kind == OP_CALL ? call->plan : NULL;
  if (call->kind == OP_CALL) call->plan = NULL;
  // A call that only throws stays dynamic, which is the least work to compile.
  if (!plan || !plan->is_exhaustive || plan->cases.count != 1 || is_never(call->fact)) {
    append(out, call);
    return;
  }
  const Case *only = &plan->cases.items[0];
  Code *callee = only->variant ? only->variant : only->code;
  if (callee->inferred->result->constant && callee->inferred->is_removable) {
    call->replacement = constant_op(callee->inferred->result->constant);
  } else if (is_worth_inlining(inliner, callee)) {
    inliner->call = call;
    inliner->growth += callee->inferred->size;
    call->replacement = inline_body(inliner, out, callee->inferred->optimized);
  } else {
    if (can_call_directly(only->code)) {
      call->kind = OP_DIRECT;
      call->callee = only->code;
    }
    append(out, call);
  }
}

void inline_calls(TypedFunction *function, const Code *code) {
  rewrite_ops(function, inline_call, &(Inliner){.caller = code});
  tidy_blocks(function);
}
