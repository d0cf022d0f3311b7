// The mutable state of this folder, beyond what hangs from types. Only its files touch it.
#pragma once

#include "runtime/dispatch/call.h"

typedef struct {
  Map call_cache;            // by the hash of the argument types; an entry may be for other worlds
  Dispatch *newest_dispatch; // they form a list, so that inline caches can be made to forget them
  Map lookups[2];            // the newest by signature: of lookup_methods(), of lookup_covering()
  MethodList specialized;    // the methods that have had instances
} Dispatcher;
extern Dispatcher dispatcher;
