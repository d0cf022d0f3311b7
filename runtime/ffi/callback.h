// C function pointers that lead into a script. callback.c says what an adapter is.
#pragma once

#include "runtime/object/value.h"

typedef struct Callback Callback;

// Identical adapters share a pointer, which is good until it is released. Only the host's can be.
void *lasting_callback(Value *adapter, bool is_hosts);
bool release_callback(const void *address);
// Optimizes the adapters of the lasting pointers that lead to this function.
void precompile_callbacks(Value *function);
// Stores a pointer in `address`, which is good while the collector can reach the result.
Callback *collected_callback(Value *adapter, void **address);
