// Worlds: how a definition can change while code that relies on it is running.
//
// Each definition starts a new *world*, which is just the next number. A function runs from start
// to finish in the world that it was called in, and sees only what had been defined by then:
//
//     f() = 1                                  # world 1
//     function g(); @eval f() = 2; f(); end    # world 2
//     g()                                      # runs in world 2, starts world 3, and returns 1
//
// So compiled code never has to be patched while it runs. Each method, lookup and code version
// holds for a *range* of worlds, and a definition only closes ranges and opens new ones.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t World;
// The library loads on demand, but as if it had always been there.
#define LIBRARY_WORLD ((World)0)
// Also the world of a runtime in which no function is running, so that it holds none back.
#define LAST_WORLD UINT64_MAX
extern World latest_world;

typedef struct {
  World first, last;
} WorldRange;
#define ALL_WORLDS ((WorldRange){LIBRARY_WORLD, LAST_WORLD})
#define NO_WORLDS ((WorldRange){LAST_WORLD, LIBRARY_WORLD})

static inline bool holds_in(WorldRange range, World world) {
  return range.first <= world && world <= range.last;
}
static inline void narrow_range(WorldRange *range, WorldRange other) {
  if (other.first > range->first) range->first = other.first;
  if (other.last < range->last) range->last = other.last;
}

// Whether no running function is in one of these worlds, and none can be in future.
bool has_passed(WorldRange worlds);
// A generator may run at any time, in the first world of its method. So that does not pass while
// the method, which has this range in it, can be called.
void keep_first_world(WorldRange *method_worlds);
// For a purge.
void weaken_worlds(void);
