// Collected memory; see memory.h.
#include "lang/base/memory.h"

#include <gc.h>
#include <stdlib.h>
#include <string.h>

void (*on_out_of_memory)(void) = abort;
volatile uintptr_t stack_limit;
void (*on_stack_exhausted)(void);
Fault allocation_fault, stack_fault;

bool (*on_heap_full)(size_t bytes);

static void *allocate_with(void *(*allocator)(size_t), size_t bytes) {
  if (strikes(&allocation_fault)) return NULL;
  void *memory = allocator(bytes);
  return !memory && on_heap_full && on_heap_full(bytes) ? allocator(bytes) : memory;
}

void *try_to_allocate(size_t bytes) { return allocate_with(GC_malloc, bytes); }

void *allocate(size_t bytes) {
  void *memory = try_to_allocate(bytes);
  if (!memory) on_out_of_memory();
  return memory;
}

void *allocate_bytes(size_t bytes) {
  void *memory = allocate_with(GC_malloc_atomic, bytes);
  if (!memory) on_out_of_memory();
  return memory;
}

void *allocate_plain(size_t bytes) { return memset(allocate_bytes(bytes), 0, bytes); }

void *duplicate(const void *source, size_t bytes) {
  void *copy = allocate(bytes);
  return bytes ? memcpy(copy, source, bytes) : copy;
}
