// Machine numbers to and from text, for stdlib/base/numbers/. Nearly every script prints a number,
// and doing it here spares each one from lowering and compiling a digit loop.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "runtime/natives/float_digits.h"
#include "runtime/natives/table.h"
#include "runtime/object/value.h"

// The digits of `magnitude` in a base from 2 to 62, with zeros in front to make `pad` of them.
String *vitrolib_integer_text(uint64_t magnitude, bool negative, int64_t base, int64_t pad) {
  const char *alphabet = base <= 36
                             ? "0123456789abcdefghijklmnopqrstuvwxyz"
                             : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  char digits[64], *end = digits + sizeof digits, *first = end;
  if (base == 10) { // dividing by a constant is several times faster
    for (; magnitude >= 100; magnitude /= 100) {
      unsigned pair = magnitude % 100;
      *--first = (char)('0' + pair % 10), *--first = (char)('0' + pair / 10);
    }
    for (; magnitude; magnitude /= 10) *--first = (char)('0' + magnitude % 10);
  } else if ((base & (base - 1)) == 0) {
    for (int bits = __builtin_ctzll(base); magnitude; magnitude >>= bits)
      *--first = alphabet[magnitude & (base - 1)];
  } else {
    for (; magnitude; magnitude /= base) *--first = alphabet[magnitude % base];
  }
  size_t count = end - first, zeros = pad > end - first ? pad - count : 0;
  String *text = new_string(NULL, negative + zeros + count);
  if (negative) text->bytes[0] = '-';
  if (zeros) memset(text->bytes + negative, '0', zeros);
  memcpy(text->bytes + negative + zeros, first, count);
  return text;
}

String *vitrolib_int_text(int64_t n) {
  return vitrolib_integer_text(n < 0 ? -(uint64_t)n : (uint64_t)n, n < 0, 10, 1);
}

enum { COMPACT_DIGITS = 6, LOWEST_PLAIN_EXPONENT = -4, HIGHEST_PLAIN_EXPONENT = 5 };

// A number whose first digit is worth 10^exponent. No zero ends its digits, unless it is alone.
typedef struct {
  char digits[24];
  int count, exponent;
} Decimal;

// Reads "d.ddde+xx".
static Decimal read_scientific(char *text, size_t length) {
  Decimal decimal = {0};
  text[length] = '\0';
  for (; *text != 'e'; text++)
    if (*text != '.') decimal.digits[decimal.count++] = *text;
  while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0') decimal.count--;
  for (const char *digit = text + 2; *digit; digit++)
    decimal.exponent = 10 * decimal.exponent + (text[1] == '-' ? '0' - *digit : *digit - '0');
  return decimal;
}

static Decimal to_decimal(double x, bool single, bool compact) {
  char text[32];
  size_t room = sizeof text - 1;
  Decimal decimal = read_scientific(text, shortest_digits(text, room, x, single));
  if (!compact || decimal.count <= COMPACT_DIGITS) return decimal;
  return read_scientific(text, rounded_digits(text, room, x, false, COMPACT_DIGITS - 1));
}

// Writes the digits with `whole` of them before the point, and at least one on each side of it.
static char *write_with_point(char *out, const Decimal *decimal, int whole) {
  int first = whole > 0 ? 0 : whole - 1, end = decimal->count > whole ? decimal->count : whole + 1;
  for (int i = first; i < end; i++) {
    if (i == whole) *out++ = '.';
    *out++ = (char)(i >= 0 && i < decimal->count ? decimal->digits[i] : '0');
  }
  return out;
}

// `x` as `print` writes it: 0.001, 100000.0, 1.0e6.
Value *vitrolib_float_text(double x, bool single, bool compact, const String *exponent_mark) {
  if (isnan(x)) return string_value("NaN");
  if (isinf(x)) return string_value(x < 0 ? "-Inf" : "Inf");
  Decimal decimal = to_decimal(fabs(x), single, compact);
  bool plain =
      decimal.exponent >= LOWEST_PLAIN_EXPONENT && decimal.exponent <= HIGHEST_PLAIN_EXPONENT;
  // With every digit spent before the point, ".0" would claim a seventh that may be wrong.
  if (compact && decimal.exponent == COMPACT_DIGITS - 1 && fabs(x - rint(x)) > 0.05) plain = false;
  char text[32] = "-";
  char *end = write_with_point(text + !!signbit(x), &decimal, plain ? decimal.exponent + 1 : 1);
  if (plain) return VALUE(new_string(text, end - text));
  return string_value(
      format("%.*s%s%d", (int)(end - text), text, exponent_mark->bytes, decimal.exponent));
}

// A finite `x` as printf's %.*f (if `fixed`) or %.*e writes it.
String *vitrolib_float_with_precision(double x, bool fixed, int32_t precision) {
  size_t size = (size_t)precision + 320; // the largest double has 309 digits before the point
  char usual[400], *text = size <= sizeof usual ? usual : allocate_bytes(size);
  return new_string(text, rounded_digits(text, size, x, fixed, precision));
}

static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Whether the text is one number, in range, with nothing but white space around it.
bool vitrolib_parse_float(const char *text, int64_t length, bool single, double *result) {
  const char *end = text + length;
  while (text < end && is_space(*text)) text++;
  while (text < end && is_space(end[-1])) end--;
  bool negative = text < end && *text == '-';
  if (text < end && (negative || *text == '+')) text++;
  bool hex = end - text > 2 && text[0] == '0' && (text[1] == 'x' || text[1] == 'X') &&
             (isxdigit((unsigned char)text[2]) || text[2] == '.');
  if (hex) text += 2;
  if (text == end || *text == '-' || !read_digits(text, end, single, hex, result)) return false;
  if (negative) *result = -*result;
  return true;
}
