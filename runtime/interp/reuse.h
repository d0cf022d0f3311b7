// Reusing the closures of top-level code that is evaluated again and again.
//
// Each closure, a comprehension's too, has a type of its own, and types and the instances made for
// them are never freed. A host that evaluated `[2x for x in v]` in every frame would grow without
// end, and never get hot. So a closure that repeats one from an earlier text takes over its type.
#pragma once

#include "lang/ir.h"

// Within one text, no two closures share a type.
void begin_text(void);
void reuse_closures(IrFunction *thunk);
