// Errors and exits; see finish.h.
#include "runtime/cli/finish.h"

#include "runtime/cli/color.h"
#include "runtime/cli/console.h"
#include "runtime/cli/signals.h"

#include "vitro.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool has_runtime;
static const char *snoop_path;
static char *failure; // the message of the error that ended a snooped run
static bool has_lost_output;

static void complain(const char *message, int error) {
  has_lost_output = true;
  if (!is_pipe_closed())
    fprintf(standard_error(), "vitro: %s%s%s\n", message, error ? ": " : "",
            error ? strerror(error) : "");
}

void flush_output(void) {
  if (has_runtime && !vitro_flush_standard_streams()) complain(vitro_error()->message, 0);
}

static void print_error(const VitroError *latest) {
  VitroError error = *latest; // a flush that fails replaces it
  flush_output();
  if (is_pipe_closed()) return;
  print_styled(STDERR_FILENO, RED, "ERROR:");
  fprintf(standard_error(), " %s\n%s%s", error.message, *error.trace ? "Stacktrace:\n" : "",
          error.trace);
}

void report_error(void) {
  const VitroError *error = vitro_error();
  if (error->is_exit) finish(error->status);
  if (snoop_path) {
    free(failure);
    failure = strdup(error->message);
  }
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

static bool end_snooping(int status) {
  char exited[32];
  snprintf(exited, sizeof exited, "exit(%d)", status);
  VitroValue *args[] = {vitro_string(snoop_path), vitro_string(status == 0 ? ""
                                                               : failure   ? failure
                                                                           : exited)};
  snoop_path = NULL;
  if (vitro_call(vitro_get("Vitro.end_snooping"), 2, args)) return true;
  print_error(vitro_error());
  return false;
}

bool has_epilogue(void) {
  bool answer = false;
  return vitro_to_bool(vitro_get("Base.has_epilogue"), &answer) && answer;
}

// Returns the status, which a hook may change by calling `exit`. The later hooks still run.
static int run_exit_hooks(int status) {
  while (has_epilogue()) {
    VitroValue *argument = vitro_int(status);
    if (vitro_call(vitro_get("Base.run_exit_hooks"), 1, &argument)) break;
    if (vitro_error()->is_exit)
      status = vitro_error()->status;
    else
      print_error(vitro_error());
  }
  return status;
}

void finish(int status) {
  if (has_runtime) status = run_exit_hooks(status);
  flush_output();
  bool is_reported = !snoop_path || end_snooping(status);
  if (has_runtime && !vitro_flush()) complain(vitro_error()->message, 0);
  // An earlier failure was thrown in the script, and is news only if the script then succeeded.
  if (ferror(stdout) && status == 0 && !has_lost_output)
    complain("cannot write to standard output", 0);
  if (fflush(NULL) != 0) complain("cannot write to a file that C code left open", errno);
  // Nothing needs tearing down, least of all LLVM.
  quick_exit(status == 0 && (has_lost_output || !is_reported) ? 1 : status);
}

void fail(const char *format, ...) {
  flush_output();
  va_list arguments;
  va_start(arguments, format);
  fputs("vitro: ", standard_error());
  vfprintf(standard_error(), format, arguments);
  fputs("\n", standard_error());
  va_end(arguments);
  finish(1);
}

void *checked(void *allocation) {
  if (!allocation) fail("out of memory");
  return allocation;
}
