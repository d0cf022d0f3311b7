// Values that come from raw memory, for stdlib/base/ffi and for `read!`.
#include "runtime/ffi/signature.h"
#include "runtime/object/layout.h"

bool vitrolib_is_mutable_c_struct(Value *type) { return is_mutable_c_struct(type); }

Value *vitrolib_copy_struct(DataType *type, const void *fields) { return box_bits(type, fields); }

// Compiled code relies on a Bool being 0 or 1, so each one within `count` values keeps one bit.
static void mend_bools(DataType *type, uint8_t *values, size_t stride, int64_t count) {
  if (type == type_Bool)
    for (int64_t i = 0; i < count; i++) values[(size_t)i * stride] &= 1;
  for (int i = 0; i < layout_of(type)->count; i++) {
    Field field = field_of(type, i);
    mend_bools((DataType *)field.type, values + field.offset, stride, count);
  }
}

void vitrolib_mend_bools(DataType *type, uint8_t *values, int64_t count) {
  mend_bools(type, values, layout_of(type)->size, count);
}
