// object_hash of a symbol, a mutable object, or of a struct of plain numbers, with no call and no
// box. It is the default `hash`, so a Dict keyed by a user's struct spends its time here. The
// result must be what value_hash() gives.
#include "jit/codegen/generator.h"

static LLVMValueRef mix(Generator *g, LLVMValueRef hash, LLVMValueRef word) {
  LLVMValueRef multiplier = LLVMConstInt(g->i64, HASH_MULTIPLIER, false);
  hash = LLVMBuildMul(g->ir, LLVMBuildXor(g->ir, hash, word, ""), multiplier, "");
  return LLVMBuildXor(g->ir, hash, LLVMBuildLShr(g->ir, hash, int_constant(g, 32), ""), "");
}

static bool is_made_of_words(const Rep *rep) {
  if (!is_concrete(rep->type)) return false;
  if (rep->kind == REP_SCALAR)
    return rep->leaves.items[0] != LEAF_I128 && rep->leaves.items[0] != LEAF_POINTER;
  if (rep->kind != REP_RECORD) return false;
  for (int i = 0; i < rep->parts.count; i++)
    if (!field_of((DataType *)rep->type, i).is_inline || !is_made_of_words(rep->parts.items[i]))
      return false;
  return true;
}

static LLVMValueRef payload_hash(Generator *g, const Rep *rep, Val value) {
  value = convert(g, value, rep);
  if (rep->kind == REP_SCALAR) {
    LLVMValueRef bits = scalar(g, value);
    if (rep->leaves.items[0] == LEAF_F32) bits = LLVMBuildBitCast(g->ir, bits, g->i32, "");
    return LLVMBuildZExtOrBitCast(g->ir, bits, g->i64, "");
  }
  LLVMValueRef hash = int_constant(g, 0);
  for (int i = 0; i < rep->parts.count; i++)
    hash = mix(g, hash, payload_hash(g, rep->parts.items[i], part_of(value, i)));
  return hash;
}

LLVMValueRef emit_object_hash(Generator *g, Val value) {
  const DataType *type = (DataType *)value.rep->type;
  if (type == type_Symbol)
    return load_leaf(g, g->i64, offset_by(g, box(g, value), offsetof(Symbol, hash)),
                     IMMUTABLE_CLASS);
  if (is_concrete(value.rep->type) && type->name->kind == NAME_MUTABLE)
    return mix(g, int_constant(g, 0), LLVMBuildPtrToInt(g->ir, box(g, value), g->i64, ""));
  const Rep *rep = rep_of(value.rep->type);
  if (!is_made_of_words(rep)) return CALL_C(g->i64, value_hash, box(g, value));
  return mix(g, LLVMConstInt(g->i64, type->hash, false), payload_hash(g, rep, value));
}
