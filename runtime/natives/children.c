// Child processes, for stdlib/base/processes. Failures are reported as system_error.h says.
#include "runtime/natives/descriptor.h"
#include "runtime/natives/ending.h"
#include "runtime/natives/system_error.h"
#include "runtime/natives/table.h"
#include "runtime/object/error.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STANDARD_STREAMS = 3 };

// Returns the child's number, or -1. It gets the three `streams` as its standard ones. A NULL
// environment and an empty directory stand for those of this process.
int32_t vitrolib_spawn(const char *program, char *const *arguments, char *const *environment,
                       const char *directory, const int32_t *streams, bool detach) {
  flush_all_files(); // the child's output comes after ours, and it may read what we wrote
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int error = *directory ? posix_spawn_file_actions_addchdir_np(&actions, directory) : 0;
  // Copies, since one stream may be the standard descriptor that another replaces.
  int copies[STANDARD_STREAMS];
  for (int i = 0; i < STANDARD_STREAMS; i++) {
    copies[i] = copy_descriptor(streams[i]);
    if (!error)
      error = copies[i] < 0 ? errno : posix_spawn_file_actions_adddup2(&actions, copies[i], i);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | (detach ? POSIX_SPAWN_SETSID : 0));
  pid_t pid = -1;
  if (!error)
    error = posix_spawnp(&pid, program, &actions, &attributes, arguments,
                         environment ? environment : environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (int i = 0; i < STANDARD_STREAMS; i++)
    if (copies[i] >= 0) close(copies[i]);
  errno = error;
  return check_system_call(!error) ? pid : -1;
}

// If the child has ended, stores how. The system tells that only once, so it is stored here, before
// an interrupt can strike the caller. False on failure.
bool vitrolib_reap_child(int32_t pid, bool waits, int64_t *exit_code, int32_t *signal) {
  int status = 0;
  pid_t found = 0;
  while ((found = waitpid(pid, &status, waits ? 0 : WNOHANG)) < 0 && errno == EINTR) check_limits();
  if (!check_system_call(found >= 0)) return false;
  if (found == 0) return true;
  *exit_code = WIFSIGNALED(status) ? 0 : WEXITSTATUS(status);
  *signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return true;
}
