// The optimizer: rewrites typed IR so that generic code costs no more than specific code.
#pragma once

#include "jit/infer/infer.h"

// The code's optimized IR, made on first request and kept for inlining.
TypedFunction *optimized_ir(Code *code);
// Whether any caller could yet want that IR. It must have been made.
bool may_be_inlined(const Code *code);
