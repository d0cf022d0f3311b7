// Telling when a world has passed; see world.h.
#include "runtime/object/world.h"

#include "runtime/object/coroutine.h"
#include "runtime/object/weak.h"

World latest_world = LIBRARY_WORLD;

// The ranges of the @generated methods. Each is inside its method, so the list is weak in a purge,
// when it cannot be read. Then the copy serves, which keeps nothing alive.
static LIST(WorldRange *) generators;
static LIST(WorldRange) generators_at_purge;

static bool runs_in(const State *of, WorldRange worlds) {
  if (holds_in(worlds, of->world)) return true;
  for (const Suspension *waiting = of->suspended; waiting; waiting = waiting->outer)
    if (holds_in(worlds, waiting->world)) return true;
  for (const Handler *handler = of->handler; handler; handler = handler->saved.handler)
    if (holds_in(worlds, handler->saved.world)) return true;
  return false;
}

static bool has_no_running_function(WorldRange worlds) {
  if (worlds.last >= latest_world || runs_in(&state, worlds)) return false;
  for (int i = 0; i < coroutines.count; i++)
    if (coroutines.items[i]->resume_at && runs_in(&coroutines.items[i]->state, worlds))
      return false;
  return true;
}

static bool is_unusable(const void *worlds) {
  return has_no_running_function(*(const WorldRange *)worlds);
}

void keep_first_world(WorldRange *method_worlds) {
  PUSH(generators_at_purge, *method_worlds);
  PUSH_DROPPING(generators, is_unusable, method_worlds);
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

void weaken_worlds(void) {
  for (int i = 0; i < generators.count; i++) generators_at_purge.items[i] = *generators.items[i];
  weaken_list(&generators, is_reached);
}
