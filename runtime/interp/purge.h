// Purging: freeing the types, methods, code and symbols that a program can never use again.
//
// After `module M ... end` is evaluated a second time, the first M is garbage. But the table of
// types still lists its structs, `show` has its methods, and `sum` has instances for its closures.
// A *purge* is a collection in which all such tables are weak; see object/weak.h. It empties the
// plain caches too.
//
// That costs more than a collection, so it is done only when the live heap has grown by half, and
// there is reason to think that some of it is such garbage. Most scripts never have one.
#pragma once

#include "runtime/object/orphans.h"

// Does nothing while the runtime is in the middle of using its tables, or @snoop is recording.
void purge(void);

// For the places that make new types and symbols, or begin a statement.
static inline void purge_if_due(void) {
  if (is_purge_due) purge();
}
