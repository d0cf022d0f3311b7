// Failures on their way out through C; see entry.h.
#include "runtime/ffi/entry.h"

Boundary boundary;

void throw_failure(const Thrown *failure) { throw_again(failure->exception, failure->trace); }

void throw_pending_failure(void) {
  const Thrown *failure = boundary.pending_failure;
  boundary.pending_failure = NULL;
  throw_failure(failure);
}
