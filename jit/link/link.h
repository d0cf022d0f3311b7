// Linking: putting an image into executable memory, with the addresses of this process.
//
//   link.c    does that, leads from a return address back to the source, and frees dead code
//   memory.c  finds room
//   names.c   tells perf and gdb
#pragma once

#include "jit/link/image.h"
#include "jit/link/memory.h"
#include "jit/lir/lir.h"

// The machine code lasts while this can be reached, or a frame is running it.
typedef struct Linked {
  void *entry;
  Extent memory;
  uintptr_t start;
  const Line *lines;
  int line_count;
  const struct Origin *const *origins;
  const void *addresses, *owner; // kept alive for the code, which the collector cannot see
  int64_t serial;                // `totals.linked`, before this one counted
  struct Code *code;             // what it is the body of; NULL for a wrapper
  bool is_quick;
} Linked;

// The image must have been made from `function`. NULL if the system does not let the process make
// code; then may_compile() is false.
Linked *link_image(const Image *image, const LirFunction *function, const void *owner);

// For before a purge, and after it.
void weaken_linked(void);
void free_unreached_code(void);

// names.c
bool names_code(void);
void name_code(const char *name, uintptr_t start, size_t size);
