// Errors: one road for everything that a script can get wrong. A throw jumps to the innermost
// handler, which puts the runtime back as it was when the handler was pushed.
#pragma once

#include "runtime/object/value.h"

_Noreturn void throw_value(Value *exception);
// Throws the library's exception type `name`, built from `count` values for its fields.
_Noreturn void throw_new(const char *name, int count, ...);
// Throws an ErrorException or an ArgumentError.
_Noreturn void throw_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void throw_argument_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void throw_type_error(const char *function, Value *expected, Value *got);
_Noreturn void throw_stack_overflow(void);

// Every function that recurses on a script's data calls this.
static inline void check_stack(void) {
  if (stack_is_exhausted()) throw_stack_overflow();
}

// `scope` is a module, or a symbol such as `local`.
_Noreturn void throw_undefined(Symbol *name, Value *scope);
_Noreturn void throw_method_error(Value *const *args, int count);
