// Keeping the observer out of the picture. What @snoop does for itself happens *offstage*: the
// clock is paused, nothing is logged, and library code is interpreted without getting any hotter.
#pragma once

#include "runtime/dispatch/method.h"

extern bool is_offstage;

// Calls `action(context)` offstage, and passes on what it throws.
void go_offstage(void (*action)(void *), void *context);

// Whether a library method is one of @snoop's own, all of which run offstage.
bool belongs_offstage(const IrFunction *ir);
Value *interpret_offstage(Instance *instance, Value **args, int count);
