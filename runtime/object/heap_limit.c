// The heap's limit and its reserve; see heap_limit.h.
#include "runtime/object/heap_limit.h"

#include "runtime/object/collector.h"
#include "runtime/object/error.h"

#include <gc.h>
#include <sys/resource.h>

// In pieces, since a full heap is fragmented.
enum { PIECE = 64 << 10, PIECES = 64, PIECES_FOR_THE_HOST = 16, RESERVE = PIECES * PIECE };

static size_t limit, ceiling; // the second is the collector's own
static void *reserve[PIECES];
static int pieces_held;
static bool is_widened; // so the collector no longer enforces the limit

size_t address_space(void) {
  struct rlimit addresses;
  return getrlimit(RLIMIT_AS, &addresses) == 0 ? addresses.rlim_cur : SIZE_MAX;
}

// LLVM and libc abort if `malloc` fails, so under `ulimit -v` the heap must be the first to fill.
static size_t default_heap_limit(void) {
  enum { LIBRARIES = 80 << 20, SMALLEST = 32 << 20 };
  size_t space = address_space();
  if (space == SIZE_MAX) return 0;
  return space > LIBRARIES + 2 * SMALLEST ? (space - LIBRARIES) / 8 * 5 : SMALLEST;
}

void limit_heap(size_t bytes) {
  limit = bytes ? bytes : default_heap_limit();
  if (limit && limit < SIZE_MAX - RESERVE) GC_set_max_heap_size(ceiling = limit + RESERVE);
  GC_set_max_retries(1); // collect before giving up
  refill_reserve();
}

size_t heap_limit(void) { return limit; }

void lift_heap_limit(bool is_lifted) { GC_set_max_heap_size(is_lifted ? 0 : ceiling); }

static bool fits_limit(size_t bytes) {
  size_t in_use = bytes_in_use() - (size_t)pieces_held * PIECE;
  return in_use <= limit && bytes <= limit - in_use;
}

bool heap_has_room(size_t bytes) {
  if (!limit || fits_limit(bytes)) return true;
  collect_garbage();
  return fits_limit(bytes);
}

bool widen_heap(size_t bytes) {
  if (!limit || bytes <= PIECE || address_space() != SIZE_MAX || !heap_has_room(bytes))
    return false;
  GC_gcollect_and_unmap();
  size_t span = GC_get_heap_size() + GC_get_unmapped_bytes();
  GC_set_max_heap_size(ceiling = span + bytes + PIECE);
  return is_widened = true;
}

void enforce_heap_limit(size_t bytes) {
  if (!is_widened || bytes_in_use() + bytes <= limit + RESERVE) return;
  collect_garbage();
  if (bytes_in_use() + bytes > limit + RESERVE) run_out_of_memory();
}

static void release_down_to(int pieces) {
  while (pieces_held > pieces) {
    GC_FREE(reserve[--pieces_held]);
    reserve[pieces_held] = NULL;
  }
}

// Half goes each time, so a script that keeps catching the error and filling the heap gains little.
void run_out_of_memory(void) {
  if (pieces_held > PIECES_FOR_THE_HOST)
    release_down_to(PIECES_FOR_THE_HOST + (pieces_held - PIECES_FOR_THE_HOST) / 2);
  throw_out_of_memory();
}

void release_spent_reserve(void) {
  if (pieces_held <= PIECES_FOR_THE_HOST) release_down_to(0);
}

void refill_reserve(void) {
  if (!limit || pieces_held == PIECES || !fits_limit(RESERVE)) return;
  while (pieces_held < PIECES && (reserve[pieces_held] = GC_MALLOC_ATOMIC(PIECE))) pieces_held++;
}
