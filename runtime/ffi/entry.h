// Entering the runtime from C: from the host, or from a library that was given a callback.
//
// Threads take turns, under one lock. Most hosts have only one, the *sole* thread, which just says
// when it is inside. The first other thread to come waits for it to leave, and ends that privilege.
//
// A throw must not jump across frames that are not ours. So every entry pushes a handler, and turns
// what it catches into a *failure*, which waits until the C code in between has returned or asks
// for it. `exit` travels the same way, as a failure with no trace.
#pragma once

#include "runtime/object/error.h"
#include "runtime/object/threads.h"

#include <pthread.h>
#include <string.h>

typedef enum { NOT_STARTED, STARTING, RUNNING, STOPPED } Life;

// The state of the boundary between C and the runtime.
typedef struct {
  _Atomic Life life;
  size_t stack_limit; // for each thread, or 0
  pthread_mutex_t lock;
  _Atomic pthread_t holder; // the sole thread, or else the one inside; or 0
  // The failure of a callback, to be thrown when the `ccall` that led to it returns; or NULL.
  const Thrown *pending_failure;
  // What state.handler is while the host's own code runs, and not code that a `ccall` reached.
  Handler *host_handler;
} Boundary;
extern Boundary boundary;

// What stand for failures that no throw has caused.
extern const Thrown unfit_stack, failure_in_kernel;

#define UNFIT_STACK "the runtime needs 1 MB of the thread's own stack"

// Finds the calling thread's stack. Returns whether it is running on that, and has enough of it.
bool has_fit_stack(size_t stack_limit);
// Lets threads in, with the calling one as the sole thread; and keeps them out for good.
void open_runtime(void);
void close_runtime(void);

static inline int entry_depth(void) {
  return atomic_load_explicit(&this_thread.depth, memory_order_relaxed);
}
static inline void set_entry_depth(int depth) {
  atomic_store_explicit(&this_thread.depth, depth, memory_order_release);
  atomic_signal_fence(memory_order_seq_cst); // the rest of the fence is the other thread's
}

// Enters if that takes no waiting, for code that neither throws nor collects.
static inline bool enter_briefly(void) {
  int depth = entry_depth();
  set_entry_depth(depth + 1);
  bool is_sole = atomic_load_explicit(&this_thread.is_sole, memory_order_relaxed);
  if (__builtin_expect(is_sole, true) || depth > 0) return true;
  set_entry_depth(depth);
  return false;
}
static inline void leave_briefly(void) { set_entry_depth(entry_depth() - 1); }

// The same for any code. On a stack of the host's own making, it does not enter.
static inline bool enter_runtime_at_once(void) {
  if (!enter_briefly()) return false;
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  if (__builtin_expect(here > script_stack.floor && here < (uintptr_t)script_stack.top, true))
    return true;
  leave_briefly();
  return false;
}

bool take_turn(void);
void end_turn(void);

// Returns false if the runtime is not running, or the stack will not do.
static inline bool enter_runtime(void) { return enter_runtime_at_once() || take_turn(); }
// The same, but it also fails if another thread is inside.
bool try_to_enter_runtime(void);

static inline void leave_runtime(void) {
  int depth = entry_depth() - 1;
  set_entry_depth(depth);
  if (__builtin_expect(this_thread.has_lock, false) && depth == 0) end_turn();
}

// Once inside, follow with `if (_setjmp(handler->jump))`. If so take_failure(); else end_entry().
static inline void begin_entry(Handler *handler) {
  // A request that came while nothing was running was meant for an earlier call.
  if (__builtin_expect(script_stack.is_interrupted, false) && !state.handler)
    cancel_halt_and_interrupt();
  handler->saved = state;
  handler->sees_exit = true;
  state.handler = handler;
  state.world = latest_world;
}

static inline void end_entry(const Handler *handler) {
  // They are stored at once, since the next entry loads them at once, and would otherwise stall.
  _Static_assert(offsetof(State, handler) == sizeof(World), "the world and the handler come first");
  memcpy(&state, &handler->saved, sizeof(World) + sizeof(Handler *));
}

static inline const Thrown *take_failure(void) {
  const Thrown *failure = state.thrown;
  pop_exception();
  return failure;
}

// Sends a failure on its way again.
_Noreturn void throw_failure(const Thrown *failure);
_Noreturn void throw_pending_failure(void);
