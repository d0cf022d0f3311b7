// Constant data.
//
// LLVM can fold loads from data that it has been given, but each element that it is given as a
// constant of its own costs it about a microsecond and a hundred bytes. So a small table goes in
// element by element, a larger one as one blob of bytes, and past the limit constant_size the code
// only holds the address of the value that the runtime already has.
#include "jit/codegen/generator.h"
#include "runtime/dispatch/limits.h"

#include <string.h>

LLVMValueRef constant_leaf(Generator *g, Leaf leaf, const void *bits) {
  if (leaf == LEAF_POINTER) return address_of(g, *(void *const *)bits);
  unsigned size = leaf == LEAF_F32 ? 4 : leaf == LEAF_F64 ? 8 : 1U << (leaf - LEAF_I8);
  uint64_t words[2] = {0};
  memcpy(words, bits, size);
  LLVMValueRef integer =
      LLVMConstIntOfArbitraryPrecision(LLVMIntTypeInContext(g->context, 8 * size), 2, words);
  return LLVMConstBitCast(integer, leaf_type(g, leaf));
}

// NULL unless the value is a tuple of few enough scalars of one type.
static LLVMValueRef typed_elements(Generator *g, Value *constant) {
  DataType *type = constant->type;
  if (type->name != name_Tuple || !type->is_uniform ||
      rep_of(parameter(type, 0))->kind != REP_SCALAR)
    return NULL;
  if (type->count > limits[LIMIT_constant_elements]) {
    note_limit(LIMIT_constant_elements, g->code->instance, g->op->origin->location);
    return NULL;
  }
  Leaf leaf = rep_of(parameter(type, 0))->leaves.items[0];
  LLVMValueRef *elements = allocate_bytes((size_t)type->count * sizeof(LLVMValueRef));
  for (int i = 0; i < type->count; i++)
    elements[i] = constant_leaf(g, leaf, (char *)payload(constant) + field_of(type, i).offset);
  return LLVMConstArray2(leaf_type(g, leaf), elements, (uint64_t)type->count);
}

static LLVMValueRef copy_into_module(Generator *g, Value *constant) {
  LLVMValueRef data = typed_elements(g, constant);
  if (!data)
    data = LLVMConstStringInContext2(g->context, payload(constant), layout_of(constant->type)->size,
                                     true);
  // With no type word in front it is not a box, so nothing will keep a pointer into the code.
  LLVMValueRef whole =
      LLVMConstStructInContext(g->context, (LLVMValueRef[]){int_constant(g, 0), data}, 2, true);
  LLVMValueRef global = LLVMAddGlobal(g->unit->module, LLVMTypeOf(whole), "data");
  LLVMSetInitializer(global, whole);
  LLVMSetGlobalConstant(global, true); // the value is immutable, and has no pointers
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetAlignment(global, sizeof(void *));
  return global;
}

LLVMValueRef large_constant(Generator *g, Value *constant) {
  LLVMValueRef pointer = map_get(&g->constants, constant);
  if (pointer) return pointer;
  bool is_small = (int64_t)layout_of(constant->type)->size <= limits[LIMIT_constant_size];
  if (!is_small) note_limit(LIMIT_constant_size, g->code->instance, g->op->origin->location);
  pointer = is_small && is_plain_bits(constant->type) ? copy_into_module(g, constant)
                                                      : address_of(g, constant);
  map_put(&g->constants, constant, pointer);
  return pointer;
}
