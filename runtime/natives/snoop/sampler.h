// A timer that interrupts the program now and then, while it is in the phase `run`.
#pragma once

#include <signal.h>
#include <stdint.h>

// It runs in a signal handler, and is told how many nanoseconds the sample stands for.
typedef void (*TakeSample)(const ucontext_t *context, int64_t nanoseconds);

// Samples the calling thread, if the system grants a timer. Starting again makes them frequent
// again.
void start_sampler(TakeSample take_sample);
void stop_sampler(void);
