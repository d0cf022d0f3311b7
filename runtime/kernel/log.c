// The log; see log.h.
#include "runtime/kernel/log.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int log_descriptor = STDERR_FILENO;

void keep_log(void) { log_descriptor = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

static void write_line(const char *format, va_list arguments) {
  dprintf(log_descriptor, "vitro-kernel: ");
  vdprintf(log_descriptor, format, arguments);
  dprintf(log_descriptor, "\n");
}

void log_line(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_line(format, arguments);
  va_end(arguments);
}

void die(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_line(format, arguments);
  va_end(arguments);
  quick_exit(1);
}

void *allocated(void *allocation) {
  if (!allocation) die("out of memory");
  return allocation;
}
