// Layout: where a value's bytes go. It is decided once per concrete type.
//
// An immutable that cannot contain itself is *inline*: a field or array element of its type holds
// the payload itself, laid out as C would. Anything else is held as a pointer to its box. A null
// pointer, or an inline value whose first pointer is null, is undefined.
//
// A union of plain bits, such as Union{Nothing,Int}, is *tagged*: it is inline too, as room for its
// largest member and then a byte that says which member is there. It starts as the first.
#pragma once

#include "runtime/object/heap.h"
#include "runtime/types/types.h"

typedef struct {
  Value *type;
  size_t offset;
  bool is_inline;
} Field;

enum { NO_POINTER = -1 };

struct Layout {
  size_t size; // of the payload
  size_t alignment;
  bool is_inline;
  Contents contents;
  ptrdiff_t first_box; // the offset of the first pointer to a box, or NO_POINTER
  Value *singleton;    // the only value, if the type has just one
  int count;           // of fields, or of a tagged union's members
  size_t stride;       // between the fields of a uniform tuple, which stores only the first
  Field fields[];
};

const Layout *compute_layout(DataType *type);
static inline const Layout *layout_of(DataType *type) {
  return type->layout ? type->layout : compute_layout(type);
}

static inline Field field_of(DataType *type, int i) {
  const Layout *layout = layout_of(type);
  if (!type->is_uniform || type->name != name_Tuple) return layout->fields[i];
  Field field = layout->fields[0];
  field.offset = (size_t)i * layout->stride;
  return field;
}

// NULL unless `type` is a tagged union. Its fields are the members, and its last byte is the tag.
const Layout *tagged_layout(Value *type);
static inline size_t tag_offset(const Layout *tagged) { return tagged->size - 1; }
// The field itself, or if it is tagged, the member that it holds in the payload at `base`.
static inline Field held_field(Field field, const char *base) {
  if (!field.is_inline || !is_union(field.type)) return field;
  const Layout *tagged = tagged_layout(field.type);
  field.type = tagged->fields[(uint8_t)base[field.offset + tag_offset(tagged)]].type;
  return field;
}

// These take any type that a field may be declared with.
static inline bool is_stored_inline(Value *type) {
  return is_concrete(type) && layout_of((DataType *)type)->is_inline;
}
size_t stored_size(Value *type);
Contents stored_contents(Value *type);
static inline bool stores_pointers(Value *type) {
  return stored_contents(type) == CONTENTS_POINTERS;
}
// The one value of `type`, or NULL if it has more. Type{T} counts as having one.
Value *only_value(Value *type);

bool is_plain_bits(DataType *type);
static inline bool is_mutable(const DataType *type) {
  return type->name->kind == NAME_MUTABLE || type->name->kind == NAME_OPAQUE;
}

// A pointer that stands for one field of all the objects of a concrete type.
static inline const void *field_identity(DataType *type, int field) {
  return &layout_of(type)->fields[field];
}

// Whether an array might share this field's memory, which takes the object's address. The compiler
// asks; so when an address is first taken, code that was compiled on a different answer must go.
bool may_be_wrapped(DataType *type, int field);

// C may be given the address of a mutable object's fields, and expects an Int128 to be aligned. So
// such a box starts a word into its memory.
static inline bool needs_padding(DataType *type) {
  return layout_of(type)->alignment > sizeof(Value) && type->name->kind == NAME_MUTABLE;
}

// A box to be filled in. Its pointers are null.
Value *new_box(DataType *type);
// A box with a copy of an inline value.
Value *box_bits(DataType *type, const void *bits);
// The same, for bits that will never change. If they are a box's payload, it is that box.
Value *box_around(DataType *type, void *bits);

// Reads and writes a field or element declared as `type`. Loading gives NULL if it is undefined.
Value *load_stored(Value *type, const void *address);
Value *load_element(Value *type, const void *first, int64_t i);
void store_stored(Value *type, void *address, Value *value);
Value *get_field(Value *object, int i);
void set_field(Value *object, int i, Value *value);

// The values must already have their fields' types.
Value *new_struct(DataType *type, Value **fields, int count);
Value *new_tuple(Value **elements, int count);
// The elements of a tuple, boxed.
Value **tuple_elements(Value *tuple);
bool tuple_holds(Value *tuple, Value *element);

// For a purge.
void weaken_layouts(void);
