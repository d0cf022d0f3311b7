// Marking, in place of Boehm's own.
//
// Marking is mostly waiting for memory: Boehm takes 90 ns for each object, and first looks up the
// header of its block. Here objects are fetched in batches, and each block's facts and marks share
// one line of the cache. Boehm is told the marks at the end, and
// finds nothing left to do. It still allocates, sweeps and finalizes.
//
// These run inside the collector.
#pragma once

#include <stddef.h>

void begin_marking(void);
// Marks all that the words point into, and so on in turn.
void mark_words(const void *start, const void *end);
void end_marking(void);
// The same for one pointer, after end_marking(); Boehm knows of it at once.
void reach(const void *object);
