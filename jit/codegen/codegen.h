// Code generation: optimized typed IR to LLVM IR.
#pragma once

#include "jit/infer/infer.h"
#include "jit/orc/orc.h"

// Fills the unit with two functions for `code`: one that takes and returns leaves (see rep.h),
// which direct calls use, and a BoxedEntry that wraps it.
void generate_code(Unit *unit, Code *code);

// What a direct call does while the callee has no machine code. jit.c implements it.
Value *call_uncompiled(Value **args, int count, Code *code);
