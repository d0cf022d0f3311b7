// The collector's set-up, and the free lists in front of it; see heap.h.
#include "runtime/object/heap.h"

#include "runtime/object/checked.h"
#include "runtime/object/error.h"
#include "runtime/object/state.h"

#include <gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

// Collecting more often than this costs more time than it saves memory.
enum { BYTES_BETWEEN_COLLECTIONS = 8 << 20 };

void *free_lists[LARGEST_SMALL_OBJECT / GRANULE + 1];

// Boehm's ordinary kind reserves an object's last byte and does not trace its last word.
static int exact_size_kind;

// Both are 0 if there is no limit. The second may be a little higher, to recover from an error.
static size_t asked_limit, most_bytes;

// Marking costs as much as is alive, however little has died. So while it takes a good share of the
// time, the program gets longer between collections, and pays with memory.
static void pace_collections(int64_t pause, int64_t since_last) {
  enum { LONGEST_INTERVAL = 128 << 20, DEAR = 6, VERY_DEAR = 3, CHEAP = 40 };
  size_t interval = GC_get_min_bytes_allocd();
  if (interval < BYTES_BETWEEN_COLLECTIONS) return; // the checking build's
  if (pause > since_last / DEAR) interval *= pause > since_last / VERY_DEAR ? 4 : 2;
  if (pause < since_last / CHEAP && interval > BYTES_BETWEEN_COLLECTIONS) interval /= 2;
  // Nearly all that the compiler allocates lives until it is done.
  size_t longest = (size_t)LONGEST_INTERVAL * (state.compiling ? 4 : 1);
  if (most_bytes && most_bytes / 4 < longest) longest = most_bytes / 4;
  if (longest < BYTES_BETWEEN_COLLECTIONS) longest = BYTES_BETWEEN_COLLECTIONS;
  GC_set_min_bytes_allocd(interval < longest ? interval : longest);
}

static size_t heap_size, heap_growth;

static void note_growth(GC_word new_size) {
  heap_growth += new_size - heap_size;
  heap_size = new_size;
}

// One fault for 2 MB of fresh memory costs far less than 512, where the system allows it. The
// collector does not say where the heap has grown, but its next allocation starts there.
static void prefer_huge_pages(void *allocated) {
  if (heap_growth == 0) return;
  uintptr_t page = (uintptr_t)getpagesize();
  madvise((void *)((uintptr_t)allocated / page * page), heap_growth, MADV_HUGEPAGE);
  heap_growth = 0;
}

// A list of free objects that fill one block. Empty blocks are handed out in order and have long
// left the cache, so the next one is fetched while this one is used.
static void *take_block(size_t object_size, int kind) {
  enum { BLOCK = 4096, CACHE_LINE = 64 };
  void *list = NULL;
  GC_generic_malloc_many(object_size, kind, &list);
  if (!list) on_out_of_memory();
  prefer_huge_pages(list);
  const char *next = (char *)round_up((uintptr_t)list + 1, BLOCK);
  for (int offset = 0; offset < BLOCK; offset += CACHE_LINE) __builtin_prefetch(next + offset, 1);
  return list;
}

// Free lists for larger data without pointers, which is most arrays. The collector cannot follow
// the links in such objects, so each collection starts by giving them back.
enum { MEDIUM_STEP = 64, LARGEST_MEDIUM_OBJECT = 2048 };
static void *medium_lists[LARGEST_MEDIUM_OBJECT / MEDIUM_STEP + 1];

static void *allocate_medium(size_t bytes) {
  size_t steps = bytes / MEDIUM_STEP + 1;
  void **object = medium_lists[steps];
  if (!object) object = take_block(steps * MEDIUM_STEP, GC_I_PTRFREE);
  medium_lists[steps] = *object;
  return object;
}

// In nanoseconds. Unlike the clock, it does not make a collection look dear on a busy machine.
static int64_t thread_time(void) {
  struct timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec * 1000000000 + used.tv_nsec;
}

static void time_collection(GC_EventType event) {
  static Phase interrupted;
  static int64_t started, marked, ended;
  if (event == GC_EVENT_START) {
    interrupted = enter_phase(PHASE_GC);
    started = thread_time();
    memset(medium_lists, 0, sizeof medium_lists);
  } else if (event == GC_EVENT_MARK_END) {
    marked = thread_time();
  } else if (event == GC_EVENT_END) {
    int64_t now = monotonic_now();
    pace_collections(marked - started, now - ended);
    ended = now;
    enter_phase(interrupted);
  }
}

size_t address_space(void) {
  struct rlimit addresses;
  return getrlimit(RLIMIT_AS, &addresses) == 0 ? addresses.rlim_cur : SIZE_MAX;
}

// LLVM and libc abort if `malloc` fails, so under `ulimit -v` the heap must be the first to fill.
static size_t default_heap_limit(void) {
  enum { LIBRARIES = 80 << 20, SMALLEST = 4 * BYTES_BETWEEN_COLLECTIONS };
  size_t space = address_space();
  if (space == SIZE_MAX) return 0;
  return space > LIBRARIES + 2 * SMALLEST ? (space - LIBRARIES) / 8 * 5 : SMALLEST;
}

void limit_heap(size_t bytes) {
  GC_set_max_heap_size(most_bytes = asked_limit = bytes ? bytes : default_heap_limit());
  GC_set_max_retries(1); // collect before giving up
}

size_t heap_limit(void) { return asked_limit; }

static bool fits_limit(size_t bytes) {
  return GC_get_heap_size() - GC_get_free_bytes() + bytes <= asked_limit;
}

bool heap_has_room(size_t bytes) {
  if (!asked_limit || fits_limit(bytes)) return true;
  GC_gcollect();
  return fits_limit(bytes);
}

// Throwing and handling the error take memory too, so a heap that is full gets a little more.
static void throw_out_of_memory(void) {
  enum { ROOM_TO_RECOVER = 2 << 20 };
  size_t in_use = GC_get_heap_size() - GC_get_free_bytes();
  if (most_bytes && most_bytes < in_use + ROOM_TO_RECOVER)
    GC_set_max_heap_size(most_bytes = in_use + ROOM_TO_RECOVER);
  throw_new("OutOfMemoryError", 0);
}

static void reserve_heap(void) {
  void *block = GC_MALLOC_ATOMIC(BYTES_BETWEEN_COLLECTIONS);
  if (block) prefer_huge_pages(block);
  GC_FREE(block);
}

// The checking build can collect after every so many values, to expose a pointer that the collector
// cannot see. The free lists then hold one object at a time, so that they hide no allocation.
static long collection_period;

static void collect_often(void) {
  GC_set_min_bytes_allocd((size_t)collection_period * GRANULE); // for the compiler's own memory
  GC_set_free_space_divisor(100);
}

static void *allocate_singly(size_t granules) {
  static long made;
  if (++made % collection_period == 0) GC_gcollect();
  return GC_generic_malloc(granules * GRANULE, exact_size_kind);
}

void start_heap(void *stack_top) {
  GC_set_stackbottom(NULL, &(struct GC_stack_base){.mem_base = stack_top});
  GC_set_all_interior_pointers(1);
  GC_set_dont_precollect(1);
  GC_INIT();
  heap_size = GC_get_heap_size();
  GC_set_on_heap_resize(note_growth);
  GC_set_warn_proc(GC_ignore_warn_proc);
  GC_set_min_bytes_allocd(BYTES_BETWEEN_COLLECTIONS);
  const char *period = VITRO_CHECKED ? getenv("VITRO_COLLECT_EVERY") : NULL;
  collection_period = period ? strtol(period, NULL, 10) : 0;
  if (collection_period > 0)
    collect_often();
  else
    reserve_heap();
  GC_set_on_collection_event(time_collection);
  exact_size_kind = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, 1, 1);
  on_out_of_memory = throw_out_of_memory;
}

// Small objects are counted when they join a free list, so that taking one off costs nothing extra.
static Allocations handed_out;

void *refill_free_list(size_t granules) {
  size_t before = GC_get_total_bytes();
  if (VITRO_CHECKED && collection_period > 0)
    free_lists[granules] = allocate_singly(granules);
  else
    free_lists[granules] = take_block(granules * GRANULE, exact_size_kind);
  if (!free_lists[granules]) throw_out_of_memory();
  size_t bytes = GC_get_total_bytes() - before;
  handed_out.bytes += (int64_t)bytes;
  handed_out.count += (int64_t)(bytes / (granules * GRANULE));
  return free_lists[granules];
}

void *allocate_data(size_t bytes, Contents contents) {
  // The extra byte lets a pointer just past the end keep the object alive.
  if (bytes < LARGEST_SMALL_OBJECT) return allocate_small(bytes + 1, NULL);
  void *memory = contents == CONTENTS_POINTERS   ? allocate(bytes)
                 : bytes < LARGEST_MEDIUM_OBJECT ? allocate_medium(bytes)
                                                 : allocate_bytes(bytes);
  prefer_huge_pages(memory);
  if (contents == CONTENTS_TAGS) memset(memory, 0, bytes);
  handed_out.bytes += (int64_t)bytes;
  handed_out.count++;
  return memory;
}

Allocations allocations_so_far(void) {
  Allocations used = handed_out;
  for (int64_t granules = 1; granules <= LARGEST_SMALL_OBJECT / GRANULE; granules++) {
    for (void **unused = free_lists[granules]; unused; unused = *unused) {
      used.bytes -= granules * GRANULE;
      used.count--;
    }
  }
  return used;
}
