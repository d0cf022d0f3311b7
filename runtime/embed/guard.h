// What the functions of vitro.h share. Each is a guard around code that may throw.
#pragma once

#include "runtime/ffi/entry.h"
#include "runtime/include/vitro.h"

// Returns the value of `expression`; or if that throws or may not run here, NULL or false.
#define RETURN_GUARDED(expression)                                                                 \
  do {                                                                                             \
    if (!is_at_home()) return 0;                                                                   \
    Handler handler;                                                                               \
    begin_entry(&handler);                                                                         \
    if (_setjmp(handler.jump)) {                                                                   \
      boundary.latest_failure = take_failure();                                                    \
      return 0;                                                                                    \
    }                                                                                              \
    __auto_type guarded_result = (expression);                                                     \
    end_entry(&handler);                                                                           \
    return guarded_result;                                                                         \
  } while (0)

// A NULL from the host is the result of a call that failed, so its error is thrown again.
_Noreturn void pass_error_along(void);

static inline Value *from_host(VitroValue *value) {
  if (!value) pass_error_along();
  return (Value *)value;
}
static inline VitroValue *to_host(Value *value) { return (VitroValue *)value; }

static inline const char *text_from_host(const char *text) {
  if (!text) pass_error_along();
  return text;
}

// For a pointer that no call of ours produced, where NULL is simply a mistake.
static inline void require_pointer(const void *pointer, const char *name) {
  if (!pointer) throw_argument_error("`%s` is NULL", name);
}

// Checks the host's array of values, and copies it to `copy`.
void values_from_host(Value **copy, size_t count, VitroValue *const *values);
// Throws if `count` values are more than a call or a tuple can have.
int checked_count(size_t count);

// Why the runtime cannot be entered from here.
const char *refusal(void);
