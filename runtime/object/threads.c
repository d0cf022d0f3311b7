// Keeping track of the host's threads; see threads.h.
#include "runtime/object/threads.h"

#include "runtime/object/collector.h"
#include "runtime/object/error.h"
#include "runtime/object/mark.h"

#include <linux/membarrier.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

_Thread_local HostThread this_thread;
_Atomic uint32_t kernel_epoch = FIRST_EPOCH;
bool may_kernels_hold_references;

// A thread adds itself at the front with no lock. Walking the list or leaving it takes `lock`.
static struct {
  HostThread *_Atomic first;
  pthread_mutex_t lock;
  pthread_key_t ending;
} threads = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void unlist(void *record) {
  HostThread *thread = record;
  pthread_mutex_lock(&threads.lock);
  HostThread *before = thread;
  if (!atomic_compare_exchange_strong(&threads.first, &before, thread->next)) {
    while (before->next != thread) before = before->next;
    before->next = thread->next;
  }
  pthread_mutex_unlock(&threads.lock);
  free(thread->handed);
  memset(thread, 0, sizeof *thread);
}

__attribute__((constructor)) static void notice_endings(void) {
  pthread_key_create(&threads.ending, unlist);
}

void list_this_thread(void) {
  if (atomic_load(&this_thread.kernel_call).word != NOT_LISTED) return;
  this_thread.kernel_call = (KernelCall){NO_CALL};
  pthread_setspecific(threads.ending, &this_thread);
  this_thread.next = threads.first;
  while (!atomic_compare_exchange_weak(&threads.first, &this_thread.next, &this_thread)) {
  }
}

bool any_other_thread(bool (*test)(HostThread *thread, void *context), void *context) {
  pthread_mutex_lock(&threads.lock);
  HostThread *thread = threads.first;
  while (thread && (thread == &this_thread || !test(thread, context))) thread = thread->next;
  pthread_mutex_unlock(&threads.lock);
  return thread;
}

void forget_other_threads(void) {
  pthread_mutex_init(&threads.lock, NULL);
  this_thread.next = NULL;
  threads.first = atomic_load(&this_thread.kernel_call).word == NOT_LISTED ? NULL : &this_thread;
}

void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL); }

// Where the call is forbidden, time does as well: a processor holds back a store for nanoseconds.
void fence_all_threads(void) {
  if (syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) != 0 ||
      syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) != 0)
    nap();
}

// ---- What their variables hold

typedef struct {
  void **words; // NULL while they are only counted
  size_t count, capacity;
} StackCopy;

__attribute__((no_sanitize("address", "thread"))) static void
copy_words(const void *start, const void *end, void *context) {
  StackCopy *copy = context;
  for (void *const *word = start; word < (void *const *)end; word++, copy->count++)
    if (copy->count < copy->capacity) copy->words[copy->count] = *word;
}

// The room is at least the size of the copy, so copying costs a word or two for each value.
void renew_handed(void) {
  enum { LEAST_ROOM = 2048 };
  StackCopy copy = {0};
  visit_own_stack(copy_words, &copy);
  size_t capacity = 2 * copy.count + LEAST_ROOM;
  void **words = realloc(this_thread.handed, capacity * sizeof *words);
  if (!words) throw_out_of_memory();
  copy = (StackCopy){words, 0, capacity};
  visit_own_stack(copy_words, &copy);
  assert(copy.count < capacity);
  this_thread.handed = words;
  this_thread.next_handed = words + copy.count;
  this_thread.handed_end = words + capacity;
}

// A list keeps garbage too, so it is renewed at the thread's next chance.
static bool mark_thread(HostThread *thread, void *unused) {
  (void)unused;
  mark_words(&thread->kernel_failure, &thread->handed);
  if (thread != &this_thread) mark_words(thread->handed, thread->next_handed);
  thread->handed_end = thread->next_handed;
  return false;
}

void mark_threads(void) {
  mark_thread(&this_thread, NULL);
  any_other_thread(mark_thread, NULL);
}

// ---- Calls of kernels

uint32_t begin_epoch(void) {
  uint32_t epoch = ++kernel_epoch;
  fence_all_threads();
  return epoch;
}

static bool is_older(HostThread *thread, void *epoch) {
  KernelCall call = thread->kernel_call;
  return call.epoch >= FIRST_EPOCH && call.epoch < *(uint32_t *)epoch;
}

bool has_call_older_than(uint32_t epoch) {
  return is_older(&this_thread, &epoch) || any_other_thread(is_older, &epoch);
}

static bool holds_older_references(HostThread *thread, void *epoch) {
  return atomic_load(&thread->kernel_call).holds_references && is_older(thread, epoch);
}

// No script runs from here to the end of marking, so whatever a kernel reads meanwhile is marked.
void await_kernels(void) {
  if (!may_kernels_hold_references) return;
  uint32_t epoch = begin_epoch();
  while (any_other_thread(holds_older_references, &epoch)) nap();
}
