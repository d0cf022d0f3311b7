// File descriptors; see descriptor.h.
#include "runtime/natives/descriptor.h"

#include "runtime/object/state.h"

#include <errno.h>
#include <fcntl.h>
#include <gc.h>
#include <poll.h>
#include <unistd.h>

void reserve_standard_descriptors(void) {
  // open(2) gives the lowest free descriptor. Each is opened for the use that it will not get.
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", (descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
}

bool should_retry(int descriptor, short events) {
  if (errno == EAGAIN && poll(&(struct pollfd){descriptor, events}, 1, -1) > 0) return true;
  return errno == EINTR && !(script_stack.is_interrupted && state.handler && !state.is_serving);
}

// If the process is out of descriptors, closes the streams that the script has lost.
static bool reclaims_descriptors(void) {
  if (errno != EMFILE && errno != ENFILE) return false;
  GC_gcollect();
  GC_invoke_finalizers();
  return true;
}

int copy_descriptor(int descriptor) {
  int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy >= 0 || !reclaims_descriptors()) return copy;
  return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

static int open_patiently(const char *path, int flags) {
  int descriptor = -1;
  do descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY, 0666);
  while (descriptor < 0 && errno == EINTR && should_retry(-1, 0));
  return descriptor;
}

int open_descriptor(const char *path, int flags) {
  int descriptor = open_patiently(path, flags);
  if (descriptor < 0 && reclaims_descriptors()) descriptor = open_patiently(path, flags);
  if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
  // A standard descriptor has been closed since the start.
  int copy = copy_descriptor(descriptor);
  close(descriptor);
  return copy;
}

ssize_t read_some(int descriptor, void *bytes, size_t limit) {
  ssize_t count = 0;
  do count = read(descriptor, bytes, limit);
  while (count < 0 && should_retry(descriptor, POLLIN));
  return count;
}

bool write_all(int descriptor, const char *bytes, size_t count) {
  while (count > 0) {
    ssize_t written = write(descriptor, bytes, count);
    if (written >= 0) {
      bytes += written;
      count -= (size_t)written;
      errno = EINTR; // what most often cuts a write short; anything else shows at the next one
    }
    if (count > 0 && !should_retry(descriptor, POLLOUT)) return false;
  }
  return true;
}
