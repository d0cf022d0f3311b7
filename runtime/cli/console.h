// The command's own reading and writing. stdio alone gives up when a signal comes, or when another
// program has left a descriptor non-blocking.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// A stream that writes all it is given to `descriptor`, which stays the caller's.
FILE *open_console(int descriptor);
// Such streams for the descriptors 1 and 2, with no buffer.
FILE *standard_output(void);
FILE *standard_error(void);

// Whether a read of standard input has just failed only for lack of input, which has now come.
bool has_awaited_input(void);
// getchar(3), waiting for input.
int read_byte(void);
