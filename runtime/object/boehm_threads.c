// Keeping Boehm from stopping the host's threads.
//
// It must know of any thread that may collect, and would stop all the others with signals, to scan
// their stacks. But roots.c and threads.c find what those hold. So each thread stays for good in
// the state that Boehm calls *inactive*, where it is left alone, and the signals are given back.
#include "lang/base/list.h"
#include "runtime/object/collector.h"
#include "runtime/object/heap_limit.h"
#include "runtime/object/state.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc.h>
#include <setjmp.h>
#include <signal.h>

static _Thread_local bool is_registered;
static pthread_key_t ending;

// To return would make the thread active again.
static void *stay_inactive(void *way_out) { _longjmp(*(jmp_buf *)way_out, 1); }

static void become_inactive(void) {
  is_registered = true;
  pthread_setspecific(ending, &is_registered);
  jmp_buf way_out;
  if (!_setjmp(way_out)) GC_do_blocking(stay_inactive, &way_out);
}

static void unregister(void *unused) {
  (void)unused;
  is_registered = false;
  GC_unregister_my_thread();
}

void start_boehm(void) {
  int signals[] = {SIGRTMAX - 1, SIGRTMAX};
  struct sigaction actions[COUNT_OF(signals)];
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  for (int i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], NULL, &actions[i]);
  GC_set_suspend_signal(signals[0]);
  GC_set_thr_restart_signal(signals[1]);
  GC_set_markers_count(1);
  GC_init();
  for (int i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &actions[i], NULL);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  pthread_key_create(&ending, unregister);
  become_inactive();
}

void register_with_boehm(void) {
  if (is_registered) return;
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  // From here on Boehm locks, which a host with one thread is spared. No other thread is inside.
  GC_allow_register_threads();
  lift_heap_limit(true); // Boehm aborts if it has no room for its record of the thread
  GC_register_my_thread(&(struct GC_stack_base){.mem_base = script_stack.top});
  lift_heap_limit(false);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  become_inactive();
}
