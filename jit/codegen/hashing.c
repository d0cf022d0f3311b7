// object_hash of a symbol, a mutable object, or of a struct of plain numbers, with no call and no
// box. It is the default `hash`, so a Dict keyed by a user's struct spends its time here. The
// result must be what value_hash() gives.
#include "jit/codegen/generator.h"

static Reg mix(Generator *g, Reg hash, Reg word) {
  Reg multiplier = int_constant(g, (int64_t)HASH_MULTIPLIER);
  hash = COMPUTE(mul_int, COMPUTE(xor_int, hash, word), multiplier);
  return COMPUTE(xor_int, hash, COMPUTE(lshr_int, hash, int_constant(g, 32)));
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

static Reg payload_hash(Generator *g, const Rep *rep, Val value) {
  value = convert(g, value, rep);
  if (rep->kind == REP_SCALAR) {
    Reg bits = scalar(g, value);
    if (rep->leaves.items[0] == LEAF_F32) bits = CAST(bitcast, LEAF_I32, bits);
    if (rep->leaves.items[0] == LEAF_F64) return CAST(bitcast, LEAF_I64, bits);
    return CAST(zext_int, LEAF_I64, bits);
  }
  Reg hash = int_constant(g, 0);
  for (int i = 0; i < rep->parts.count; i++)
    hash = mix(g, hash, payload_hash(g, rep->parts.items[i], part_of(value, i)));
  return hash;
}

Reg emit_object_hash(Generator *g, Val value) {
  const DataType *type = (DataType *)value.rep->type;
  if (type == type_Symbol)
    return load_leaf(g, LEAF_I64, offset_by(g, box(g, value), offsetof(Symbol, hash)),
                     IMMUTABLE_CLASS);
  if (is_concrete(value.rep->type) && type->name->kind == NAME_MUTABLE)
    return mix(g, int_constant(g, 0), CAST(bitcast, LEAF_I64, box(g, value)));
  const Rep *rep = rep_of(value.rep->type);
  if (!is_made_of_words(rep)) return CALL_C(LEAF_I64, value_hash, box(g, value));
  return mix(g, int_constant(g, (int64_t)type->hash), payload_hash(g, rep, value));
}
