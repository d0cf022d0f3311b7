// The parts of the memory builtins that compiled code calls directly.
#pragma once

#include "runtime/object/layout.h"

// Room for `count` elements of `size` bytes.
void *allocate_elements(int64_t count, size_t size, Contents contents);
// What `string_new` does: a string whose bytes are yet to be filled in.
String *allocate_string(int64_t length);
// Ptr{element} or Buffer{element}.
DataType *pointer_type(TypeName *family, Value *element);
