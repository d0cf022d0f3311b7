// Finding a native by its name; see table.h.
#include "runtime/natives/table.h"

#include "runtime/object/upcalls.h"

#include <string.h>

#define NATIVE_ENTRY(Result, name, ...) {#name, (void *)(name)},
static const struct {
  const char *name;
  void *address;
} natives[] = {NATIVES(NATIVE_ENTRY)};

void *find_native(const char *name) {
  for (int i = 0; i < COUNT_OF(natives); i++)
    if (!strcmp(natives[i].name, name)) return natives[i].address;
  return NULL;
}
