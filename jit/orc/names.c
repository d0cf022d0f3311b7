// Telling perf and gdb what compiled code is called, if the environment variable VITRO_NAME_CODE is
// set. Both then expect an address to keep its meaning, so no code is freed.
#include "jit/orc/unit.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool names_code(void) { return getenv("VITRO_NAME_CODE") != NULL; }

// perf looks in this very place. The file must be a new one, since anybody can write to /tmp.
void name_for_perf(const Unit *unit, Extent memory) {
  static int map;
  if (!map)
    map = open(format("/tmp/perf-%d.map", getpid()), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
  if (map > 0)
    dprintf(map, "%zx %zx %s\n", (size_t)memory.start, (size_t)(memory.end - memory.start),
            unit->name);
}
