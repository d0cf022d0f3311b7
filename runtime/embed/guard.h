// What the functions of vitro.h share. Each is a guard around code that may throw.
#pragma once

#include "runtime/ffi/entry.h"
#include "runtime/include/vitro.h"
#include "runtime/object/module.h"

// Returns the value of `expression`; or if that throws or may not run here, NULL or false.
#define RETURN_GUARDED(expression)                                                                 \
  do {                                                                                             \
    if (!enter_runtime()) return 0;                                                                \
    Handler handler;                                                                               \
    begin_entry(&handler);                                                                         \
    if (_setjmp(handler.jump)) {                                                                   \
      this_thread.latest_failure = take_failure();                                                 \
      leave_runtime();                                                                             \
      return 0;                                                                                    \
    }                                                                                              \
    __auto_type guarded_result = (expression);                                                     \
    end_entry(&handler);                                                                           \
    leave_runtime();                                                                               \
    return guarded_result;                                                                         \
  } while (0)

// A NULL from the host is the result of a call that failed, so its error is thrown again.
_Noreturn void pass_error_along(void);

static inline Value *from_host(VitroValue *value) {
  if (!value) pass_error_along();
  return (Value *)value;
}
static inline VitroValue *to_host(Value *value) { return hand_out(value); }

static inline const char *text_from_host(const char *text) {
  if (!text) pass_error_along();
  return text;
}

static inline Value *host_string(const char *text) { return string_value(text_from_host(text)); }
static inline Value *host_symbol(const char *name) { return VALUE(intern(text_from_host(name))); }
Module *host_module(VitroValue *module);

// For a pointer that no call of ours produced, where NULL is simply a mistake.
static inline void require_pointer(const void *pointer, const char *name) {
  if (!pointer) throw_argument_error("`%s` is NULL", name);
}

// Checks the host's array of values, and copies it to `copy`.
void values_from_host(Value **copy, size_t count, VitroValue *const *values);
// Throws if `count` values are more than a call or a tuple can have.
int checked_count(size_t count);

// Calls the library's `helper` with the other two, and lets it compile whatever the host has said.
Value *compile_for_host(const char *helper, VitroValue *function, const char *signature);

// The setting of that name in VitroConfig.
extern bool parses_first;
// Why the runtime is not running.
const char *why_not_running(void);
