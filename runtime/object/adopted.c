// Blocks from malloc() that the collector frees; see adopted.h.
#include "runtime/object/adopted.h"

#include "runtime/object/collector.h"
#include "runtime/object/error.h"

#include <stdlib.h>

typedef struct {
  uintptr_t start;
  size_t size;
  bool is_reached;
} Adopted;

// Outside the heap, where the collector does not look.
static Adopted *blocks;
static size_t capacity;
size_t adopted_count;

static size_t bytes_kept, bytes_since; // by the last collection, and adopted after it

void adopt_block(void *start, size_t size) {
  enum { LEAST_BETWEEN_COLLECTIONS = 32 << 20 };
  if (bytes_since > LEAST_BETWEEN_COLLECTIONS + bytes_kept + bytes_in_use()) collect_garbage();
  if (adopted_count == capacity) {
    Adopted *larger = reallocarray(blocks, 2 * capacity + 1, sizeof *blocks);
    if (!larger) throw_new("OutOfMemoryError", 0);
    blocks = larger;
    capacity = 2 * capacity + 1;
  }
  blocks[adopted_count++] = (Adopted){(uintptr_t)start, size};
  bytes_since += size;
}

static int compare_starts(const void *a, const void *b) {
  uintptr_t x = ((const Adopted *)a)->start;
  uintptr_t y = ((const Adopted *)b)->start;
  return (x > y) - (x < y);
}

void sort_adopted_blocks(void) {
  if (adopted_count > 0) qsort(blocks, adopted_count, sizeof *blocks, compare_starts);
}

// The address just past a block counts as inside it.
static int compare_address(const void *address, const void *block) {
  const Adopted *it = block;
  return (uintptr_t)address < it->start ? -1 : (uintptr_t)address > it->start + it->size;
}

__attribute__((no_sanitize("address", "thread"))) void mark_adopted_blocks(const uintptr_t *word,
                                                                           const uintptr_t *end) {
  for (; word < end; word++) {
    Adopted *block = bsearch((void *)*word, blocks, adopted_count, sizeof *blocks, compare_address);
    if (!block) continue;
    block->is_reached = true;
    // Some allocators leave no gap between blocks.
    if (block + 1 < blocks + adopted_count && block[1].start == *word) block[1].is_reached = true;
  }
}

void keep_adopted_blocks(void) {
  for (size_t i = 0; i < adopted_count; i++) blocks[i].is_reached = true;
}

void free_unreached_blocks(void) {
  size_t kept = 0;
  bytes_kept = bytes_since = 0;
  for (size_t i = 0; i < adopted_count; i++) {
    if (blocks[i].is_reached) {
      bytes_kept += blocks[i].size;
      blocks[kept++] = (Adopted){blocks[i].start, blocks[i].size};
    } else {
      free((void *)blocks[i].start);
    }
  }
  adopted_count = kept;
}
