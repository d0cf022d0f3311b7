// Finding a native by its name.
#include "runtime/natives/helpers.h"
#include "runtime/object/upcalls.h"

#include <string.h>

void *find_native(const char *name) {
  for (int i = 0; i < helper_count; i++)
    if (!strcmp(helpers[i].name, name)) return (void *)helpers[i].function;
  return NULL;
}
