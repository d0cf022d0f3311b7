// What the JIT tells @snoop about a compilation, beyond how long it took.
#pragma once

#include "jit/infer/infer.h"

// Opens the span of a compilation, with what triggered it.
int begin_compilation(Instance *instance);
void end_compilation(int span);
// Notes what in the code's optimized IR is known to be slow to compile or to run.
void note_symptoms(const Code *code);
