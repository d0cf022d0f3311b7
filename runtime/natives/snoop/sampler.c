// The sampling timer; see sampler.h.
//
// It is on the monotonic clock, since those of CPU time tick only every few milliseconds. Samples
// are frequent at first, so that a short run has some, and at random times, so that they keep step
// with nothing. A signal that finds another phase leaves the timer unset until `run` is back.
#include "runtime/natives/snoop/sampler.h"

#include "runtime/ffi/waits.h"
#include "runtime/object/meter.h"
#include "runtime/object/unobserved.h"

#include <errno.h>
#include <string.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

static struct {
  TakeSample take_sample; // NULL while stopped
  timer_t timer;
  int64_t set_at, set_for, sampled; // in nanoseconds
  // The host's:
  struct sigaction action;
  sigset_t mask;
} sampler;

// In a virtual machine, a sample can take 50 microseconds.
static void set_timer(void) {
  enum { SHORTEST = 40000, LONGEST = 750000 };
  int64_t usual = sampler.sampled / 2;
  usual = usual < SHORTEST ? SHORTEST : usual > LONGEST ? LONGEST : usual;
  on_running = NULL;
  sampler.set_at = monotonic_now();
  sampler.set_for = usual / 2 + draw_around(usual / 2);
  timer_settime(sampler.timer, 0, &(struct itimerspec){.it_value.tv_nsec = sampler.set_for}, NULL);
}

// A signal is late if the program was waiting in a system call, which is the caller's time. It is
// also late if the process had to wait for a core, which is no more one line's than another's.
static int64_t time_covered(const ucontext_t *context) {
  enum { PAGE = 4096 };
  static const char SYSCALL[] = {0x0f, 0x05};
  const char *pc = (const char *)context->uc_mcontext.gregs[REG_RIP];
  bool has_waited = (uintptr_t)pc % PAGE >= sizeof SYSCALL &&
                    !memcmp(pc - sizeof SYSCALL, SYSCALL, sizeof SYSCALL);
  return has_waited ? monotonic_now() - sampler.set_at : sampler.set_for;
}

static void on_signal(int number, siginfo_t *info, void *context) {
  (void)number;
  if (info->si_code != SI_TIMER || !sampler.take_sample) return;
  int error = errno;
  if (state.phase == PHASE_RUN && !is_unobserved) {
    int64_t nanoseconds = time_covered(context);
    sampler.sampled += nanoseconds;
    sampler.take_sample(context, nanoseconds);
    set_timer();
  } else {
    on_running = set_timer;
  }
  errno = error;
}

static bool create_timer(void) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLING_SIGNAL};
  event._sigev_un._tid = gettid();
  if (timer_create(CLOCK_MONOTONIC, &event, &sampler.timer) != 0) return false;
  sigaction(SAMPLING_SIGNAL,
            &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART},
            &sampler.action);
  sigset_t ours;
  sigemptyset(&ours);
  sigaddset(&ours, SAMPLING_SIGNAL);
  pthread_sigmask(SIG_UNBLOCK, &ours, &sampler.mask);
  return true;
}

void start_sampler(TakeSample take_sample) {
  if (!sampler.take_sample && !create_timer()) return;
  sampler.take_sample = take_sample;
  sampler.sampled = 0;
  on_running = set_timer;
}

// The signal is not blocked, so none is pending once the timer is gone.
void stop_sampler(void) {
  if (!sampler.take_sample) return;
  sampler.take_sample = NULL;
  timer_delete(sampler.timer);
  on_running = NULL;
  if (sigismember(&sampler.mask, SAMPLING_SIGNAL))
    pthread_sigmask(SIG_SETMASK, &sampler.mask, NULL);
  sigaction(SAMPLING_SIGNAL, &sampler.action, NULL);
}
