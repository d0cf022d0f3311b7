// The exceptions that the runtime itself throws. Their types are the library's.
#include "runtime/object/error.h"

#include "runtime/object/layout.h"
#include "runtime/object/module.h"

#include <stdarg.h>

enum { MOST_FIELDS = 4 };

void throw_new(const char *name, int count, ...) {
  Value *fields[MOST_FIELDS];
  va_list arguments;
  va_start(arguments, count);
  for (int i = 0; i < count; i++) fields[i] = va_arg(arguments, Value *);
  va_end(arguments);
  State before = begin_service();
  Value *exception = new_struct((DataType *)base_value(name), fields, count);
  end_service(before);
  throw_value(exception);
}

void throw_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Value *message = string_value(format_list(format, arguments));
  va_end(arguments);
  throw_new("ErrorException", 1, message);
}

void throw_argument_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Value *message = string_value(format_list(format, arguments));
  va_end(arguments);
  throw_new("ArgumentError", 1, message);
}

void throw_type_error(const char *function, Value *expected, Value *got) {
  throw_new("TypeError", 4, intern(function), string_value(""), expected, got);
}

static Value *stack_overflow, *out_of_memory, *latest_exhaustion;
int64_t exhaustions;

void prepare_exceptions(void) {
  stack_overflow = new_struct((DataType *)base_value("StackOverflowError"), NULL, 0);
  out_of_memory = new_struct((DataType *)base_value("OutOfMemoryError"), NULL, 0);
}

static _Noreturn void throw_exhaustion(Value *exception) {
  exhaustions++;
  throw_value(latest_exhaustion = exception);
}

void throw_out_of_memory(void) { throw_exhaustion(out_of_memory); }
void throw_stack_overflow(void) { throw_exhaustion(stack_overflow); }
void throw_latest_exhaustion(void) { throw_exhaustion(latest_exhaustion); }

void throw_undefined(Symbol *name, Value *scope) { throw_new("UndefVarError", 2, name, scope); }

void throw_method_error(Value *const *args, int count) {
  throw_new("MethodError", 2, args[0], new_tuple((Value **)args + 1, count - 1));
}
