// Bulk work on the bytes of strings, for stdlib/base/text. The bytes need not be valid UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline bool is_continuation_byte(uint8_t byte) { return (byte & 0xc0) == 0x80; }

// How many bytes come before the first that is not part of a valid character.
int64_t utf8_prefix(const uint8_t *bytes, int64_t count);
