// The runs of valid UTF-8 in a string, which are what a regular expression can match. Finding one
// takes time in proportion to its length, so it is remembered for the searches that follow.
#pragma once

#include "runtime/object/value.h"

// The bytes from offset `start` to just before `stop`.
typedef struct {
  int64_t start, stop;
  bool is_ascii;
} Run;

// The longest run of whole, valid characters within `bounds` that holds `offset` or ends there. It
// is empty if there is none, as inside a character. This never keeps `text` alive.
Run valid_run(const String *text, Run bounds, int64_t offset);
