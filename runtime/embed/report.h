// Turning an uncaught exception into text.
#pragma once

#include "runtime/object/trace.h"

// What `showerror` prints, or a plain description if that fails too.
const char *describe_exception(Value *exception);
// The innermost place in the user's own code; its file is NULL if there is none.
Location failure_location(const Thrown *failure);
Location trace_location(const Trace *trace);
// One numbered line for each call.
const char *describe_trace(const Trace *trace);
