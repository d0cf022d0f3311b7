// The heap's limit, and what happens when an allocation would pass it.
//
// Handling an OutOfMemoryError takes memory too. So a heap with a limit also holds a *reserve* that
// nothing uses, and each such error gives up some of that. It is taken again once there is room.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Past this many bytes, allocation throws. Zero means no limit but a share of the address space.
void limit_heap(size_t bytes);
// The limit in force, or 0.
size_t heap_limit(void);
// Whether that limit leaves `bytes` for a library to work in, beside what is alive.
bool heap_has_room(size_t bytes);
// What `ulimit -v` allows the process, in bytes; SIZE_MAX if there is no limit.
size_t address_space(void);

// Gives up part of the reserve, and throws.
_Noreturn void run_out_of_memory(void);
// Gives up the rest if the script has used its part, so that the host can still run a statement
// that frees something.
void release_spent_reserve(void);
// Never throws.
void refill_reserve(void);
