// Switching between tasks, and waiting when none can run; for stdlib/base/tasks.
#include "runtime/ffi/entry.h"
#include "runtime/natives/redirect.h"
#include "runtime/natives/table.h"
#include "runtime/object/coroutine.h"
#include "runtime/object/layout.h"
#include "runtime/object/module.h"
#include "runtime/object/upcalls.h"

#include <time.h>

// What has escaped from a task, such as an `exit`. It is thrown again in the first, which alone has
// the host below it.
static const Thrown *escaped;

// The library's run_task() returns the context that is to run next.
static void run_in_library(void *context) {
  static Value *run_task;
  if (!run_task) run_task = base_value("run_task");
  Coroutine **next = context;
  *next = *(Coroutine **)payload(CALL(run_task, running_coroutine->task));
}

// No library code may run now, as a halt would cut that off too.
static void mark_cut_off(Value *task) {
  set_field(task, field_index(task->type, SYM("state")), VALUE(SYM("failed")));
  set_field(task, field_index(task->type, SYM("is_held")), true_value);
}

static void run_body(Coroutine *self) {
  state.world = latest_world;
  Coroutine *next = NULL;
  escaped = try_call(run_in_library, &next);
  if (escaped) mark_cut_off(self->task);
  end_coroutine(escaped ? first_coroutine : next);
}

void *vitrolib_first_context(Value *task) {
  start_coroutines(task);
  return first_coroutine;
}

void *vitrolib_new_context(Value *task) { return new_coroutine(task, run_body); }

bool vitrolib_give_stack(void *context) { return give_stack(context); }

Value *vitrolib_current_task(void) {
  return running_coroutine ? running_coroutine->task : nothing_value;
}

// A stack begins with one entry from C. Any other means that C code is waiting for a call to
// return, and it does not expect anything else to run meanwhile.
bool vitrolib_may_switch(void) {
  int entries = 0;
  for (const Handler *handler = state.handler; handler; handler = handler->saved.handler)
    entries += handler->sees_exit;
  return entries == 1 && state.phase == PHASE_RUN && !state.is_serving && !state.compiling;
}

// Returns when some task switches back: false if something has escaped from it.
bool vitrolib_switch(void *context) {
  if (context == running_coroutine) return true;
  escaped = NULL; // a halt may have kept the last one from being thrown
  switch_coroutine(context);
  return !escaped;
}

_Noreturn void vitrolib_throw_escaped(void) {
  const Thrown *thrown = escaped;
  escaped = NULL;
  throw_failure(thrown);
}

int64_t vitrolib_interruptions(void) { return interruptions; }

// Waits until that time on the steady clock. Returns false if it takes an interrupt instead.
bool vitrolib_idle_until(int64_t deadline) {
  enum { LONGEST_NAP = 50000000 }; // another thread's request for an interrupt sends no signal
  flush_standard_files();
  for (int64_t left; !script_stack.is_interrupted && (left = deadline - monotonic_now()) > 0;)
    nanosleep(&(struct timespec){.tv_nsec = left < LONGEST_NAP ? left : LONGEST_NAP}, NULL);
  if (!script_stack.is_interrupted) return true;
  cancel_interrupt();
  return false;
}
