// How much of the machine the command and the Jupyter kernel give the runtime.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Bytes for the runtime's thread.
size_t stack_size(void);
// A `heap_limit` for a session, whose work must outlast a runaway allocation.
size_t safe_heap_size(void);
// Whether LLVM should have a thread of its own.
bool has_second_core(void);
