// Start-up: the heap, the core types, and the modules Core, Base and Main.
#pragma once

#include "runtime/object/state.h"

// Call once, on the thread whose stack that is.
void start_runtime(Stack stack);
