// Which characters make up names, and which spellings of a name are the same.
#pragma once

#include "lang/base/symbol.h"

// Decodes one character and returns its length in bytes: 0 at the end or on invalid UTF-8.
int decode_character(const char *text, const char *end, int32_t *code);

bool starts_name(int32_t code);
bool continues_name(int32_t code);
// Primes, subscripts, superscripts and accents, which make a new operator of an old one.
bool is_operator_suffix(int32_t code);
bool is_blank(int32_t code);

// The symbol for a name or operator in NFC, with look-alike characters unified.
Symbol *intern_normalized(const char *text, size_t length);

static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
// The value of a digit in any base up to 16; 16 for other characters.
static inline int digit_value(int c) {
  int lower = c | 0x20;
  return is_digit(c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}
