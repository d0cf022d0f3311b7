// Floats to and from correctly rounded digits, whatever the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each writes `x` as printf's %e would (or %f, if `fixed`), adds no NUL, and returns the length.

// The fewest digits that parse back to `x`, as a float if `single`.
size_t shortest_digits(char *out, size_t size, double x, bool single);
// Exactly `precision` digits after the point.
size_t rounded_digits(char *out, size_t size, double x, bool fixed, int precision);

// Whether all of the text is a number in range, which is then in `result`.
bool read_digits(const char *text, const char *end, bool single, bool hex, double *result);

#ifdef __cplusplus
}
#endif
