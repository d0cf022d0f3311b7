// Tier-up from quick code to optimized code, by the rule in runtime/interp/tier.h.
//
// A *site* is a place where quick code counts its work, and where optimized code can take over: the
// entry, or the top of a loop. When a function has done enough work, one site is chosen for LLVM.
// If it was called often in that time, that is the entry, and later calls run the new code. But if
// one call is stuck in a loop, it is the outermost loop that is still going round, and LLVM makes a
// *continuation* that finishes the call from there.
//
// Until the worker has the code ready, quick code just goes on. Code from the cache costs next to
// nothing, so each site looks for that as soon as it has done any work to speak of.
#pragma once

#include "jit/infer/infer.h"
#include "jit/lir/lir.h"

// Roughly how many instructions LLVM would be given.
int64_t lir_size(const LirFunction *function);

// Each gives the code its unboxed entry, or returns false.
bool install_quick(Code *code, const LirFunction *function);
// It waits for LLVM, and does not use the cache.
bool install_optimized(Code *code, const LirFunction *function, bool emits_quickly);
// The LIR of quick code.
const LirFunction *quick_lir(const Code *code);
