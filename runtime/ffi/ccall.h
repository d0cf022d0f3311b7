// Calling C. Compiled code calls scalar signatures directly, and the interpreter those of a few
// integers and pointers; the rest go through libffi. In each case, a callback's pending failure
// (see entry.h) is thrown when the call returns.
#pragma once

#include "runtime/ffi/signature.h"

// The arguments of the builtin foreign_call that come before the C function's own.
enum { FOREIGN_TARGET, FOREIGN_RESULT, FOREIGN_TYPES, FOREIGN_FIXED_COUNT, FOREIGN_ARGUMENTS };

// `target` is a name, a tuple of a name and a library, or a pointer. Throws if it is not found.
void *foreign_address(Value *target);

// A Ptr{Cvoid}.
Value *box_pointer(const void *address);
