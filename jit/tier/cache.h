// The code cache: optimized images, kept on disk from one run to the next.
//
// An image is filed under a hash of its request, of Vitro's build and of the processor. That is all
// that it depends on, so an entry is never out of date, and nothing has to be invalidated. A script
// that has been edited just makes other requests.
//
// No failure is reported: with a cache that is missing, damaged or full, LLVM only has more to do.
// Any thread may call these.
#pragma once

#include "jit/orc/orc.h"

// From malloc, or NULL if there is none.
Image *find_cached(const char *folder, const Request *request);
void store_cached(const char *folder, const Request *request, const Image *image);
