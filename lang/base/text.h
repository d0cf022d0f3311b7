// Text in collected memory.
#pragma once

#include "lang/base/memory.h"

#include <stdarg.h>

// Text under construction. All zeroes is empty; `bytes` ends in a NUL after any append.
typedef struct {
  char *bytes;
  size_t length, capacity;
} Text;
void text_append(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Appends a file's bytes. Returns 0, or the `errno` of a failure.
int text_append_file(Text *text, const char *path);
// sprintf into collected memory.
char *format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *format_list(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
