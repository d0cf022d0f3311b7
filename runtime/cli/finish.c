// Errors and exits; see finish.h.
#include "runtime/cli/finish.h"

#include "runtime/cli/color.h"
#include "runtime/cli/signals.h"

#include "vitro.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char *snoop_path;
// stdio drops what it could not write, so only the first flush learns the reason.
static int output_error;

static void flush_output(void) {
  if (fflush(stdout) != 0) output_error = errno;
}

static void print_error(const VitroError *error) {
  flush_output();
  if (is_pipe_closed()) return;
  print_styled(stderr, RED, "ERROR:");
  fprintf(stderr, " %s\n%s%s", error->message, *error->trace ? "Stacktrace:\n" : "", error->trace);
}

void report_error(void) {
  const VitroError *error = vitro_error();
  if (error->is_exit) finish(error->status);
  print_error(error);
}

void require(bool succeeded) {
  if (succeeded) return;
  report_error();
  finish(1);
}

void begin_snooping(const char *path) {
  require(vitro_call(vitro_get("Vitro.begin_snooping"), 0, NULL));
  snoop_path = path;
}

static bool end_snooping(void) {
  VitroValue *path = vitro_string(snoop_path);
  snoop_path = NULL;
  if (vitro_call(vitro_get("Vitro.end_snooping"), 1, &path)) return true;
  print_error(vitro_error());
  return false;
}

static bool complain(const char *destination, int error) {
  if (!is_pipe_closed())
    fprintf(stderr, "vitro: cannot write to %s%s%s\n", destination, error ? ": " : "",
            error ? strerror(error) : "");
  return false;
}

void finish(int status) {
  flush_output();
  bool is_written = !snoop_path || end_snooping();
  // An earlier failure was thrown in the script, and is news only if the script then succeeded.
  if (output_error || (ferror(stdout) && status == 0))
    is_written = complain("standard output", output_error);
  if (fflush(NULL) != 0) is_written = complain("a file that was left open", errno);
  // Nothing needs tearing down, least of all LLVM.
  quick_exit(status == 0 && !is_written ? 1 : status);
}

void fail(const char *format, ...) {
  flush_output();
  va_list arguments;
  va_start(arguments, format);
  fputs("vitro: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\n", stderr);
  va_end(arguments);
  finish(1);
}

void *checked(void *allocation) {
  if (!allocation) fail("out of memory");
  return allocation;
}
