// Growing lists; see list.h.
#include "lang/base/list.h"

#include <limits.h>
#include <string.h>

// A container too large for its `int` count is treated like one too large for the heap.
int next_capacity(int capacity) {
  if (capacity > INT_MAX / 2) on_out_of_memory();
  return 2 * capacity;
}

void *list_grow(void *items, int *capacity, size_t item_size, void *(*allocator)(size_t)) {
  int larger = *capacity ? next_capacity(*capacity) : 4;
  void *grown = allocator((size_t)larger * item_size);
  if (items) memcpy(grown, items, (size_t)*capacity * item_size);
  *capacity = larger;
  return grown;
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
  // Grow unless over half were dropped. Otherwise nearly every push could scan the whole list.
  return 2 * *count >= *capacity ? list_grow(items, capacity, sizeof(void *), allocate) : items;
}
