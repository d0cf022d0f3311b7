// The commonest values, and identity: immutables are the same if their contents are, and mutables
// only if they are one object.
#include "runtime/object/value.h"

#include "runtime/object/error.h"
#include "runtime/object/heap.h"
#include "runtime/object/layout.h"

#include <string.h>

Value *nothing_value, *true_value, *false_value;

static struct BoxedInt {
  Value header;
  int64_t number;
} shared_ints[SHARED_INTS];

void create_core_values(void) {
  nothing_value = layout_of(type_Nothing)->singleton;
  false_value = new_box(type_Bool);
  true_value = new_box(type_Bool);
  *(uint8_t *)payload(true_value) = 1;
  for (int i = 0; i < SHARED_INTS; i++)
    shared_ints[i] = (struct BoxedInt){{type_Int64}, SMALLEST_SHARED_INT + i};
}

Value *box_int(int64_t number) {
  if (is_shared_int(number)) return &shared_ints[number - SMALLEST_SHARED_INT].header;
  struct BoxedInt *box = allocate_small(sizeof *box, type_Int64);
  box->number = number;
  return &box->header;
}

Value *box_float(double number) {
  Value *box = allocate_small(sizeof(Value) + sizeof number, type_Float64);
  *(double *)payload(box) = number;
  return box;
}

String *new_string(const char *bytes, size_t length) {
  String *string = allocate_data(sizeof(String) + length + 1, CONTENTS_BITS);
  *string = (String){{type_String}, (int64_t)length};
  if (bytes) memcpy(string->bytes, bytes, length);
  string->bytes[length] = '\0';
  return string;
}

Value *string_value(const char *text) { return VALUE(new_string(text, strlen(text))); }

static bool has_structural_identity(Value *value) { return is_type(value) || is_vararg(value); }

// Field by field, because padding holds anything.
static bool payloads_identical(DataType *type, const char *a, const char *b) {
  const Layout *layout = layout_of(type);
  if (layout->count == 0) return !memcmp(a, b, layout->size);
  check_stack();
  for (int i = 0; i < layout->count; i++) {
    Field field = held_field(field_of(type, i), a);
    if (field.type != held_field(field_of(type, i), b).type) return false;
    const char *in_a = a + field.offset;
    const char *in_b = b + field.offset;
    if (field.is_inline) {
      if (!payloads_identical((DataType *)field.type, in_a, in_b)) return false;
      continue;
    }
    Value *x = *(Value *const *)in_a;
    Value *y = *(Value *const *)in_b;
    if (x != y && (!x || !y || !values_identical(x, y))) return false;
  }
  return true;
}

bool values_identical(Value *a, Value *b) {
  if (a == b) return true;
  if (a->type != b->type) return false;
  if (!is_mutable(a->type)) return payloads_identical(a->type, payload(a), payload(b));
  if (a->type == type_String) {
    String *x = (String *)a;
    String *y = (String *)b;
    return x->length == y->length && !memcmp(x->bytes, y->bytes, (size_t)x->length);
  }
  return has_structural_identity(a) && types_identical(a, b);
}

// jit/codegen/hashing.c computes the same.
static uint64_t payload_hash(DataType *type, const char *bits) {
  const Layout *layout = layout_of(type);
  uint64_t hash = 0;
  if (layout->count == 0) {
    if (layout->size > sizeof hash) return hash_bytes(bits, layout->size);
    memcpy(&hash, bits, layout->size);
    return hash;
  }
  check_stack();
  for (int i = 0; i < layout->count; i++) {
    Field field = held_field(field_of(type, i), bits);
    const char *address = bits + field.offset;
    if (field.is_inline)
      hash = hash_mix(hash, payload_hash((DataType *)field.type, address));
    else if (*(Value *const *)address)
      hash = hash_mix(hash, value_hash(*(Value *const *)address));
  }
  return hash;
}

uint64_t value_hash(Value *value) {
  DataType *type = value->type;
  if (type == type_Symbol) return ((Symbol *)value)->hash;
  if (type == type_String)
    return hash_bytes(((String *)value)->bytes, (size_t)((String *)value)->length);
  if (has_structural_identity(value)) return type_hash(value);
  if (is_mutable(type)) return hash_mix(0, (uintptr_t)value); // the collector moves nothing
  return hash_mix(type->hash, payload_hash(type, payload(value)));
}
