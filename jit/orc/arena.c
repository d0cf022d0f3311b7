// Memory for the passes' lists and maps, in place of the collector's: lang/base/memory.h again, for
// this library. All that a thread has taken is freed with its unit.
#include "jit/orc/unit.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Chunk {
  struct Chunk *older;
  max_align_t memory[];
} Chunk;
static _Thread_local Chunk *newest;

void (*on_out_of_memory)(void) = abort; // as LLVM itself does

void *allocate(size_t bytes) {
  Chunk *chunk = calloc(1, sizeof *chunk + bytes);
  if (!chunk) abort();
  chunk->older = newest;
  newest = chunk;
  return chunk->memory;
}

void *allocate_bytes(size_t bytes) { return allocate(bytes); }

char *format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = allocate(size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void empty_arena(void) {
  while (newest) {
    Chunk *older = newest->older;
    free(newest);
    newest = older;
  }
}
