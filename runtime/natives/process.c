// The command line, clocks and the environment, for stdlib/base/io/process.jl.
#include "runtime/natives/process.h"

#include "runtime/natives/ending.h"
#include "runtime/natives/system_error.h"
#include "runtime/natives/table.h"
#include "runtime/object/clock.h"
#include "runtime/object/state.h"
#include "runtime/object/vector.h"

#include <stdlib.h>
#include <time.h>

extern char **environ;

ValueList command_line;

Value *vitrolib_arguments(void) { return vector_of(command_line); }

double vitrolib_wall_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

uint64_t vitrolib_steady_clock(void) { return (uint64_t)monotonic_now(); }

bool vitrolib_set_variable(const char *name, const char *value) {
  return check_system_call(setenv(name, value, true) == 0);
}

// The "NAME=value" at `index`, counting from 0, or `nothing` past the end. The list may have shrunk
// since the entry before, so it is walked from its start.
Value *vitrolib_environment_entry(int64_t index) {
  for (char **entry = environ; entry && *entry; entry++)
    if (entry - environ == index) return string_value(*entry);
  return nothing_value;
}

// Returns to the innermost entry, past every `catch` and `finally`.
_Noreturn void vitrolib_exit(int64_t status) {
  flush_all_files();
  throw_again(box_int(status), NULL);
}
