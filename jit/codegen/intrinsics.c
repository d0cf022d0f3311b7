// Intrinsics. LIR has them as they are, but for division, which must not fail there.
#include "jit/codegen/generator.h"
#include "runtime/object/error.h"

static _Noreturn void throw_divide_error(void) { throw_new("DivideError", 0); }

static Reg smallest_integer(Generator *g, Leaf leaf) {
  return COMPUTE(shl_int, constant(g, leaf, 1), int_constant(g, 8 * leaf_size(leaf) - 1));
}

static void check_division(Generator *g, BuiltinId id, Reg a, Reg b) {
  Leaf leaf = leaf_of(g, a);
  Reg minus_one = constant(g, leaf, -1);
  const Lir *divisor = instruction_of(g, b);
  if (divisor->op == LIR_CONSTANT && divisor->number != 0 &&
      divisor->number != instruction_of(g, minus_one)->number)
    return;
  Reg fails = is_zero(g, b);
  if (id == BUILTIN_sdiv_int) {
    Reg is_smallest = COMPUTE(eq_int, a, smallest_integer(g, leaf));
    fails = COMPUTE(or_int, fails, COMPUTE(and_int, is_smallest, COMPUTE(eq_int, b, minus_one)));
  }
  Guard guard = begin_guard(g, negate(g, fails));
  emit_call(g, FUNCTION(throw_divide_error), LEAF_NONE, NULL, 0);
  end_guard(g, guard);
}

// Whether the result is sure to be 0 or 1, if it is to be a Bool.
static bool gives_truth(const Builtin *builtin) {
  return builtin->sort == INT_TEST || builtin->sort == FLOAT_TEST ||
         builtin->id == BUILTIN_and_int || builtin->id == BUILTIN_or_int ||
         builtin->id == BUILTIN_xor_int;
}

Val emit_intrinsic(Generator *g, const Op *op, const Val *args) {
  IntrinsicSort sort = op->builtin->sort;
  DataType *types[3] = {0};
  bool are_known = accepts_arguments(op->builtin, op->count);
  for (int i = 0; i < op->count && are_known; i++) {
    Value *type = i == 0 && IS_CONVERSION(sort) ? args[0].constant : args[i].rep->type;
    are_known = type && is_concrete(type) && is_scalar_type((DataType *)type);
    types[i] = (DataType *)type;
  }
  DataType *result = are_known ? intrinsic_result(sort, types) : NULL;
  if (!result) return emit_builtin_call(g, op->builtin, args, op->count);

  Reg operands[3] = {0};
  for (int i = IS_CONVERSION(sort); i < op->count; i++)
    operands[i - IS_CONVERSION(sort)] = scalar(g, args[i]);
  BuiltinId id = op->builtin->id;
  if (result == type_Bool && id == BUILTIN_not_int) return bool_val(negate(g, operands[0]));
  if (sort == INT_DIVISION) check_division(g, id, operands[0], operands[1]);
  const Rep *rep = rep_of(VALUE(result));
  Reg leaf = intrinsic(g, id, rep->leaves.items[0], operands, op->count - IS_CONVERSION(sort));
  // Only an @simd loop's accumulator may be summed in another order, which the macro permits. No
  // other operation has a flag: floats round one at a time, and integers wrap.
  if (op->flags & IR_REASSOCIATE) instruction_of(g, leaf)->flags = LIR_REASSOCIATE;
  if (result == type_Bool && !gives_truth(op->builtin))
    leaf = COMPUTE(and_int, leaf, constant(g, LEAF_I8, 1));
  return leaf_val(rep, leaf);
}
