// Making and slicing tuples of one type of element, as memory and not element by element.
#include "jit/codegen/generator.h"
#include "jit/ir/builtin_facts.h"

static const Val NOT_INLINE = {0};

static int64_t known_count(Val value) {
  return value.constant && value.constant->type == type_Int64 ? unbox_int(value.constant) : -1;
}

// The same bytes are written as elements of a buffer and read as an immutable, and a slot is used
// again. Those alias classes differ, so LLVM must move nothing across the change.
static void change_class(Generator *g, Reg pointer) {
  emit(g, (Lir){LIR_KEEP, LEAF_NONE}, &pointer, 1);
}

static Val emit_tuple_buffer(Generator *g, const Op *op, const Val *args) {
  int64_t count = known_count(args[1]);
  if (!is_concrete(op->fact->type) || count < 0 || count > LONGEST_INFERRED_TUPLE)
    return NOT_INLINE;
  Value *type = uniform_tuple_type(parameter((DataType *)op->fact->type, 0), (int)count);
  if (!is_concrete(type)) return NOT_INLINE;
  Reg slot = new_stack_slot(g, (DataType *)type);
  change_class(g, slot);
  return leaf_val(rep_of(op->fact->type), payload_address(g, slot, 0));
}

static Val emit_tuple_from_buffer(Generator *g, Value *type, Val buffer) {
  Reg first = scalar(g, buffer);
  change_class(g, first);
  return load_value(g, type, first, IMMUTABLE_CLASS);
}

static Val emit_tuple_slice(Generator *g, DataType *type, const Val *args) {
  DataType *whole = (DataType *)args[0].rep->type;
  int64_t first = known_count(args[1]);
  if (rep_of(VALUE(whole))->kind != REP_LARGE || first < 1 ||
      first - 1 > whole->count - type->count)
    return NOT_INLINE;
  Reg start =
      payload_address(g, object_pointer(g, args[0]), field_of(whole, (int)first - 1).offset);
  return load_value(g, VALUE(type), start, IMMUTABLE_CLASS);
}

// (a..., b...)
static Val emit_concatenation(Generator *g, DataType *type, const Val *parts, int count) {
  for (int i = 0; i < count; i++)
    if (!has_name(parts[i].rep->type, name_Tuple) || !is_concrete(parts[i].rep->type))
      return NOT_INLINE;
  Reg slot = new_stack_slot(g, type);
  size_t offset = 0;
  for (int i = 0; i < count; i++) {
    Value *part = parts[i].rep->type;
    store_value(g, part, parts[i], payload_address(g, slot, offset), IMMUTABLE_CLASS);
    offset += stored_size(part);
  }
  return leaf_val(rep_of(VALUE(type)), slot);
}

Val emit_tuple_builtin(Generator *g, const Op *op, const Val *args) {
  if (op->builtin->id == BUILTIN_tuple_buffer) return emit_tuple_buffer(g, op, args);
  DataType *type = (DataType *)op->fact->type;
  if (!has_name(VALUE(type), name_Tuple) || !type->is_concrete || !type->is_uniform)
    return NOT_INLINE;
  if (op->builtin->id == BUILTIN_tuple_slice) return emit_tuple_slice(g, type, args);
  if (op->builtin->id == BUILTIN_tuple_from_buffer)
    return emit_tuple_from_buffer(g, VALUE(type), args[0]);
  bool joins = constant_builtin(op->args[0]->fact) == &builtins[BUILTIN_tuple];
  return joins && rep_of(VALUE(type))->kind == REP_LARGE
             ? emit_concatenation(g, type, args + 1, op->count - 1)
             : NOT_INLINE;
}
