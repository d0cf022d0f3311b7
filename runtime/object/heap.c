// The free lists in front of the collector; see heap.h.
#include "runtime/object/heap.h"

#include "runtime/object/collector.h"
#include "runtime/object/heap_limit.h"
#include "runtime/object/meter.h"
#include "runtime/object/stress.h"

#include <gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <string.h>

Heap heap;

// A list of free objects that fill one block. Empty blocks are handed out in order and have long
// left the cache, so the next one is fetched while this one is used.
static void *take_block(size_t object_size, int kind) {
  enum { BLOCK = 4096, CACHE_LINE = 64 };
  enforce_heap_limit(BLOCK);
  void *list = NULL;
  GC_generic_malloc_many(object_size, kind, &list);
  if (!list) run_out_of_memory();
  prefer_huge_pages(list);
  const char *next = (char *)round_up((uintptr_t)list + 1, BLOCK);
  for (int offset = 0; offset < BLOCK; offset += CACHE_LINE) __builtin_prefetch(next + offset, 1);
  return list;
}

void give_back_unscanned_lists(void) { memset(heap.medium_lists, 0, sizeof heap.medium_lists); }

static void *allocate_medium(size_t bytes) {
  size_t steps = bytes / MEDIUM_STEP + 1;
  void **object = heap.medium_lists[steps];
  if (!object) object = take_block(steps * MEDIUM_STEP, GC_I_PTRFREE);
  heap.medium_lists[steps] = *object;
  return object;
}

static void hold_back_block(size_t granules) {
  size_t size = granules * GRANULE;
  size_t before = GC_get_total_bytes();
  heap.held_back[granules].first = is_stressed() ? allocate_under_stress(size, exact_size_kind)
                                                 : take_block(size, exact_size_kind);
  size_t bytes = GC_get_total_bytes() - before;
  heap.held_back[granules].count = (int64_t)(bytes / size);
  heap.handed_out.bytes += (int64_t)bytes;
  heap.handed_out.count += (int64_t)(bytes / size);
}

void *refill_free_list(size_t granules) {
  if (has_collected) finish_collection();
  if (!heap.held_back[granules].first) hold_back_block(granules);
  __auto_type held = &heap.held_back[granules];
  if (byte_meter.listener && held->until_sample <= 0) {
    enum { SPARSER = 3 }; // a sample of small objects also cuts their list
    int64_t size = (int64_t)granules * GRANULE;
    held->until_sample = 1 + SPARSER * draw_stretch(&byte_meter) / size;
    report_stretch(&byte_meter, held->until_sample * size, held->first);
  }
  int64_t count = byte_meter.listener ? held->until_sample : held->count;
  void **last = heap.free_lists[granules] = held->first;
  if (count < held->count) {
    for (int64_t i = 1; i < count && *last; i++) last = *last;
    held->first = *last;
    *last = NULL;
  } else {
    count = held->count;
    held->first = NULL;
  }
  held->count -= count;
  held->until_sample -= count;
  return heap.free_lists[granules];
}

void hold_back_free_lists(void) {
  for (int granules = 1; granules < COUNT_OF(heap.free_lists); granules++) {
    heap.held_back[granules].until_sample = 0;
    while (heap.free_lists[granules]) {
      void **object = heap.free_lists[granules];
      heap.free_lists[granules] = *object;
      *object = heap.held_back[granules].first;
      heap.held_back[granules].first = object;
      heap.held_back[granules].count++;
    }
  }
}

static void *allocate_alone(size_t bytes, int kind) {
  enforce_heap_limit(bytes);
  void *memory = GC_malloc_kind(bytes, kind);
  return !memory && widen_heap(bytes) ? GC_malloc_kind(bytes, kind) : memory;
}

static void *allocate_large(size_t bytes, int kind) {
  if (has_collected) finish_collection();
  void *memory = is_stressed() ? allocate_under_stress(bytes, kind)
                 : kind == GC_I_PTRFREE && bytes < LARGEST_MEDIUM_OBJECT
                     ? allocate_medium(bytes)
                     : allocate_alone(bytes, kind);
  if (!memory) run_out_of_memory();
  prefer_huge_pages(memory);
  heap.handed_out.bytes += (int64_t)bytes;
  heap.handed_out.count++;
  add_to_meter(&byte_meter, (int64_t)bytes, memory);
  return memory;
}

void *allocate_data(size_t bytes, Contents contents) {
  // The extra byte lets a pointer just past the end keep the object alive.
  if (bytes < LARGEST_SMALL_OBJECT) return allocate_small(bytes + 1, NULL);
  void *memory = allocate_large(bytes, contents == CONTENTS_POINTERS ? GC_I_NORMAL : GC_I_PTRFREE);
  return contents == CONTENTS_TAGS ? memset(memory, 0, bytes) : memory;
}

void *allocate_object(size_t bytes, Contents contents) {
  if (bytes <= LARGEST_SMALL_OBJECT) return allocate_small(bytes, NULL);
  heap.large_bytes += (int64_t)bytes;
  return allocate_large(bytes, contents == CONTENTS_POINTERS ? GC_I_NORMAL : type_word_kind);
}

Allocations allocations_so_far(void) {
  Allocations used = heap.handed_out;
  for (int64_t granules = 1; granules <= LARGEST_SMALL_OBJECT / GRANULE; granules++) {
    int64_t count = heap.held_back[granules].count;
    for (void **unused = heap.free_lists[granules]; unused; unused = *unused) count++;
    used.bytes -= count * granules * GRANULE;
    used.count -= count;
  }
  return used;
}
