// Choosing between the interpreter and the compiler; see tier.h.
#include "runtime/interp/tier.h"

#include "runtime/dispatch/body.h"
#include "runtime/interp/interpret.h"
#include "runtime/object/unobserved.h"

#include <assert.h>
#include <math.h>

// Measured costs, in nanoseconds. Most of compiling is inference, much of it of callees.
enum { INTERPRETED_STATEMENT = 12, COMPILING = 100000, COMPILING_EACH_STATEMENT = 4000 };

int64_t hotness_needed(const Body *body) {
  double cost = COMPILING + (double)COMPILING_EACH_STATEMENT * body->ir->statements.count;
  return 1 + (int64_t)fmin(cost * patience() / INTERPRETED_STATEMENT, 0x1p61);
}

bool is_eager(const Instance *instance) {
  const Method *method = instance->method;
  return !method->is_osr_entry && (settings.compile_mode == COMPILE_ALL ||
                                   (settings.compile_mode == COMPILE_YES && !method->is_library));
}

static bool is_due_for_compiling(Instance *instance) {
  if (is_eager(instance)) return may_compile();
  // A loop of it has been compiled, which shows that it is hot. But if that loop guesses the types
  // of globals, it is faster than the whole function would be, which cannot guess.
  return instance->body && is_hot(instance) && may_compile() && !has_speculated(instance);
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
  bool may_have_code = instance->native || settings.is_compiler_held;
  Code *code = may_have_code ? current_code(instance, CODE_GENERAL) : NULL;
  if (!code || !code->boxed) {
    code = is_due_for_compiling(instance) ? jit_compile(instance) : NULL;
    if (!code) return interpret(instance, args, count);
  }
  assert(code->instance == instance && holds_in(code->worlds, state.world));
  instance->native = code;
  return code->boxed(args, count, code);
}
