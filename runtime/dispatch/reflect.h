// Methods and instances as the library sees them.
#pragma once

#include "runtime/object/value.h"

// A Buffer{Nothing} that points to one. Unlike a Ptr, it keeps what it points to alive.
Value *handle_of(const void *pointer);
