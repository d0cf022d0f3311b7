// Errors: one road for everything that a script can get wrong. A throw jumps to the innermost
// handler, which puts the runtime back as it was when the handler was pushed.
#pragma once

#include "runtime/object/state.h"

_Noreturn void throw_value(Value *exception);
// Throws the library's exception type `name`, built from `count` values for its fields.
_Noreturn void throw_new(const char *name, int count, ...);
// Throws an ErrorException or an ArgumentError.
_Noreturn void throw_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void throw_argument_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void throw_type_error(const char *function, Value *expected, Value *got);
_Noreturn void throw_stack_overflow(void);
_Noreturn void throw_out_of_memory(void);
// How often those two have been thrown. They say nothing about the operation that met them, so
// whoever ignores errors must not remember its outcome. The second throws the latest again.
extern int64_t exhaustions;
_Noreturn void throw_latest_exhaustion(void);
// Makes those two exceptions at start-up, since later there may be no stack or memory to do it.
void prepare_exceptions(void);

// Throws if the stack is exhausted or an interrupt is due.
void check_limits(void);
// How often it has thrown an InterruptException.
extern int64_t interruptions;

// Every function that recurses on a script's data calls this.
static inline void check_stack(void) {
  if ((uintptr_t)__builtin_frame_address(0) < script_stack.poll_limit) check_limits();
  if (strikes(&stack_fault)) throw_stack_overflow();
}

// `scope` is a module, or a symbol such as `local`.
_Noreturn void throw_undefined(Symbol *name, Value *scope);
_Noreturn void throw_method_error(Value *const *args, int count);
