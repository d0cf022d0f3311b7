// The checking build's ways of making rare events common.
//
// With VITRO_COLLECT_EVERY=N in the environment, it collects after every N values, and overwrites
// those that it frees. Code that uses a value which the collector could not see then fails at once.
#pragma once

#include "lang/base/checked.h"

#include <stddef.h>

void start_stress(void);

extern int64_t collection_period;
// Then the free lists hold one object at a time, so that they hide no allocation.
static inline bool is_stressed(void) {
  return VITRO_CHECKED && (collection_period > 0 || allocation_fault.to_fail > 0);
}

// Takes the place of each allocation of a value. `kind` is the collector's.
void *allocate_under_stress(size_t bytes, int kind);
// For when the collector has finished marking.
void overwrite_garbage(void);
// For a value that a finalizer of Boehm's reads, since those run after the overwriting.
void never_overwrite(const void *object);
