// For stdlib/base/ffi and `read!`: callbacks, the host's functions, and values in raw memory.
#include "runtime/ffi/callback.h"
#include "runtime/ffi/ccall.h"
#include "runtime/ffi/entry.h"
#include "runtime/ffi/signature.h"
#include "runtime/natives/table.h"
#include "runtime/object/layout.h"

void *vitrolib_lasting_callback(Value *adapter) { return lasting_callback(adapter); }

Callback *vitrolib_collected_callback(Value *adapter, void **address) {
  return collected_callback(adapter, address);
}

// The function starts with no error, and one that it deals with itself is not seen outside it.
Value *vitrolib_call_host(HostFunction function, void *data, Value *tuple) {
  Value **args = tuple_elements(tuple);
  Handler *outer_handler = boundary.host_handler;
  const Thrown *outer_failure = boundary.latest_failure;
  boundary.host_handler = state.handler;
  boundary.latest_failure = NULL;
  struct VitroValue *result =
      function((size_t)tuple->type->count, (struct VitroValue *const *)args, data);
  const Thrown *failure = boundary.latest_failure;
  boundary.host_handler = outer_handler;
  boundary.latest_failure = outer_failure;
  if (result) return (Value *)result;
  if (failure) throw_failure(failure);
  throw_error("a registered C function returned NULL, but raised no error");
}

Value *vitrolib_object_at(void *fields) { return (Value *)fields - 1; }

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

void *vitrolib_foreign_address(Value *target) { return foreign_address(target); }
