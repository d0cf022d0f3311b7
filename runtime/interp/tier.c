// Choosing between the interpreter and the compiler; see tier.h.
#include "runtime/interp/tier.h"

#include "runtime/interp/interpret.h"
#include "runtime/interp/jit.h"

// LLVM does not check the stack, so compilation is put off unless this much remains.
enum { STACK_FOR_COMPILING = 2 << 20 };

CompileMode compile_mode = COMPILE_AUTO;
int64_t hot_threshold = 10000;

bool may_compile(void) {
  return compile_mode != COMPILE_MIN && !state.is_serving &&
         stack_remaining() >= STACK_FOR_COMPILING;
}

static bool is_due(Instance *instance) {
  if (++instance->heat >= hot_threshold || compile_mode == COMPILE_ALL) return true;
  return compile_mode == COMPILE_YES && !instance->method->is_library;
}

Value *run_without_native(Instance *instance, Value **args, int count) {
  Code *code = instance->native ? current_code(instance, CODE_GENERAL) : NULL;
  if (!code || !code->boxed) {
    if (!is_due(instance) || !may_compile()) return interpret(instance, args, count);
    code = jit_compile(instance);
  }
  instance->native = code;
  return code->boxed(args, count, code);
}

int vitrolib_swap_compile_mode(int mode) {
  CompileMode previous = compile_mode;
  compile_mode = (CompileMode)mode;
  return (int)previous;
}
