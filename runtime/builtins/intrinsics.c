// The intrinsics on boxes, and on bare bits of any width.
#include "runtime/builtins/builtins.h"
#include "runtime/builtins/compute.h"
#include "runtime/object/layout.h"

#include <string.h>

static inline Bits bits_of(const Value *value) {
  if (width_of(value->type) == 64) return *(uint64_t *)payload(value);
  Bits bits = 0;
  memcpy(&bits, payload(value), width_of(value->type) / 8);
  return bits;
}

static inline Value *box_result(DataType *type, Bits bits) {
  if (type == type_Bool) return box_bool(bits & 1);
  if (type == type_Int64) return box_int((int64_t)bits);
  return type == type_Float64 ? box_float(real_of(bits, 64)) : box_bits(type, &bits);
}

static inline DataType *checked_result(const char *name, IntrinsicSort sort, Value **args) {
  DataType *types[3];
  for (int i = 0; i < ARGUMENT_COUNT(sort); i++) types[i] = args[i]->type;
  if (IS_CONVERSION(sort) && is_datatype(args[0])) types[0] = (DataType *)args[0];
  DataType *result = intrinsic_result(sort, types);
  if (!result) throw_error("%s: the operands have the wrong types", name);
  return result;
}

#define DEFINE_INTRINSIC(name, sort, in_c, in_llvm)                                                \
  Value *builtin_##name(Value **args, int count) {                                                 \
    DataType *result = checked_result(#name, sort, args);                                          \
    Value *first = args[IS_CONVERSION(sort)];                                                      \
    return box_result(result,                                                                      \
                      compute_##name(width_of(result), width_of(first->type), bits_of(first),      \
                                     bits_of(args[ARGUMENT_COUNT(sort) > 1]),                      \
                                     bits_of(args[count - 1])));                                   \
  }                                                                                                \
                                                                                                   \
  static void apply_##name(unsigned result, unsigned bits, Bits *operands) {                       \
    operands[0] = compute_##name(result, bits, operands[0], operands[1], operands[2]);             \
  }
INTRINSICS(DEFINE_INTRINSIC)

IntrinsicOnBits intrinsic_on_bits(unsigned id) {
#define ON_BITS(name, ...) [BUILTIN_##name] = apply_##name,
  static const IntrinsicOnBits functions[BUILTIN_COUNT] = {INTRINSICS(ON_BITS)};
  return functions[id];
}
