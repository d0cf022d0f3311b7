// The reason for the latest failed system call; see system_error.h.
#include "runtime/natives/system_error.h"

#include "runtime/natives/table.h"

#include <errno.h>

static int last_error;

bool check_system_call(bool succeeded) {
  if (!succeeded) last_error = errno;
  return succeeded;
}

int32_t vitrolib_last_error(void) { return last_error; }
