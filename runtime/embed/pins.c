// Pins. A value is pinned by being a key of a map that the collector scans.
#include "runtime/embed/guard.h"

static Map pin_counts; // from a value to a size_t, which is never 0

static VitroValue *add_pin(Value *value) {
  size_t *count = map_get(&pin_counts, value);
  if (!count) map_put(&pin_counts, value, count = NEW(size_t));
  ++*count;
  return to_host(value);
}

static bool remove_pin(Value *value) {
  size_t *count = map_get(&pin_counts, value);
  if (!count) throw_argument_error("the value is not pinned");
  to_host(value); // this thread's variables may be all that hold it now
  if (--*count == 0) map_remove(&pin_counts, value);
  return true;
}

VitroValue *vitro_pin(VitroValue *value) { RETURN_GUARDED(add_pin(from_host(value))); }

bool vitro_unpin(VitroValue *value) { RETURN_GUARDED(remove_pin(from_host(value))); }
