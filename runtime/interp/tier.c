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

bool is_due_for_compiling(Instance *instance) {
  bool is_due = ++instance->heat >= hot_threshold || compile_mode == COMPILE_ALL ||
                (compile_mode == COMPILE_YES && !instance->method->is_library);
  return is_due && may_compile();
}

Value *run_without_native(Instance *instance, Value **args, int count) {
  Code *code = instance->native ? current_code(instance, CODE_GENERAL) : NULL;
  if (!code || !code->boxed) {
    if (!is_due_for_compiling(instance)) return interpret(instance, args, count);
    code = jit_compile(instance);
  }
  instance->native = code;
  return code->boxed(args, count, code);
}

int64_t vitrolib_compile_mode(void) { return compile_mode; }

void vitrolib_set_compile_mode(int64_t mode) { compile_mode = (CompileMode)mode; }
