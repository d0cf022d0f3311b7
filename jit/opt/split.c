// Union splitting. If x is a Union{Int,Float64}, `f(x)` becomes
//
//     x isa Int ? f(x::Int) : f(x::Float64)
//
// and each of those calls has one known method. If the cases do not cover every call, a dynamic
// call follows the last test.
#include "jit/opt/passes.h"

static Op *append_call(Builder *out, const Op *call, Op *const *args, const Fact *fact,
                       const Plan *plan) {
  Op *op = append(out, new_op(OP_CALL, fact, args, call->count));
  op->flags = call->flags;
  op->is_removable = call->is_removable;
  op->plan = plan;
  return op;
}

static void append_tests(Builder *out, const Op *call, const Case *wanted, Block *otherwise) {
  for (int i = 0; i < call->count; i++) {
    Op *args[] = {call->args[i], constant_op(parameter(wanted->signature, i))};
    Op *fits = append_builtin(out, BUILTIN_isa, args, 2);
    if (fits->fact->constant == true_value) continue;
    Block *next = add_block(out->function);
    append_branch(out, fits, next, otherwise);
    out->block = next;
  }
}

static bool is_incidental(const Op *call, const Case *one) {
  return !call->plan->is_exhaustive && one->code->instance->method->is_library;
}

static Op *append_case(Builder *out, const Op *call, const Case *chosen) {
  Op **args = NEW_ARRAY(Op *, call->count);
  for (int i = 0; i < call->count; i++)
    args[i] = append_narrow(out, call->args[i], fact_of_type(parameter(chosen->signature, i)));
  Plan *plan = NEW(Plan);
  PUSH(plan->cases, *chosen);
  plan->is_exhaustive = true;
  plan->is_incidental = is_incidental(call, chosen);
  const Code *code = chosen->variant ? chosen->variant : chosen->code;
  return append_call(out, call, args, code->inferred->result, plan);
}

static void finish_case(Builder *out, Op *value, Variable *result, Block *join) {
  if (is_never(value->fact)) {
    append_unreachable(out);
    return;
  }
  append_store(out, result, value);
  append_jump(out, join);
}

// If the cases cover every call, the last is taken when the others have failed.
static int tested_cases(const Plan *plan) {
  return plan->is_exhaustive ? plan->cases.count - 1 : plan->cases.count;
}

static void split_call(Builder *out, Op *call, void *context) {
  const Plan *plan = call->kind == OP_CALL ? call->plan : NULL;
  if (!plan || tested_cases(plan) <= 0 || is_never(call->fact)) {
    append(out, call);
    return;
  }
  if (!is_incidental(call, &plan->cases.items[0]))
    decide(context, call->origin, call->args, call->count, "split",
           "a few type tests choose the method; each case is a call of its own");
  Variable *result = new_variable(NULL, call->fact->type);
  Block *join = add_block(out->function);
  for (int i = 0; i < plan->cases.count; i++) {
    Block *otherwise = add_block(out->function);
    if (i < tested_cases(plan)) append_tests(out, call, &plan->cases.items[i], otherwise);
    finish_case(out, append_case(out, call, &plan->cases.items[i]), result, join);
    out->block = otherwise;
  }
  if (!plan->is_exhaustive) {
    const Plan *rest = duplicate(&(Plan){.obstacle = plan->obstacle}, sizeof(Plan));
    finish_case(out, append_call(out, call, call->args, call->fact, rest), result, join);
  }
  out->block = join;
  call->replacement = append_load(out, result, call->fact);
}

void split_calls(TypedFunction *function, const Code *code) {
  int before = function->blocks.count;
  rewrite_ops(function, split_call, (void *)code);
  if (function->blocks.count > before) tidy_blocks(function);
}
