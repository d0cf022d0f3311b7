// Bulk work on the bytes of strings; see utf8.h. A single call here is as quick from the
// interpreter as from compiled code.
#include "runtime/natives/utf8.h"

#include "runtime/natives/table.h"
#include "runtime/object/value.h"

#include <string.h>
#include <utf8proc.h>

uint64_t vitrolib_hash_bytes(const uint8_t *bytes, int64_t count) {
  return hash_bytes(bytes, (size_t)count);
}

// These three return an offset, or -1.
int64_t vitrolib_find_byte(const uint8_t *bytes, int64_t count, uint8_t byte) {
  const uint8_t *found = memchr(bytes, byte, (size_t)count);
  return found ? found - bytes : -1;
}

int64_t vitrolib_find_last_byte(const uint8_t *bytes, int64_t count, uint8_t byte) {
  const uint8_t *found = memrchr(bytes, byte, (size_t)count);
  return found ? found - bytes : -1;
}

int64_t vitrolib_find_bytes(const uint8_t *bytes, int64_t count, const uint8_t *part,
                            int64_t part_count) {
  const uint8_t *found = memmem(bytes, (size_t)count, part, (size_t)part_count);
  return found ? found - bytes : -1;
}

// How many bytes come before the first that is not ASCII. Eight are tested at a time.
static int64_t ascii_prefix(const uint8_t *bytes, int64_t count) {
  int64_t i = 0;
  for (uint64_t word; i + 8 <= count; i += 8) {
    memcpy(&word, bytes + i, sizeof word);
    if (word & 0x8080808080808080U) break;
  }
  while (i < count && bytes[i] < 0x80) i++;
  return i;
}

bool vitrolib_is_ascii(const uint8_t *bytes, int64_t count) {
  return ascii_prefix(bytes, count) == count;
}

// Whether all is printable ASCII that a string literal may hold unescaped.
bool vitrolib_is_plain_text(const uint8_t *bytes, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    uint8_t byte = bytes[i];
    if (byte < ' ' || byte > '~' || byte == '\\' || byte == '"' || byte == '$') return false;
  }
  return true;
}

int64_t utf8_prefix(const uint8_t *bytes, int64_t count) {
  int64_t i = 0;
  while (i < count) {
    utf8proc_int32_t code;
    int64_t length = bytes[i] < 0x80 ? ascii_prefix(bytes + i, count - i)
                                     : utf8proc_iterate(bytes + i, count - i, &code);
    if (length < 0) break;
    i += length;
  }
  return i;
}

bool vitrolib_is_utf8(const uint8_t *bytes, int64_t count) {
  return utf8_prefix(bytes, count) == count;
}

static int continuation_count(uint8_t lead) {
  return lead < 0xc0 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : lead < 0xf8 ? 3 : 0;
}

// Whether `*p` belongs to a character that began in one of the three bytes before it. It has no
// branches, so that a loop over it vectorizes.
static inline uint8_t continues_char(const uint8_t *p) {
#define LEADS(byte, lowest) ((uint8_t)((byte) - (lowest)) < 0xf8 - (lowest))
  uint8_t fourth = is_continuation_byte(p[-2]) & LEADS(p[-3], 0xf0);
  uint8_t third_or_fourth = is_continuation_byte(p[-1]) & (LEADS(p[-2], 0xe0) | fourth);
  return is_continuation_byte(p[0]) & (LEADS(p[-1], 0xc0) | third_or_fourth);
#undef LEADS
}

// Divides malformed text into characters as `iterate` does.
int64_t vitrolib_count_chars(const uint8_t *bytes, int64_t count) {
  enum { BLOCK = 32 };
  int64_t i = ascii_prefix(bytes, count), chars = count;
  for (uint8_t start[6] = {0}; i < count && i < 3; i++) {
    start[3 + i] = bytes[i];
    chars -= continues_char(start + 3 + i);
  }
  for (; i + BLOCK <= count; i += BLOCK) {
    uint8_t continuing = 0;
    for (int k = 0; k < BLOCK; k++) continuing += continues_char(bytes + i + k);
    chars -= continuing;
  }
  for (; i < count; i++) chars -= continues_char(bytes + i);
  return chars;
}

// A copy in which the 26 ASCII letters from `first_letter` on have changed case.
String *vitrolib_flip_case(const uint8_t *bytes, int64_t count, uint8_t first_letter) {
  String *result = new_string(NULL, (size_t)count);
  for (int64_t i = 0; i < count; i++)
    result->bytes[i] = (char)(bytes[i] ^ ((uint8_t)(bytes[i] - first_letter) < 26 ? 0x20 : 0));
  return result;
}

// The bits of the Char for a code below 2^21. Unlike a strict encoder, this takes surrogates and
// codes beyond Unicode's last, as Char must.
uint32_t vitrolib_encode_char(uint32_t code) {
  if (code < 0x80) return code << 24;
  uint32_t spread =
      (code & 0x3f) | (code << 2 & 0x3f00) | (code << 4 & 0x3f0000) | (code << 6 & 0x7000000);
  if (code < 0x800) return spread << 16 | 0xc0800000;
  return code < 0x10000 ? spread << 8 | 0xe0808000 : spread | 0xf0808080;
}

// The inverse of vitrolib_encode_char, or -1 for bits that it never returns.
int64_t vitrolib_decode_char(uint32_t bits) {
  int continuations = continuation_count((uint8_t)(bits >> 24));
  uint32_t code = bits >> 24 & (continuations ? 0x3fU >> continuations : 0x7f);
  for (int i = 1; i <= continuations; i++) code = code << 6 | (bits >> (24 - 8 * i) & 0x3f);
  return vitrolib_encode_char(code) == bits ? (int64_t)code : -1;
}
