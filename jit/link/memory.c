// Memory for machine code: one reserved range, and a list of the gaps in it.
//
// Each function gets pages of its own, which are writable while it is copied there and executable
// afterwards. So none is ever both, and code that another thread may be in stays put.
#include "jit/link/memory.h"

#include "jit/link/image.h"
#include "runtime/object/error.h"
#include "runtime/object/heap_limit.h"

#include <sys/mman.h>
#include <unistd.h>

static const uintptr_t MOST_RESERVED = (uintptr_t)2 << 30;

static struct {
  Extent reserved;
  LIST(Extent) gaps;
  Extent *room;    // the gap that is being filled
  Extent writable; // pages at its start
} memory;

static uintptr_t page_size(void) { return (uintptr_t)getpagesize(); }

static bool protect(Extent pages, int protection) {
  return mprotect((void *)pages.start, pages.end - pages.start, protection) == 0;
}

static void reserve(void) {
  size_t size = address_space() / 16 < MOST_RESERVED ? address_space() / 16 : MOST_RESERVED;
  size = round_up(size, page_size());
  PUSH(memory.gaps, (Extent){0});
  void *range = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) throw_out_of_memory();
  memory.gaps.items[0] = memory.reserved = (Extent){(uintptr_t)range, (uintptr_t)range + size};
}

// Pages are prepared several at a time, which saves a system call and a fault for each.
static void make_writable(size_t bytes) {
  enum { BATCH = 64 << 10 };
  Extent room = *memory.room;
  if (memory.writable.start == room.start && memory.writable.end >= room.start + bytes) return;
  size_t size = round_up(bytes, BATCH);
  if (size < room.end - room.start) room.end = room.start + size;
  if (!protect(room, PROT_READ | PROT_WRITE)) throw_out_of_memory();
  madvise((void *)room.start, room.end - room.start, MADV_POPULATE_WRITE);
  memory.writable = room;
}

// Functions that all began at the top of a page would compete for the same few lines of the cache.
static uintptr_t stagger(uintptr_t page, size_t bytes) {
  size_t spare_lines = (round_up(bytes, page_size()) - bytes) / IMAGE_ALIGNMENT;
  return page + hash_mix(0, page) % (spare_lines + 1) * IMAGE_ALIGNMENT;
}

char *room_for_code(size_t bytes) {
  if (!memory.reserved.start) reserve();
  for (memory.room = memory.gaps.items; memory.room < memory.gaps.items + memory.gaps.count;
       memory.room++) {
    if (memory.room->end - memory.room->start < bytes) continue;
    make_writable(bytes);
    return (char *)stagger(memory.room->start, bytes);
  }
  throw_error("machine code cannot take more than %zu MB",
              (size_t)(memory.reserved.end - memory.reserved.start) >> 20);
}

Extent seal_code(char *start, size_t bytes) {
  Extent taken = {memory.room->start, round_up((uintptr_t)start + bytes, page_size())};
  if (!protect(taken, PROT_READ | PROT_EXEC)) return (Extent){0};
  memory.room->start = memory.writable.start = taken.end;
  return taken;
}

void keep_only_code(const Extent *kept, int count) {
  if (!memory.reserved.start) return;
  __typeof__(memory.gaps) found = {0};
  uintptr_t start = memory.reserved.start;
  for (int i = 0; i <= count; i++) {
    uintptr_t end = i < count ? kept[i].start : memory.reserved.end;
    if (start < end) PUSH(found, (Extent){start, end});
    if (i < count) start = kept[i].end;
  }
  memory.gaps = found;
  // They stay executable, which keeps the mapping in one piece.
  for (int i = 0; i < memory.gaps.count; i++)
    madvise((void *)memory.gaps.items[i].start,
            memory.gaps.items[i].end - memory.gaps.items[i].start, MADV_DONTNEED);
}

bool is_code_address(uintptr_t address) {
  return memory.reserved.start <= address && address < memory.reserved.end;
}
