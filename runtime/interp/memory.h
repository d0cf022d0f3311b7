// The parts of the memory builtins that compiled code calls directly.
#pragma once

#include "runtime/types/types.h"

// Room for `count` elements of `size` bytes.
void *allocate_elements(int64_t count, size_t size, bool has_pointers);
// Ptr{element} or Buffer{element}.
DataType *pointer_type(TypeName *family, Value *element);
