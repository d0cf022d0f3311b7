// Methods and instances as the library sees them.
#pragma once

#include "runtime/natives/table.h"

// The library's MethodHandle and InstanceHandle. Unlike a Ptr, each keeps what it points to alive.
// A `Buffer{kind}`, which the library only hands back.
Value *tagged_handle(Symbol *kind, const void *pointer);
Value *method_handle(const Method *method);
Value *instance_handle(const Instance *instance);
