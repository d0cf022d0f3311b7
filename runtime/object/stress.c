// Frequent collection and injected faults; see stress.h.
#include "runtime/object/stress.h"

#include "runtime/object/error.h"
#include "runtime/object/heap.h"

#include <gc.h>
#include <gc/gc_mark.h>
#include <stdlib.h>
#include <string.h>

// No pointer, no small number and no valid Bool.
enum { POISON = 0xdb };

int64_t collection_period;

// The values that have not been freed, in memory that the collector does not scan.
static struct {
  void **items;
  size_t count, capacity;
} watched;

void start_stress(void) {
  const char *period = VITRO_CHECKED ? getenv("VITRO_COLLECT_EVERY") : NULL;
  collection_period = period ? strtol(period, NULL, 10) : 0;
}

static void watch(void *object) {
  if (watched.count == watched.capacity) {
    watched.capacity = 2 * watched.capacity + 1;
    watched.items = reallocarray(watched.items, watched.capacity, sizeof(void *));
    if (!watched.items) abort();
  }
  watched.items[watched.count++] = object;
}

void *allocate_under_stress(size_t bytes, int kind) {
  static int64_t made;
  if (collection_period > 0 && ++made % collection_period == 0) GC_gcollect();
  void *object = strikes(&allocation_fault) ? NULL : GC_generic_malloc(bytes, kind);
  if (!object) on_out_of_memory();
  if (collection_period > 0) watch(object);
  return object;
}

void never_overwrite(const void *object) {
  for (size_t i = watched.count; i-- > 0;)
    if (watched.items[i] == object) watched.items[i] = watched.items[--watched.count];
}

void overwrite_garbage(void) {
  size_t kept = 0;
  for (size_t i = 0; i < watched.count; i++) {
    void *object = watched.items[i];
    if (GC_is_marked(object))
      watched.items[kept++] = object;
    else
      memset(object, POISON, GC_size(object));
  }
  watched.count = kept;
}
