// Lists: growable arrays of any type.
//
//     LIST(int) lines = {0};
//     PUSH(lines, 12);
//     for (int i = 0; i < lines.count; i++) use(lines.items[i]);
#pragma once

#include "lang/base/memory.h"

// A growable array. All zeroes is the empty list.
#define LIST(T)                                                                                    \
  struct {                                                                                         \
    T *items;                                                                                      \
    int count, capacity;                                                                           \
  }
int next_capacity(int capacity);
void *list_grow(void *items, int *capacity, size_t item_size, void *(*allocator)(size_t));
// Appends an item, which is evaluated first and so may itself push to the list.
#define PUSH(list, ...) PUSH_WITH(allocate, list, __VA_ARGS__)
// The same for a list whose items hold no pointers, which the collector then need not read.
#define PUSH_PLAIN(list, ...) PUSH_WITH(allocate_bytes, list, __VA_ARGS__)
#define PUSH_WITH(allocator, list, ...)                                                            \
  do {                                                                                             \
    __typeof__(*(list).items) pushed_ = (__VA_ARGS__);                                             \
    if ((list).count == (list).capacity)                                                           \
      (list).items = list_grow((list).items, &(list).capacity, sizeof pushed_, allocator);         \
    (list).items[(list).count++] = pushed_;                                                        \
  } while (0)

// Removes the items that are `is_dropped` from a list of pointers, given as its fields.
void drop_items(void *items, int *count, bool (*is_dropped)(const void *));
// The same, and then grows the list if that left too little room. Returns its items.
void *drop_or_grow(void *items, int *count, int *capacity, bool (*is_dropped)(const void *));
// PUSH, for a list of pointers. When it is full, it first drops those that are of no more use.
#define PUSH_DROPPING(list, is_dropped, item)                                                      \
  do {                                                                                             \
    if ((list).count == (list).capacity)                                                           \
      (list).items = drop_or_grow((list).items, &(list).count, &(list).capacity, is_dropped);      \
    PUSH(list, item);                                                                              \
  } while (0)
