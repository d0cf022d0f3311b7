// The runs of valid UTF-8 in a string, which are what a regular expression can match. Finding one
// takes time in proportion to its length, so it is remembered for the searches that follow.
#pragma once

#include "runtime/object/value.h"

// The bytes from offset `start` to just before `stop`.
typedef struct {
  int64_t start, stop;
  bool is_ascii;
} Run;

// The longest run of whole, valid characters between `start` and `stop` that holds `offset` or ends
// there. It is empty if there is none, as inside a character. The result lasts until the next call,
// and `text` is not kept alive.
const Run *valid_run(const String *text, int64_t start, int64_t stop, int64_t offset);
