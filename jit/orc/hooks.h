// Connecting an Observer to LLVM, which only its C++ interface can do.
#pragma once

#include "jit/orc/observer.h"

#include <llvm-c/Types.h>

#ifdef __cplusplus
extern "C" {
#endif

// For the passes that this thread runs from now on; NULL stops that.
void time_passes(const Observer *observer);
void listen_for_remarks(LLVMContextRef context, const Observer *observer);

#ifdef __cplusplus
}
#endif
