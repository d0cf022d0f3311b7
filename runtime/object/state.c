// Handlers, throwing, and the stack limit; see state.h.
#include "runtime/object/state.h"

#include "runtime/object/error.h"
#include "runtime/object/module.h"
#include "runtime/object/trace.h"
#include "runtime/types/types.h"

#include <pthread.h>
#include <string.h>

// C code between two checks of the limit, libc and the collector included, stays within the margin.
enum { STACK_MARGIN = 128 << 10, SERVICE_RESERVE = 256 << 10 };

State state;
ScriptStack script_stack;

static void set_serving(bool is_serving) {
  state.is_serving = is_serving;
  stack_limit = script_stack.floor + STACK_MARGIN + (is_serving ? 0 : SERVICE_RESERVE);
  script_stack.poll_limit = stack_limit;
  if (script_stack.is_interrupted) script_stack.poll_limit = UINTPTR_MAX;
}

void request_interrupt(void) {
  script_stack.is_interrupted = true;
  script_stack.poll_limit = UINTPTR_MAX;
}

void request_halt(void) {
  script_stack.is_halted = true;
  request_interrupt();
}

void cancel_interrupt(void) {
  script_stack.is_interrupted = script_stack.is_halted;
  set_serving(state.is_serving);
}

void cancel_halt_and_interrupt(void) {
  script_stack.is_halted = false;
  cancel_interrupt();
}

// A service is left to finish, unless it has called the program's code, which might never return.
static bool may_interrupt(void) {
  if (!state.is_serving) return true;
  for (const Frame *frame = state.frame; frame && frame != state.served_frame;
       frame = frame->caller)
    if (!((const Module *)frame->function->module)->is_library) return true;
  return false;
}

int64_t interruptions;

void check_limits(void) {
  if (stack_is_exhausted()) throw_stack_overflow();
  set_serving(state.is_serving);
  if (!script_stack.is_interrupted || !may_interrupt()) return;
  cancel_interrupt();
  interruptions++;
  if (!script_stack.is_halted) throw_new("InterruptException", 0);
  script_stack.halted_at = capture_trace();
  throw_again(nothing_value, NULL);
}

// The library's source is never at fault, and reporting that it is might need the same source.
static void overflow_in_service(void) {
  if (state.is_serving) throw_stack_overflow();
}

Stack thread_stack(void) {
  pthread_attr_t attributes;
  Stack stack = {0};
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return stack;
  pthread_attr_getstack(&attributes, (void **)&stack.lowest, &stack.size);
  pthread_attr_destroy(&attributes);
  return stack;
}

void set_stack(void *lowest, size_t size) {
  on_stack_exhausted = overflow_in_service;
  script_stack.floor = (uintptr_t)lowest;
  script_stack.top = (char *)lowest + size;
  set_serving(false);
}

size_t stack_size(void) { return (uintptr_t)script_stack.top - script_stack.floor; }

size_t stack_remaining(void) {
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  return here > stack_limit ? here - stack_limit : 0;
}

State begin_service(void) {
  State before = state;
  set_serving(true);
  state.served_frame = state.frame;
  return before;
}

void end_service(State before) {
  set_serving(before.is_serving);
  state.served_frame = before.served_frame;
}

void push_handler(Handler *handler) {
  memset(handler, 0, sizeof *handler); // _setjmp leaves a gap, which the collector would read
  handler->saved = state;
  handler->sees_exit = false;
  state.handler = handler;
}

// Throwing must work in a full heap. The spares are used in turn, for catch blocks that nest.
static Thrown *new_thrown(void) {
  static Thrown spares[16];
  static unsigned spares_used;
  Thrown *thrown = try_to_allocate(sizeof *thrown);
  return thrown ? thrown : &spares[spares_used++ % COUNT_OF(spares)];
}

void throw_again(Value *exception, const Trace *trace) {
  Handler *handler = state.handler;
  while (!trace && !handler->sees_exit) handler = handler->saved.handler;
  Thrown *thrown = new_thrown();
  *thrown = (Thrown){exception, trace, handler->saved.thrown};
  enter_phase(handler->saved.phase);
  set_serving(handler->saved.is_serving);
  state = handler->saved;
  state.thrown = thrown;
  _longjmp(handler->jump, 1);
}

void throw_value(Value *exception) { throw_again(exception, capture_trace()); }

const Thrown *try_call(void (*action)(void *), void *context) {
  Handler handler;
  push_handler(&handler);
  handler.sees_exit = true;
  if (_setjmp(handler.jump)) {
    const Thrown *thrown = state.thrown;
    pop_exception();
    return thrown; // NOLINT(clang-analyzer-core.StackAddressEscape): the throw popped the handler
  }
  action(context);
  pop_handler();
  return NULL; // NOLINT(clang-analyzer-core.StackAddressEscape): the handler has been popped
}

void pass_on_interrupt(const Thrown *thrown) {
  if (is_exit(thrown) || thrown->exception->type->name->name == SYM("InterruptException"))
    throw_again(thrown->exception, thrown->trace);
}

bool call_fails(void (*action)(void *), void *context) {
  const Thrown *thrown = try_call(action, context);
  if (thrown) pass_on_interrupt(thrown);
  return thrown != NULL;
}
