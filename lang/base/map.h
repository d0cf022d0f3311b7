// Hashing, and the one hash table.
#pragma once

#include "lang/base/list.h"

uint64_t hash_bytes(const void *bytes, size_t length);
#define HASH_MULTIPLIER 0x9e3779b97f4a7c15U
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * HASH_MULTIPLIER;
  return hash ^ (hash >> 32);
}

// A hash table with open addressing, from keys to pointers. All zeroes is the empty map.
typedef struct {
  struct MapEntry {
    const void *key; // NULL in an unused entry
    void *value;
  } * entries;
  int count, capacity;
} Map;

// In most maps a key is a pointer, compared by address. Getting one that is absent gives NULL.
void *map_get(const Map *map, const void *key);
void map_put(Map *map, const void *key, void *value);
// The key must be present. It does not allocate.
void map_remove(Map *map, const void *key);
void map_clear(Map *map);

// In the others the key is a hash of the value's contents. Several values may share a hash, so a
// lookup takes a function that tells the wanted one from the rest.
static inline const void *hash_key(uint64_t hash) { return (const void *)(uintptr_t)(hash | 1); }
void map_add(Map *map, uint64_t hash, void *value);

static inline size_t map_home(const void *key, int capacity) {
  return hash_mix(0, (uintptr_t)key) & (size_t)(capacity - 1);
}

typedef bool (*Matches)(const void *value, const void *wanted);

// The first entry with this hash whose value `matches`, or NULL. Comparing may itself add to the
// map.
static inline struct MapEntry *map_find_entry(const Map *map, uint64_t hash, Matches matches,
                                              const void *wanted) {
  Map now = *map;
  if (now.count == 0) return NULL;
  for (size_t i = map_home(hash_key(hash), now.capacity); now.entries[i].key;
       i = (i + 1) & (size_t)(now.capacity - 1))
    if (now.entries[i].key == hash_key(hash) && matches(now.entries[i].value, wanted))
      return &now.entries[i];
  return NULL;
}

static inline void *map_find(const Map *map, uint64_t hash, Matches matches, const void *wanted) {
  const struct MapEntry *entry = map_find_entry(map, hash, matches, wanted);
  return entry ? entry->value : NULL;
}

// Removes each entries[i] for which is_kept[i] is false. It does not allocate.
void map_keep_only(Map *map, const bool *is_kept);
