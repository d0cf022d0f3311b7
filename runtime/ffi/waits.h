// @snoop samples a run with a signal. The system starts most calls again after one, but not those
// that wait for a time, so a program's calls of those go through stand-ins that block it.
#pragma once

#include <signal.h>

enum { SAMPLING_SIGNAL = SIGPROF };

// The function's stand-in, or the function itself if it needs none.
void *shielded_from_samples(void *function);
