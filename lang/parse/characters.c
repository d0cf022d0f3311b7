// Character classes for names: Unicode categories, plus the mathematical signs that Julia admits.
#include "lang/parse/characters.h"

#include "lang/parse/parse.h"

#include <stdlib.h>
#include <utf8proc.h>

typedef struct {
  int32_t first, last;
} Range;

// Signs such as ∇, ∑ and ∞, which count as letters.
static const Range letter_signs[] = {
    {0x207a, 0x207e},   {0x208a, 0x208e},   {0x2118, 0x2118},   {0x2140, 0x2144},
    {0x2200, 0x2200},   {0x2202, 0x2207},   {0x220e, 0x2211},   {0x221e, 0x2222},
    {0x222b, 0x2233},   {0x223f, 0x223f},   {0x22a4, 0x22a5},   {0x22be, 0x22c3},
    {0x25f8, 0x25ff},   {0x266f, 0x266f},   {0x27c0, 0x27c1},   {0x27d8, 0x27d9},
    {0x299b, 0x29b4},   {0x2a00, 0x2a06},   {0x2a09, 0x2a16},   {0x2a1b, 0x2a1c},
    {0x309b, 0x309c},   {0x1d6c1, 0x1d6c1}, {0x1d6db, 0x1d6db}, {0x1d6fb, 0x1d6fb},
    {0x1d715, 0x1d715}, {0x1d735, 0x1d735}, {0x1d74f, 0x1d74f}, {0x1d76f, 0x1d76f},
    {0x1d789, 0x1d789}, {0x1d7a9, 0x1d7a9}, {0x1d7c3, 0x1d7c3}, {0x1d7ce, 0x1d7e1}};

// Arrows and other symbols that do not count as letters.
static const Range reserved_symbols[] = {
    {0xa6, 0xa6}, {0x2190, 0x21ff}, {0x233f, 0x233f}, {0xfffc, 0xfffd}};

static const Range primes[] = {{0x2032, 0x2037}, {0x2057, 0x2057}};

static const Range small_scripts[] = {
    {0xb2, 0xb3},     {0xb9, 0xb9},     {0x2b0, 0x2b0},   {0x2b2, 0x2b3},   {0x2b7, 0x2b8},
    {0x2e1, 0x2e3},   {0x1d2c, 0x1d2c}, {0x1d2e, 0x1d2e}, {0x1d30, 0x1d31}, {0x1d33, 0x1d3a},
    {0x1d3c, 0x1d3c}, {0x1d3e, 0x1d43}, {0x1d47, 0x1d49}, {0x1d4d, 0x1d4d}, {0x1d4f, 0x1d50},
    {0x1d52, 0x1d52}, {0x1d56, 0x1d58}, {0x1d5b, 0x1d5b}, {0x1d5d, 0x1d6a}, {0x1d9c, 0x1d9c},
    {0x1da0, 0x1da0}, {0x1da5, 0x1da6}, {0x1dab, 0x1dab}, {0x1db0, 0x1db0}, {0x1db8, 0x1db8},
    {0x1dbb, 0x1dbb}, {0x1dbf, 0x1dbf}, {0x2070, 0x2071}, {0x2074, 0x208e}, {0x2090, 0x2093},
    {0x2095, 0x209c}, {0x2c7c, 0x2c7d}, {0xa71b, 0xa71d}};

static int compare_range(const void *key, const void *item) {
  int32_t code = *(const int32_t *)key;
  const Range *range = item;
  return code < range->first ? -1 : code > range->last;
}

#define IS_IN(code, ranges)                                                                        \
  (bsearch(&(code), ranges, COUNT_OF(ranges), sizeof(Range), compare_range) != NULL)

int decode_character(const char *text, const char *end, int32_t *code) {
  if (text < end && (unsigned char)*text < 0x80) {
    *code = (unsigned char)*text;
    return 1;
  }
  utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, end - text, code);
  if (length > 0) return (int)length;
  *code = 0;
  return 0;
}

bool starts_name(int32_t code) {
  if (code < 0x80) return code == '_' || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
  switch (utf8proc_category(code)) {
  case UTF8PROC_CATEGORY_LU:
  case UTF8PROC_CATEGORY_LL:
  case UTF8PROC_CATEGORY_LT:
  case UTF8PROC_CATEGORY_LM:
  case UTF8PROC_CATEGORY_LO:
  case UTF8PROC_CATEGORY_NL:
  case UTF8PROC_CATEGORY_SC: return true;
  case UTF8PROC_CATEGORY_SO: return !IS_IN(code, reserved_symbols);
  default: return IS_IN(code, letter_signs);
  }
}

static bool is_mark(utf8proc_category_t category) {
  return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
         category == UTF8PROC_CATEGORY_ME;
}

bool continues_name(int32_t code) {
  if (starts_name(code)) return true;
  if (code < 0x80) return is_digit(code) || code == '!';
  utf8proc_category_t category = utf8proc_category(code);
  return is_mark(category) || category == UTF8PROC_CATEGORY_ND ||
         category == UTF8PROC_CATEGORY_NO || category == UTF8PROC_CATEGORY_PC ||
         category == UTF8PROC_CATEGORY_SK || IS_IN(code, primes);
}

bool is_operator_suffix(int32_t code) {
  return code >= 0x80 &&
         (is_mark(utf8proc_category(code)) || IS_IN(code, primes) || IS_IN(code, small_scripts));
}

bool is_blank(int32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r' && code != '\n');
  return code == 0x85 || code == 0xfeff || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

static int32_t unify_look_alike(int32_t code, void *unused) {
  (void)unused;
  switch (code) {
  case 0x025b: return u'ε';
  case 0x00b5: return u'μ';
  case 0x00b7:
  case 0x0387: return u'⋅';
  case 0x2212: return '-';
  case 0x210f: return u'ħ';
  default: return code;
  }
}

Symbol *intern_normalized(const char *text, size_t length) {
  size_t ascii = 0;
  while (ascii < length && (unsigned char)text[ascii] < 0x80) ascii++;
  if (ascii == length) return intern_bytes(text, length);
  uint8_t *normal = NULL;
  utf8proc_ssize_t size =
      utf8proc_map_custom((const uint8_t *)text, (utf8proc_ssize_t)length, &normal,
                          UTF8PROC_STABLE | UTF8PROC_COMPOSE, unify_look_alike, NULL);
  if (size < 0) return intern_bytes(text, length);
  Symbol *name = intern_bytes((const char *)normal, (size_t)size);
  free(normal);
  return name;
}

bool is_identifier(const Symbol *name) {
  const char *end = name->text + name->length;
  for (const char *at = name->text; at < end;) {
    int32_t code = 0;
    int length = decode_character(at, end, &code);
    if (!(at == name->text ? starts_name(code) : continues_name(code))) return false;
    at += length;
  }
  return name->length > 0 && name != SYM("true") && name != SYM("false");
}
