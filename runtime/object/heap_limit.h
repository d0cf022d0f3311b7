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
// For an allocation of the collector's own that must not fail.
void lift_heap_limit(bool is_lifted);
// Whether that limit leaves `bytes` for a library to work in, beside what is alive.
bool heap_has_room(size_t bytes);
// What `ulimit -v` allows the process, in bytes; SIZE_MAX if there is no limit.
size_t address_space(void);

// The collector moves nothing, so a few small objects can leave a nearly empty heap without a gap
// for a large one. If that is why `bytes` were refused, this lets the heap span more addresses, and
// returns true. It gives the gaps' memory back to the system.
bool widen_heap(size_t bytes);
// Throws if a widened heap may not take `bytes` more.
void enforce_heap_limit(size_t bytes);

// Gives up part of the reserve, and throws.
_Noreturn void run_out_of_memory(void);
// Gives up the rest if the script has used its part, so that the host can still run a statement
// that frees something.
void release_spent_reserve(void);
// Never throws.
void refill_reserve(void);
