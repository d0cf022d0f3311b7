// Inlining: copying a callee's optimized body in place of the call.
//
// This is what makes the library free. `v[i] + 1` is several calls deep, and each is a few
// operations once its own callees have been inlined. A call that is not worth inlining becomes a
// direct call, if the callee is compiled for exactly these types.
#include "jit/opt/passes.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/limits.h"

enum {
  COST_OF_LOOP = 30,
  COST_OF_ALLOCATION = 6,
  SIZE_OF_CALL = 12, // see function_size()
  MUST_INLINE = FUNCTION_INLINE | FUNCTION_PROPAGATE_INBOUNDS,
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

int function_size(const TypedFunction *function) {
  int size = 0;
  for (int b = 0; b < function->blocks.count; b++) {
    const Block *block = function->blocks.items[b];
    for (int i = 0; i < block->ops.count; i++)
      size += is_cold(block) ? 1 : (op_cost(block->ops.items[i]) + 1) / 2;
  }
  return size;
}

typedef struct {
  const Code *caller;
  int64_t growth;
  // Of the call being inlined:
  const Op *call;
  Map origins;
  int depth; // of the calls that revisit_call() has inlined around it
  bool is_incidental;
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

static Op *revisit_call(Inliner *inliner, Builder *out, Op *call);

static Op *copy_of(Op *op) { return op->kind == OP_CONSTANT ? op : op->copy; }

static Op *copy_op(Inliner *inliner, Builder *out, const Op *op) {
  if (op->kind == OP_ARGUMENT) return append_narrow(out, inliner->call->args[op->index], op->fact);
  Op *copy = new_op(op->kind, op->fact, op->args, op->count);
  Op **args = copy->args;
  *copy = *op;
  copy->args = args;
  copy->flags |= inliner->call->flags & IR_REASSOCIATE;
  copy->origin = inlined_origin(inliner, op->origin);
  for (int i = 0; i < op->count; i++) args[i] = copy_of(op->args[i]);
  for (int i = 0; i < target_count(op); i++) copy->targets[i] = op->targets[i]->copy;
  if (op->kind == OP_LOAD || op->kind == OP_STORE) {
    if (!op->variable->copy) op->variable->copy = duplicate(op->variable, sizeof(Variable));
    copy->variable = op->variable->copy;
  }
  Op *inlined = copy->kind == OP_DIRECT ? revisit_call(inliner, out, copy) : NULL;
  return inlined ? inlined : append(out, copy);
}

static Op *copy_body(Inliner *inliner, Builder *out, const TypedFunction *body) {
  inliner->origins = (Map){0};
  const Block *entry = body->blocks.items[0];
  if (body->blocks.count == 1 && terminator(entry)->kind == OP_RETURN) {
    for (int i = 0; i < entry->ops.count - 1; i++)
      entry->ops.items[i]->copy = copy_op(inliner, out, entry->ops.items[i]);
    return copy_of(terminator(entry)->args[0]);
  }
  Variable *result = new_variable(NULL, inliner->call->fact->type);
  Block *after = add_block(out->function);
  for (int b = 0; b < body->blocks.count; b++)
    body->blocks.items[b]->copy = b == 0 ? out->block : add_block(out->function);
  for (int b = 0; b < body->blocks.count; b++) {
    const OpList *ops = &body->blocks.items[b]->ops;
    out->block = body->blocks.items[b]->copy;
    for (int i = 0; i < ops->count; i++) {
      Op *op = ops->items[i];
      if (op->kind != OP_RETURN) {
        op->copy = copy_op(inliner, out, op);
        continue;
      }
      append_store(out, result, copy_of(op->args[0]));
      append_jump(out, after);
    }
  }
  out->block = after;
  return append_load(out, result, inliner->call->fact);
}

static void forget_copies(const TypedFunction *body) {
  FOR_EACH_OP(op, body) {
    op->copy = NULL;
    body->blocks.items[block_]->copy = NULL;
    if (op->kind == OP_LOAD || op->kind == OP_STORE) op->variable->copy = NULL;
  }
}

static Op *inline_body(Inliner *inliner, Builder *out, const TypedFunction *body) {
  forget_copies(body);
  Op *result = copy_body(inliner, out, body);
  forget_copies(body); // or the library's IR would keep its latest caller alive
  return result;
}

static const char *over_limit(const Inliner *inliner, Limit limit, const char *reason) {
  note_limit(limit, inliner->caller->instance, inliner->call->origin->location);
  return reason;
}

// Two kinds of call are worth more. If LLVM sees all that happens to `[a, b, c]`, its loops unroll
// and it is never made. And the function in `sum(x -> ..., v)` is really the body of a loop.
enum { LITERAL_ALLOWANCE = 3, ANONYMOUS_ALLOWANCE = 2, DEEPEST_REVISITED = 3 };

static bool is_anonymous(const Code *code) {
  const Symbol *name = code->instance->body->ir->name;
  return name && name->text[0] == '#';
}

static bool is_array(const Value *type) {
  return is_concrete(type) && ((DataType *)type)->name->module == base_module &&
         ((DataType *)type)->name->name == SYM("Array");
}

static bool is_given_literal(const Op *call) {
  for (int i = 0; i < call->count; i++) {
    const Op *it = call->args[i];
    while (it->kind == OP_NARROW) it = it->args[0];
    if (!is_builtin_op(it, BUILTIN_new_struct) || !is_array(it->fact->type)) continue;
    const Op *data = it->args[1];
    Value *length = is_builtin_op(data, BUILTIN_buffer_new) ? data->args[1]->fact->constant : NULL;
    if (length && (uint64_t)unbox_int(length) - 1 < LARGEST_SMALL_OBJECT / GRANULE) return true;
  }
  return false;
}

static int64_t highest_cost(const Code *code) {
  for (int i = 0; i < code->inferred->arg_count && code->instance->method->is_library; i++)
    if (is_array(code->inferred->args[i]->type))
      return LITERAL_ALLOWANCE * limits[LIMIT_inline_cost];
  return limits[LIMIT_inline_cost] * (is_anonymous(code) ? ANONYMOUS_ALLOWANCE : 1);
}

static bool is_worth_more(const Op *call, const Code *callee, bool is_in_loop) {
  return is_anonymous(callee) ? is_in_loop : is_given_literal(call);
}

bool may_be_inlined(const Code *code) {
  const Inferred *inferred = code->inferred;
  int flags = code->instance->body->ir->flags;
  return !(flags & FUNCTION_NOINLINE) && !inferred->is_recursive &&
         !code->instance->method->is_osr_entry && inferred->inline_cost < INT32_MAX &&
         (flags & MUST_INLINE || inferred->inline_cost <= highest_cost(code));
}

int dispatch_count(const TypedFunction *function) {
  int count = 0;
  FOR_EACH_OP(op, function) {
    bool is_dynamic = op_cost(op) >= COST_OF_DISPATCH || is_builtin_op(op, BUILTIN_apply_type);
    count += is_dynamic && !is_cold(function->blocks.items[block_]);
  }
  return count;
}

// Why the callee should stay a call, or NULL.
static const char *obstacle_to_inlining(const Inliner *inliner, Code *callee, bool is_in_loop) {
  const Inferred *inferred = callee->inferred;
  int flags = callee->instance->body->ir->flags;
  if (flags & FUNCTION_NOINLINE) return "it is marked @noinline";
  if (inferred->is_recursive) return "it is recursive";
  if (inferred->takes_rest) return "it has more arguments than the limit tuple_unroll";
  if (inferred->lacks_statics && !is_exact_signature(callee->instance->signature))
    return "it needs a type parameter that is not known until run time";
  if (stack_remaining() < STACK_FOR_A_CALLEE) return "the compiler was short of stack";
  int64_t most = is_worth_more(inliner->call, callee, is_in_loop) ? highest_cost(callee)
                                                                  : limits[LIMIT_inline_cost];
  // Optimizing it only to find that out would mean optimizing all that it calls, too.
  if (!(flags & MUST_INLINE) && inferred->least_cost > most + COST_OF_CALL)
    return over_limit(inliner, LIMIT_inline_cost, "its cost is well over the limit inline_cost");
  if (!inferred->is_summarized) optimized_ir(callee);
  if (inferred->inline_cost == INT32_MAX) return "it contains `try`";
  if (inferred->dispatches > 1 &&
      !reaches_one_instance(callee->instance->method, callee->instance->signature))
    return "one dispatch reaches code for the exact types, which needs no more";
  if (!(flags & MUST_INLINE) && inferred->inline_cost > most)
    return over_limit(
        inliner, LIMIT_inline_cost,
        format("its cost of %d is over the limit inline_cost", inferred->inline_cost));
  // A body no larger than a call cannot make the caller grow.
  int64_t allowance = limits[LIMIT_inline_growth] * (is_in_loop ? LOOP_ALLOWANCE : 1);
  if (inferred->size > SIZE_OF_CALL && inliner->growth + inferred->size > allowance)
    return over_limit(inliner, LIMIT_inline_growth,
                      "the caller has already grown by the limit inline_growth");
  return NULL;
}

// What stands for a direct call that has just been copied from a callee, or NULL if it stays.
static Op *revisit_call(Inliner *inliner, Builder *out, Op *call) {
  Inliner inner = {inliner->caller, inliner->growth, call, .depth = inliner->depth + 1};
  if (inner.depth > DEEPEST_REVISITED || !is_worth_more(call, call->callee, out->is_in_loop) ||
      obstacle_to_inlining(&inner, call->callee, out->is_in_loop))
    return NULL;
  inner.growth += call->callee->inferred->size;
  Op *result = inline_body(&inner, out, call->callee->inferred->optimized);
  inliner->growth = inner.growth;
  return result;
}

// Why dispatching the call at run time might reach some other code than this, or NULL.
static const char *obstacle_to_direct_call(const Code *callee) {
  Value *signature = callee->instance->signature;
  if (callee->inferred->is_cut) return "a limit cut its inference short";
  if (callee->inferred->takes_rest) return "its arguments are gathered at run time";
  if (!reaches_one_instance(callee->instance->method, signature))
    return "it is compiled for exact types, and these are abstract";
  if (compiled_signature(callee->instance->method, (DataType *)signature) != signature)
    return "it is compiled for a wider signature, as it only passes an argument along or says "
           "@nospecialize";
  return NULL;
}

static void explain(const Inliner *inliner, const char *verdict, const char *reason) {
  const Op *call = inliner->call;
  if (!inliner->is_incidental)
    decide(inliner->caller, call->origin, call->args, call->count, verdict, reason);
}

// Returns what stands for the call's result, or NULL if it stays a call.
static Op *resolve_call(Inliner *inliner, Builder *out, Op *call, const Case *only) {
  Code *callee = only->variant ? only->variant : only->code;
  if (callee->inferred->result->constant && callee->inferred->is_removable) {
    explain(inliner, "folded", FOLDING_REASON);
    return constant_op(callee->inferred->result->constant);
  }
  const char *not_inlined = obstacle_to_inlining(inliner, callee, out->is_in_loop);
  if (!not_inlined) {
    bool is_asked = callee->instance->body->ir->flags & MUST_INLINE;
    explain(inliner, "inlined",
            is_asked ? "it is marked @inline" : "its cost is within the limit inline_cost");
    if (callee->inferred->size > SIZE_OF_CALL) inliner->growth += callee->inferred->size;
    return inline_body(inliner, out, callee->inferred->optimized);
  }
  const char *not_direct = obstacle_to_direct_call(only->code);
  if (not_direct) {
    explain(inliner, "dynamic", format("%s, and %s", not_inlined, not_direct));
  } else {
    explain(inliner, "direct", not_inlined);
    call->kind = OP_DIRECT;
    call->callee = only->code;
  }
  return NULL;
}

static void inline_call(Builder *out, Op *op, void *context) {
  Inliner *inliner = context;
  if (op->kind == OP_CALL) {
    const Plan *plan = op->plan;
    op->plan = NULL;
    inliner->call = op;
    inliner->is_incidental = plan && plan->is_incidental;
    if (plan && !plan->is_exhaustive)
      explain(inliner, "dynamic", plan->obstacle);
    else if (!plan || is_never(op->fact))
      explain(inliner, "dynamic", "it only leads to an error, so it is not worth compiling");
    else
      op->replacement = resolve_call(inliner, out, op, &plan->cases.items[0]);
  }
  if (!op->replacement) append(out, op);
}

void inline_calls(TypedFunction *function, const Code *code) {
  rewrite_ops(function, inline_call, &(Inliner){.caller = code});
  tidy_blocks(function);
}

typedef struct {
  Inliner inliner;
  const TypedFunction *body;
} Unrolling;

static void unroll_call(Builder *out, Op *op, void *context) {
  Unrolling *unrolling = context;
  unrolling->inliner.call = op;
  if (op->kind == OP_DIRECT && op->callee == unrolling->inliner.caller)
    op->replacement = inline_body(&unrolling->inliner, out, unrolling->body);
  else
    append(out, op);
}

bool is_worth_unrolling(TypedFunction *function, const Code *code) {
  bool calls_itself = false;
  FOR_EACH_OP(op, function) calls_itself |= op->kind == OP_DIRECT && op->callee == code;
  return calls_itself && !(code->instance->body->ir->flags & FUNCTION_NOINLINE) &&
         inline_cost(function) <= limits[LIMIT_inline_cost];
}

void unroll_recursion(TypedFunction *function, const TypedFunction *body, const Code *code) {
  rewrite_ops(function, unroll_call, &(Unrolling){{.caller = code}, body});
  tidy_blocks(function);
}
