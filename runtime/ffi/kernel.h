// Kernels: C functions of a script's that need nothing of the runtime. kernel.c has the design.
#pragma once

#include "runtime/ffi/signature.h"
#include "runtime/object/threads.h"

// A place where a kernel would throw.
typedef struct KernelFailure {
  const char *type, *message;
  Location location; // outside the library; or with no file, if only the caller knows
} KernelFailure;

// The address of the kernel for an adapter, which from now on runs `instance` as it is in this
// world. Throws a KernelError, and changes nothing, if that code would need the runtime.
void *update_kernel(Value *adapter, Instance *instance);
// Returns false if no kernel has that address.
bool release_kernel(const void *address);
// Lets go of the versions that no thread can be running any more.
void drop_retired_kernels(void);

// What a kernel's code calls, off its usual path.

// Returns what this_thread.kernel_call is to be after the call.
uint64_t begin_unusual_call(void);
void fail_kernel(const KernelFailure *failure);
// Says where the call was made that has failed.
void place_failure(const KernelFailure *call);
// For a recursive call whose frame is not within the window above this_thread.kernel_stack_limit.
// It has two ends, since a thread may change stacks.
enum { KERNEL_STACK_WINDOW = 16 << 10 };
bool has_kernel_stack(void);
