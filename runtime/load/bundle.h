// A bundle: many small texts, of which a run needs only a few. Each is compressed by itself, with
// Zstandard and a dictionary that they all share. The build tools make them.
#pragma once

#include "lang/base/text.h"

#include <stdint.h>

// Offsets are from the start of this. Item `i` is from bounds[i] to bounds[i + 1], and the
// dictionary lies between the table and the first item.
typedef struct {
  uint32_t count;
  uint32_t bounds[]; // count + 1
} Bundle;

typedef struct {
  const Bundle *bundle;
  struct ZSTD_DDict_s *dictionary; // prepared at the first use
} BundleReader;

Text read_item(BundleReader *reader, int index);

static inline const char *at_bound(const Bundle *bundle, uint32_t index) {
  return (const char *)bundle + bundle->bounds[index];
}
