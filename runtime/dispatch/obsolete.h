// Forgetting what can never be used again.
//
// A replaced method, an ended lookup and invalidated code all stay usable for as long as some
// running function is in one of their worlds. After that they are *obsolete*. Each list that holds
// such things drops them when it fills up, which keeps searches short, and a purge does the rest.
#pragma once

#include "runtime/dispatch/method.h"
#include "runtime/object/weak.h"

// Whether no running function is in one of these worlds, and none can be in future.
bool has_passed(WorldRange worlds);

// A generator may run at any time, in the world of its definition. So that does not pass.
void keep_world_of(Method *generator);

bool is_obsolete_method(const void *method);
bool is_obsolete_lookup(const void *lookup);
bool is_obsolete_code(const void *code);

// These take the parts of a list of pointers.
void drop_items(void *items, int *count, bool (*is_dropped)(const void *));
void *drop_or_grow(void *items, int *count, int *capacity, bool (*is_dropped)(const void *));
// PUSH, for a list of pointers.
#define PUSH_DROPPING(list, is_dropped, item)                                                      \
  do {                                                                                             \
    if ((list).count == (list).capacity)                                                           \
      (list).items = drop_or_grow((list).items, &(list).count, &(list).capacity, is_dropped);      \
    PUSH(list, item);                                                                              \
  } while (0)

// For a purge; see interp/purge.h. The first does all of this folder's tables.
void weaken_dispatch(void);
bool is_live_code(const void *code);
void weaken_instances(void);
void weaken_lookups(void);
void weaken_tables_of(TypeName *name);
