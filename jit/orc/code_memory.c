// Memory for machine code: one reserved range, and a list of the gaps in it.
//
// LLVM's own allocator takes two mappings for each module and runs out of them. Here all finished
// code is one mapping. Each unit gets pages of its own, which are writable while it is linked and
// executable afterwards. So none is ever both, and code that another thread may be in stays put.
#include "jit/orc/unit.h"

#include "runtime/object/error.h"
#include "runtime/object/heap_limit.h"

#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64 };
static const uintptr_t MOST_RESERVED = (uintptr_t)2 << 30;

static Extent reserved;
static LIST(Extent) gaps;
static Extent *room;     // the gap for the unit being linked,
static uintptr_t filled; // which has used it up to here

static uintptr_t page_size(void) { return (uintptr_t)getpagesize(); }

static Extent pages_taken(void) { return (Extent){room->start, round_up(filled, page_size())}; }

static bool protect(Extent pages, int protection) {
  return mprotect((void *)pages.start, pages.end - pages.start, protection) == 0;
}

static void reserve(void) {
  size_t size = address_space() / 16 < MOST_RESERVED ? address_space() / 16 : MOST_RESERVED;
  size = round_up(size, page_size());
  PUSH(gaps, (Extent){0});
  void *range = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) throw_out_of_memory();
  gaps.items[0] = reserved = (Extent){(uintptr_t)range, (uintptr_t)range + size};
}

// Functions that all began at the top of a page would compete for the same few lines of the cache.
static uintptr_t stagger(uintptr_t page, size_t bytes) {
  size_t spare_lines = (round_up(bytes, page_size()) - bytes) / CACHE_LINE;
  return page + hash_mix(0, page) % (spare_lines + 1) * CACHE_LINE;
}

void begin_sections(size_t bytes) {
  if (!reserved.start) reserve();
  for (room = gaps.items; room < gaps.items + gaps.count; room++) {
    if (room->end - room->start < bytes) continue;
    filled = stagger(room->start, bytes);
    return;
  }
  throw_error("machine code cannot take more than %zu MB",
              (size_t)(reserved.end - reserved.start) >> 20);
}

uint8_t *allocate_section(uintptr_t size, unsigned alignment) {
  uintptr_t start = round_up(filled, alignment > 16 ? alignment : 16);
  if (start + size > room->end) return NULL;
  filled = start + size;
  return protect(pages_taken(), PROT_READ | PROT_WRITE) ? (uint8_t *)start : NULL;
}

Extent end_sections(void) {
  Extent taken = pages_taken();
  if (!protect(taken, PROT_READ | PROT_EXEC)) return (Extent){0};
  room->start = taken.end;
  return taken;
}

void keep_only_sections(const Extent *kept, int count) {
  if (!reserved.start) return;
  __typeof__(gaps) found = {0};
  uintptr_t start = reserved.start;
  for (int i = 0; i <= count; i++) {
    uintptr_t end = i < count ? kept[i].start : reserved.end;
    if (start < end) PUSH(found, (Extent){start, end});
    if (i < count) start = kept[i].end;
  }
  gaps = found;
  // They stay executable, which keeps the mapping in one piece.
  for (int i = 0; i < gaps.count; i++)
    madvise((void *)gaps.items[i].start, gaps.items[i].end - gaps.items[i].start, MADV_DONTNEED);
}

bool is_code_address(uintptr_t address) {
  return reserved.start <= address && address < reserved.end;
}
