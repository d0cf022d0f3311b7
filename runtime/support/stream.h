// Where a script's standard output and error go, and where its source comes from.
#pragma once

#include "lang/memory.h"

// If set, it receives them in place of C's streams. `descriptor` is 1 or 2.
extern void (*output_sink)(int descriptor, const char *bytes, size_t length);

// Writes a warning about the script to its standard error.
void write_warning(const char *text);

// Appends a file's bytes. Returns 0, or the `errno` of a failure.
int read_source_file(Text *text, const char *path);
