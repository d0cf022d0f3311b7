// What LLVM calls around each of its passes, through jit/orc/pass_times.cpp. Passes nest.
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool is_timing_passes(void);
void begin_pass(const char *name, size_t length);
void end_pass(void);
