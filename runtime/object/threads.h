// The host's threads. They take turns in the runtime (see ffi/entry.h), and any number of them may
// be running kernels (see ffi/kernel.c). None is ever stopped or sent a signal.
//
// So the collector cannot look at the stack of a thread that is outside. Instead each thread keeps
// a list of what its variables may hold: a copy of its stack, made from time to time while it is
// inside, and every value that has been *handed* to it since.
//
// Nor can the collector see what a kernel is using. Each call of one notes the *epoch* in which it
// began. To free something, put it out of reach, begin a new epoch, and wait for the older calls.
#pragma once

#include "runtime/object/state.h"

#include <stdatomic.h>

// Only its own thread writes it. It is one word, so that one store ends a call.
typedef union {
  uint64_t word;
  struct {
    uint32_t epoch;
    bool holds_references; // it has read some that a script could replace
    bool is_failing;
  };
} KernelCall;
enum { NOT_LISTED, NO_CALL, FIRST_EPOCH };

typedef struct HostThread {
  _Atomic KernelCall kernel_call;
  uintptr_t kernel_stack_limit; // 0 until a kernel has needed it
  const struct KernelFailure *kernel_failure, *kernel_failure_place;

  atomic_int depth;    // of its entries into the runtime
  atomic_bool is_sole; // no other thread has come, so it needs no lock
  bool has_lock;
  uintptr_t stack_floor, stack_size; // 0 until it first enters

  const Thrown *latest_failure; // what vitro_error() describes, or NULL
  const Thrown *described;
  const void *description;

  void **handed, **next_handed, **handed_end;
  struct HostThread *next;
} HostThread;

// It is at the same distance from every thread's pointer, which is how compiled code finds it.
extern _Thread_local HostThread this_thread __attribute__((tls_model("initial-exec")));

// Makes the calling thread known, until it ends. It takes no lock, and allocates nothing.
void list_this_thread(void);
// Whether `test` holds for some thread that is known, other than this one.
bool any_other_thread(bool (*test)(HostThread *thread, void *context), void *context);
// For the child of a fork.
void forget_other_threads(void);
// Afterwards, each thread's earlier stores can be seen here, and its later loads see ours. So their
// quick paths need no fence of their own.
void fence_all_threads(void);
// For loops that wait for another thread.
void nap(void);

// Starts the list afresh, with room for more. It may throw.
void renew_handed(void);
static inline bool may_hand_out(void) { return this_thread.next_handed != this_thread.handed_end; }
static inline void *hand_out_in_room(const void *value) {
  return *this_thread.next_handed++ = (void *)value;
}
static inline void *hand_out(const void *value) {
  if (__builtin_expect(!may_hand_out(), false)) renew_handed();
  return hand_out_in_room(value);
}

extern _Atomic uint32_t kernel_epoch;
extern bool may_kernels_hold_references;
uint32_t begin_epoch(void);
bool has_call_older_than(uint32_t epoch);

// For the collector: before it marks, and while it does.
void await_kernels(void);
void mark_threads(void);
