// Collected memory, and the three containers that every layer builds from it.
// Nothing is freed by hand, so an error may jump out of any function without leaking.
#pragma once

#include "lang/checked.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zeroed memory that the collector scans for pointers. Never returns NULL.
void *allocate(size_t bytes);
// The same, but NULL if there is none, for code that must not throw.
void *try_to_allocate(size_t bytes);
// Memory that is neither zeroed nor scanned. Never returns NULL.
void *allocate_bytes(size_t bytes);
// A scanned copy of `bytes` bytes.
void *duplicate(const void *source, size_t bytes);
// Called when the heap cannot grow; must not return. The runtime points it at a throw.
extern void (*on_out_of_memory)(void);

#define NEW(T) ((T *)allocate(sizeof(T)))
#define NEW_ARRAY(T, count) ((T *)allocate(sizeof(T) * (size_t)(count)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline size_t round_up(size_t size, size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

// A growable array. All zeroes is the empty list.
#define LIST(T)                                                                                    \
  struct {                                                                                         \
    T *items;                                                                                      \
    int count, capacity;                                                                           \
  }
void *list_grow(void *items, int *capacity, size_t item_size);
// Appends an item, which is evaluated first and so may itself push to the list.
#define PUSH(list, ...)                                                                            \
  do {                                                                                             \
    __typeof__(*(list).items) pushed_ = (__VA_ARGS__);                                             \
    if ((list).count == (list).capacity)                                                           \
      (list).items = list_grow((list).items, &(list).capacity, sizeof pushed_);                    \
    (list).items[(list).count++] = pushed_;                                                        \
  } while (0)

// Text under construction. All zeroes is empty; `bytes` ends in a NUL after any append.
typedef struct {
  char *bytes;
  size_t length, capacity;
} Text;
void text_append(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Appends a file's bytes. Returns 0, or the `errno` of a failure.
int text_append_file(Text *text, const char *path);
// sprintf into collected memory.
char *format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *format_list(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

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

// In the others it is a hash, which several values may share, and the caller compares those.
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

// Removes the entries whose flag is false. It does not allocate.
void map_keep_only(Map *map, const bool *is_kept);

// The lowest address that a recursive function may let the C stack reach. Zero means no limit.
extern volatile uintptr_t stack_limit;
// Called when it has, and may throw. Otherwise the front end blames the source for being too deep.
extern void (*on_stack_exhausted)(void);
static inline bool stack_is_exhausted(void) {
  if ((uintptr_t)__builtin_frame_address(0) >= stack_limit && !strikes(&stack_fault)) return false;
  if (on_stack_exhausted) on_stack_exhausted();
  return true;
}
