// Choosing between the interpreter and the compiler; see tier.h.
#include "runtime/interp/tier.h"

#include "runtime/interp/body.h"
#include "runtime/interp/interpret.h"
#include "runtime/interp/jit.h"
#include "runtime/snoop/offstage.h"

// LLVM does not check the stack, so compilation is put off unless this much remains.
enum { STACK_FOR_COMPILING = 2 << 20 };

CompileMode compile_mode = COMPILE_AUTO;
int64_t hot_threshold = 10000;

bool may_compile(void) {
  return compile_mode != COMPILE_MIN && !state.is_serving &&
         stack_remaining() >= STACK_FOR_COMPILING;
}

// How many times the threshold it takes before compiling pays. Every compilation has a fixed cost,
// which a tiny body takes longer to earn back; and code on untyped globals gains little.
static int patience_for(const Body *body) {
  enum { CALLS_WORTH_FIXED_COST = 12, FOR_UNTYPED_GLOBALS = 8 };
  int calls = 0;
  for (int i = 0; i < body->ir->statements.count; i++) calls += body->instructions[i].op == IR_CALL;
  bool has_untyped_globals = false;
  for (int i = 0; i < body->ir->globals.count; i++) {
    const Binding *owner = body->bindings[i]->owner;
    has_untyped_globals |= owner->kind == BINDING_VARIABLE && !owner->declared_type;
  }
  return 1 + CALLS_WORTH_FIXED_COST / (calls + 1) + (has_untyped_globals ? FOR_UNTYPED_GLOBALS : 0);
}

bool is_hot_enough(Instance *instance) {
  if (!instance->patience) instance->patience = patience_for(instance_body(instance));
  return instance->heat / instance->patience >= hot_threshold;
}

bool is_due_for_compiling(Instance *instance, int heat) {
  const Method *method = instance->method;
  if (state.is_serving) return false;
  instance->heat += heat;
  bool is_due = compile_mode == COMPILE_ALL || method->is_continuation ||
                (compile_mode == COMPILE_YES && !method->is_library) ||
                (instance->heat >= hot_threshold && is_hot_enough(instance));
  return is_due && may_compile();
}

Value *run_without_native(Instance *instance, Value **args, int count) {
  if (instance->method->is_offstage && !is_offstage)
    return interpret_offstage(instance, args, count);
  Code *code = instance->native ? current_code(instance, CODE_GENERAL) : NULL;
  if (!code || !code->boxed) {
    if (!is_due_for_compiling(instance, HEAT_OF_CALL)) return interpret(instance, args, count);
    code = jit_compile(instance);
  }
  instance->native = code;
  return code->boxed(args, count, code);
}

int64_t vitrolib_compile_mode(void) { return compile_mode; }

void vitrolib_set_compile_mode(int64_t mode) { compile_mode = (CompileMode)mode; }
