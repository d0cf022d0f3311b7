// Reusing the closures of top-level code that is evaluated again and again.
//
// Each closure, a comprehension's too, has a type of its own, and so instances of its own. A host
// that evaluated `[2x for x in v]` in every frame would never get hot. So a closure that repeats
// one from an earlier text takes over its type. A program that kept both could tell, so this is
// only for those that the library is merely to call, as in a comprehension or `sum(x -> 2x, v)`.
#pragma once

#include "lang/ir/ir.h"

// Within one text, no two closures share a type.
void begin_text(void);
void reuse_closures(IrFunction *thunk);
// For a purge.
void forget_closures(void);
