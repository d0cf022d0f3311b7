// Looking inside values for the host, by the library's own functions; and the host's own objects.
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/embed/guard.h"
#include "runtime/ffi/ccall.h"
#include "runtime/object/layout.h"

static bool has_type(Value *value, Value *type) {
  return value_isa(value, expect_type(type, "vitro_isa"));
}

bool vitro_isa(VitroValue *value, VitroValue *type) {
  RETURN_GUARDED(has_type(from_host(value), from_host(type)));
}

VitroValue *vitro_field(VitroValue *value, const char *name) {
  RETURN_GUARDED(to_host(CALL(base_value("getproperty"), from_host(value), host_symbol(name))));
}

bool vitro_set_field(VitroValue *value, const char *name, VitroValue *item) {
  RETURN_GUARDED(CALL(base_value("setproperty!"), from_host(value), host_symbol(name),
                      from_host(item)) != NULL);
}

VitroValue *vitro_element(VitroValue *value, size_t index) {
  RETURN_GUARDED(
      to_host(CALL(base_value("getindex"), from_host(value), box_int((int64_t)(index + 1)))));
}

VitroValue *vitro_dict(void) { RETURN_GUARDED(to_host(CALL(base_value("Dict")))); }

VitroValue *vitro_entry(VitroValue *collection, VitroValue *key) {
  RETURN_GUARDED(to_host(CALL(base_value("getindex"), from_host(collection), from_host(key))));
}

bool vitro_set_entry(VitroValue *collection, VitroValue *key, VitroValue *item) {
  RETURN_GUARDED(CALL(base_value("setindex!"), from_host(collection), from_host(item),
                      from_host(key)) != NULL);
}

static bool advance(Value *collection, VitroValue **position, VitroValue **item) {
  require_pointer(position, "position");
  require_pointer(item, "item");
  Value *iterate = base_value("iterate");
  Value *step =
      *position ? CALL(iterate, collection, from_host(*position)) : CALL(iterate, collection);
  *item = NULL;
  if (step == nothing_value) return true;
  *position = to_host(CALL(base_value("getindex"), step, box_int(2)));
  *item = to_host(CALL(base_value("getindex"), step, box_int(1)));
  return true;
}

bool vitro_next(VitroValue *collection, VitroValue **position, VitroValue **item) {
  RETURN_GUARDED(advance(from_host(collection), position, item));
}

VitroValue *vitro_handle_type(const char *name, void (*finalize)(void *object)) {
  RETURN_GUARDED(to_host(
      CALL(base_value("define_handle_type"), host_symbol(name), box_pointer((void *)finalize))));
}

VitroValue *vitro_handle(VitroValue *type, void *object) {
  RETURN_GUARDED(to_host(CALL(base_value("new_handle"), from_host(type), box_pointer(object))));
}

static void *handled_object(Value *handle, Value *type) {
  return *(void **)payload(CALL(base_value("handled_object"), handle, type));
}

void *vitro_handle_object(VitroValue *handle, VitroValue *type) {
  RETURN_GUARDED(handled_object(from_host(handle), from_host(type)));
}
