// Finding a native by its name; see table.h.
#include "runtime/natives/table.h"

#include "runtime/builtins/own_function.h"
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

bool is_pure_native(const void *function) {
  static const void *const pure[] = {
      (void *)vitrolib_int_text,   (void *)vitrolib_hash_bytes,     (void *)vitrolib_find_byte,
      (void *)vitrolib_find_bytes, (void *)vitrolib_find_last_byte, (void *)vitrolib_is_ascii,
      (void *)vitrolib_is_utf8,    (void *)vitrolib_is_plain_text,  (void *)vitrolib_count_chars,
      (void *)vitrolib_flip_case};
  for (int i = 0; i < COUNT_OF(pure); i++)
    if (pure[i] == function) return true;
  return function == OWN_FUNCTION(memcmp);
}
