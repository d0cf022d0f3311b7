// Building and reading the library's vectors; see vector.h.
#include "runtime/object/vector.h"

#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/module.h"

static DataType *any_vector_type(void) {
  static Value *type;
  if (!type) type = apply_type(base_value("Array"), (Value *[]){ANY, box_int(1)}, 2);
  return (DataType *)type;
}

Value *new_vector(Value *const *items, int count) {
  Vector *vector = (Vector *)new_box(any_vector_type());
  vector->data = duplicate(items, (size_t)count * sizeof(Value *));
  vector->length = vector->capacity = count;
  return &vector->header;
}

bool is_vector(const Value *value) {
  return value->type->name == any_vector_type()->name && unbox_int(parameter(value->type, 1)) == 1;
}

Value *vector_get(const Vector *vector, int64_t i) {
  Value *type = parameter((DataType *)field_of(vector->header.type, 0).type, 0);
  Value *item = load_element(type, vector->data, i);
  if (!item) throw_new("UndefRefError", 0);
  return item;
}
