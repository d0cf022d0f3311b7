// Collected memory and containers; see memory.h.
#include "lang/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <gc.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void (*on_out_of_memory)(void) = abort;
volatile uintptr_t stack_limit;
void (*on_stack_exhausted)(void);
Fault allocation_fault, stack_fault;

void *try_to_allocate(size_t bytes) { return strikes(&allocation_fault) ? NULL : GC_MALLOC(bytes); }

void *allocate(size_t bytes) {
  void *memory = try_to_allocate(bytes);
  if (!memory) on_out_of_memory();
  return memory;
}

void *allocate_bytes(size_t bytes) {
  void *memory = strikes(&allocation_fault) ? NULL : GC_MALLOC_ATOMIC(bytes);
  if (!memory) on_out_of_memory();
  return memory;
}

void *duplicate(const void *source, size_t bytes) {
  void *copy = allocate(bytes);
  return bytes ? memcpy(copy, source, bytes) : copy;
}

// A container too large for its `int` count is treated like one too large for the heap.
static int doubled(int capacity) {
  if (capacity > INT_MAX / 2) on_out_of_memory();
  return 2 * capacity;
}

void *list_grow(void *items, int *capacity, size_t item_size) {
  int larger = *capacity ? doubled(*capacity) : 4;
  void *grown = allocate((size_t)larger * item_size);
  if (items) memcpy(grown, items, (size_t)*capacity * item_size);
  *capacity = larger;
  return grown;
}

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
  Map larger = {.count = map->count, .capacity = map->capacity ? doubled(map->capacity) : 8};
  larger.entries = NEW_ARRAY(struct MapEntry, larger.capacity);
  for (int i = 0; i < map->capacity; i++)
    if (map->entries[i].key) map_place(&larger, map->entries[i]);
  *map = larger;
}

void *map_get(const Map *map, const void *key) {
  return map->count ? map_probe(map, key, key)->value : NULL;
}

void map_put(Map *map, const void *key, void *value) {
  map_make_room(map);
  struct MapEntry *entry = map_probe(map, key, key);
  if (!entry->key) map->count++;
  *entry = (struct MapEntry){key, value};
}

void map_add(Map *map, uint64_t hash, void *value) {
  map_make_room(map);
  map_place(map, (struct MapEntry){hash_key(hash), value});
  map->count++;
}

// No probe passes an unused entry. So going round from one, each entry can be taken out and put
// back, and lands where it was or nearer its home.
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

// Makes room for `extra` bytes and a NUL. False if the heap has none.
static bool text_try_reserve(Text *text, size_t extra) {
  if (extra < text->capacity - text->length) return true;
  if (extra > SIZE_MAX / 4) return false;
  size_t capacity = 2 * (text->length + extra) + 16;
  char *bytes = GC_MALLOC_ATOMIC(capacity);
  if (!bytes) return false;
  if (text->length) memcpy(bytes, text->bytes, text->length);
  text->bytes = bytes;
  text->capacity = capacity;
  return true;
}

// Returns the end of the text, with that room after it.
static char *text_reserve(Text *text, size_t extra) {
  if (!text_try_reserve(text, extra)) on_out_of_memory();
  return text->bytes + text->length;
}

void text_append(Text *text, const char *bytes, size_t length) {
  char *end = text_reserve(text, length);
  if (length) memcpy(end, bytes, length);
  end[length] = '\0';
  text->length += length;
}

static void text_vprintf(Text *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  // With our formats, printing fails only for want of memory or on more than INT_MAX bytes.
  int length = vsnprintf(NULL, 0, format, arguments);
  bool is_printed = length >= 0 && text_try_reserve(text, (size_t)length) &&
                    vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again) >= 0;
  va_end(again);
  if (!is_printed) on_out_of_memory();
  text->length += (size_t)length;
}

// Nothing may throw while the file is open.
static int read_to_end(Text *text, int descriptor) {
  enum { LEAST_ROOM = 4096 };
  for (;;) {
    if (!text_try_reserve(text, LEAST_ROOM)) return ENOMEM;
    ssize_t count = read(descriptor, text->bytes + text->length, text->capacity - text->length - 1);
    if (count > 0) text->length += (size_t)count;
    text->bytes[text->length] = '\0';
    if (count == 0) return 0;
    if (count < 0 && errno != EINTR) return errno;
  }
}

int text_append_file(Text *text, const char *path) {
  int descriptor = -1;
  do descriptor = open(path, O_RDONLY | O_CLOEXEC);
  while (descriptor < 0 && errno == EINTR);
  if (descriptor < 0) return errno;
  int error = read_to_end(text, descriptor);
  close(descriptor);
  if (error == ENOMEM) on_out_of_memory();
  return error;
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
}

char *format_list(const char *format, va_list arguments) {
  Text text = {0};
  text_vprintf(&text, format, arguments);
  return text.bytes;
}

char *format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = format_list(format, arguments);
  va_end(arguments);
  return text;
}

uint64_t hash_bytes(const void *bytes, size_t length) {
  const char *next = bytes;
  uint64_t hash = length;
  uint64_t word = 0;
  for (; length >= sizeof word; length -= sizeof word, next += sizeof word) {
    memcpy(&word, next, sizeof word);
    hash = hash_mix(hash, word);
  }
  for (word = 0; length > 0; length--) word = word << 8 | (unsigned char)next[length - 1];
  return hash_mix(hash_mix(hash, word), 0);
}
