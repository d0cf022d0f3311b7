// Live reports of compilation; see live.h.
//
// LLVM gives no sign of life while it works, so a thread of its own draws the progress line. That
// thread is unknown to the collector: it reads only `progress` and two words of `state`.
#include "runtime/natives/snoop/live.h"

#include "runtime/dispatch/call.h"
#include "runtime/load/library.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/table.h"
#include "runtime/object/unobserved.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { SECOND = 1000000000, TICK = SECOND / 10, USUAL_COLUMNS = 80 };

static bool traces_compiles;

static struct {
  pthread_t watcher;
  pthread_mutex_t lock; // guards all below
  pthread_cond_t stopped;
  bool is_watching, is_drawn;
  int64_t compiling_since; // or 0
  char compiling_name[256];
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};

static void erase_line(void) {
  if (progress.is_drawn) dprintf(STDERR_FILENO, "\r\033[K");
  progress.is_drawn = false;
}

// A line that wrapped could not be erased.
static void draw_line(int64_t elapsed) {
  struct winsize size = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  int columns = size.ws_col ? size.ws_col : USUAL_COLUMNS;
  char line[sizeof progress.compiling_name + 64];
  int length = snprintf(line, sizeof line, "%.1f s, in %s: compiling %s", (double)elapsed / SECOND,
                        phase_names[__atomic_load_n(&state.phase, __ATOMIC_RELAXED)],
                        progress.compiling_name);
  if (length >= columns) length = columns - 1;
  while ((line[length] & 0xc0) == 0x80) length--; // keep characters whole
  dprintf(STDERR_FILENO, "\r%.*s\033[K", length, line);
  progress.is_drawn = true;
}

static void *watch(void *unused) {
  pthread_mutex_lock(&progress.lock);
  while (progress.is_watching) {
    int64_t elapsed = monotonic_now() - progress.compiling_since;
    if (progress.compiling_since && elapsed >= SECOND &&
        __atomic_load_n(&state.compiling, __ATOMIC_RELAXED))
      draw_line(elapsed);
    else
      erase_line();
    int64_t next = monotonic_now() + TICK;
    pthread_cond_clockwait(&progress.stopped, &progress.lock, CLOCK_MONOTONIC,
                           &(struct timespec){next / SECOND, next % SECOND});
  }
  erase_line();
  pthread_mutex_unlock(&progress.lock);
  return unused;
}

void start_progress_line(void) {
  if (!isatty(STDERR_FILENO)) return;
  // The new thread inherits the mask, so signals keep going to the program.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  progress.is_watching = true;
  progress.compiling_since = 0;
  if (pthread_create(&progress.watcher, NULL, watch, NULL) != 0) progress.is_watching = false;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void stop_progress_line(void) {
  if (!progress.is_watching) return;
  pthread_mutex_lock(&progress.lock);
  progress.is_watching = false;
  pthread_cond_signal(&progress.stopped);
  pthread_mutex_unlock(&progress.lock);
  pthread_join(progress.watcher, NULL);
}

void vitrolib_trace_compiles(void) { traces_compiles = true; }

// A loop cannot be precompiled, so its line is a comment.
static void trace_compile(void *context) {
  const Instance *instance = context;
  Module *vitro = library_module(SYM("Vitro"));
  Value *args[] = {require_binding_value(binding_of(vitro, SYM("print_compiled"))),
                   instance->method->is_osr_entry ? string_value(instance_name(instance))
                                                  : instance->signature};
  call(args, COUNT_OF(args));
}

void trace_compilation(const Instance *instance) {
  if (traces_compiles) run_unobserved(trace_compile, (void *)instance);
}

void announce_compilation(const Instance *instance) {
  if (!progress.is_watching) return;
  const char *name = instance_name(instance);
  pthread_mutex_lock(&progress.lock);
  snprintf(progress.compiling_name, sizeof progress.compiling_name, "%s", name);
  for (char *byte = progress.compiling_name; *byte; byte++)
    if ((unsigned char)*byte < ' ') *byte = '?';
  progress.compiling_since = monotonic_now();
  pthread_mutex_unlock(&progress.lock);
}

void announce_compiled(void) {
  if (!progress.is_watching) return;
  pthread_mutex_lock(&progress.lock);
  progress.compiling_since = 0;
  erase_line();
  pthread_mutex_unlock(&progress.lock);
}
