// Making and reading values for the host. The commonest types are handled here, and the rest by the
// library's own conversions.
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/embed/guard.h"
#include "runtime/ffi/ccall.h"
#include "runtime/object/layout.h"

#include <string.h>

VitroValue *vitro_nothing(void) { return is_at_home() ? to_host(nothing_value) : NULL; }

VitroValue *vitro_bool(bool truth) { return is_at_home() ? to_host(box_bool(truth)) : NULL; }

VitroValue *vitro_int(int64_t number) { RETURN_GUARDED(to_host(box_int(number))); }

VitroValue *vitro_float(double number) { RETURN_GUARDED(to_host(box_float(number))); }

VitroValue *vitro_pointer(void *address) { RETURN_GUARDED(to_host(box_pointer(address))); }

VitroValue *vitro_sized_string(const char *bytes, size_t length) {
  RETURN_GUARDED((VitroValue *)new_string(text_from_host(bytes), length));
}

VitroValue *vitro_string(const char *text) {
  return vitro_sized_string(text, text ? strlen(text) : 0);
}

static VitroValue *make_tuple(size_t count, VitroValue *const *elements) {
  Value **copy = NEW_ARRAY(Value *, checked_count(count));
  values_from_host(copy, count, elements);
  return to_host(new_tuple(copy, (int)count));
}

VitroValue *vitro_tuple(size_t count, VitroValue *const *elements) {
  RETURN_GUARDED(make_tuple(count, elements));
}

static void require_isa(Value *value, DataType *type, const char *who) {
  if (!value_isa(value, VALUE(type))) throw_type_error(who, VALUE(type), value);
}

static bool copy_out(Value *value, void *result) {
  require_pointer(result, "result");
  memcpy(result, payload(value), layout_of(value->type)->size);
  return true;
}

// Whether reading `value` needs no conversion, and so cannot throw.
static inline bool is_exactly(const VitroValue *value, const DataType *type) {
  return value && is_at_home() && ((const Value *)value)->type == type;
}

static Value *converted(Value *number, DataType *type, const char *who) {
  require_isa(number, type_Real, who);
  return expect(CALL(base_value("convert"), VALUE(type), number), type, who);
}

bool vitro_to_bool(VitroValue *value, bool *result) {
  RETURN_GUARDED(copy_out(expect(from_host(value), type_Bool, __func__), result));
}

static bool read_converted(VitroValue *value, DataType *type, void *result, const char *who) {
  RETURN_GUARDED(copy_out(converted(from_host(value), type, who), result));
}

bool vitro_to_int(VitroValue *value, int64_t *result) {
  if (!result || !is_exactly(value, type_Int64))
    return read_converted(value, type_Int64, result, __func__);
  *result = unbox_int((Value *)value);
  return true;
}

bool vitro_to_float(VitroValue *value, double *result) {
  if (!result || !is_exactly(value, type_Float64))
    return read_converted(value, type_Float64, result, __func__);
  *result = *(double *)payload((Value *)value);
  return true;
}

static Value *as_pointer(Value *value) {
  if (VALUE(value->type) == base_value("Cstring")) return value;
  return expect_family(value, name_Ptr, "vitro_to_pointer");
}

bool vitro_to_pointer(VitroValue *value, void **result) {
  RETURN_GUARDED(copy_out(as_pointer(from_host(value)), result));
}

static const char *read_string(Value *value, size_t *length) {
  if (value->type != type_String) {
    if (value->type != type_Symbol) require_isa(value, type_AbstractString, "vitro_to_string");
    value = expect(CALL(VALUE(type_String), value), type_String, "vitro_to_string");
  }
  if (length) *length = (size_t)((String *)value)->length;
  return ((String *)value)->bytes;
}

const char *vitro_to_string(VitroValue *value, size_t *length) {
  RETURN_GUARDED(read_string(from_host(value), length));
}

// The text lives for ever, so it is a symbol, and is filed under a hash that keeps no type alive.
static const char *type_name(DataType *type) {
  static Map names;
  const void *key = hash_key(type->hash);
  if (!map_get(&names, key))
    map_put(&names, key, intern(read_string(CALL(base_value("string"), VALUE(type)), NULL)));
  return ((const Symbol *)map_get(&names, key))->text;
}

const char *vitro_type_name(VitroValue *value) {
  RETURN_GUARDED(type_name(from_host(value)->type));
}

static Value *property(Value *value, const char *name) {
  return CALL(base_value("getproperty"), value, VALUE(intern(name)));
}

VitroValue *vitro_field(VitroValue *value, const char *name) {
  RETURN_GUARDED(to_host(property(from_host(value), text_from_host(name))));
}

bool vitro_length(VitroValue *value, size_t *result) {
  RETURN_GUARDED(copy_out(
      converted(CALL(base_value("length"), from_host(value)), type_UInt64, __func__), result));
}

static Value *element(Value *value, size_t index) {
  return CALL(base_value("getindex"), value, box_int((int64_t)(index + 1)));
}

VitroValue *vitro_element(VitroValue *value, size_t index) {
  RETURN_GUARDED(to_host(element(from_host(value), index)));
}

static double seconds(Value *owner, const char *name) {
  return *(double *)payload(expect(property(owner, name), type_Float64, "vitro_read_snoop"));
}

static bool read_snoop(Value *record, VitroSnoop *result) {
  require_isa(record, (DataType *)property(base_value("Vitro"), "SnoopRecord"), "vitro_read_snoop");
  require_pointer(result, "result");
  Value *phases = property(record, "phases");
#define READ(phase) .phase = seconds(phases, #phase)
  *result = (VitroSnoop){.wall = seconds(record, "wall"),
                         READ(parse),
                         READ(lower),
                         READ(dispatch),
                         READ(infer),
                         READ(optimize),
                         READ(codegen),
                         READ(llvm_opt),
                         READ(llvm_emit),
                         READ(link),
                         READ(gc),
                         READ(run)};
  return true;
}

bool vitro_read_snoop(VitroValue *record, VitroSnoop *result) {
  RETURN_GUARDED(read_snoop(from_host(record), result));
}
