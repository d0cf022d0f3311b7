// Entering the runtime from C: from the host, or from a library that was given a callback.
//
// A throw must not jump across frames that are not ours. So every entry pushes a handler, and turns
// what it catches into a *failure*, which waits until the C code in between has returned or asks
// for it. `exit` travels the same way, as a failure with no trace.
#pragma once

#include "runtime/object/error.h"
#include "runtime/object/state.h"

// Where the runtime may be entered: nowhere before it starts or after it stops.
typedef struct {
  void *thread;
  uintptr_t stack_floor, stack_size;
} Home;

// The state of the boundary between C and the runtime.
typedef struct {
  Home home;
  // What vitro_error() describes, or NULL.
  const Thrown *latest_failure;
  // The failure of a callback, to be thrown when the `ccall` that led to it returns; or NULL.
  const Thrown *pending_failure;
  // What state.handler is while the host's own code runs, and not code that a `ccall` reached.
  Handler *host_handler;
} Boundary;
extern Boundary boundary;

// The collector scans only the stacks of tasks, so one of the host's coroutines will not do either.
static inline bool is_at_home(void) {
  return __builtin_thread_pointer() == boundary.home.thread &&
         (uintptr_t)__builtin_frame_address(0) - script_stack.floor <
             (uintptr_t)script_stack.top - script_stack.floor;
}

// Follow with `if (_setjmp(handler->jump))`, and take_failure() if so; otherwise end_entry().
static inline void begin_entry(Handler *handler) {
  // A request that came while nothing was running was meant for an earlier call.
  if (!state.handler && script_stack.is_interrupted) cancel_interrupt();
  push_handler(handler);
  handler->sees_exit = true;
  state.world = latest_world;
}

static inline void end_entry(const Handler *handler) { state = handler->saved; }

static inline const Thrown *take_failure(void) {
  const Thrown *failure = state.thrown;
  pop_exception();
  return failure;
}

// Sends a failure on its way again.
_Noreturn void throw_failure(const Thrown *failure);
_Noreturn void throw_pending_failure(void);
