// Redirection; see redirect.h.
#include "runtime/natives/redirect.h"

#include "runtime/natives/descriptor.h"

#include <errno.h>
#include <stdio_ext.h>
#include <unistd.h>

static OpenFile *targets[STDERR_FILENO + 1];

OpenFile *redirected_file(int descriptor) {
  return targets[descriptor] ? targets[descriptor] : standard_file(descriptor);
}

void flush_standard_files(void) {
  for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (redirected_file(descriptor)) flush_unasked(redirected_file(descriptor));
}

void forget_redirection_to(const OpenFile *file) {
  for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (targets[descriptor] == file) targets[descriptor] = NULL;
}

static bool set_aside(OpenFile *original) {
  int spare = copy_descriptor(original->descriptor);
  if (spare < 0) return false;
  // stdio chooses how to buffer at the first use, and must choose for the original.
  flockfile(original->shared);
  __overflow(original->shared, EOF);
  funlockfile(original->shared);
  original->descriptor = spare;
  original->shared = NULL;
  original->is_unbuffered = true;
  return true;
}

static void put_back(OpenFile *original, int descriptor, FILE *shared) {
  close(original->descriptor);
  original->descriptor = descriptor;
  original->shared = shared;
}

bool redirect(int descriptor, OpenFile *target) {
  FILE *shared = descriptor == STDOUT_FILENO ? stdout : stderr;
  OpenFile *original = standard_file(descriptor);
  OpenFile *previous = redirected_file(descriptor);
  if (!original) return false;
  if (target == original && original->descriptor == descriptor) return true;
  flush_unasked(previous);
  flush_unasked(target);
  flush_shared(shared); // C's own output, if the previous file did not share its buffer
  if (original->descriptor == descriptor && !set_aside(original)) return false;
  while (dup2(target->descriptor, descriptor) < 0)
    if (errno != EINTR) return false;
  if (previous->shared == shared) previous->shared = NULL;
  targets[descriptor] = target;
  // Sharing keeps what C prints in order with the rest, but a terminal's line buffer is too slow.
  if (target == original)
    put_back(original, descriptor, shared);
  else if (shared == stdout && !__flbf(stdout) && !target->is_pipe &&
           target != standard_file(STDERR_FILENO))
    target->shared = stdout;
  return true;
}
