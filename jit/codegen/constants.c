// Constant data.
//
// LLVM can fold loads from data that it has been given, but each element that it is given as a
// constant of its own costs it about a microsecond and a hundred bytes. So a small table goes in
// element by element, a larger one as one blob of bytes, and past the limit constant_size the code
// only holds the address of the value that the runtime already has.
#include "jit/codegen/generator.h"
#include "runtime/dispatch/limits.h"

#include <string.h>

Reg constant_box(Generator *g, Value *constant) {
  Reg address = address_of(g, constant);
  instruction_of(g, address)->extent = (int32_t)box_size(VALUE(constant->type));
  return address;
}

Reg constant_leaf(Generator *g, Leaf leaf, Value *constant) {
  // Two Buffers may point into the same memory, so neither can be an address of its own.
  if (leaf == LEAF_POINTER) {
    Reg address = payload_address(g, constant_box(g, constant), 0);
    Reg buffer = load_leaf(g, leaf, address, IMMUTABLE_CLASS);
    instruction_of(g, buffer)->flags |= LIR_INVARIANT; // the box is older than the code
    return buffer;
  }
  int64_t words[2] = {0};
  memcpy(words, payload(constant), (size_t)leaf_size(leaf));
  return emit(g, (Lir){LIR_CONSTANT, leaf, .number = words[0], .high = words[1]}, NULL, 0);
}

// LEAF_NONE unless the value is a tuple of few enough scalars of one type.
static Leaf element_leaf(Generator *g, DataType *type) {
  if (type->name != name_Tuple || !type->is_uniform ||
      rep_of(parameter(type, 0))->kind != REP_SCALAR)
    return LEAF_NONE;
  if (type->count <= limits[LIMIT_constant_elements])
    return rep_of(parameter(type, 0))->leaves.items[0];
  note_limit(LIMIT_constant_elements, g->code->instance, g->op->origin->location);
  return LEAF_NONE;
}

// The value is immutable, and has no pointers.
static Reg emit_table(Generator *g, Value *constant) {
  Lir table = {LIR_TABLE, LEAF_POINTER, .number = g->out->data.count,
               .extent = (int32_t)layout_of(constant->type)->size,
               .element = element_leaf(g, constant->type)};
  for (int i = 0; i < table.extent; i++) PUSH_PLAIN(g->out->data, ((char *)payload(constant))[i]);
  return emit(g, table, VALUES(constant_box(g, constant)));
}

Reg large_constant(Generator *g, Value *constant) {
  Reg pointer = (Reg)(intptr_t)map_get(&g->tables, constant);
  if (pointer) return pointer;
  if (!g->op) return constant_box(g, constant);
  bool is_small = (int64_t)layout_of(constant->type)->size <= limits[LIMIT_constant_size];
  if (!is_small) note_limit(LIMIT_constant_size, g->code->instance, g->op->origin->location);
  pointer = is_small && is_plain_bits(constant->type) ? emit_table(g, constant)
                                                      : constant_box(g, constant);
  map_put(&g->tables, constant, (void *)(intptr_t)pointer);
  return pointer;
}
