// Pins. Each is a block that the collector scans and never frees, found by the address it holds.
#include "runtime/embed/guard.h"

#include <gc.h>
#include <search.h>

typedef struct {
  Value *value;
  size_t count;
} Pin;

static void *pins; // a tree of tsearch()

static int compare_pins(const void *a, const void *b) {
  uintptr_t x = (uintptr_t)((const Pin *)a)->value;
  uintptr_t y = (uintptr_t)((const Pin *)b)->value;
  return (x > y) - (x < y);
}

static Pin *find_pin(Value *value) {
  Pin **found = tfind(&(Pin){value}, &pins, compare_pins);
  return found ? *found : NULL;
}

static Pin *new_pin(Value *value) {
  Pin *pin = GC_MALLOC_UNCOLLECTABLE(sizeof *pin);
  if (pin) pin->value = value;
  if (!pin || !tsearch(pin, &pins, compare_pins)) {
    GC_FREE(pin);
    on_out_of_memory();
  }
  return pin;
}

static VitroValue *add_pin(Value *value) {
  Pin *pin = find_pin(value);
  (pin ? pin : new_pin(value))->count++;
  return to_host(value);
}

static bool remove_pin(Value *value) {
  Pin *pin = find_pin(value);
  if (!pin) throw_argument_error("the value is not pinned");
  if (--pin->count > 0) return true;
  tdelete(pin, &pins, compare_pins);
  GC_FREE(pin);
  return true;
}

VitroValue *vitro_pin(VitroValue *value) { RETURN_GUARDED(add_pin(from_host(value))); }

bool vitro_unpin(VitroValue *value) { RETURN_GUARDED(remove_pin(from_host(value))); }
