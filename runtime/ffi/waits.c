// Stand-ins for the C library's waits; see waits.h.
#include "runtime/ffi/waits.h"

#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

#define WAITS(X)                                                                                   \
  X(sleep)                                                                                         \
  X(usleep)                                                                                        \
  X(nanosleep) X(clock_nanosleep) X(pause) X(poll) X(select) X(epoll_wait) X(sem_timedwait)

// None has more arguments, or any but integers and pointers.
#define WORDS intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e
typedef intptr_t Wait(WORDS);

static intptr_t wait_shielded(WORDS, Wait *wait) {
  sigset_t blocked;
  sigset_t before;
  sigemptyset(&blocked);
  sigaddset(&blocked, SAMPLING_SIGNAL);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  intptr_t result = wait(a, b, c, d, e);
  int error = errno;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  errno = error;
  return result;
}

#define DEFINE_STAND_IN(name)                                                                      \
  static intptr_t shielded_##name(WORDS) {                                                         \
    return wait_shielded(a, b, c, d, e, (Wait *)(void *)(name));                                   \
  }
WAITS(DEFINE_STAND_IN)

void *shielded_from_samples(void *function) {
#define TRY_STAND_IN(name)                                                                         \
  if (function == (void *)(name)) return (void *)shielded_##name;
  WAITS(TRY_STAND_IN)
  return function;
}
