// Signals; see signals.h. A handler cannot use stdio, so it wakes the main thread, which can.
#include "runtime/cli/signals.h"

#include "runtime/cli/screen.h"

#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

// Flushing waits for any read or write that the program is blocked in, so it gets this long.
static const long FLUSH_NANOSECONDS = 300L * 1000 * 1000;

static sem_t has_fatal_signal;
static volatile sig_atomic_t fatal_signal, pipe_closed;
static bool is_interactive;

static void on_fatal(int number) {
  fatal_signal = number;
  sem_post(&has_fatal_signal);
}

static void on_interrupt(int number) {
  (void)number;
  vitro_interrupt();
}

static void on_closed_pipe(int number) { pipe_closed = number; }

bool is_pipe_closed(void) { return pipe_closed; }

static void handle(int number, void (*handler)(int), int flags) {
  sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

// As `nohup` and a shell's `&` arrange.
static bool is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

// Runs last of all: a shell must see that the closed pipe ended the process.
static void die_of_closed_pipe(void) {
  handle(SIGPIPE, SIG_DFL, 0);
  if (pipe_closed) raise(SIGPIPE);
}

void handle_signals(const Options *options) {
  is_interactive = options->is_interactive;
  sem_init(&has_fatal_signal, 0, 0);
  const int fatal[] = {SIGHUP, SIGINT, SIGTERM};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
    if (!is_ignored(fatal[i])) handle(fatal[i], on_fatal, SA_RESTART);
  // A snooped run ends by an exception, so that its report is written. A second Ctrl-C kills it.
  if (is_interactive || (options->snoop_path && !is_ignored(SIGINT)))
    handle(SIGINT, on_interrupt, is_interactive ? 0 : SA_RESETHAND);
  handle(SIGPIPE, options->snoop_path ? on_closed_pipe : SIG_DFL, 0);
  at_quick_exit(die_of_closed_pipe);
}

void await_fatal_signal(void) {
  // These belong on the runtime's thread: an interrupt cuts short its wait for input, and the
  // editor must not run on after suspending itself.
  sigset_t passed_on;
  sigemptyset(&passed_on);
  sigaddset(&passed_on, SIGINT);
  sigaddset(&passed_on, SIGTSTP);
  pthread_sigmask(SIG_BLOCK, &passed_on, NULL);
  while (sem_wait(&has_fatal_signal) != 0) continue;
  int number = fatal_signal;
  handle(number, SIG_DFL, 0);
  pthread_sigmask(SIG_UNBLOCK, &passed_on, NULL);

  timer_t deadline;
  struct sigevent again = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = number};
  if (timer_create(CLOCK_MONOTONIC, &again, &deadline) == 0) {
    timer_settime(deadline, 0, &(struct itimerspec){.it_value.tv_nsec = FLUSH_NANOSECONDS}, NULL);
    if (is_interactive) restore_terminal();
    fflush(stdout);
    fflush(NULL);
  }
  raise(number);
  abort();
}
