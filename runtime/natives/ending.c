// The end of the process, and its forks; see ending.h.
#include "runtime/natives/ending.h"

#include "runtime/ffi/entry.h"
#include "runtime/natives/open_file.h"
#include "runtime/natives/temporary.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static atomic_bool is_prepared;

void flush_all_files(void) {
  standard_file(STDOUT_FILENO); // a `ccall` may have printed, though the script never did
  for (OpenFile *file = newest_file; file; file = file->older) flush_unasked(file);
}

// Removing a directory takes descriptors, and the script may have ended for lack of them.
static void close_files_and_remove_temporaries(void) {
  for (OpenFile *file = newest_file; file; file = file->older) {
    if (file->descriptor <= STDERR_FILENO || file->output_end > file->output) continue;
    close(file->descriptor);
    file->descriptor = -1;
  }
  remove_temporaries();
}

// ---- exit(3). A destructor runs after the host's own exit handlers, which may still run scripts.

__attribute__((destructor)) static void end_normally(void) {
  if (!is_prepared) return;
  flush_all_files();
  const char *loss = take_lost_output();
  if (loss) dprintf(STDERR_FILENO, "vitro: %s\n", loss); // no one is left to ask
  close_files_and_remove_temporaries();
}

// ---- fork(2). The runtime can go on in the child only if the thread that forks can enter it. Then
// either process may be the one that lasts, so the output is written first. Otherwise the child
// forgets it.

static _Thread_local bool has_entered_to_fork;

static void before_fork(void) {
  has_entered_to_fork = this_thread.stack_size && try_to_enter_runtime();
  if (!has_entered_to_fork) return;
  flush_all_files();
  // The child's exit would move the offset that the two share back by what `stdin` has read ahead.
  if (ftrylockfile(stdin) != 0) return;
  if (ftello(stdin) >= 0) fflush(stdin);
  funlockfile(stdin);
}

static void after_fork_in_parent(void) {
  if (has_entered_to_fork) leave_runtime();
}

static void after_fork_in_child(void) {
  take_lost_output();
  forget_other_threads();
  // Another thread may have had the lock, while it waited for the sole one to leave.
  if (!this_thread.has_lock) pthread_mutex_init(&boundary.lock, NULL);
  if (has_entered_to_fork) return leave_runtime();
  close_runtime();
  is_prepared = false;
  __fpurge(stdout);
}

void prepare_for_ending(void) {
  is_prepared = true;
  at_quick_exit(end_normally);
  pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

// ---- Signals. All this runs on the thread that holds the runtime, so scripts stand still.

static volatile sig_atomic_t is_critical, waiting_signal;

static void set_action(int number, struct sigaction action) { sigaction(number, &action, NULL); }

static void allow_signal(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

static void die_of(int number) {
  set_action(number, (struct sigaction){.sa_handler = SIG_DFL});
  allow_signal(number);
  raise(number);
  _exit(128 + number); // the first process of a container cannot be killed like that
}

static void repeat_in_a_second(int number) {
  static timer_t timer;
  static int timed_signal;
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = number};
  if (!timed_signal && timer_create(CLOCK_MONOTONIC, &event, &timer) == 0) timed_signal = number;
  if (timed_signal) timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = 1}, NULL);
}

// timeout(1) and a closing terminal send their signal twice, which is no reason to hurry.
static void on_repeated_signal(int number, siginfo_t *origin, void *context) {
  (void)context;
  if (origin->si_code == SI_TIMER) die_of(number);
}

static bool is_on_disk(const OpenFile *file) {
  struct stat status;
  return fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_ready(const OpenFile *file) {
  return poll(&(struct pollfd){file->descriptor, POLLOUT}, 1, 0) > 0;
}

static void flush_those(bool (*is_chosen)(const OpenFile *)) {
  for (OpenFile *file = newest_file; file; file = file->older)
    if (!is_chosen || is_chosen(file)) flush_file(file);
}

// The reader of a pipe may never read again, so pipes come last, and get a second.
static void clean_up_and_die(int number) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  waiting_signal = 0;
  flush_those(is_on_disk);
  close_files_and_remove_temporaries();

  repeat_in_a_second(number);
  set_action(number, (struct sigaction){.sa_handler = SIG_IGN}); // drops an earlier repetition
  set_action(number, (struct sigaction){.sa_sigaction = on_repeated_signal,
                                        .sa_flags = SA_SIGINFO | SA_RESTART});
  allow_signal(number);
  flush_those(is_ready);
  flush_those(NULL);
  fflush(NULL); // what C code has opened
  die_of(number);
}

void end_by_signal(int number) {
  pthread_t holder = 0;
  if (!is_prepared) {
    die_of(number);
  } else if (!atomic_compare_exchange_strong(&boundary.holder, &holder, pthread_self()) &&
             !pthread_equal(holder, pthread_self())) {
    pthread_kill(holder, number);
  } else if (!is_critical) {
    clean_up_and_die(waiting_signal ? waiting_signal : number);
  } else {
    if (!waiting_signal) waiting_signal = number;
    repeat_in_a_second(waiting_signal); // in case a write was just about to block
  }
}

void begin_critical_section(void) {
  is_critical = true;
  atomic_signal_fence(memory_order_seq_cst);
}

void end_critical_section(void) {
  atomic_signal_fence(memory_order_seq_cst);
  is_critical = false;
  if (waiting_signal) clean_up_and_die(waiting_signal);
}
