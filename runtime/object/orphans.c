// Telling when a purge is due; see orphans.h.
#include "runtime/object/orphans.h"

#include "runtime/object/collector.h"
#include "runtime/object/heap_limit.h"
#include "runtime/types/types.h"

bool is_purge_due;

static struct {
  bool is_suspected;
  size_t bytes; // in use after the last purge
  int names;    // and the types and symbols that it left
} since_purge;

static int name_count(void) { return interned_type_count() + symbol_table.count; }

void note_possible_orphan(void) { since_purge.is_suspected = true; }

// An allocation that passes the limit cannot purge, so near the limit it is done beforehand.
void note_replaced_data(void) {
  note_possible_orphan();
  is_purge_due |= heap_limit() && bytes_in_use() > heap_limit() / 4;
}

// A loop can also make ever new types or symbols without defining anything.
bool may_have_orphans(void) {
  enum { MANY_NAMES = 20000 };
  return since_purge.is_suspected || name_count() > since_purge.names + MANY_NAMES;
}

void weigh_orphans(void) {
  enum { LEAST_GROWTH = 8 << 20 };
  size_t growth = since_purge.bytes / 2 + LEAST_GROWTH;
  if (heap_limit() && heap_limit() / 8 < growth) growth = heap_limit() / 8;
  is_purge_due |= may_have_orphans() && bytes_in_use() > since_purge.bytes + growth;
}

void note_purge(void) {
  is_purge_due = since_purge.is_suspected = false;
  since_purge.bytes = bytes_in_use();
  since_purge.names = name_count();
}
