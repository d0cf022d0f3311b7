// Choosing between the interpreter and the compiler; see tier.h.
#include "runtime/interp/tier.h"

#include "runtime/dispatch/body.h"
#include "runtime/interp/interpret.h"
#include "runtime/object/unobserved.h"

static bool has_loop(const IrFunction *ir) {
  for (int i = 0; i < ir->statements.count; i++)
    if (ir->statements.items[i].op == IR_GOTO && ir->statements.items[i].target <= i) return true;
  return false;
}

// Compiling has a fixed cost, and one for each statement. Both are less for a large function, and
// may be for a small library method.
int estimated_cost(const Body *body) {
  enum {
    FIXED_COST = 60,
    SMALL = 24,
    MINOR_SHARE = 6,
    LARGE = 600,
    QUICK_SHARE = 16,
    STATEMENTS_PER_UNIT = 3
  };
  int count = body->ir->statements.count;
  int cost = FIXED_COST + (count <= LARGE ? count : LARGE + (count - LARGE) / QUICK_SHARE);
  if (body->world == LIBRARY_WORLD && count <= SMALL && !has_loop(body->ir)) cost /= MINOR_SHARE;
  return cost / STATEMENTS_PER_UNIT;
}

static bool is_worth_compiling(Instance *instance) {
  // Most of its work was done in a loop, and not counted. But the whole would have no guards.
  if (instance->osr_entries) return !has_speculated(instance);
  if (!instance->inferred_cost) instance->inferred_cost = jit_compile_cost(instance);
  return instance->work / instance->inferred_cost >= settings.hot_threshold;
}

bool is_due_for_compiling(Instance *instance) {
  const Method *method = instance->method;
  bool is_eager = settings.compile_mode == COMPILE_ALL ||
                  (settings.compile_mode == COMPILE_YES && !method->is_library);
  if (is_eager) return may_compile();
  return instance->body && is_hot(instance) && may_compile() && is_worth_compiling(instance);
}

typedef struct {
  Instance *instance;
  Value **args;
  int count;
  Value *result;
} Call;

static void make_call(void *context) {
  Call *call = context;
  call->result = interpret(call->instance, call->args, call->count);
}

static Value *interpret_unobserved(Instance *instance, Value **args, int count) {
  Call call = {instance, args, count, NULL};
  run_unobserved(make_call, &call);
  return call.result;
}

Value *run_without_native(Instance *instance, Value **args, int count) {
  if (instance->method->is_unobserved && !is_unobserved)
    return interpret_unobserved(instance, args, count);
  Code *code = instance->native ? current_code(instance, CODE_GENERAL) : NULL;
  if (!code || !code->boxed) {
    code = is_due_for_compiling(instance) ? jit_compile(instance) : NULL;
    if (!code) return interpret(instance, args, count);
  }
  instance->native = code;
  return code->boxed(args, count, code);
}
