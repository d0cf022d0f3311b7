// Weak containers.
//
// The runtime's tables must not keep alive what only they remember. A plain weak pointer would not
// do, since nothing else points to an instance either: it should live for as long as its argument
// types do. Such an entry is an *ephemeron*, and Boehm has none.
//
// So the tables are ordinary lists and maps, and are weak for just one collection; see
// load/purge.c. Their contents are hidden while Boehm marks. Then each item that is still wanted
// is marked, with all that it points to, which may make more items wanted. At the fixed point the
// rest are removed.
#pragma once

#include "lang/base/map.h"
#include "runtime/object/mark.h"

// Runs inside the collector, so it must neither allocate nor throw.
typedef bool (*IsWanted)(const void *item);

// Whether the object has been marked so far. Anything outside the heap counts as marked.
bool is_reached(const void *object);

// Each makes a container weak in the next collect_weakly(). Nothing may allocate before then.
// The items of a list are pointers. Those of a map are its values, which keep their keys alive.
void weaken_list(void *list, IsWanted is_wanted);
void weaken_map(Map *map, IsWanted is_wanted);
// The items of this map are its keys instead, each of which keeps its value alive.
void weaken_keys(Map *map, IsWanted is_wanted);
// Keeps an object alive during that collection.
void hold_while_collecting(const void *object);

void collect_weakly(void);
// For when the collector has finished its own marking. The first marks the items that are wanted.
// The second does so again, for whatever has been marked in between, and removes the rest.
void mark_weak_containers(void);
void settle_weak_containers(void);
