// Calling C. The interpreter goes through libffi; compiled code calls scalar signatures directly.
#pragma once

#include "runtime/types/types.h"

// The arguments of the builtin foreign_call that come before the C function's own.
enum { FOREIGN_TARGET, FOREIGN_RESULT, FOREIGN_TYPES, FOREIGN_FIXED_COUNT, FOREIGN_ARGUMENTS };

// How a value of a declared type crosses to C.
typedef enum {
  PASS_NOTHING, // void
  PASS_BOX,     // the pointer to its box
  PASS_SIGNED,
  PASS_UNSIGNED, // pointers too
  PASS_FLOAT,
  PASS_STRUCT,
} Passing;
Passing passing_of(Value *declared);
// The type of the values that stand for a declared one: a Ref{T} is given as a Ptr{T}.
Value *passed_type(Value *declared);

// `target` is a name, a tuple of a name and a library, or a pointer. Throws if it is not found.
void *foreign_address(Value *target);

// A Ptr{Cvoid}.
Value *box_pointer(const void *address);
