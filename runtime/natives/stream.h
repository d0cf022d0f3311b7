// Where a script's standard output and error go.
#pragma once

#include "lang/base/symbol.h"

// If set, it receives them in place of C's streams. `descriptor` is 1 or 2.
extern void (*output_sink)(int descriptor, const char *bytes, size_t length);
