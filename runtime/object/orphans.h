// Telling when a purge is due; see load/purge.c. An *orphan* is garbage that only a purge frees.
#pragma once

#include "runtime/object/upcalls.h"

extern bool is_purge_due;

// For the places that make new types and symbols, or begin a statement.
static inline void purge_if_due(void) {
  if (is_purge_due) purge();
}

// A definition has been replaced, or code has been made that is likely to be thrown away.
void note_possible_orphan(void);
// The same, for a constant that may hold a lot of data.
void note_replaced_data(void);
bool may_have_orphans(void);

// For the end of each collection, and of each purge.
void weigh_orphans(void);
void note_purge(void);
