// Telling the user about compilations while they happen: --trace-compile, and the line that a
// terminal shows once a compilation under @snoop has taken a second.
#pragma once

#include "runtime/dispatch/method.h"

// For --trace-compile, before an instance gets its first machine code.
void trace_compilation(const Instance *instance);
// The first comes before every compilation. The second follows one that was recorded and succeeded.
void announce_compilation(const Instance *instance);
void announce_compiled(void);

// Both do nothing unless stderr is a terminal.
void start_progress_line(void);
void stop_progress_line(void);
