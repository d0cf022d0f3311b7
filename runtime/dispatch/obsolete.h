// Forgetting what can never be used again.
//
// A replaced method, an ended lookup and invalidated code all stay usable for as long as some
// running function is in one of their worlds. After that they are *obsolete*. Each list that holds
// such things drops them when it fills up, and the collector does the rest.
#pragma once

#include "runtime/dispatch/method.h"

// Whether no running function is in one of these worlds, and none can be in future.
bool has_passed(WorldRange worlds);

bool is_obsolete_method(const void *method);
bool is_obsolete_lookup(const void *lookup);
bool is_obsolete_code(const void *code);

void *drop_or_grow(void *items, int *count, int *capacity, bool (*is_dropped)(const void *));
// PUSH, for a list of pointers.
#define PUSH_DROPPING(list, is_dropped, item)                                                      \
  do {                                                                                             \
    if ((list).count == (list).capacity)                                                           \
      (list).items = drop_or_grow((list).items, &(list).count, &(list).capacity, is_dropped);      \
    PUSH(list, item);                                                                              \
  } while (0)
