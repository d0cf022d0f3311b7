// Choosing between the interpreter and the compiler; see tier.h.
#include "runtime/interp/tier.h"

#include "runtime/dispatch/body.h"
#include "runtime/interp/interpret.h"
#include "runtime/object/unobserved.h"

#include <assert.h>

static bool has_loop(const IrFunction *ir) {
  for (int i = 0; i < ir->statements.count; i++)
    if (ir->statements.items[i].op == IR_GOTO && ir->statements.items[i].target <= i) return true;
  return false;
}

// The cost of compiling, as a number of statements that take as long to compile.
enum {
  FIXED_COST = 60,      // what LLVM spends on even an empty function
  LARGE_FUNCTION = 600, // statements past this many get LLVM's linear pipeline,
  LARGE_DISCOUNT = 16,  // which is this many times cheaper
  SMALL_METHOD = 24,    // a library method of at most this many is likely to get quick emission,
  SMALL_DISCOUNT = 6,   // which is this many times cheaper
  STATEMENTS_PER_UNIT = 3,
};

int estimated_cost(const Body *body) {
  int count = body->ir->statements.count;
  int excess = count > LARGE_FUNCTION ? count - LARGE_FUNCTION : 0;
  int cost = FIXED_COST + count - excess + excess / LARGE_DISCOUNT;
  bool is_small = body->world == LIBRARY_WORLD && count <= SMALL_METHOD && !has_loop(body->ir);
  return (is_small ? cost / SMALL_DISCOUNT : cost) / STATEMENTS_PER_UNIT;
}

static bool is_worth_compiling(Instance *instance) {
  // A loop of it has been compiled, which shows that it is hot. But if that loop guesses the types
  // of globals, it is faster than the whole function would be, which cannot guess.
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
  assert(code->instance == instance && holds_in(code->worlds, state.world));
  instance->native = code;
  return code->boxed(args, count, code);
}
