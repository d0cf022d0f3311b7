// Forgetting what can never be used again.
//
// A replaced method, an ended lookup and invalidated code all stay usable for as long as some
// running function is in one of their worlds. After that they are *obsolete*. Each list that holds
// such things drops them when it fills up, which keeps searches short, and a purge does the rest.
#pragma once

#include "runtime/dispatch/method.h"
#include "runtime/object/weak.h"

bool is_obsolete_method(const void *method);
bool is_obsolete_lookup(const void *lookup);
bool is_obsolete_code(const void *code);

// For a purge; see load/purge.c. The first does all of this folder's tables.
void weaken_dispatch(void);
void weaken_instances(void);
void weaken_lookups(void);
void weaken_tables_of(TypeName *name);
