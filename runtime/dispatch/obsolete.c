// Telling what is obsolete; see obsolete.h.
#include "runtime/dispatch/obsolete.h"

#include "runtime/dispatch/call.h"
#include "runtime/dispatch/lookup.h"

// The ranges of the @generated methods. Each is inside its method, so the list is weak in a purge,
// when it cannot be read. Then the copy serves, which keeps nothing alive.
static LIST(WorldRange *) generators;
static LIST(WorldRange) generators_at_purge;

static bool has_no_running_function(WorldRange worlds) {
  if (worlds.last >= latest_world || holds_in(worlds, state.world)) return false;
  for (const Suspension *waiting = state.suspended; waiting; waiting = waiting->outer)
    if (holds_in(worlds, waiting->world)) return false;
  for (const Handler *handler = state.handler; handler; handler = handler->saved.handler)
    if (holds_in(worlds, handler->saved.world)) return false;
  return true;
}

static bool is_unusable(const void *worlds) {
  return has_no_running_function(*(const WorldRange *)worlds);
}

void keep_world_of(Method *generator) {
  PUSH(generators_at_purge, generator->worlds);
  PUSH_DROPPING(generators, is_unusable, &generator->worlds);
  generators_at_purge.count = generators.count;
}

bool has_passed(WorldRange worlds) {
  if (!has_no_running_function(worlds)) return false;
  for (int i = 0; i < generators.count; i++) {
    WorldRange generator = generators.items ? *generators.items[i] : generators_at_purge.items[i];
    if (holds_in(worlds, generator.first) && !is_unusable(&generator)) return false;
  }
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

bool is_live_code(const void *code) { return is_reached(code) && !is_obsolete_code(code); }

void weaken_dispatch(void) {
  for (int i = 0; i < generators.count; i++) generators_at_purge.items[i] = *generators.items[i];
  weaken_list(&generators, is_reached);
  reset_call_cache();
  weaken_lookups();
  weaken_instances();
  for_each_declaration(type_Any->name, weaken_tables_of);
}

void drop_items(void *items, int *count, bool (*is_dropped)(const void *)) {
  void **pointers = items;
  int kept = 0;
  for (int i = 0; i < *count; i++) {
    void *item = pointers[i];
    pointers[i] = NULL;
    if (!is_dropped(item)) pointers[kept++] = item;
  }
  *count = kept;
}

void *drop_or_grow(void *items, int *count, int *capacity, bool (*is_dropped)(const void *)) {
  drop_items(items, count, is_dropped);
  // Growing unless half went keeps the cost of a push constant.
  return 2 * *count >= *capacity ? list_grow(items, capacity, sizeof(void *)) : items;
}
