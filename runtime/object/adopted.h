// Blocks from malloc() that the collector is to free, for `unsafe_wrap(...; own = true)`.
//
// A finalizer on the array would not do: a reshaped array or a compiled loop may hold the memory
// and not the array. So a block lives as an object of the heap does, for as long as some word that
// the marker sees points into it.
#pragma once

#include <stddef.h>
#include <stdint.h>

// May collect, since the heap's own growth does not show how much memory is waiting to be freed.
void adopt_block(void *start, size_t size);
extern size_t adopted_count;

// For the collector: before it marks, for each run of words that it scans, and when it has marked
// all that it keeps.
void sort_adopted_blocks(void);
void mark_adopted_blocks(const uintptr_t *word, const uintptr_t *end);
void free_unreached_blocks(void);
// For a collection in which the marker does not see every word.
void keep_adopted_blocks(void);
