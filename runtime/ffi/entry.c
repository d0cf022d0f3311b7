// Threads taking turns, and failures on their way out through C; see entry.h.
#include "runtime/ffi/entry.h"

#include "runtime/ffi/kernel.h"
#include "runtime/object/collector.h"
#include "runtime/object/coroutine.h"

Boundary boundary = {.lock = PTHREAD_MUTEX_INITIALIZER};
const Thrown unfit_stack, failure_in_kernel;

bool has_fit_stack(size_t stack_limit) {
  enum { SMALLEST_STACK = 1 << 20 };
  if (!this_thread.stack_size || boundary.life != RUNNING) {
    Stack stack = thread_stack();
    size_t unused = stack_limit && stack_limit < stack.size ? stack.size - stack_limit : 0;
    this_thread.stack_floor = (uintptr_t)stack.lowest + unused;
    this_thread.stack_size = stack.size - unused;
  }
  uintptr_t left = (uintptr_t)__builtin_frame_address(0) - this_thread.stack_floor;
  return this_thread.stack_size >= SMALLEST_STACK && left < this_thread.stack_size &&
         left >= SMALLEST_STACK / 2;
}

static void forget_holder(void *unused) {
  (void)unused;
  atomic_compare_exchange_strong(&boundary.holder, &(pthread_t){pthread_self()}, 0);
}

void open_runtime(void) {
  static pthread_key_t ending; // of the sole thread
  if (pthread_key_create(&ending, forget_holder) == 0) pthread_setspecific(ending, &boundary);
  list_this_thread();
  this_thread.is_sole = true;
  boundary.holder = pthread_self();
  boundary.life = RUNNING;
}

void close_runtime(void) {
  boundary.life = STOPPED;
  this_thread.is_sole = false;
}

static bool end_privilege(HostThread *thread, void *unused) {
  (void)unused;
  return atomic_exchange(&thread->is_sole, false);
}

static bool is_inside(HostThread *thread, void *unused) {
  (void)unused;
  return thread->depth > 0;
}

// With the lock. Returns false if the sole thread is inside, and `waits` is not set.
static bool depose_sole_thread(bool waits) {
  static bool is_done;
  if (is_done) return true;
  if (any_other_thread(end_privilege, NULL)) fence_all_threads();
  while (any_other_thread(is_inside, NULL)) {
    if (!waits) return false;
    nap();
  }
  boundary.holder = 0;
  return is_done = true;
}

// With the lock, which it gives up if it fails.
static bool begin_turn(bool waits) {
  // Whoever is ending the process takes the holder's place without the lock.
  bool has_turn = depose_sole_thread(waits) && boundary.life == RUNNING &&
                  atomic_compare_exchange_strong(&boundary.holder, &(pthread_t){0}, pthread_self());
  if (!has_turn) {
    pthread_mutex_unlock(&boundary.lock);
    return false;
  }
  this_thread.has_lock = true;
  set_entry_depth(1);
  move_to_stack((Stack){(char *)this_thread.stack_floor, this_thread.stack_size});
  register_with_boehm();
  return true;
}

static bool may_take_turn(void) {
  if (boundary.life != RUNNING) return false;
  list_this_thread();
  return entry_depth() == 0 && !this_thread.is_sole && has_fit_stack(boundary.stack_limit);
}

bool take_turn(void) {
  if (may_take_turn()) return pthread_mutex_lock(&boundary.lock) == 0 && begin_turn(true);
  this_thread.latest_failure = &unfit_stack;
  return false;
}

bool try_to_enter_runtime(void) {
  return enter_runtime_at_once() ||
         (may_take_turn() && pthread_mutex_trylock(&boundary.lock) == 0 && begin_turn(false));
}

void end_turn(void) {
  this_thread.has_lock = false;
  atomic_store_explicit(&boundary.holder, 0, memory_order_release);
  pthread_mutex_unlock(&boundary.lock);
}

void throw_failure(const Thrown *failure) {
  if (failure == &failure_in_kernel) throw_error("%s", this_thread.kernel_failure->message);
  if (failure == &unfit_stack) throw_error("%s", UNFIT_STACK);
  throw_again(failure->exception, failure->trace);
}

void throw_pending_failure(void) {
  const Thrown *failure = boundary.pending_failure;
  boundary.pending_failure = NULL;
  throw_failure(failure);
}
