// Making and reading values for the host. The commonest types are handled here, and the rest by the
// library's own conversions.
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/embed/guard.h"
#include "runtime/ffi/ccall.h"
#include "runtime/object/heap.h"
#include "runtime/object/layout.h"

#include <string.h>

static VitroValue *lasting(Value *const *value) {
  return boundary.life == RUNNING ? (VitroValue *)*value : NULL;
}

VitroValue *vitro_nothing(void) { return lasting(&nothing_value); }

VitroValue *vitro_bool(bool truth) { return lasting(truth ? &true_value : &false_value); }

typedef struct {
  Value header;
  int64_t bits;
} Word;

static inline Value *box_word(DataType *type, int64_t bits) {
  Word *box = allocate_small(sizeof *box, type);
  box->bits = bits;
  return &box->header;
}

__attribute__((noinline)) static VitroValue *new_word_guarded(DataType *type, int64_t bits) {
  RETURN_GUARDED(to_host(box_word(type, bits)));
}

// Numbers are made for nearly every call, and with room for one nothing can throw.
__attribute__((always_inline)) static inline VitroValue *new_word(DataType *type, int64_t bits) {
  if (!enter_briefly()) return new_word_guarded(type, bits);
  bool has_room = heap.free_lists[granules_for(sizeof(Word))] && may_hand_out();
  VitroValue *box =
      __builtin_expect(has_room, true) ? hand_out_in_room(box_word(type, bits)) : NULL;
  leave_briefly();
  return box ? box : new_word_guarded(type, bits);
}

VitroValue *vitro_int(int64_t number) {
  return is_shared_int(number) && boundary.life == RUNNING ? (VitroValue *)box_int(number)
                                                           : new_word(type_Int64, number);
}

VitroValue *vitro_float(double number) {
  int64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return new_word(type_Float64, bits);
}

VitroValue *vitro_pointer(void *address) { RETURN_GUARDED(to_host(box_pointer(address))); }

VitroValue *vitro_sized_string(const char *bytes, size_t length) {
  RETURN_GUARDED(to_host(VALUE(new_string(text_from_host(bytes), length))));
}

VitroValue *vitro_string(const char *text) {
  return vitro_sized_string(text, text ? strlen(text) : 0);
}

VitroValue *vitro_symbol(const char *name) { RETURN_GUARDED(to_host(host_symbol(name))); }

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
  return value && boundary.life == RUNNING && ((const Value *)value)->type == type;
}

static Value *converted(Value *number, DataType *type, const char *who) {
  require_isa(number, type_Real, who);
  return expect(CALL(base_value("convert"), VALUE(type), number), type, who);
}

bool vitro_to_bool(VitroValue *value, bool *result) {
  RETURN_GUARDED(copy_out(expect(from_host(value), type_Bool, __func__), result));
}

__attribute__((noinline)) static bool read_converted(VitroValue *value, DataType *type,
                                                     void *result, const char *who) {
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
  RETURN_GUARDED((const char *)hand_out(read_string(from_host(value), length)));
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

bool vitro_length(VitroValue *value, size_t *result) {
  RETURN_GUARDED(copy_out(
      converted(CALL(base_value("length"), from_host(value)), type_UInt64, __func__), result));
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
