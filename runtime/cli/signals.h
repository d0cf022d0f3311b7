// Signals. At the prompt, Ctrl-C interrupts the program. Otherwise a signal ends the process as
// usual, but only once its output has been flushed and its temporary files removed.
#pragma once

#include "runtime/cli/options.h"

// Call before the runtime's thread starts.
void handle_signals(const Options *options);
// What the main thread does from then on. Signals belong on the runtime's thread: an interrupt cuts
// short its wait for input, and the editor must not run on after suspending itself.
_Noreturn void leave_signals_to_runtime(void);

// Whether the reader of some output has gone. Without --snoop, that ends the process at once.
bool is_pipe_closed(void);
