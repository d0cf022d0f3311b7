// What code that cannot return would throw, found without running it. A kernel makes no exception,
// and reports this in its place.
#pragma once

#include "jit/codegen/generator.h"

// The last operation on the way from a block from which no return can be reached; or NULL, if that
// way is a loop.
const Op *throwing_op(const Block *block);

// These take what that returns.

// The name of the exception's type.
const char *exception_of(const Op *op);
// The "too loud" of `error("too loud")` or `throw(ArgumentError("too loud"))`; or NULL.
const char *constant_message(const Op *op);
// A reason for refusing a function that always gets there.
const char *why_it_fails(const Op *op);

// The name of what an operation throws when a check of its own fails.
const char *exception_of_check(const Op *op);
