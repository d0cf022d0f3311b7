// Assertions for the tests of vitro.h.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <vitro.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define SUCCEEDS(call)                                                                             \
  do {                                                                                             \
    if (!(call)) fail_msg("%s\n%s", vitro_error()->message, vitro_error()->trace);                 \
  } while (0)

// The latest error has this type, and `part` in its message.
#define HAS_FAILED(error_type, part)                                                               \
  do {                                                                                             \
    assert_non_null(vitro_error());                                                                \
    if (strcmp(vitro_error()->type, error_type) != 0 || !strstr(vitro_error()->message, part))     \
      fail_msg("the error is a %s: %s", vitro_error()->type, vitro_error()->message);              \
  } while (0)

#define FAILS(call, error_type, part)                                                              \
  do {                                                                                             \
    vitro_clear_error();                                                                           \
    assert_true(!(call));                                                                          \
    HAS_FAILED(error_type, part);                                                                  \
  } while (0)

// `repr(value)` is `expected`.
#define SHOWS(value, expected)                                                                     \
  do {                                                                                             \
    VitroValue *shown_ = (value);                                                                  \
    const char *text_ = vitro_to_string(vitro_call(vitro_get("repr"), 1, &shown_), NULL);          \
    SUCCEEDS(text_);                                                                               \
    assert_string_equal(text_, expected);                                                          \
  } while (0)
