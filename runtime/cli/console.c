// The command's own reading and writing; see console.h.
#include "runtime/cli/console.h"

#include <errno.h>
#include <poll.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

static bool has_awaited(int descriptor, short events) {
  return errno == EAGAIN && poll(&(struct pollfd){descriptor, events}, 1, -1) > 0;
}

static ssize_t write_whole(void *cookie, const char *bytes, size_t count) {
  int descriptor = (int)(intptr_t)cookie;
  size_t total = 0;
  while (total < count) {
    ssize_t written = write(descriptor, bytes + total, count - total);
    if (written >= 0)
      total += (size_t)written;
    else if (!has_awaited(descriptor, POLLOUT) && errno != EINTR)
      break;
  }
  return (ssize_t)total;
}

FILE *open_console(int descriptor) {
  FILE *stream =
      fopencookie((void *)(intptr_t)descriptor, "w", (cookie_io_functions_t){.write = write_whole});
  if (!stream) abort(); // there would be nothing to report this with
  setvbuf(stream, NULL, _IONBF, 0);
  return stream;
}

FILE *standard_output(void) {
  static FILE *stream;
  return stream ? stream : (stream = open_console(STDOUT_FILENO));
}

FILE *standard_error(void) {
  static FILE *stream;
  return stream ? stream : (stream = open_console(STDERR_FILENO));
}

bool has_awaited_input(void) { return has_awaited(STDIN_FILENO, POLLIN); }

int read_byte(void) {
  int byte = EOF;
  while ((byte = getchar()) == EOF && !feof(stdin) && has_awaited_input()) clearerr(stdin);
  return byte;
}
