// The compiler's side of the intrinsics: the LLVM column of the table in
// runtime/builtins/intrinsics.h.
#include "jit/codegen/generator.h"
#include "runtime/object/error.h"

#include <math.h>

static LLVMValueRef on_first_type(Generator *g, const char *name, LLVMValueRef *args, int count) {
  return llvm_intrinsic(g, name, (LLVMTypeRef[]){LLVMTypeOf(args[0])}, 1, args, count);
}

#define OP(name, ...) LLVMBuild##name(g->ir, __VA_ARGS__, "")
#define LLVM(name, ...) on_first_type(g, name, VALUES(__VA_ARGS__))
#define LIBM(name, ...) call_libm(g, (void *)OWN_FUNCTION(name), VALUES(__VA_ARGS__))
#define OVERFLOWS(name, a, b) OP(ExtractValue, LLVM(name ".with.overflow", a, b), 1)
#define ACCUMULATE(name, a, b) perhaps_reassociated(g, OP(name, a, b))
#define DEFINED_AT_ZERO LLVMConstInt(g->i1, 0, false)

static LLVMValueRef like(LLVMValueRef model, int64_t number) {
  return LLVMConstInt(LLVMTypeOf(model), (uint64_t)number, true);
}

static unsigned width_of(LLVMValueRef integer) { return LLVMGetIntTypeWidth(LLVMTypeOf(integer)); }

// The same function as the interpreter's, in double precision like it, so that both tiers agree.
static LLVMValueRef call_libm(Generator *g, void *function, LLVMValueRef *args, int count) {
  LLVMTypeRef type = LLVMTypeOf(args[0]);
  LLVMTypeRef wide = leaf_type(g, LEAF_F64);
  for (int i = 0; i < count; i++) args[i] = OP(FPCast, args[i], wide);
  LLVMValueRef call = emit_call(g, address_of(g, function), wide, args, count);
  mark_call(g, call, "memory");     // none: it may set errno, which nothing reads after it
  mark_call(g, call, "willreturn"); // these report no error but through their result
  return OP(FPCast, call, type);
}

// Only an @simd loop's accumulator may be summed in another order, which is what the macro permits.
// No other operation has a flag: floats round one at a time, and integers wrap.
static LLVMValueRef perhaps_reassociated(Generator *g, LLVMValueRef result) {
  if (g->op->flags & IR_REASSOCIATE && LLVMIsAInstruction(result))
    LLVMSetFastMathFlags(result, LLVMFastMathAllowReassoc | LLVMFastMathAllowContract);
  return result;
}

static _Noreturn void throw_divide_error(void) { throw_new("DivideError", 0); }

static void require_division(Generator *g, LLVMValueRef is_possible) {
  if (is_possible == LLVMConstInt(g->i1, 1, false)) return;
  Guard guard = begin_guard(g, is_possible);
  emit_call(g, address_of(g, (void *)throw_divide_error), g->nothing, NULL, 0);
  end_guard(g, guard);
}

static LLVMValueRef divisor(Generator *g, LLVMValueRef b) {
  require_division(g, OP(IsNotNull, b));
  return b;
}

static LLVMValueRef signed_quotient(Generator *g, LLVMValueRef a, LLVMValueRef b) {
  LLVMValueRef smallest = OP(Shl, like(a, 1), like(a, width_of(a) - 1));
  LLVMValueRef fits = OP(Or, OP(ICmp, LLVMIntNE, a, smallest), OP(ICmp, LLVMIntNE, b, like(b, -1)));
  require_division(g, OP(And, fits, OP(IsNotNull, b)));
  return OP(SDiv, a, b);
}

// The machine traps on the remainder of the smallest integer by -1, which is 0 as it is for 1.
static LLVMValueRef signed_remainder(Generator *g, LLVMValueRef a, LLVMValueRef b) {
  divisor(g, b);
  return OP(SRem, a, OP(Select, OP(ICmp, LLVMIntEQ, b, like(b, -1)), like(b, 1), b));
}

// LLVM leaves a count past the width undefined.
static LLVMValueRef shift(Generator *g, LLVMOpcode kind, LLVMValueRef a, LLVMValueRef count) {
  LLVMValueRef is_small = OP(ICmp, LLVMIntULT, count, like(count, width_of(a)));
  LLVMValueRef shifted = OP(BinOp, kind, a, OP(IntCast2, count, LLVMTypeOf(a), false));
  return OP(Select, is_small, shifted,
            kind == LLVMAShr ? OP(AShr, a, like(a, width_of(a) - 1)) : like(a, 0));
}

static LLVMValueRef swap_bytes(Generator *g, LLVMValueRef a) {
  return width_of(a) == 8 ? a : LLVM("bswap", a);
}

static LLVMValueRef same_bits(Generator *g, LLVMValueRef a, LLVMTypeRef to) {
  if (LLVMTypeOf(a) == to) return a;
  if (LLVMTypeOf(a) == g->pointer) return OP(BitCast, OP(PtrToInt, a, g->i64), to);
  return to == g->pointer ? OP(IntToPtr, OP(BitCast, a, g->i64), to) : OP(BitCast, a, to);
}

static LLVMValueRef saturate(Generator *g, const char *name, LLVMValueRef a, LLVMTypeRef to) {
  return llvm_intrinsic(g, format("%s.sat", name), (LLVMTypeRef[]){to, LLVMTypeOf(a)}, 2, &a, 1);
}

static LLVMValueRef translate(Generator *g, BuiltinId id, const LLVMValueRef *operands,
                              LLVMTypeRef to) {
  LLVMValueRef a = operands[0];
  LLVMValueRef b = operands[1];
  LLVMValueRef c = operands[2];
  switch (id) {
#define TRANSLATE(name, sort, in_c, in_llvm)                                                       \
  case BUILTIN_##name: return in_llvm;
    INTRINSICS(TRANSLATE)
  default: return NULL;
  }
}

Val emit_intrinsic(Generator *g, const Op *op, const Val *args) {
  IntrinsicSort sort = op->builtin->sort;
  DataType *types[3] = {0};
  bool are_known = accepts_arguments(op->builtin, op->count);
  for (int i = 0; i < op->count && are_known; i++) {
    Value *type = i == 0 && IS_CONVERSION(sort) ? args[0].constant : args[i].rep->type;
    are_known = type && is_concrete(type);
    types[i] = (DataType *)type;
  }
  DataType *result = are_known ? intrinsic_result(sort, types) : NULL;
  if (!result) return emit_builtin_call(g, op->builtin, args, op->count);

  LLVMValueRef operands[3] = {0};
  for (int i = IS_CONVERSION(sort); i < op->count; i++)
    operands[i - IS_CONVERSION(sort)] = scalar(g, args[i]);
  const Rep *rep = rep_of(VALUE(result));
  LLVMValueRef leaf = translate(g, op->builtin->id, operands, leaf_type(g, rep->leaves.items[0]));
  // A Bool is a byte that holds 0 or 1.
  return result == type_Bool ? bool_val(g, OP(IntCast2, leaf, g->i1, false)) : leaf_val(rep, leaf);
}
