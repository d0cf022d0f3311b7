// Memory for machine code: one reserved range, filled from the bottom.
//
// LLVM's own allocator takes two mappings for each module and runs out of them. Here all finished
// code is one mapping. A page is writable while a unit is being linked into it and executable
// afterwards, never both; no compiled code runs in between.
#include "jit/orc/unit.h"

#include "runtime/object/error.h"
#include "runtime/object/heap.h"

#include <sys/mman.h>
#include <unistd.h>

static const uintptr_t MOST_RESERVED = (uintptr_t)512 << 20;

static uintptr_t base, reserved, used, finished;

static uintptr_t round_up(uintptr_t offset, uintptr_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

static bool protect_unfinished(int protection) {
  uintptr_t page = (uintptr_t)getpagesize();
  uintptr_t first = finished / page * page;
  return mprotect((void *)(base + first), round_up(used, page) - first, protection) == 0;
}

void require_code_memory(size_t bytes) {
  if (!base) {
    reserved = address_space() / 16 < MOST_RESERVED ? address_space() / 16 : MOST_RESERVED;
    void *range =
        mmap(NULL, reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED) throw_new("OutOfMemoryError", 0);
    base = (uintptr_t)range;
  }
  if (used + bytes > reserved)
    throw_error("machine code cannot take more than %zu MB", (size_t)reserved >> 20);
}

uint8_t *allocate_section(uintptr_t size, unsigned alignment) {
  uintptr_t start = round_up(used, alignment > 16 ? alignment : 16);
  if (start + size > reserved) return NULL;
  used = start + size;
  return protect_unfinished(PROT_READ | PROT_WRITE) ? (uint8_t *)(base + start) : NULL;
}

bool finish_sections(void) {
  bool succeeded = protect_unfinished(PROT_READ | PROT_EXEC);
  finished = used;
  return succeeded;
}

bool is_code_address(uintptr_t address) { return address - base < used; }
