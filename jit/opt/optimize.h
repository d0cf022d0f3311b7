// The optimizer: rewrites typed IR so that generic code costs no more than specific code.
#pragma once

#include "jit/infer/infer.h"

// The code's optimized IR, made on first request and kept for inlining.
TypedFunction *optimized_ir(Code *code);
