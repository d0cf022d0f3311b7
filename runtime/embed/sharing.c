// Sharing functions and arrays with the host. stdlib/base/ffi/host.jl reads the host's signatures
// and type names.
#include "runtime/dispatch/call.h"
#include "runtime/embed/guard.h"
#include "runtime/ffi/callback.h"
#include "runtime/ffi/ccall.h"
#include "runtime/ffi/kernel.h"
#include "runtime/object/layout.h"
#include "runtime/object/orphans.h"

static void *unbox_pointer(const Value *pointer) { return *(void **)payload(pointer); }

static bool register_function(Module *module, const char *signature, VitroFunction function,
                              void *data) {
  require_pointer((void *)function, "function");
  CALL(base_value("register_host_function"), VALUE(module), host_string(signature),
       box_pointer((void *)function), box_pointer(data));
  return true;
}

bool vitro_register_in(VitroValue *module, const char *signature, VitroFunction function,
                       void *data) {
  RETURN_GUARDED(register_function(host_module(module), signature, function, data));
}

bool vitro_register(const char *signature, VitroFunction function, void *data) {
  return vitro_register_in((VitroValue *)main_module, signature, function, data);
}

VitroFunctionPointer vitro_function_pointer(VitroValue *function, const char *signature) {
  RETURN_GUARDED((VitroFunctionPointer)unbox_pointer(
      CALL(base_value("host_function_pointer"), from_host(function), host_string(signature))));
}

VitroFunctionPointer vitro_kernel(VitroValue *function, const char *signature) {
  RETURN_GUARDED(
      (VitroFunctionPointer)unbox_pointer(compile_for_host("host_kernel", function, signature)));
}

static bool release(const void *address) {
  if (!address) pass_error_along();
  if (!release_kernel(address) && !release_callback(address))
    throw_argument_error("the address is not that of a kernel or a function pointer");
  note_possible_orphan();
  return true;
}

bool vitro_release(VitroFunctionPointer pointer) { RETURN_GUARDED(release((void *)pointer)); }

static Value *wrap_array(void *data, const char *element_type, size_t rank, const size_t *sizes) {
  ValueList args = {0};
  PUSH(args, base_value("wrap_host_array"));
  PUSH(args, box_pointer(data));
  PUSH(args, host_string(element_type));
  if (rank > 0) require_pointer(sizes, "sizes");
  for (int i = 0; i < checked_count(rank); i++) PUSH(args, box_int((int64_t)sizes[i]));
  return call(args.items, args.count);
}

VitroValue *vitro_wrap_array(void *data, const char *element_type, size_t rank,
                             const size_t *sizes) {
  RETURN_GUARDED(to_host(wrap_array(data, element_type, rank, sizes)));
}

static void *array_data(Value *array, const char *element_type, size_t *length) {
  void *data = unbox_pointer(CALL(base_value("host_array_data"), array, host_string(element_type)));
  if (length) *length = (size_t)unbox_int(CALL(base_value("length"), array));
  return hand_out(
      data ? data : payload(array)); // an empty array may have no memory, and NULL means failure
}

void *vitro_array_data(VitroValue *array, const char *element_type, size_t *length) {
  RETURN_GUARDED(array_data(from_host(array), element_type, length));
}
