// An *image* is a function's machine code, ready to be copied anywhere. Both compiled tiers make
// one, and the code cache stores it. It is a single block of memory with no pointers.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { IMAGE_ALIGNMENT = 64 };

// The instructions from `offset` up to the next line's come from this origin; see Lir.
typedef struct {
  int32_t offset, origin;
} Line;

// A word of the code to which an address must be added.
typedef struct {
  int32_t offset;
  int32_t target; // a position in the function's table of addresses, or one of these:
  char name[24];
} Fixup;
enum { TARGET_IMAGE = -1, TARGET_NAMED = -2 }; // the code itself; the C function `name`

typedef struct {
  int32_t entry; // an offset into the code
  int32_t line_count, fixup_count, code_size;
  Line lines[]; // then come the fixups, and then the code
} Image;

static inline const Fixup *fixups_of(const Image *image) {
  return (const Fixup *)(image->lines + image->line_count);
}
static inline const char *code_of(const Image *image) {
  return (const char *)(fixups_of(image) + image->fixup_count);
}
static inline size_t image_size(const Image *image) {
  return sizeof *image + (size_t)image->line_count * sizeof(Line) +
         (size_t)image->fixup_count * sizeof(Fixup) + (size_t)image->code_size;
}

// Puts the parts that `header` counts behind a copy of it. NULL if the allocator gives that.
static inline Image *new_image(void *(*allocator)(size_t), const Image *header, const Line *lines,
                               const Fixup *fixups, const void *code) {
  Image *image = allocator(image_size(header));
  if (!image) return NULL;
  *image = *header;
  for (int i = 0; i < image->line_count; i++) image->lines[i] = lines[i];
  for (int i = 0; i < image->fixup_count; i++) ((Fixup *)fixups_of(image))[i] = fixups[i];
  memcpy((char *)code_of(image), code, (size_t)image->code_size);
  return image;
}
