// For stdlib/base/ffi and `read!`: callbacks, the host's functions, and values in raw memory.
#include "runtime/dispatch/settings.h"
#include "runtime/ffi/callback.h"
#include "runtime/ffi/ccall.h"
#include "runtime/ffi/entry.h"
#include "runtime/ffi/kernel.h"
#include "runtime/ffi/signature.h"
#include "runtime/natives/table.h"
#include "runtime/object/layout.h"

void *vitrolib_lasting_callback(Value *adapter, bool is_hosts) {
  return lasting_callback(adapter, is_hosts);
}

Callback *vitrolib_collected_callback(Value *adapter, void **address) {
  return collected_callback(adapter, address);
}

static void require_compiler(void) {
  if (!may_compile())
    throw_error("nothing can be compiled: %s",
                settings.compile_mode == COMPILE_MIN ? "the mode is VITRO_COMPILE_MIN"
                : settings.is_code_refused
                    ? "the system does not let this process make machine code"
                    : "that needs 2.5 MB of free stack");
}

// It is only a mark, for jit/codegen/kernels.c.
void vitrolib_needs_heap(Value *reason, bool is_rare) { (void)reason, (void)is_rare; }

void *vitrolib_update_kernel(Value *adapter, Instance *instance) {
  require_compiler();
  return update_kernel(adapter, instance);
}

void vitrolib_compile_for_host(Value *function, Instance *instance) {
  require_compiler();
  jit_precompile(instance);
  jit_compile(instance);
  precompile_callbacks(function);
}

// The function starts with no error, and one that it deals with itself is not seen outside it.
static inline Value *call_host(HostFunction function, void *data, Value **args, size_t count) {
  Handler *outer_handler = boundary.host_handler;
  const Thrown *outer_failure = this_thread.latest_failure;
  for (size_t i = 0; i < count; i++) hand_out(args[i]); // it may put them in an outer variable
  boundary.host_handler = state.handler;
  this_thread.latest_failure = NULL;
  struct VitroValue *result = function(count, (struct VitroValue *const *)args, data);
  const Thrown *failure = this_thread.latest_failure;
  boundary.host_handler = outer_handler;
  this_thread.latest_failure = outer_failure;
  if (result) return (Value *)result;
  if (failure) throw_failure(failure);
  throw_error("a registered C function returned NULL, but raised no error");
}

Value *vitrolib_call_host(HostFunction function, void *data, Value *tuple) {
  return call_host(function, data, tuple_elements(tuple), (size_t)tuple->type->count);
}

Value *vitrolib_call_host_with_few(HostFunction function, void *data, int64_t count, Value *a,
                                   Value *b, Value *c) {
  return call_host(function, data, (Value *[]){a, b, c}, (size_t)count < 3 ? (size_t)count : 3);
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
