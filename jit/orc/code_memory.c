// Memory for machine code: one reserved range, and a list of the gaps in it.
//
// LLVM's own allocator takes two mappings for each module and runs out of them. Here all finished
// code is one mapping. A page is writable while a unit is being linked into it and executable
// afterwards, never both; no compiled code runs in between.
#include "jit/orc/unit.h"

#include "runtime/object/error.h"
#include "runtime/object/heap_limit.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ALIGNMENT = 64 };
static const uintptr_t MOST_RESERVED = (uintptr_t)512 << 20;

static Extent reserved;
static LIST(Extent) gaps; // in order, and never touching
static Extent room;       // for the unit being linked,
static uintptr_t filled;  // which has used it up to here

static bool protect_room(int protection) {
  uintptr_t page = (uintptr_t)getpagesize();
  uintptr_t first = room.start / page * page;
  return mprotect((void *)first, round_up(filled, page) - first, protection) == 0;
}

static void reserve(void) {
  size_t size = address_space() / 16 < MOST_RESERVED ? address_space() / 16 : MOST_RESERVED;
  void *range = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) throw_out_of_memory();
  reserved = (Extent){(uintptr_t)range, (uintptr_t)range + size};
  PUSH(gaps, reserved);
}

void begin_sections(size_t bytes) {
  if (!reserved.start) reserve();
  for (int i = 0; i < gaps.count; i++) {
    if (gaps.items[i].end - gaps.items[i].start < bytes + ALIGNMENT) continue;
    room = gaps.items[i];
    filled = room.start;
    return;
  }
  throw_error("machine code cannot take more than %zu MB",
              (size_t)(reserved.end - reserved.start) >> 20);
}

uint8_t *allocate_section(uintptr_t size, unsigned alignment) {
  uintptr_t start = round_up(filled, alignment > 16 ? alignment : 16);
  if (start + size > room.end) return NULL;
  filled = start + size;
  return protect_room(PROT_READ | PROT_WRITE) ? (uint8_t *)start : NULL;
}

bool finish_sections(void) { return protect_room(PROT_READ | PROT_EXEC); }

// The first gap that does not start before `address`.
static int gap_from(uintptr_t address) {
  int i = 0;
  while (i < gaps.count && gaps.items[i].start < address) i++;
  return i;
}

static void remove_gap(int i) {
  memmove(gaps.items + i, gaps.items + i + 1, (size_t)(--gaps.count - i) * sizeof(Extent));
}

Extent end_sections(void) {
  Extent taken = {room.start, round_up(filled, ALIGNMENT)};
  int i = gap_from(room.start);
  gaps.items[i].start = taken.end;
  if (taken.end >= room.end) remove_gap(i);
  return taken;
}

void free_sections(Extent extent) {
  int i = gap_from(extent.start);
  if (i < gaps.count && gaps.items[i].start == extent.end) {
    extent.end = gaps.items[i].end;
    remove_gap(i);
  }
  if (i > 0 && gaps.items[i - 1].end == extent.start) {
    gaps.items[i - 1].end = extent.end;
    return;
  }
  PUSH(gaps, extent);
  memmove(gaps.items + i + 1, gaps.items + i, (size_t)(gaps.count - 1 - i) * sizeof(Extent));
  gaps.items[i] = extent;
}

bool is_code_address(uintptr_t address) {
  return reserved.start <= address && address < reserved.end;
}
