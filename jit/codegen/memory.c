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
//   - Type words, globals, and the payloads of immutables are each written only as such.
//
// A raw pointer, a copy of many elements, and every call may touch any class.
#include "jit/codegen/generator.h"
#include "runtime/object/heap.h"

#include <string.h>

const char IMMUTABLE_CLASS[] = "immutable", TYPE_WORD_CLASS[] = "type", GLOBAL_CLASS[] = "global";
static const char POINTERS_CLASS[] = "pointers", PLAIN_CLASS[] = "plain";

AliasClass field_class(DataType *type, int field) {
  if (type->name->kind != NAME_MUTABLE) return IMMUTABLE_CLASS;
  return may_be_wrapped(type, field) ? PLAIN_CLASS : field_identity(type, field);
}

AliasClass element_class(Value *type) {
  if (!stores_pointers(type)) return PLAIN_CLASS;
  return is_stored_inline(type) ? (AliasClass)type : POINTERS_CLASS;
}

static LLVMMetadataRef metadata_string(Generator *g, const char *text) {
  return LLVMMDStringInContext2(g->context, text, strlen(text));
}

static void attach(Generator *g, LLVMValueRef instruction, const char *kind, LLVMMetadataRef *items,
                   size_t count) {
  LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(g->context, kind, (unsigned)strlen(kind)),
                  LLVMMetadataAsValue(g->context, LLVMMDNodeInContext2(g->context, items, count)));
}

// Sibling types in LLVM's type-based alias analysis never alias.
static LLVMValueRef describe_access(Generator *g, LLVMValueRef access, LLVMTypeRef type,
                                    AliasClass aliases) {
  unsigned size = (unsigned)LLVMABISizeOfType(LLVMGetModuleDataLayout(g->unit->module), type);
  // Layouts align each leaf to its size. But a payload follows one word, so it is never aligned
  // more strictly than that; and raw pointers and wrapped memory promise nothing.
  bool is_foreign = !aliases || aliases == PLAIN_CLASS;
  LLVMSetAlignment(access, is_foreign ? 1 : size < sizeof(void *) ? size : sizeof(void *));
  if (!aliases) return access;
  LLVMMetadataRef zero = LLVMValueAsMetadata(int_constant(g, 0));
  LLVMMetadataRef node = map_get(&g->alias_classes, aliases);
  if (!node) {
    LLVMMetadataRef root =
        LLVMMDNodeInContext2(g->context, (LLVMMetadataRef[]){metadata_string(g, "vitro")}, 1);
    LLVMMetadataRef name = metadata_string(g, format("class %d", g->alias_classes.count));
    node = LLVMMDNodeInContext2(g->context, (LLVMMetadataRef[]){name, root, zero}, 3);
    map_put(&g->alias_classes, aliases, node);
  }
  attach(g, access, "tbaa", (LLVMMetadataRef[]){node, node, zero}, 3);
  return access;
}

LLVMValueRef load_leaf(Generator *g, LLVMTypeRef type, LLVMValueRef address, AliasClass aliases) {
  return describe_access(g, LLVMBuildLoad2(g->ir, type, address, ""), type, aliases);
}

void store_leaf(Generator *g, LLVMValueRef leaf, LLVMValueRef address, AliasClass aliases) {
  describe_access(g, LLVMBuildStore(g->ir, leaf, address), LLVMTypeOf(leaf), aliases);
}

size_t box_size(Value *type) {
  if (type == VALUE(type_String)) return sizeof(String);
  return is_concrete(type) ? sizeof(Value) + layout_of((DataType *)type)->size : 0;
}

// Knowing that the object can be read lets LLVM move loads of its fields out of loops. A field or
// an element is null until it is set, and after that a box of its declared type, which is
// word-aligned.
static Val load_pointer(Generator *g, Value *type, LLVMValueRef address, AliasClass aliases) {
  LLVMValueRef pointer = load_leaf(g, g->pointer, address, aliases);
  if (box_size(type) > 0 && !g->is_cold) {
    LLVMMetadataRef size = LLVMValueAsMetadata(int_constant(g, (int64_t)box_size(type)));
    LLVMMetadataRef alignment = LLVMValueAsMetadata(int_constant(g, sizeof(void *)));
    attach(g, pointer, "dereferenceable_or_null", &size, 1);
    attach(g, pointer, "align", &alignment, 1);
  }
  return leaf_val(box_rep(type), pointer);
}

Val load_box(Generator *g, Value *type, LLVMValueRef address) {
  Val value = load_pointer(g, type, address, NULL);
  attach(g, value.leaves[0], "nonnull", NULL, 0);
  attach(g, value.leaves[0], "noundef", NULL, 0);
  return value;
}

static LLVMValueRef tag_address(Generator *g, Value *type, LLVMValueRef address) {
  return offset_by(g, address, tag_offset(tagged_layout(type)));
}

// Any bits are harmless, so every member is read from them, and nothing branches.
static Val load_tagged(Generator *g, Value *type, LLVMValueRef address, AliasClass aliases) {
  const Rep *rep = rep_of(type);
  if (rep->kind != REP_UNION)
    return leaf_val(box_rep(type), CALL_C(g->pointer, load_stored, address_of(g, type), address));
  LIST(LLVMValueRef) leaves = {0};
  PUSH(leaves, load_leaf(g, g->i8, tag_address(g, type, address), aliases));
  for (int i = 0; i < rep->parts.count; i++) {
    Val member = load_value(g, rep->parts.items[i]->type, address, aliases);
    for (int k = 0; k < member.rep->leaves.count; k++) PUSH(leaves, member.leaves[k]);
  }
  return leaves_val(rep, leaves.items);
}

typedef struct {
  LLVMValueRef address;
  AliasClass aliases;
} Place;

static Val store_member(Generator *g, Val member, const void *context) {
  const Place *place = context;
  store_value(g, member.rep->type, member, place->address, place->aliases);
  return constant_val(nothing_value);
}

static void store_tagged(Generator *g, Value *type, Val value, Place place) {
  if (rep_of(type)->kind != REP_UNION) {
    CALL_C(g->nothing, store_stored, address_of(g, type), place.address, box(g, value));
    return;
  }
  value = convert(g, value, rep_of(type));
  store_leaf(g, value.leaves[0], tag_address(g, type, place.address), place.aliases);
  for_each_member(g, value, rep_of(VALUE(type_Nothing)), store_member, &place);
}

Val load_value(Generator *g, Value *type, LLVMValueRef address, AliasClass aliases) {
  const Rep *rep = rep_of(type);
  if (rep->kind == REP_GHOST) return leaves_val(rep, NULL);
  if (tagged_layout(type)) return load_tagged(g, type, address, aliases);
  if (!is_stored_inline(type)) return load_pointer(g, type, address, aliases);
  if (rep->kind == REP_LARGE && aliases == IMMUTABLE_CLASS)
    return leaf_val(rep, LLVMBuildGEP2(g->ir, g->pointer, address,
                                       (LLVMValueRef[]){int_constant(g, -1)}, 1, ""));
  if (rep->kind == REP_LARGE)
    return leaf_val(rep, CALL_C(g->pointer, box_bits, address_of(g, type), address));
  if (rep->kind == REP_SCALAR)
    return leaf_val(rep, load_leaf(g, leaf_type(g, rep->leaves.items[0]), address, aliases));
  Val *fields = NEW_ARRAY(Val, rep->parts.count);
  for (int i = 0; i < rep->parts.count; i++) {
    Field field = field_of((DataType *)type, i);
    fields[i] = load_value(g, field.type, offset_by(g, address, field.offset), aliases);
  }
  return build_record(g, type, fields, rep->parts.count);
}

static void store_bits(Generator *g, Value *type, LLVMValueRef box, LLVMValueRef address) {
  LLVMBuildMemMove(g->ir, address, 1, payload_address(g, box, 0), 1,
                   int_constant(g, (int64_t)stored_size(type)));
}

void store_value(Generator *g, Value *type, Val value, LLVMValueRef address, AliasClass aliases) {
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

LLVMValueRef test_stored(Generator *g, Value *type, LLVMValueRef address, AliasClass aliases) {
  ptrdiff_t marker = is_stored_inline(type) ? layout_of((DataType *)type)->first_box : 0;
  if (marker == NO_POINTER || tagged_layout(type)) return LLVMConstInt(g->i1, 1, false);
  return LLVMBuildIsNotNull(
      g->ir, load_leaf(g, g->pointer, offset_by(g, address, (size_t)marker), aliases), "");
}

LLVMValueRef type_word(Generator *g, LLVMValueRef box) {
  return load_leaf(g, g->pointer, box, TYPE_WORD_CLASS);
}

LLVMValueRef payload_address(Generator *g, LLVMValueRef box, size_t offset) {
  return offset_by(g, box, sizeof(Value) + offset);
}

LLVMValueRef allocate_inline(Generator *g, size_t size) {
  return emit_call(g, allocator(g->unit, g->is_new_memory_fresh), g->pointer,
                   VALUES(int_constant(g, (int64_t)size)));
}

LLVMValueRef allocate_box(Generator *g, DataType *type) {
  size_t size = box_size(VALUE(type));
  if (size > LARGEST_SMALL_OBJECT || needs_padding(type) || g->is_cold || g->function != g->main)
    return CALL_C(g->pointer, new_box, address_of(g, type));
  LLVMValueRef object = allocate_inline(g, size);
  store_leaf(g, address_of(g, type), object, TYPE_WORD_CLASS);
  return object;
}
