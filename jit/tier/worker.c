// The thread that optimizes; see worker.h.
#include "jit/tier/worker.h"

#include "jit/tier/cache.h"
#include "jit/tier/optimizer.h"
#include "runtime/object/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

// All from malloc.
struct Job {
  Job *next; // in the queue
  Request *request;
  char *cache;
  _Atomic int64_t urgency;
  _Atomic bool is_done;
  bool is_abandoned; // while it runs
  Outcome outcome;
};

static struct {
  pthread_mutex_t lock; // guards all below
  pthread_cond_t changed;
  bool is_started, is_paused;
  Job *waiting, *running;
} worker = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

static void free_job(Job *job) {
  free(job->outcome.image);
  free(job->request);
  free(job->cache);
  free(job);
}

static void run_job(Job *job) {
  job->outcome.start = monotonic_now();
  const Optimizer *optimizer = the_optimizer();
  if (optimizer) {
    Unit *unit = optimizer->translate(job->request, NULL, NULL);
    optimizer->optimize(unit);
    optimizer->emit(unit);
    job->outcome.image = optimizer->link(unit);
    optimizer->dispose(unit);
  }
  if (job->outcome.image && job->cache) store_cached(job->cache, job->request, job->outcome.image);
  job->outcome.stop = monotonic_now();
}

// Old urgency fades, since the program may have moved on from that code.
static Job *take_most_urgent(void) {
  Job **best = &worker.waiting;
  for (Job **link = best; *link; link = &(*link)->next)
    if ((*link)->urgency > (*best)->urgency) best = link;
  Job *job = *best;
  *best = job->next;
  for (Job *rest = worker.waiting; rest; rest = rest->next) rest->urgency -= rest->urgency / 2;
  return job;
}

static _Noreturn void *work(void *unused) {
  (void)unused;
  pthread_mutex_lock(&worker.lock);
  for (;;) {
    while (!worker.waiting || worker.is_paused) pthread_cond_wait(&worker.changed, &worker.lock);
    Job *job = worker.running = take_most_urgent();
    pthread_mutex_unlock(&worker.lock);
    run_job(job);
    pthread_mutex_lock(&worker.lock);
    worker.running = NULL;
    if (job->is_abandoned)
      free_job(job);
    else
      job->is_done = true;
    pthread_cond_broadcast(&worker.changed);
  }
}

// A child has no worker, and would find LLVM's locks held for ever. So a fork waits for the job
// that is running, and the child starts a worker of its own if it needs one.
static void before_fork(void) {
  pthread_mutex_lock(&worker.lock);
  worker.is_paused = true;
  while (worker.running) pthread_cond_wait(&worker.changed, &worker.lock);
}

static void after_fork_in_parent(void) {
  worker.is_paused = false;
  pthread_cond_broadcast(&worker.changed);
  pthread_mutex_unlock(&worker.lock);
}

static void after_fork_in_child(void) {
  worker.is_started = false;
  pthread_cond_init(&worker.changed, NULL);
  after_fork_in_parent();
}

// With the lock held.
static bool start_worker(void) {
  enum { STACK = 16 << 20 };
  static bool handles_forks;
  if (worker.is_started) return true;
  if (!handles_forks && pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child) != 0)
    return false;
  handles_forks = true;
  sigset_t all; // signals are for the program
  sigfillset(&all);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK);
  pthread_attr_setsigmask_np(&attributes, &all);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread;
  worker.is_started = pthread_create(&thread, &attributes, work, NULL) == 0;
  pthread_attr_destroy(&attributes);
  return worker.is_started;
}

Job *submit_job(const Request *request, const char *cache) {
  Job *job = calloc(1, sizeof *job);
  if (!job) return NULL;
  job->request = malloc(request_size(request));
  job->cache = cache ? strdup(cache) : NULL;
  pthread_mutex_lock(&worker.lock);
  bool is_queued = job->request && start_worker();
  if (is_queued) {
    memcpy(job->request, request, request_size(request));
    job->next = worker.waiting;
    worker.waiting = job;
    pthread_cond_broadcast(&worker.changed);
  }
  pthread_mutex_unlock(&worker.lock);
  if (!is_queued) free_job(job);
  return is_queued ? job : NULL;
}

void hurry_job(Job *job, int64_t urgency) {
  job->urgency += urgency;
  if (worker.is_started) return;
  pthread_mutex_lock(&worker.lock);
  start_worker();
  pthread_mutex_unlock(&worker.lock);
}

bool is_job_done(const Job *job) { return job->is_done; }

Outcome finish_job(Job *job) {
  Outcome outcome = job->outcome;
  job->outcome.image = NULL;
  free_job(job);
  return outcome;
}

void abandon_job(Job *job) {
  pthread_mutex_lock(&worker.lock);
  Job **link = &worker.waiting;
  while (*link && *link != job) link = &(*link)->next;
  if (*link) *link = job->next;
  if (job == worker.running)
    job->is_abandoned = true;
  else
    free_job(job);
  pthread_mutex_unlock(&worker.lock);
}
