// The hash table, which probes linearly and is at most half full; see map.h.
#include "lang/base/map.h"

#define XXH_INLINE_ALL
#include <assert.h>
#include <string.h>
#include <xxhash.h>

// The entry with this key, or with NULL the first unused one, from the place where `home` belongs.
static struct MapEntry *map_probe(const Map *map, const void *home, const void *key) {
  size_t i = map_home(home, map->capacity);
  while (map->entries[i].key && map->entries[i].key != key)
    i = (i + 1) & (size_t)(map->capacity - 1);
  return &map->entries[i];
}

static void map_place(const Map *map, struct MapEntry entry) {
  *map_probe(map, entry.key, NULL) = entry;
}

static void map_make_room(Map *map) {
  if (map->count < map->capacity / 2) return;
  Map larger = {.count = map->count, .capacity = map->capacity ? next_capacity(map->capacity) : 8};
  larger.entries = NEW_ARRAY(struct MapEntry, larger.capacity);
  for (int i = 0; i < map->capacity; i++)
    if (map->entries[i].key) map_place(&larger, map->entries[i]);
  *map = larger;
}

void *map_get(const Map *map, const void *key) {
  return map->count ? map_probe(map, key, key)->value : NULL;
}

void map_put(Map *map, const void *key, void *value) {
  assert(key);
  map_make_room(map);
  struct MapEntry *entry = map_probe(map, key, key);
  if (!entry->key) map->count++;
  *entry = (struct MapEntry){key, value};
}

// A probe would stop at the gap, so the entries that follow it are placed afresh.
void map_remove(Map *map, const void *key) {
  struct MapEntry *gap = map_probe(map, key, key);
  assert(gap->key);
  *gap = (struct MapEntry){0};
  map->count--;
  int mask = map->capacity - 1;
  for (int i = (int)(gap - map->entries + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
    struct MapEntry entry = map->entries[i];
    map->entries[i] = (struct MapEntry){0};
    map_place(map, entry);
  }
}

// A cache will grow as large again, and a fragmented heap may have no other place for it.
void map_clear(Map *map) {
  if (map->count <= map->capacity / 16)
    *map = (Map){0};
  else
    memset(map->entries, 0, (size_t)map->capacity * sizeof *map->entries);
  map->count = 0;
}

void map_add(Map *map, uint64_t hash, void *value) {
  map_make_room(map);
  map_place(map, (struct MapEntry){hash_key(hash), value});
  map->count++;
}

// A probe stops at an unused entry, so simply clearing one would hide those that were placed past
// it. Instead every entry is taken out in turn, and put back if it is kept. The round starts at an
// unused entry, which no probe crosses, so each lands where it was or nearer its home.
void map_keep_only(Map *map, const bool *is_kept) {
  int unused = 0;
  while (map->entries[unused].key) unused++;
  for (int step = 1; step < map->capacity; step++) {
    int i = (unused + step) & (map->capacity - 1);
    struct MapEntry entry = map->entries[i];
    map->entries[i] = (struct MapEntry){0};
    if (is_kept[i])
      map_place(map, entry);
    else if (entry.key)
      map->count--;
  }
}

uint64_t hash_bytes(const void *bytes, size_t length) { return XXH3_64bits(bytes, length); }
