// The library's Vector, as C sees it. stdlib/ declares the type; docs/library.md fixes its fields.
#pragma once

#include "runtime/object/value.h"

typedef struct {
  Value header;
  void *data;
  int64_t length, capacity, offset;
} Vector;

// A Vector{Any} with a copy of `items`.
Value *new_vector(Value *const *items, int count);
static inline Value *vector_of(ValueList items) { return new_vector(items.items, items.count); }
bool is_vector(const Value *value);
// Counts from 0. Throws if the element is undefined.
Value *vector_get(const Vector *vector, int64_t i);
