// Failures on their way out through C; see entry.h.
#include "runtime/ffi/entry.h"

Home home;
const Thrown *latest_failure, *pending_failure;
Handler *host_handler;

void throw_failure(const Thrown *failure) { throw_again(failure->exception, failure->trace); }

void throw_pending_failure(void) {
  const Thrown *failure = pending_failure;
  pending_failure = NULL;
  throw_failure(failure);
}
