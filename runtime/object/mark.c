// The marker; see mark.h.
#include "runtime/object/mark.h"

#include "runtime/object/adopted.h"
#include "runtime/object/collector.h"
#include "runtime/object/coroutine.h"
#include "runtime/object/heap.h"

#include <gc.h>
#include <gc/gc_mark.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Boehm keeps objects of up to half a block in blocks of their own size.
enum { BLOCK = 4096 };
// A *batch* is up to so many objects, or pieces of a large one, of so many words.
enum { BATCH = 32, PIECE = 32, MOST_POINTERS = BATCH * PIECE };
enum { MOST_PUSHED = 2 * MOST_POINTERS }; // a coroutine brings its stack along

typedef struct {
  _Alignas(64) uintptr_t start; // 0 in an entry that is not in use
  uint32_t inverse;             // of the size, as a fraction of 2^32
  uint32_t next;                // 1 + the entry that came into use before it
  uint16_t size, scanned;       // of each object; a size of 0 means that Boehm must be asked
  uint16_t count;               // of objects; 0 too if it is not a block of the heap
  uint64_t marks[BLOCK / GRANULE / 64];
} Block;

typedef struct {
  const uintptr_t *next, *end;
} Words;

// None of it is in the heap, or would keep anything alive.
static struct {
  Block *blocks; // each block has one entry that it may use, if that is free
  size_t capacity;
  uint32_t newest;
  bool is_first; // Boehm's marker has yet to run
  Words *stack;  // of marked objects that are yet to be scanned
  size_t depth, stack_capacity;
} marker;

static void scan(Words roots);

static void scan_later(Words words) {
  if (marker.depth < marker.stack_capacity)
    marker.stack[marker.depth++] = words;
  else
    scan(words); // there is no memory for a deeper stack
}

static bool is_coroutine(const void *object) {
  return coroutine_kind && GC_get_kind_and_size(object, NULL) == coroutine_kind;
}

static void visit_through_boehm(uintptr_t pointer) {
  uintptr_t *object = GC_base((void *)pointer);
  if (!object || GC_is_marked(object)) return;
  GC_set_mark_bit(object);
  scan_later((Words){object, object + scanned_bytes(object) / sizeof *object});
  const Coroutine *coroutine = (Coroutine *)object;
  if (is_coroutine(object) && coroutine->resume_at)
    scan_later((Words){coroutine->resume_at, (uintptr_t *)coroutine->top});
}

static bool make_room_for_batch(void) {
  if (marker.stack_capacity - marker.depth > MOST_PUSHED) return true;
  size_t capacity = 2 * (marker.stack_capacity + MOST_PUSHED);
  Words *larger = reallocarray(marker.stack, capacity, sizeof *larger);
  if (larger) marker.stack = larger, marker.stack_capacity = capacity;
  return larger;
}

static void describe(Block *block, uintptr_t start) {
  void *first = GC_base((void *)start);
  size_t size = first ? GC_size(first) : BLOCK;
  *block = (Block){start, .next = marker.newest};
  marker.newest = (uint32_t)(block - marker.blocks) + 1;
  if (first && (size > BLOCK / 2 || is_coroutine(first))) return;
  block->size = (uint16_t)size;
  block->inverse = (uint32_t)(UINT32_MAX / size + 1);
  block->count = first ? (uint16_t)(BLOCK / size) : 0;
  block->scanned = first ? (uint16_t)scanned_bytes(first) : 0;
}

static inline Block *entry_for(uintptr_t pointer) {
  return &marker.blocks[pointer / BLOCK & (marker.capacity - 1)];
}

// Whether an object is new cannot be predicted, so nothing branches on it.
static void visit_all(const uintptr_t *pointers, size_t count) {
  for (size_t i = 0; i < count; i++) __builtin_prefetch(entry_for(pointers[i]));
  Words *top = marker.stack + marker.depth;
  for (size_t i = 0; i < count; i++) {
    uintptr_t start = pointers[i] & -(uintptr_t)BLOCK;
    Block *block = entry_for(start);
    if (__builtin_expect(block->start != start || !block->size, false)) {
      if (!block->start) describe(block, start);
      if (block->start != start || !block->size) {
        marker.depth = (size_t)(top - marker.stack);
        visit_through_boehm(pointers[i]);
        top = marker.stack + marker.depth;
        continue;
      }
    }
    size_t index = (pointers[i] - start) * block->inverse >> 32;
    uint64_t bit = (uint64_t)(index < block->count) << index % 64;
    uint64_t marks = block->marks[index / 64];
    block->marks[index / 64] = marks | bit;
    uintptr_t object = start + index * block->size;
    *top = (Words){(uintptr_t *)object, (uintptr_t *)(object + block->scanned)};
    top += ((bit & ~marks) != 0) & (block->scanned != 0);
  }
  marker.depth = (size_t)(top - marker.stack);
}

// Takes the first piece, and has it fetched.
static inline Words take_piece(Words *words) {
  Words piece = {words->next, words->end - words->next > PIECE ? words->next + PIECE : words->end};
  words->next = piece.end;
  __builtin_prefetch(piece.next);
  __builtin_prefetch(piece.next + (piece.end - piece.next) / 2);
  __builtin_prefetch(piece.end - 1);
  return piece;
}

__attribute__((no_sanitize("address", "thread"))) static void scan(Words roots) {
  uintptr_t lowest = (uintptr_t)GC_least_plausible_heap_addr;
  uintptr_t span = (uintptr_t)GC_greatest_plausible_heap_addr - lowest;
  struct {
    Words pieces[BATCH];
    uintptr_t pointers[MOST_POINTERS];
  } batch;
  for (size_t floor = marker.depth; marker.depth > floor || roots.next < roots.end;) {
    int pieces = 0;
    for (; pieces < BATCH && marker.depth > floor; pieces++) {
      Words *top = &marker.stack[marker.depth - 1];
      batch.pieces[pieces] = take_piece(top);
      marker.depth -= top->next == top->end;
    }
    if (pieces < BATCH && roots.next < roots.end) batch.pieces[pieces++] = take_piece(&roots);
    size_t count = 0;
    for (int i = 0; i < pieces; i++) {
      for (const uintptr_t *word = batch.pieces[i].next; word < batch.pieces[i].end; word++) {
        batch.pointers[count] = *word;
        count += *word - lowest < span;
      }
    }
    for (int i = 0; adopted_count > 0 && i < pieces; i++)
      mark_adopted_blocks(batch.pieces[i].next, batch.pieces[i].end);
    bool has_room = make_room_for_batch();
    if (!marker.is_first) {
      for (size_t i = 0; i < count; i++) visit_through_boehm(batch.pointers[i]);
    } else if (has_room && marker.blocks) {
      visit_all(batch.pointers, count);
    } else {
      GC_push_all_eager(batch.pointers, batch.pointers + count); // Boehm can do without memory
      keep_adopted_blocks();
    }
  }
  if (marker.is_first) explicit_bzero(&batch, sizeof batch); // Boehm is to look at the stack
}

void begin_marking(void) {
  size_t wanted = (GC_get_heap_size() + GC_get_unmapped_bytes()) / BLOCK;
  if (marker.capacity < wanted) {
    if (marker.blocks) munmap(marker.blocks, marker.capacity * sizeof(Block));
    marker.capacity = (size_t)1 << (64 - __builtin_clzl(wanted));
    marker.blocks = mmap(NULL, marker.capacity * sizeof(Block), PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (marker.blocks == MAP_FAILED) marker.blocks = NULL, marker.capacity = 0;
  }
  marker.is_first = true;
}

void mark_words(const void *start, const void *end) {
  scan((Words){(uintptr_t *)round_up((uintptr_t)start, sizeof(void *)),
               (uintptr_t *)((uintptr_t)end & -sizeof(void *))});
}

void end_marking(void) {
  marker.is_first = false;
  while (marker.newest) {
    Block *block = &marker.blocks[marker.newest - 1];
    for (size_t word = 0; word < COUNT_OF(block->marks); word++)
      for (uint64_t bits = block->marks[word]; bits; bits &= bits - 1)
        GC_set_mark_bit((char *)block->start + (64 * word + __builtin_ctzl(bits)) * block->size);
    marker.newest = block->next;
    block->start = 0;
  }
}

void reach(const void *object) { mark_words(&object, &object + 1); }
