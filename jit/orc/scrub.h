// Scrubbing: zeroing the registers and stack slots that compiled code no longer needs.
//
// The collector takes whatever is in them to be alive, and a register allocator never clears
// anything. So the first node of a queue, left in a register that a callee then saves, would keep
// every node that is ever linked to it. A pass over the machine code zeroes each such place that is
// dead and may not be zero yet: before every call, and before a loop that makes calls, so that the
// loop itself has little to do. LLVM's C interface cannot add one, so this part is C++.
#pragma once

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// The string attribute that asks for a function to be scrubbed.
#define SCRUBBED "vitro-scrubbed"

// LLVMTargetMachineEmitToMemoryBuffer(), with that pass. NULL if the target cannot emit one.
LLVMMemoryBufferRef emit_scrubbed(LLVMTargetMachineRef machine, LLVMModuleRef module,
                                  LLVMCodeGenFileType type);

#ifdef __cplusplus
}
#endif
