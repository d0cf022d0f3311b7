// Keeping the observer out of the picture. What @snoop does for itself happens *unobserved*: the
// clock is paused, nothing is logged, and library code is interpreted without getting any hotter.
#pragma once

#include "runtime/object/upcalls.h"

extern bool is_unobserved;

// Calls `action(context)` unobserved, and passes on what it throws.
void run_unobserved(void (*action)(void *), void *context);

// A file of the library that says `@unobserved` holds @snoop's own methods, which run unobserved.
// It is added before any of its statements is evaluated.
void add_observer_file(Symbol *file);
// Whether a library method is from such a file.
bool is_observer(const IrFunction *ir);
