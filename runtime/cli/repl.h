// The prompt: read an entry, run it, show the result, and survive whatever goes wrong.
#pragma once

#include "runtime/cli/options.h"

// Makes `isinteractive()` true, for the code that runs before the first prompt too.
void start_repl(const Options *options);
// Returns at the end of the input.
void run_repl(const Options *options);
