// The value and type of a number, whose form the lexer has checked.
#include "lang/parse/parser.h"

#include "lang/parse/characters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 Wide;

// A literal too large for 64 bits is left to a macro, which gets its digits.
static Node *wide_literal(const Token *token, const char *macro, bool is_negative) {
  Text digits = {0};
  if (is_negative) text_append(&digits, "-", 1);
  for (const char *at = token->start; at < token->end; at++)
    if (*at != '_') text_append(&digits, at, 1);
  return FORM("macrocall", global_node(NULL, intern(macro)), new_node(NODE_NOTHING),
              string_node(digits.bytes, digits.length));
}

// Returns false if the value needs more than 128 bits.
static bool read_digits(const char *at, const char *end, int base, Wide *value, int *count) {
  bool overflows = false;
  for (; at < end; at++) {
    if (*at == '_') continue;
    overflows |= __builtin_mul_overflow(*value, (Wide)base, value);
    overflows |= __builtin_add_overflow(*value, (Wide)digit_value(*at), value);
    ++*count;
  }
  return !overflows;
}

static Node *signed_integer(const Token *token, bool is_negative) {
  Wide value = 0;
  int count = 0;
  if (!read_digits(token->start, token->end, 10, &value, &count) ||
      value >= ((Wide)1 << 127) + is_negative)
    return wide_literal(token, "@big_str", is_negative);
  if (value >= ((Wide)1 << 63) + is_negative)
    return wide_literal(token, "@int128_str", is_negative);
  return int_node((int64_t)(is_negative ? -value : value));
}

// The number of digits decides the type, leading zeros included.
static Node *unsigned_integer(const Token *token, int digit_bits) {
  const char *digits = token->start + 2;
  Wide value = 0;
  int count = 0;
  bool fits = read_digits(digits, token->end, 1 << digit_bits, &value, &count);
  int needed = (count - 1) * digit_bits + 1;
  for (int first = digit_value(*digits); first > 1; first >>= 1) needed++;
  if (!fits || needed > 128) return wide_literal(token, "@big_str", false);
  if (needed > 64) return wide_literal(token, "@uint128_str", false);
  Node *node = new_node(NODE_INTEGER);
  node->integer.low = (uint64_t)value;
  node->integer.bits = needed <= 8 ? 8 : needed <= 16 ? 16 : needed <= 32 ? 32 : 64;
  return node;
}

// strtod gets the digits without their point, which it would read by the host program's locale.
static Node *floating(Parser *p, const Token *token, bool is_hex, bool is_negative) {
  Text text = {0};
  long scale = 0;
  bool in_fraction = false;
  const char *at = token->start;
  for (; at < token->end && !strchr(is_hex ? "pP" : "eEf", *at); at++) {
    if (*at == '.') in_fraction = true;
    if (*at == '.' || *at == '_') continue;
    text_append(&text, at, 1);
    if (in_fraction) scale += is_hex ? 4 : 1;
  }
  bool has_exponent = at < token->end;
  double exponent =
      has_exponent ? strtod(format("%.*s", (int)(token->end - at - 1), at + 1), NULL) : 0;
  if (fabs(exponent) > 1e15) exponent = exponent > 0 ? 1e15 : -1e15;
  text_printf(&text, "%c%ld", is_hex ? 'p' : 'e', (long)exponent - scale);
  int bits = has_exponent && *at == 'f' ? 32 : 64;
  double value = bits == 32 ? strtof(text.bytes, NULL) : strtod(text.bytes, NULL);
  if (isinf(value)) fail_at(p, token, format("the number is too large for a Float%d", bits));
  Node *node = new_node(NODE_FLOAT);
  node->real.value = is_negative ? -value : value;
  node->real.bits = bits;
  return node;
}

static bool contains_any(const Token *token, const char *characters) {
  for (const char *at = token->start; at < token->end; at++)
    if (!is_digit(*at) && strchr(characters, *at)) return true;
  return false;
}

Node *parse_number(Parser *p, bool is_negative) {
  Token token = p->token;
  advance(p);
  int marker = token.end - token.start > 2 ? token.start[1] : 0;
  if (contains_any(&token, marker == 'x' ? "pP" : ".eEf"))
    return floating(p, &token, marker == 'x', is_negative);
  int digit_bits = marker == 'x' ? 4 : marker == 'o' ? 3 : marker == 'b' ? 1 : 0;
  return digit_bits ? unsigned_integer(&token, digit_bits) : signed_integer(&token, is_negative);
}
