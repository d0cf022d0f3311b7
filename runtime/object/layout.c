// Computing layouts, and moving values in and out of them; see layout.h.
#include "runtime/object/layout.h"

#include "runtime/object/error.h"
#include "runtime/object/module.h"
#include "runtime/object/weak.h"

#include <assert.h>
#include <gc.h>
#include <string.h>

// Far above any real struct, and low enough that offsets never overflow.
static const size_t LARGEST_VALUE = (size_t)1 << 31;

static bool mentions_name(Value *type, const TypeName *name) {
  check_stack();
  if (is_union(type))
    return mentions_name(((UnionType *)type)->a, name) ||
           mentions_name(((UnionType *)type)->b, name);
  if (is_union_all(type)) return mentions_name(((UnionAll *)type)->body, name);
  if (is_vararg(type))
    return ((Vararg *)type)->element && mentions_name(((Vararg *)type)->element, name);
  if (!is_datatype(type)) return false;
  DataType *nominal = (DataType *)type;
  if (nominal->name == name) return true;
  if (is_mutable(nominal)) return false;
  for (int i = 0; i < (nominal->is_uniform ? 1 : nominal->count); i++)
    if (mentions_name(parameter(nominal, i), name)) return true;
  return false;
}

static bool can_contain_itself(TypeName *name) {
  if (name == name_Tuple || name == name_NamedTuple) return false;
  for (int i = 0; i < name->field_count; i++)
    if (mentions_name(field_type(name->generic, i), name)) return true;
  return false;
}

// Asking for the layout of such a type could go on for ever: S{T} may hold an S{Tuple{T}}.
static bool is_always_boxed(Value *type) {
  return !is_concrete(type) || is_mutable((DataType *)type) ||
         can_contain_itself(((DataType *)type)->name);
}

static const Layout *compute_tagged(Value *type) {
  ValueList members = {0};
  union_members(type, &members);
  if (members.count > UINT8_MAX) return NULL;
  Layout *layout = allocate(sizeof(Layout) + (size_t)members.count * sizeof(Field));
  *layout = (Layout){0, 1, true, CONTENTS_TAGS, NO_POINTER, .count = members.count};
  for (int i = 0; i < members.count; i++) {
    Value *member = members.items[i];
    if (is_always_boxed(member) || !is_plain_bits((DataType *)member)) return NULL;
    const Layout *inner = layout_of((DataType *)member);
    if (inner->size > layout->size) layout->size = inner->size;
    if (inner->alignment > layout->alignment) layout->alignment = inner->alignment;
    layout->fields[i] = (Field){member, 0, true};
  }
  layout->size++;
  return layout;
}

typedef struct {
  Value *type;
  const Layout *layout;
} KnownUnion;

// Unions are not interned, yet every spelling of one must number its members alike.
static Map known_unions;

static bool is_same_union(const void *known, const void *type) {
  Value *ours = ((const KnownUnion *)known)->type;
  return ours == type || types_identical(ours, (Value *)type);
}

const Layout *tagged_layout(Value *type) {
  if (!is_union(type)) return NULL;
  uint64_t hash = type_hash(type);
  const KnownUnion *known = map_find(&known_unions, hash, is_same_union, type);
  if (known) return known->layout;
  const Layout *layout = compute_tagged(type);
  map_add(&known_unions, hash, duplicate(&(KnownUnion){type, layout}, sizeof(KnownUnion)));
  return layout;
}

// While its members are alive, so may be data that has its tags.
static bool union_may_be_in_use(const void *known) {
  const Layout *layout = ((const KnownUnion *)known)->layout;
  for (int i = 0; layout && i < layout->count; i++)
    if (!is_reached(layout->fields[i].type)) return false;
  return layout != NULL;
}

static const Layout POINTER = {sizeof(Value *), sizeof(Value *), false, CONTENTS_POINTERS};

// Of a field or element declared as `type`.
static inline const Layout *stored_layout(Value *type) {
  const Layout *layout = is_concrete(type) ? layout_of((DataType *)type) : tagged_layout(type);
  return layout && layout->is_inline ? layout : &POINTER;
}

// Lays out one more field at the end.
static Field add_field(Layout *layout, Value *type, const Layout *inner) {
  assert(inner->alignment > 0 && (inner->alignment & (inner->alignment - 1)) == 0);
  Field field = {type, round_up(layout->size, inner->alignment), inner->is_inline};
  layout->size = field.offset + inner->size;
  if (inner->alignment > layout->alignment) layout->alignment = inner->alignment;
  if (inner->contents > layout->contents) layout->contents = inner->contents;
  if (layout->first_box == NO_POINTER && inner->first_box != NO_POINTER)
    layout->first_box = (ptrdiff_t)field.offset + inner->first_box;
  return field;
}

// A function that has been wrapped again and again would be copied whole at each level of a call.
static bool is_long_chain(const DataType *type) {
  enum { DEEPEST_INLINE = 24 };
  return type->name->is_function && type->depth.parameters > DEEPEST_INLINE;
}

const Layout *compute_layout(DataType *type) {
  check_stack();
  TypeName *name = type->name;
  if (!name->is_complete) throw_error("the type %s is not fully defined", name->name->text);
  int count = field_count(type);
  bool is_uniform = name == name_Tuple && type->is_uniform;
  int stored = is_uniform ? 1 : count;
  Layout *layout = allocate(sizeof(Layout) + (size_t)stored * sizeof(Field));
  *layout = (Layout){.alignment = 1, .first_box = NO_POINTER, .count = count};
  layout->is_inline = !is_mutable(type) && !can_contain_itself(name) && !is_long_chain(type);
  if (name->kind == NAME_PRIMITIVE) {
    layout->size = (size_t)name->primitive_size;
    layout->alignment = is_scalar_type(type) ? layout->size : 1;
    layout->contents = name == name_Buffer ? CONTENTS_POINTERS : CONTENTS_BITS;
  }
  bool sets_all_fields = name == name_Tuple || name == name_NamedTuple;
  for (int i = 0; i < stored; i++) {
    Value *declared = field_type(type, i);
    const Layout *inner =
        !is_union(declared) && is_always_boxed(declared) ? &POINTER : stored_layout(declared);
    layout->fields[i] = add_field(layout, declared, inner);
    if (!sets_all_fields && i >= name->initialized_count && inner->contents == CONTENTS_POINTERS)
      layout->is_inline = false;
  }
  layout->size = round_up(layout->size, layout->alignment);
  if (is_uniform) {
    layout->stride = layout->size;
    layout->size *= (size_t)count;
  }
  if (layout->size > LARGEST_VALUE)
    throw_error("a value of type %s would pass the size limit of 2 GiB", name->name->text);
  if (layout->size == 0 && !is_mutable(type)) layout->singleton = allocate_small(GRANULE, type);
  assert(layout->size % layout->alignment == 0 && layout->alignment <= GRANULE);
  assert(layout->first_box == NO_POINTER || layout->contents == CONTENTS_POINTERS);
  return type->layout = layout;
}

size_t stored_size(Value *type) {
  const Layout *layout = stored_layout(type);
  return round_up(layout->size, layout->alignment);
}

Contents stored_contents(Value *type) { return stored_layout(type)->contents; }

Value *only_value(Value *type) {
  if (type == VALUE(type_TypeofBottom)) return bottom_type;
  if (is_concrete(type)) return layout_of((DataType *)type)->singleton;
  if (!has_name(type, name_Type) || ((DataType *)type)->has_free_vars) return NULL;
  Value *only = parameter((DataType *)type, 0);
  return is_type(only) ? only : NULL;
}

bool is_plain_bits(DataType *type) { return stored_contents(VALUE(type)) == CONTENTS_BITS; }

// A Ref exists to have its address taken. The library's other fields are its own business.
bool may_be_wrapped(DataType *type, int field) {
  TypeName *name = type->name;
  if (stores_pointers(field_type(type, field))) return false;
  if (name->module->is_library) return supertype(type)->name == name_Ref;
  name->is_assumed_private |= !name->is_exposed;
  return name->is_exposed;
}

Value *new_box(DataType *type) {
  assert(is_concrete(VALUE(type)));
  const Layout *layout = layout_of(type);
  size_t size = sizeof(Value) + layout->size;
  if (size <= LARGEST_SMALL_OBJECT && !needs_padding(type)) return allocate_small(size, type);
  // The padding hides the type word from all but a scan of the whole object.
  size_t padding = needs_padding(type) ? GRANULE - sizeof(Value) : 0;
  char *memory = allocate_object(padding + size, padding ? CONTENTS_POINTERS : layout->contents);
  Value *box = (Value *)(memory + padding);
  assert(!is_mutable(type) || (uintptr_t)payload(box) % layout->alignment == 0); // C may get it
  box->type = type;
  return box;
}

// Most payloads are a word or two, for which calling memcpy costs more than the copy.
static inline void copy_payload(void *to, const void *from, size_t size) {
  if (size == sizeof(void *))
    memcpy(to, from, sizeof(void *));
  else if (size == 2 * sizeof(void *))
    memcpy(to, from, 2 * sizeof(void *));
  else
    memcpy(to, from, size);
}

static inline Value *box_for(DataType *type, const Layout *layout) {
  bool is_plain = layout->size < LARGEST_SMALL_OBJECT / 2 && layout->alignment <= sizeof(Value);
  return is_plain ? allocate_small(sizeof(Value) + layout->size, type) : new_box(type);
}

// `unsafe_load` may be given any address.
typedef int64_t UnalignedInt __attribute__((aligned(1)));

Value *box_bits(DataType *type, const void *bits) {
  if (type == type_Int64) return box_int(*(const UnalignedInt *)bits);
  if (type == type_Bool) return box_bool(*(const uint8_t *)bits & 1);
  const Layout *layout = layout_of(type);
  if (layout->singleton) return layout->singleton;
  Value *box = box_for(type, layout);
  copy_payload(payload(box), bits, layout->size);
  return box;
}

Value *box_around(DataType *type, void *bits) {
  Value *box = (Value *)bits - 1;
  bool is_box = !layout_of(type)->singleton && GC_base(bits) == box && box->type == type;
  return is_box ? box : box_bits(type, bits);
}

static inline Value *load_field(Field field, const char *base) {
  const char *address = base + field.offset;
  if (!field.is_inline) return *(Value *const *)address;
  if (field.type == VALUE(type_Int64)) return box_int(*(const UnalignedInt *)address);
  field = held_field(field, base);
  ptrdiff_t marker = ((DataType *)field.type)->layout->first_box;
  if (marker != NO_POINTER && !*(Value *const *)(address + marker)) return NULL;
  return box_bits((DataType *)field.type, address);
}

static void store_tag(const Layout *tagged, char *address, const Value *value) {
  int tag = 0;
  while (tagged->fields[tag].type != VALUE(value->type)) tag++;
  address[tag_offset(tagged)] = (char)tag;
}

static inline void store_field(Field field, char *base, Value *value) {
  char *address = base + field.offset;
  if (!field.is_inline) {
    *(Value **)address = value;
    return;
  }
  copy_payload(address, payload(value), value->type->layout->size);
  if (field.type != VALUE(value->type)) store_tag(tagged_layout(field.type), address, value);
}

Value *load_stored(Value *type, const void *address) {
  return load_field((Field){type, 0, stored_layout(type)->is_inline}, address);
}

Value *load_element(Value *type, const void *first, int64_t i) {
  const Layout *layout = stored_layout(type);
  size_t offset = (size_t)i * round_up(layout->size, layout->alignment);
  return load_field((Field){type, offset, layout->is_inline}, first);
}

void store_stored(Value *type, void *address, Value *value) {
  store_field((Field){type, 0, stored_layout(type)->is_inline}, address, value);
}

Value *get_field(Value *object, int i) {
  return load_field(field_of(object->type, i), payload(object));
}

void set_field(Value *object, int i, Value *value) {
  store_field(field_of(object->type, i), payload(object), value);
}

Value *new_struct(DataType *type, Value **fields, int count) {
  if (layout_of(type)->singleton) return type->layout->singleton;
  Value *object = box_for(type, type->layout);
  for (int i = 0; i < count; i++) store_field(field_of(type, i), payload(object), fields[i]);
  return object;
}

// `iterate` makes a tuple at every step, and nearly always of a type that it has made before.
static DataType *recent_tuples[512];

void weaken_layouts(void) {
  weaken_map(&known_unions, union_may_be_in_use);
  memset(recent_tuples, 0, sizeof recent_tuples);
}

static bool is_type_of_tuple(const DataType *type, Value **elements, int count) {
  if (!type || type->count != count) return false;
  for (int i = 0; i < count; i++)
    if (parameter(type, i) != VALUE(elements[i]->type)) return false;
  return true;
}

Value *new_tuple(Value **elements, int count) {
  uint64_t hash = 0;
  for (int i = 0; i < count; i++) hash = 3 * hash + elements[i]->type->hash;
  DataType **recent = &recent_tuples[hash % COUNT_OF(recent_tuples)];
  if (!is_type_of_tuple(*recent, elements, count)) {
    Value **types = NEW_ARRAY(Value *, count);
    for (int i = 0; i < count; i++) types[i] = VALUE(elements[i]->type);
    *recent = (DataType *)tuple_type(types, count);
  }
  return new_struct(*recent, elements, count);
}

Value **tuple_elements(Value *tuple) {
  Value **elements = NEW_ARRAY(Value *, tuple->type->count);
  for (int i = 0; i < tuple->type->count; i++) elements[i] = get_field(tuple, i);
  return elements;
}

bool tuple_holds(Value *tuple, Value *element) {
  for (int i = 0; i < tuple->type->count; i++)
    if (values_identical(get_field(tuple, i), element)) return true;
  return false;
}
