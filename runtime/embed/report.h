// Turning an uncaught exception into text.
#pragma once

#include "runtime/object/state.h"

// What `showerror` prints, or a plain description if that fails too.
const char *describe_exception(Value *exception);
// One numbered line for each call.
const char *describe_trace(const Trace *trace);
