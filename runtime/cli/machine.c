// What the machine has to offer; see machine.h.
#include "runtime/cli/machine.h"

#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

// Deep recursion is ordinary in Julia programs. Only the pages that are used cost memory.
size_t stack_size(void) {
#ifdef __SANITIZE_ADDRESS__
  const size_t usual = (size_t)64 << 20; // the sanitizer cannot follow a throw across more
#else
  const size_t usual = (size_t)256 << 20;
#endif
  struct rlimit addresses;
  bool is_tight = getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur / 16 < usual;
  return is_tight ? addresses.rlim_cur / 16 : usual;
}

// Linux promises more memory than it has, and then kills the process, with all of a session's work.
size_t safe_heap_size(void) {
  size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  size_t container = 0;
  FILE *limit = fopen("/sys/fs/cgroup/memory.max", "re");
  if (limit && fscanf(limit, "%zu", &container) == 1 && container < memory) memory = container;
  if (limit) fclose(limit);
  return memory / 5 * 4;
}

// On a single one, a second thread would only take the program's time.
bool has_second_core(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) > 1;
}
