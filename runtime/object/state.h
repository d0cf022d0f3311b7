// The state of the running program, apart from the C stack.
//
// A *handler* is a `try` that is under way. It saves all of the state, and a throw puts all of it
// back, so code that changes any part need not catch errors. For example, `include` sets
// `source_path`, and has nothing to undo if the file throws.
#pragma once

#include "runtime/object/clock.h"
#include "runtime/object/value.h"
#include "runtime/object/world.h"

#include <assert.h>
#include <setjmp.h>

typedef struct Handler Handler;
typedef struct Trace Trace;

// An exception whose catch block is running.
typedef struct Thrown {
  Value *exception;
  const Trace *trace;
  struct Thrown *outer;
} Thrown;

// `exit` is thrown with its status as the exception, and no trace; a halt, with `nothing`.
static inline bool is_exit(const Thrown *thrown) { return !thrown->trace; }

// A function that waits, in its own world, for a call into the latest one to return.
typedef struct Suspension {
  World world;
  const struct Suspension *outer;
} Suspension;

typedef struct {
  World world;
  Handler *handler;
  const Suspension *suspended;
  Thrown *thrown;
  struct Frame *frame;             // the innermost interpreted call
  const char *source_path;         // the file being evaluated, or NULL
  const struct SourceText *source; // the text being evaluated, or NULL
  struct OpenModule *open_module;  // the innermost one whose body is being evaluated
  Phase phase;
  int open_span;              // in the event log
  struct Instance *compiling; // or NULL
  bool is_serving; // running library code for the runtime's own needs; see begin_service()
  struct Frame *served_frame; // the innermost interpreted call when that began
} State;
extern State state;

static inline void enter_world(Suspension *caller, World world) {
  assert(world <= latest_world);
  *caller = (Suspension){state.world, state.suspended};
  state.suspended = caller;
  state.world = world;
}

static inline void enter_latest_world(Suspension *caller) { enter_world(caller, latest_world); }

static inline void resume_world(const Suspension *caller) {
  assert(state.suspended == caller); // worlds are entered and left in nested order
  state.world = caller->world;
  state.suspended = caller->outer;
}

struct Handler {
  jmp_buf jump; // first, because compiled code passes the handler itself to _setjmp
  State saved;
  // `exit` passes a script's handlers, and stops at those of try_call() and the host.
  bool sees_exit;
};

// Follow with `if (_setjmp(handler->jump))`, which is taken after a throw. By then the handler is
// popped, and the exception is on top of state.thrown.
void push_handler(Handler *handler);
static inline void pop_handler(void) { state.handler = state.handler->saved.handler; }
static inline void pop_exception(void) { state.thrown = state.thrown->outer; }

// Calls `action(context)`. Returns NULL, or what it threw. That may be an exit, to pass on.
const Thrown *try_call(void (*action)(void *), void *context);
// The same for an error that is going to be ignored, so an interrupt is let through.
bool call_fails(void (*action)(void *), void *context);
// Throws it again if it is an interrupt or an exit.
void pass_on_interrupt(const Thrown *thrown);
_Noreturn void throw_again(Value *exception, const Trace *trace);

// What belongs to the stack that scripts run on. A throw changes none of it.
typedef struct {
  uintptr_t floor;
  void *top;
  // The same as stack_limit, except that an interrupt raises it, so one test notices both.
  volatile uintptr_t poll_limit;
  volatile bool is_interrupted; // compiled loops test this, and call check_limits() if it is set
  volatile bool is_halted;      // the interrupt is one that scripts cannot catch
  const Trace *halted_at;
} ScriptStack;
extern ScriptStack script_stack;

typedef struct {
  char *lowest;
  size_t size;
} Stack;
// The calling thread's; empty if that cannot be found out.
Stack thread_stack(void);

void set_stack(void *lowest, size_t size);
size_t stack_size(void);
size_t stack_remaining(void);

// Makes the running program throw an InterruptException soon: at its next call or loop iteration,
// or when LLVM or a service is done. Safe in a signal handler, and from another thread.
void request_interrupt(void);
// The same, but it is thrown as an `exit` is, and again at each chance until it is cancelled.
void request_halt(void);
// These withdraw a request that has not been acted on.
void cancel_interrupt(void);
void cancel_halt_and_interrupt(void);

// Loading the library or expanding a generated function must not start the compiler, and must not
// fail halfway because the program was deep in recursion. Between these calls nothing is compiled,
// and the stack has a reserve.
State begin_service(void);
void end_service(State before);
