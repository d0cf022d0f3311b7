// C has no way to ask for a float's shortest digits, and reads digits slowly, so this uses C++.
#include "runtime/natives/float_digits.h"

#include <charconv>

size_t shortest_digits(char *out, size_t size, double x, bool single) {
  auto style = std::chars_format::scientific;
  if (single) return std::to_chars(out, out + size, static_cast<float>(x), style).ptr - out;
  return std::to_chars(out, out + size, x, style).ptr - out;
}

size_t rounded_digits(char *out, size_t size, double x, bool fixed, int precision) {
  auto style = fixed ? std::chars_format::fixed : std::chars_format::scientific;
  return std::to_chars(out, out + size, x, style, precision).ptr - out;
}

bool read_digits(const char *text, const char *end, bool single, bool hex, double *result) {
  auto style = hex ? std::chars_format::hex : std::chars_format::general;
  float narrow = 0;
  auto read = single ? std::from_chars(text, end, narrow, style)
                     : std::from_chars(text, end, *result, style);
  if (single) *result = narrow;
  return read.ec == std::errc() && read.ptr == end;
}
