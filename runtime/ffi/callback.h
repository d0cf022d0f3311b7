// C function pointers that lead into a script. callback.c says what an adapter is.
#pragma once

#include "runtime/object/value.h"

typedef struct Callback Callback;

// Identical adapters share a pointer, which is good for ever.
void *lasting_callback(Value *adapter);
// Stores a pointer in `address`, which is good while the collector can reach the result.
Callback *collected_callback(Value *adapter, void **address);
