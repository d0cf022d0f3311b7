// Signals; see signals.h.
#include "runtime/cli/signals.h"

#include "runtime/cli/screen.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static volatile sig_atomic_t pipe_closed;

// Without SA_RESTART, so that a signal cuts short a wait for input or output.
static void handle(int number, void (*handler)(int)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

static void on_fatal(int number) {
  int error = errno;
  restore_terminal();
  vitro_end_by_signal(number);
  errno = error;
}

static void on_interrupt(int number) {
  (void)number;
  vitro_interrupt();
}

static void on_first_interrupt(int number) {
  handle(number, on_fatal);
  vitro_interrupt();
}

static void on_closed_pipe(int number) { pipe_closed = number; }

bool is_pipe_closed(void) { return pipe_closed; }

// As `nohup` and a shell's `&` arrange.
static bool is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

// Runs last of all: a shell must see that the closed pipe ended the process.
static void die_of_closed_pipe(void) {
  handle(SIGPIPE, SIG_DFL);
  if (pipe_closed) raise(SIGPIPE);
}

void handle_signals(const Options *options) {
  const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXFSZ};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
    if (!is_ignored(fatal[i])) handle(fatal[i], on_fatal);
  // A snooped run ends by an exception, so that its report is written. A second Ctrl-C kills it.
  if (options->is_interactive)
    handle(SIGINT, on_interrupt);
  else if (options->snoop_path && !is_ignored(SIGINT))
    handle(SIGINT, on_first_interrupt);
  handle(SIGPIPE, options->snoop_path ? on_closed_pipe : on_fatal);
  at_quick_exit(die_of_closed_pipe);
}

void leave_signals_to_runtime(void) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  for (;;) pause();
}
