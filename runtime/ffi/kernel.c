// Kernels: C functions that any number of threads may call at once.
//
// The compiler proves that `gain(x) = x * 0.5f0` neither allocates nor dispatches, and so needs no
// collector, method table or lock. It makes a *version*: code of the kernel's own for the function
// and all that it calls, which never tiers up and which no redefinition touches. Where ordinary
// code would throw, a version notes a failure in the thread's record, and returns zeros.
//
// What the host holds is the address of a *gate*. That notes the epoch (see object/threads.h),
// and calls whichever version is the newest. So an update is one store, and an old version is
// *retired* until the calls from before the update have ended.
#include "runtime/ffi/kernel.h"

#include "runtime/ffi/entry.h"
#include "runtime/object/orphans.h"

typedef struct {
  void *_Atomic entry; // the newest version's
  Value *adapter;      // what is compiled; see stdlib/base/ffi/kernels.jl
  KernelCode version, gate;
} Kernel;

typedef struct {
  const void *owner;
  uint32_t epoch; // the first in which it cannot be called
} Retired;

static LIST(Kernel *) kernels;
static LIST(Retired) retired;

void drop_retired_kernels(void) {
  int count = 0;
  while (count < retired.count && !has_call_older_than(retired.items[count].epoch)) count++;
  if (count == 0) return;
  for (int i = 0; i < retired.count; i++)
    retired.items[i] = i + count < retired.count ? retired.items[i + count] : (Retired){0};
  retired.count -= count;
  note_possible_orphan();
}

static void switch_version(Kernel *kernel, KernelCode version) {
  PUSH(retired, (Retired){kernel->version.owner, UINT32_MAX}); // it may throw, so it comes first
  kernel->version = version;
  kernel->entry = version.entry;
  retired.items[retired.count - 1].epoch = begin_epoch();
  drop_retired_kernels();
}

// An adapter's first two type parameters are the result type and the tuple of argument types.
void *update_kernel(Value *adapter, Instance *instance) {
  for (int i = 0; i < kernels.count; i++) {
    Kernel *kernel = kernels.items[i];
    if (!values_identical(kernel->adapter, adapter)) continue;
    if (!holds_in(*kernel->version.worlds, state.world))
      switch_version(kernel, jit_kernel_version(instance));
    return kernel->gate.entry;
  }
  Signature *signature = c_signature(parameter(adapter->type, 0), parameter(adapter->type, 1), -1);
  if (signature->has_structs || signature->result.passing == PASS_BOX)
    throw_argument_error("a kernel takes a struct only by pointer, and returns a number or a Ptr");
  KernelCode version = jit_kernel_version(instance);
  Kernel *kernel = duplicate(&(Kernel){version.entry, adapter, version}, sizeof *kernel);
  kernel->gate = jit_kernel_gate(instance, adapter, signature, &kernel->entry);
  PUSH(kernels, kernel);
  return kernel->gate.entry;
}

bool release_kernel(const void *address) {
  for (int i = 0; i < kernels.count; i++) {
    if (kernels.items[i]->gate.entry != address) continue;
    kernels.items[i] = kernels.items[--kernels.count];
    kernels.items[kernels.count] = NULL;
    return true;
  }
  return false;
}

// ---- These run on any thread, at any time.

uint64_t begin_unusual_call(void) {
  list_this_thread();
  return atomic_load(&this_thread.kernel_call).word;
}

void fail_kernel(const KernelFailure *failure) {
  KernelCall call = this_thread.kernel_call;
  call.is_failing = true;
  this_thread.kernel_call = call;
  this_thread.kernel_failure = this_thread.kernel_failure_place = failure;
  this_thread.latest_failure = &failure_in_kernel;
}

void place_failure(const KernelFailure *call) {
  if (!this_thread.kernel_failure_place->location.file) this_thread.kernel_failure_place = call;
}

// Asking for a thread's stack allocates, so a recursion gets some way on trust.
bool has_kernel_stack(void) {
  enum { ON_TRUST = 16 << 10, MARGIN = 96 << 10 };
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  if (!this_thread.kernel_stack_limit) {
    this_thread.kernel_stack_limit = here - ON_TRUST;
    return true;
  }
  Stack stack = thread_stack();
  uintptr_t left = here - (uintptr_t)stack.lowest;
  // Of a stack of the host's own making, nothing is known.
  this_thread.kernel_stack_limit =
      left < stack.size
          ? (uintptr_t)stack.lowest + (stack.size / 4 < MARGIN ? stack.size / 4 : MARGIN)
          : here - ON_TRUST;
  return here > this_thread.kernel_stack_limit;
}
