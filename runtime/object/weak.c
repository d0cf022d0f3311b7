// Marking through ephemerons; see weak.h.
#include "runtime/object/weak.h"

#include "runtime/object/collector.h"

#include <gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <stdlib.h>
#include <string.h>

// A list in memory that the collector neither scans nor needs to be asked for.
#define TRY_TO_PUSH(list, item)                                                                    \
  (((list).count < (list).capacity ||                                                              \
    enlarge((void **)&(list).items, &(list).capacity, sizeof *(list).items)) &&                    \
   ((list).items[(list).count++] = (item), true))

static bool enlarge(void **items, int *capacity, size_t item_size) {
  void *larger =
      *capacity < INT32_MAX / 4 ? reallocarray(*items, 2 * *capacity + 64, item_size) : 0;
  if (!larger) return false;
  *items = larger;
  *capacity = 2 * *capacity + 64;
  return true;
}

// What a LIST of pointers and a Map have in common. An entry of a map is two words.
typedef LIST(void *) Words;
_Static_assert(sizeof(Words) == sizeof(Map), "a map can be seen as a list");

typedef enum { WEAK_LIST, WEAK_VALUES, WEAK_KEYS } Weakness;

typedef struct {
  Words *container;
  Weakness weakness;
  IsWanted is_wanted;
  void **array;  // the container's, which is empty during the collection
  void **hidden; // what it held
  bool *is_kept; // by entry
} Weak;

static struct {
  LIST(Weak) containers;
  LIST(const void *) held;
  bool is_collecting, has_failed;
} weak;

bool is_reached(const void *object) {
  void *base = GC_base((void *)object);
  return !base || GC_is_marked(base);
}

// Without the memory to note it, a container just stays strong.
static void weaken(void *container, Weakness weakness, IsWanted is_wanted) {
  Weak noted = {container, weakness, is_wanted};
  if (noted.container->count > 0) (void)TRY_TO_PUSH(weak.containers, noted);
}

void weaken_list(void *list, IsWanted is_wanted) { weaken(list, WEAK_LIST, is_wanted); }
void weaken_map(Map *map, IsWanted is_wanted) { weaken(map, WEAK_VALUES, is_wanted); }
void weaken_keys(Map *map, IsWanted is_wanted) { weaken(map, WEAK_KEYS, is_wanted); }

void hold_while_collecting(const void *object) {
  weak.has_failed |= !TRY_TO_PUSH(weak.held, object);
}

static int entry_count(const Weak *it) {
  return it->weakness == WEAK_LIST ? it->container->count : it->container->capacity;
}

static int words_per_entry(const Weak *it) { return it->weakness == WEAK_LIST ? 1 : 2; }

static size_t size_of(const Weak *it) {
  return (size_t)entry_count(it) * (size_t)words_per_entry(it) * sizeof(void *);
}

// Returns whether it marked anything.
static bool keep_wanted(const Weak *it) {
  if (!it->hidden || !is_reached(it->container)) return false;
  bool has_kept = false;
  for (int i = 0; i < entry_count(it); i++) {
    void **entry = it->hidden + i * words_per_entry(it);
    if (!entry[0] || it->is_kept[i] || !it->is_wanted(entry[it->weakness == WEAK_VALUES])) continue;
    for (int k = 0; k < words_per_entry(it); k++) reach(entry[k]);
    has_kept = it->is_kept[i] = true;
  }
  return has_kept;
}

static void restore_list(const Weak *it) {
  Words *list = it->container;
  int kept = 0;
  for (int i = 0; i < list->count; i++)
    if (it->is_kept[i]) list->items[kept++] = list->items[i];
  memset(list->items + kept, 0, (size_t)(list->capacity - kept) * sizeof(void *));
  list->count = kept;
}

static void restore(const Weak *it) {
  if (!it->hidden || !is_reached(it->container)) return;
  it->container->items = memcpy(it->array, it->hidden, size_of(it));
  GC_set_mark_bit(it->array);
  if (it->weakness == WEAK_LIST)
    restore_list(it);
  else
    map_keep_only((Map *)it->container, it->is_kept);
}

void mark_weak_containers(void) {
  if (!weak.is_collecting) return;
  for (int i = 0; i < weak.held.count; i++) reach(weak.held.items[i]);
  for (bool has_kept = true; has_kept;) {
    has_kept = false;
    for (int i = 0; i < weak.containers.count; i++)
      has_kept |= keep_wanted(&weak.containers.items[i]);
  }
}

void settle_weak_containers(void) {
  if (!weak.is_collecting) return;
  mark_weak_containers();
  weak.is_collecting = false;
  for (int i = 0; i < weak.containers.count; i++) restore(&weak.containers.items[i]);
}

// The stack is full of stale pointers to these arrays, so it is not enough to unhook one.
static void hide(Weak *it) {
  if (!it->container->items) return; // it was noted twice
  it->hidden = calloc(size_of(it) + (size_t)entry_count(it), 1);
  if (!it->hidden) return;
  it->is_kept = (bool *)it->hidden + size_of(it);
  it->array = it->container->items;
  memcpy(it->hidden, it->array, size_of(it));
  memset(it->array, 0, size_of(it));
  it->container->items = NULL;
}

void collect_weakly(void) {
  if (!weak.has_failed && !GC_is_disabled()) {
    for (int i = 0; i < weak.containers.count; i++) hide(&weak.containers.items[i]);
    weak.is_collecting = true;
    wipe_stack();
    GC_gcollect();
  }
  for (int i = 0; i < weak.containers.count; i++) free(weak.containers.items[i].hidden);
  free(weak.containers.items);
  free(weak.held.items);
  memset(&weak, 0, sizeof weak);
}
