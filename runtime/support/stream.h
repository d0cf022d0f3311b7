// Where a script's standard output and error go.
#pragma once

#include <stddef.h>

// If set, it receives them in place of C's streams. `descriptor` is 1 or 2.
extern void (*output_sink)(int descriptor, const char *bytes, size_t length);

// Writes a warning about the script to its standard error.
void write_warning(const char *text);
