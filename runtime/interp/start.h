// Start-up: the heap, the core types, and the modules Core, Base and Main.
#pragma once

// Call once, on the thread that will run everything.
void start_runtime(void);
