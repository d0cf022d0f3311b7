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

static uintptr_t page_size(void) { return (uintptr_t)getpagesize(); }

static Extent pages_taken(void) {
  return (Extent){backend.room->start, round_up(backend.filled, page_size())};
}

static bool protect(Extent pages, int protection) {
  return mprotect((void *)pages.start, pages.end - pages.start, protection) == 0;
}

static void reserve(void) {
  size_t size = address_space() / 16 < MOST_RESERVED ? address_space() / 16 : MOST_RESERVED;
  size = round_up(size, page_size());
  PUSH(backend.gaps, (Extent){0});
  void *range = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) throw_out_of_memory();
  backend.gaps.items[0] = backend.reserved = (Extent){(uintptr_t)range, (uintptr_t)range + size};
}

// Functions that all began at the top of a page would compete for the same few lines of the cache.
static uintptr_t stagger(uintptr_t page, size_t bytes) {
  size_t spare_lines = (round_up(bytes, page_size()) - bytes) / CACHE_LINE;
  return page + hash_mix(0, page) % (spare_lines + 1) * CACHE_LINE;
}

void begin_sections(size_t bytes) {
  if (!backend.reserved.start) reserve();
  for (backend.room = backend.gaps.items; backend.room < backend.gaps.items + backend.gaps.count;
       backend.room++) {
    if (backend.room->end - backend.room->start < bytes) continue;
    backend.filled = stagger(backend.room->start, bytes);
    return;
  }
  throw_error("machine code cannot take more than %zu MB",
              (size_t)(backend.reserved.end - backend.reserved.start) >> 20);
}

uint8_t *allocate_section(uintptr_t size, unsigned alignment) {
  uintptr_t start = round_up(backend.filled, alignment > 16 ? alignment : 16);
  if (start + size > backend.room->end) return NULL;
  backend.filled = start + size;
  return protect(pages_taken(), PROT_READ | PROT_WRITE) ? (uint8_t *)start : NULL;
}

Extent end_sections(void) {
  Extent taken = pages_taken();
  if (!protect(taken, PROT_READ | PROT_EXEC)) return (Extent){0};
  backend.room->start = taken.end;
  return taken;
}

void keep_only_sections(const Extent *kept, int count) {
  if (!backend.reserved.start) return;
  __typeof__(backend.gaps) found = {0};
  uintptr_t start = backend.reserved.start;
  for (int i = 0; i <= count; i++) {
    uintptr_t end = i < count ? kept[i].start : backend.reserved.end;
    if (start < end) PUSH(found, (Extent){start, end});
    if (i < count) start = kept[i].end;
  }
  backend.gaps = found;
  // They stay executable, which keeps the mapping in one piece.
  for (int i = 0; i < backend.gaps.count; i++)
    madvise((void *)backend.gaps.items[i].start,
            backend.gaps.items[i].end - backend.gaps.items[i].start, MADV_DONTNEED);
}

bool is_code_address(uintptr_t address) {
  return backend.reserved.start <= address && address < backend.reserved.end;
}
