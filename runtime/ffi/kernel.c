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
#include "runtime/object/layout.h"
#include "runtime/object/orphans.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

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

// An adapter's first two type parameters are the result type and the tuple of argument types. An
// argument that is mutable or holds references crosses as a `VitroValue *`.
static Signature *kernel_signature(const DataType *adapter) {
  DataType *declared = (DataType *)parameter(adapter, 1);
  Value **types = NEW_ARRAY(Value *, declared->count);
  for (int i = 0; i < declared->count; i++) {
    Value *type = passed_type(parameter(declared, i));
    types[i] = is_plain_bits((DataType *)type) ? type : ANY;
  }
  Signature *signature = c_signature(parameter(adapter, 0), tuple_type(types, declared->count), -1);
  if (signature->has_structs || signature->result.passing == PASS_BOX)
    throw_argument_error(
        "a kernel takes a C struct only as a `Ref`, and returns a number or a Ptr");
  return signature;
}

void *update_kernel(Value *adapter, Instance *instance) {
  for (int i = 0; i < kernels.count; i++) {
    Kernel *kernel = kernels.items[i];
    if (!values_identical(kernel->adapter, adapter)) continue;
    if (!holds_in(*kernel->version.worlds, state.world))
      switch_version(kernel, jit_kernel_version(instance));
    return kernel->gate.entry;
  }
  Signature *signature = kernel_signature(adapter->type);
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

// The call fails either way, since it has no such action; but first it reads from the address.
static bool is_readable(uintptr_t address) {
  int saved = errno;
  syscall(SYS_rt_sigprocmask, -1, address, NULL, sizeof(uint64_t));
  bool has_read = errno != EFAULT;
  errno = saved;
  return has_read;
}

// Asking for a thread's stack allocates. So on one that the runtime does not know, such as a
// fibre's, this feels for the guard page.
static bool has_room_below(uintptr_t here, uintptr_t room) {
  enum { SMALLEST_PAGE = 4096 };
  if (entry_depth() > 0 && here > script_stack.floor && here < (uintptr_t)script_stack.top)
    return here - script_stack.floor > room;
  if (here - this_thread.stack_floor < this_thread.stack_size)
    return here - this_thread.stack_floor > room;
  for (uintptr_t depth = SMALLEST_PAGE; depth <= room; depth += SMALLEST_PAGE)
    if (!is_readable(here - depth)) return false;
  return true;
}

bool has_kernel_stack(void) {
  enum { MARGIN = 32 << 10 }; // for the frames between two checks, and a signal's handler
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  if (!has_room_below(here, KERNEL_STACK_WINDOW / 2 + MARGIN)) return false;
  this_thread.kernel_stack_limit = here - KERNEL_STACK_WINDOW / 2;
  return true;
}
