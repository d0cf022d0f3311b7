// Signals. At the prompt, Ctrl-C interrupts the program. Otherwise a signal ends the process as
// usual, but only once its output has been flushed.
#pragma once

#include "runtime/cli/options.h"

// Call before the runtime's thread starts.
void handle_signals(const Options *options);
// What the main thread does from then on.
_Noreturn void await_fatal_signal(void);

// Whether the reader of some output has gone. Without --snoop, that ends the process at once.
bool is_pipe_closed(void);
