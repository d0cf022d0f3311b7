// Start-up: the heap, the core types, and the modules Core, Base and Main.
#pragma once

#include <stddef.h>

typedef struct {
  char *lowest;
  size_t size;
} Stack;
// The calling thread's; empty if the system cannot tell.
Stack thread_stack(void);

// Call once, on the thread that will run everything.
void start_runtime(Stack stack);
