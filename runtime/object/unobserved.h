// Keeping the observer out of the picture. What @snoop does for itself happens *unobserved*: the
// clock is paused, nothing is logged, and library code is interpreted without getting any hotter.
#pragma once

#include "runtime/object/upcalls.h"

extern bool is_unobserved;

// Calls `action(context)` unobserved, and passes on what it throws.
void run_unobserved(void (*action)(void *), void *context);

// Whether a library method is one of @snoop's own, all of which run unobserved.
bool is_observer(const IrFunction *ir);
