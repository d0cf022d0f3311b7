// Loads, stores and allocation.
//
// LLVM can keep an array's length in a register across a loop only if it knows that storing an
// element cannot change it. So every access names an *alias class*, which LLVM calls type-based
// alias analysis (TBAA), and two classes never share a byte:
//
//   - Elements without pointers are one class, since `unsafe_wrap` can show the same memory as any
//     such type. So are a string's bytes, and the plain fields of an object whose address is known.
//   - Other elements have a class for each inline type, and one for pointers to boxes. An array's
//     element type never changes, and these cannot be wrapped.
//   - Each other field of each mutable type is a class: an object has one concrete type for life.
//   - Type words, globals, the payloads of immutables, and results that are returned in memory are
//     each written only as such.
//
// A raw pointer, a copy of many elements, and every call may touch any class.
#include "jit/codegen/kernels.h"
#include "runtime/object/heap.h"

const char IMMUTABLE_CLASS[] = "immutable", TYPE_WORD_CLASS[] = "type", GLOBAL_CLASS[] = "global",
           RESULTS_CLASS[] = "results";
static const char POINTERS_CLASS[] = "pointers", PLAIN_CLASS[] = "plain";

AliasClass field_class(DataType *type, int field) {
  if (type->name->kind != NAME_MUTABLE) return IMMUTABLE_CLASS;
  return may_be_wrapped(type, field) ? PLAIN_CLASS : field_identity(type, field);
}

AliasClass element_class(Value *type) {
  if (!stores_pointers(type)) return PLAIN_CLASS;
  return is_stored_inline(type) ? (AliasClass)type : POINTERS_CLASS;
}

Reg index_by(Generator *g, Reg first, Reg index, size_t size, bool is_in_bounds) {
  Lir it = {LIR_INDEX, LEAF_POINTER, is_in_bounds ? LIR_IN_BOUNDS : 0, .number = (int64_t)size};
  return emit(g, it, VALUES(first, index));
}

// Takes constant offsets out of the address, which is the first operand, and into the access.
static Reg emit_access(Generator *g, Lir access, Reg *operands, int count, AliasClass aliases) {
  for (;; operands[0] = operand_of(g, operands[0], 0)) {
    const Lir *index = instruction_of(g, operands[0]);
    if (index->op != LIR_INDEX || !(index->flags & LIR_IN_BOUNDS) || index->number != 1) break;
    const Lir *offset = instruction_of(g, operand_of(g, operands[0], 1));
    if (offset->op != LIR_CONSTANT || (uint64_t)offset->number > INT32_MAX / 16) break;
    access.number += offset->number;
  }
  // Layouts align each leaf to its size, up to a word. Raw pointers and wrapped memory do not.
  access.flags = !aliases || aliases == PLAIN_CLASS ? LIR_UNALIGNED : 0;
  access.aliases = aliases ? number_in(&g->alias_classes, aliases) : 0;
  return emit(g, access, operands, count);
}

Reg load_leaf(Generator *g, Leaf leaf, Reg address, AliasClass aliases) {
  return emit_access(g, (Lir){LIR_LOAD, leaf}, VALUES(address), aliases);
}

void store_leaf(Generator *g, Reg leaf, Reg address, AliasClass aliases) {
  emit_access(g, (Lir){LIR_STORE, LEAF_NONE}, VALUES(address, leaf), aliases);
}

void copy_bytes(Generator *g, Reg to, Reg from, Reg count) {
  emit(g, (Lir){LIR_COPY, LEAF_NONE}, VALUES(to, from, count));
}

void clear_bytes(Generator *g, Reg to, Reg count) {
  emit(g, (Lir){LIR_CLEAR, LEAF_NONE}, VALUES(to, count));
}

size_t box_size(Value *type) {
  if (type == VALUE(type_String)) return sizeof(String);
  return is_concrete(type) ? sizeof(Value) + layout_of((DataType *)type)->size : 0;
}

// Knowing that the object can be read lets LLVM move loads of its fields out of loops. A field or
// an element is null until it is set, and after that a box of its declared type, which is
// word-aligned.
static Val load_pointer(Generator *g, Value *type, Reg address, AliasClass aliases) {
  Reg pointer = load_leaf(g, LEAF_POINTER, address, aliases);
  if (!g->is_cold) instruction_of(g, pointer)->extent = (int32_t)box_size(type);
  return leaf_val(box_rep(type), pointer);
}

Val load_box(Generator *g, Value *type, Reg address) {
  Val value = load_pointer(g, type, address, NULL);
  instruction_of(g, value.leaves[0])->flags |= LIR_NOT_NULL;
  return value;
}

static Reg tag_address(Generator *g, Value *type, Reg address) {
  return offset_by(g, address, tag_offset(tagged_layout(type)));
}

// Any bits are harmless, so every member is read from them, and nothing branches.
static Val load_tagged(Generator *g, Value *type, Reg address, AliasClass aliases) {
  const Rep *rep = rep_of(type);
  if (rep->kind != REP_UNION)
    return leaf_val(box_rep(type), CALL_C(LEAF_POINTER, load_stored, address_of(g, type), address));
  LIST(Reg) leaves = {0};
  PUSH(leaves, load_leaf(g, LEAF_I8, tag_address(g, type, address), aliases));
  for (int i = 0; i < rep->parts.count; i++) {
    Val member = load_value(g, rep->parts.items[i]->type, address, aliases);
    for (int k = 0; k < member.rep->leaves.count; k++) PUSH(leaves, member.leaves[k]);
  }
  return leaves_val(rep, leaves.items);
}

typedef struct {
  Reg address;
  AliasClass aliases;
} Place;

static Val store_member(Generator *g, Val member, const void *context) {
  const Place *place = context;
  store_value(g, member.rep->type, member, place->address, place->aliases);
  return constant_val(nothing_value);
}

static void store_tagged(Generator *g, Value *type, Val value, Place place) {
  if (rep_of(type)->kind != REP_UNION) {
    CALL_C(LEAF_NONE, store_stored, address_of(g, type), place.address, box(g, value));
    return;
  }
  value = convert(g, value, rep_of(type));
  store_leaf(g, value.leaves[0], tag_address(g, type, place.address), place.aliases);
  for_each_member(g, value, rep_of(VALUE(type_Nothing)), store_member, &place);
}

static bool is_borrowing(const Generator *g) { return g->op && map_get(&g->borrowers, g->op); }

static Reg load_large(Generator *g, Value *type, Reg address, AliasClass aliases) {
  if (aliases == IMMUTABLE_CLASS || is_borrowing(g))
    return index_by(g, address, int_constant(g, -1), sizeof(Value), false);
  if (!suits_slot(type)) return CALL_C(LEAF_POINTER, box_bits, address_of(g, type), address);
  Reg slot = new_stack_slot(g, (DataType *)type);
  copy_bytes(g, payload_address(g, slot, 0), address, int_constant(g, (int64_t)stored_size(type)));
  return slot;
}

Val load_value(Generator *g, Value *type, Reg address, AliasClass aliases) {
  const Rep *rep = rep_of(type);
  if (aliases == IMMUTABLE_CLASS && is_borrowing(g)) aliases = NULL;
  if (rep->kind == REP_GHOST) return leaves_val(rep, NULL);
  if (tagged_layout(type)) return load_tagged(g, type, address, aliases);
  if (!is_stored_inline(type)) return load_pointer(g, type, address, aliases);
  if (rep->kind == REP_LARGE) return leaf_val(rep, load_large(g, type, address, aliases));
  if (rep->kind == REP_SCALAR)
    return leaf_val(rep, load_leaf(g, rep->leaves.items[0], address, aliases));
  Val *fields = NEW_ARRAY(Val, rep->parts.count);
  for (int i = 0; i < rep->parts.count; i++) {
    Field field = field_of((DataType *)type, i);
    fields[i] = load_value(g, field.type, offset_by(g, address, field.offset), aliases);
  }
  return build_record(g, type, fields, rep->parts.count);
}

static void store_bits(Generator *g, Value *type, Reg box, Reg address) {
  copy_bytes(g, address, payload_address(g, box, 0), int_constant(g, (int64_t)stored_size(type)));
}

void store_value(Generator *g, Value *type, Val value, Reg address, AliasClass aliases) {
  const Rep *rep = rep_of(type);
  if (tagged_layout(type)) {
    store_tagged(g, type, value, (Place){address, aliases});
  } else if (!is_stored_inline(type)) {
    store_leaf(g, box(g, value), address, aliases);
  } else if (rep->kind == REP_LARGE) {
    store_bits(g, type, convert(g, value, rep).leaves[0], address);
  } else if (rep->kind == REP_SCALAR) {
    store_leaf(g, convert(g, value, rep).leaves[0], address, aliases);
  } else {
    value = convert(g, value, rep);
    for (int i = 0; i < rep->parts.count; i++) {
      Field field = field_of((DataType *)type, i);
      store_value(g, field.type, part_of(value, i), offset_by(g, address, field.offset), aliases);
    }
  }
}

Reg test_stored(Generator *g, Value *type, Reg address, AliasClass aliases) {
  ptrdiff_t marker = is_stored_inline(type) ? layout_of((DataType *)type)->first_box : 0;
  if (marker == NO_POINTER || tagged_layout(type)) return constant(g, LEAF_I8, true);
  return is_not_zero(g, load_leaf(g, LEAF_POINTER, offset_by(g, address, (size_t)marker), aliases));
}

Reg type_word(Generator *g, Reg box) { return load_leaf(g, LEAF_POINTER, box, TYPE_WORD_CLASS); }

Reg payload_address(Generator *g, Reg box, size_t offset) {
  return offset_by(g, box, sizeof(Value) + offset);
}

Reg allocate_inline(Generator *g, size_t size) {
  if (g->kernel && may_live_in_frame(g)) {
    Reg object = stack_space(g, size);
    clear_bytes(g, object, int_constant(g, (int64_t)size));
    return object;
  }
  int flags = g->kernel ? avoid_runtime(g) : 0;
  return emit(g, (Lir){LIR_ALLOCATE, LEAF_POINTER, flags, .number = (int64_t)size}, NULL, 0);
}

Reg allocate_box(Generator *g, DataType *type) {
  size_t size = box_size(VALUE(type));
  if (size > LARGEST_SMALL_OBJECT || needs_padding(type) || g->is_cold)
    return CALL_C(LEAF_POINTER, new_box, address_of(g, type));
  Reg object = allocate_inline(g, size);
  store_leaf(g, constant_box(g, VALUE(type)), object, TYPE_WORD_CLASS);
  return object;
}
