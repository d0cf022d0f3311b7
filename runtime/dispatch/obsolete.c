// Telling what is obsolete; see obsolete.h.
#include "runtime/dispatch/obsolete.h"

#include "runtime/dispatch/lookup.h"

bool has_passed(WorldRange worlds) {
  if (worlds.last >= latest_world || holds_in(worlds, state.world)) return false;
  for (const Suspension *waiting = state.suspended; waiting; waiting = waiting->outer)
    if (holds_in(worlds, waiting->world)) return false;
  for (const Handler *handler = state.handler; handler; handler = handler->saved.handler)
    if (holds_in(worlds, handler->saved.world)) return false;
  return true;
}

bool is_obsolete_method(const void *method) {
  const Method *own = method;
  if (!own->is_continuation) return has_passed(own->worlds);
  return own->continues ? is_obsolete_method(own->continues) : own->has_returned;
}

bool is_obsolete_lookup(const void *lookup) { return has_passed(((const Lookup *)lookup)->worlds); }

bool is_obsolete_code(const void *code) {
  const Code *own = code;
  WorldRange worlds = own->worlds;
  if (own->instance->is_discarded)
    narrow_range(&worlds,
                 (WorldRange){own->instance->method->worlds.first, own->instance->discarded_in});
  return has_passed(worlds) || is_obsolete_method(own->instance->method);
}

void *drop_or_grow(void *items, int *count, int *capacity, bool (*is_dropped)(const void *)) {
  void **pointers = items;
  int kept = 0;
  for (int i = 0; i < *count; i++) {
    void *item = pointers[i];
    pointers[i] = NULL;
    if (!is_dropped(item)) pointers[kept++] = item;
  }
  *count = kept;
  // Growing unless half went keeps the cost of a push constant.
  return 2 * kept >= *capacity ? list_grow(items, capacity, sizeof(void *)) : items;
}
