// The heap. Boehm's collector owns all memory, but its allocator is a function call away, so small
// objects come from free lists that are filled a block at a time. Compiled code pops the same lists
// inline.
#pragma once

#include "runtime/object/value.h"

enum { GRANULE = 16, LARGEST_SMALL_OBJECT = 256 };

enum { MEDIUM_STEP = 64, LARGEST_MEDIUM_OBJECT = 2048 };

// All the values and data made since the start. The compiler's own memory is not among them.
typedef struct {
  int64_t count, bytes;
} Allocations;

// What belongs to the one thread that allocates.
typedef struct {
  // By size in granules. A free object is zeroed, except that its first word is the link.
  void *free_lists[LARGEST_SMALL_OBJECT / GRANULE + 1];
  // What a free list is refilled from first. While bytes are metered, each size counts down by
  // itself, and its list ends just where its next sample is due.
  struct {
    void *first;
    int64_t count, until_sample;
  } held_back[LARGEST_SMALL_OBJECT / GRANULE + 1];
  // For larger data without pointers, which is most arrays.
  void *medium_lists[LARGEST_MEDIUM_OBJECT / MEDIUM_STEP + 1];
  // Small objects count when they join a free list, so that taking one off costs nothing extra.
  Allocations handed_out;
  int64_t large_bytes; // of those, in boxes that are not small
} Heap;
extern Heap heap;

// Returns the new first object of the list, without taking it off.
void *refill_free_list(size_t granules);

// Has the next allocation of each size refill its list, and so reach the meter.
void hold_back_free_lists(void);

// The collector cannot follow the links of a free list of objects that it does not scan, so each
// collection starts with this.
void give_back_unscanned_lists(void);

static inline size_t granules_for(size_t bytes) { return (bytes + GRANULE - 1) / GRANULE; }

static inline void *allocate_small(size_t bytes, void *first_word) {
  size_t granules = granules_for(bytes);
  void **object = heap.free_lists[granules];
  if (!object) object = refill_free_list(granules);
  heap.free_lists[granules] = *object;
  *object = first_word;
  return object;
}

// What memory may hold; each includes those before it. Any bits will do for a number, but tags and
// pointers start as zero, and the collector scans for pointers.
typedef enum { CONTENTS_BITS, CONTENTS_TAGS, CONTENTS_POINTERS } Contents;
// Memory for a script's data.
void *allocate_data(size_t bytes, Contents contents);
// Zeroed memory for a box, whose first word is a pointer whatever the rest holds.
void *allocate_object(size_t bytes, Contents contents);

Allocations allocations_so_far(void);
