// Intrinsics: the machine's operations on primitive values.
//
// A row gives a name, a sort, and the meaning twice, in C and in LLVM, side by side so that a
// mismatch is easy to see. The sort decides the operand and result types, for the interpreter and
// for inference alike. Only jit/orc expands the last column.
//
// In C, `a` and `b` are integer operands widened to 128 bits, `sa` and `sb` the same with their
// signs, `bits` their width, and `x`, `y` and `z` float operands as doubles. The result is cut to
// its type. In LLVM the operands are `a`, `b` and `c`, and a conversion's result type is `to`.
#pragma once

#include "runtime/builtins/elementary.h"
#include "runtime/builtins/own_function.h"
#include "runtime/types/types.h"

typedef enum {
  INT_UNARY,
  INT_BINARY,
  INT_DIVISION, // may throw; for LLVM, codegen has tested the divisor
  INT_SHIFT,    // the count is a UInt64
  INT_TEST,
  FLOAT_UNARY,
  FLOAT_BINARY,
  FLOAT_TERNARY,
  FLOAT_TEST,
  // Conversions take the result type first.
  SAME_BITS,
  INT_TO_INT,
  INT_TO_FLOAT,
  FLOAT_TO_INT,
  FLOAT_TO_FLOAT,
} IntrinsicSort;

// clang-format off
#define LIBM_UNARY(X, name)  X(libm_##name, FLOAT_UNARY,  OWN_FUNCTION(name)(x),    LIBM(name, a))
#define QUICK(X, name)       X(libm_##name, FLOAT_UNARY,  quick_##name(x),          LIBM(quick_##name, a))
#define LIBM_BINARY(X, name) X(libm_##name, FLOAT_BINARY, OWN_FUNCTION(name)(x, y), LIBM(name, a, b))

#define INTRINSICS(X)                                                                              \
  X(add_int,        INT_BINARY,     a + b,                       OP(Add, a, b))                    \
  X(sub_int,        INT_BINARY,     a - b,                       OP(Sub, a, b))                    \
  X(mul_int,        INT_BINARY,     a * b,                       OP(Mul, a, b))                    \
  X(and_int,        INT_BINARY,     a & b,                       OP(And, a, b))                    \
  X(or_int,         INT_BINARY,     a | b,                       OP(Or, a, b))                     \
  X(xor_int,        INT_BINARY,     a ^ b,                       OP(Xor, a, b))                    \
  X(neg_int,        INT_UNARY,      -a,                          OP(Neg, a))                       \
  X(not_int,        INT_UNARY,      ~a,                          OP(Not, a))                       \
  X(ctpop_int,      INT_UNARY,      count_ones(a),               LLVM("ctpop", a))                 \
  X(ctlz_int,       INT_UNARY,      bits - bit_length(a),        LLVM("ctlz", a, DEFINED_AT_ZERO)) \
  X(cttz_int,       INT_UNARY,      a ? count_ones(~a & (a - 1)) : bits,                           \
                                                                 LLVM("cttz", a, DEFINED_AT_ZERO)) \
  X(bswap_int,      INT_UNARY,      swap_bytes(a, bits),         swap_bytes(u, a))                 \
  X(sdiv_int,       INT_DIVISION,   signed_quotient(sa, sb, bits), OP(SDiv, a, b))                \
  X(srem_int,       INT_DIVISION,   signed_remainder(sa, sb, bits), signed_remainder(u, a, b))     \
  X(udiv_int,       INT_DIVISION,   a / divisor(b),              OP(UDiv, a, b))                   \
  X(urem_int,       INT_DIVISION,   a % divisor(b),              OP(URem, a, b))                   \
  X(shl_int,        INT_SHIFT,      b < bits ? a << b : 0,       shift(u, LLVMShl, a, b))          \
  X(lshr_int,       INT_SHIFT,      b < bits ? a >> b : 0,       shift(u, LLVMLShr, a, b))         \
  X(ashr_int,       INT_SHIFT,      sa >> (b < bits ? b : 127),  shift(u, LLVMAShr, a, b))         \
  X(eq_int,         INT_TEST,       a == b,                      OP(ICmp, LLVMIntEQ, a, b))        \
  X(slt_int,        INT_TEST,       sa < sb,                     OP(ICmp, LLVMIntSLT, a, b))       \
  X(sle_int,        INT_TEST,       sa <= sb,                    OP(ICmp, LLVMIntSLE, a, b))       \
  X(ult_int,        INT_TEST,       a < b,                       OP(ICmp, LLVMIntULT, a, b))       \
  X(ule_int,        INT_TEST,       a <= b,                      OP(ICmp, LLVMIntULE, a, b))       \
  X(sadd_overflows, INT_TEST,       SIGNED_OVERFLOW(add),        OVERFLOWS("sadd", a, b))          \
  X(ssub_overflows, INT_TEST,       SIGNED_OVERFLOW(sub),        OVERFLOWS("ssub", a, b))          \
  X(smul_overflows, INT_TEST,       SIGNED_OVERFLOW(mul),        OVERFLOWS("smul", a, b))          \
  X(uadd_overflows, INT_TEST,       UNSIGNED_OVERFLOW(add),      OVERFLOWS("uadd", a, b))          \
  X(usub_overflows, INT_TEST,       UNSIGNED_OVERFLOW(sub),      OVERFLOWS("usub", a, b))          \
  X(umul_overflows, INT_TEST,       UNSIGNED_OVERFLOW(mul),      OVERFLOWS("umul", a, b))          \
  X(add_float,      FLOAT_BINARY,   x + y,                       ACCUMULATE(FAdd, a, b))           \
  X(sub_float,      FLOAT_BINARY,   x - y,                       ACCUMULATE(FSub, a, b))           \
  X(mul_float,      FLOAT_BINARY,   x * y,                       ACCUMULATE(FMul, a, b))           \
  X(div_float,      FLOAT_BINARY,   x / y,                       OP(FDiv, a, b))                   \
  X(neg_float,      FLOAT_UNARY,    -x,                          OP(FNeg, a))                      \
  X(abs_float,      FLOAT_UNARY,    fabs(x),                     LLVM("fabs", a))                  \
  X(copysign_float, FLOAT_BINARY,   copysign(x, y),              LLVM("copysign", a, b))           \
  X(min_float,      FLOAT_BINARY,   fminimum(x, y),              LLVM("minimum", a, b))            \
  X(max_float,      FLOAT_BINARY,   fmaximum(x, y),              LLVM("maximum", a, b))            \
  X(sqrt_float,     FLOAT_UNARY,    sqrt(x),                     LLVM("sqrt", a))                  \
  X(floor_float,    FLOAT_UNARY,    floor(x),                    LLVM("floor", a))                 \
  X(ceil_float,     FLOAT_UNARY,    ceil(x),                     LLVM("ceil", a))                  \
  X(trunc_float,    FLOAT_UNARY,    trunc(x),                    LLVM("trunc", a))                 \
  X(rint_float,     FLOAT_UNARY,    rint(x),                     LLVM("rint", a))                  \
  X(fma_float,      FLOAT_TERNARY,  fused(x, y, z, bits),        LLVM("fma", a, b, c))             \
  X(eq_float,       FLOAT_TEST,     x == y,                      OP(FCmp, LLVMRealOEQ, a, b))      \
  X(lt_float,       FLOAT_TEST,     x < y,                       OP(FCmp, LLVMRealOLT, a, b))      \
  X(le_float,       FLOAT_TEST,     x <= y,                      OP(FCmp, LLVMRealOLE, a, b))      \
  X(bitcast,        SAME_BITS,      a,                           same_bits(u, a, to))              \
  X(sext_int,       INT_TO_INT,     sa,                          OP(IntCast2, a, to, true))        \
  X(zext_int,       INT_TO_INT,     a,                           OP(IntCast2, a, to, false))       \
  X(sitofp,         INT_TO_FLOAT,   ROUNDED_ONCE(sa),            OP(SIToFP, a, to))                \
  X(uitofp,         INT_TO_FLOAT,   ROUNDED_ONCE(a),             OP(UIToFP, a, to))                \
  X(fptosi,         FLOAT_TO_INT,   saturate(x, result, true),   saturate(u, "fptosi", a, to))     \
  X(fptoui,         FLOAT_TO_INT,   saturate(x, result, false),  saturate(u, "fptoui", a, to))     \
  X(fpconvert,      FLOAT_TO_FLOAT, x,                           OP(FPCast, a, to))                \
  QUICK(X, sin)        QUICK(X, cos)        LIBM_UNARY(X, tan)                                     \
  LIBM_UNARY(X, asin)  LIBM_UNARY(X, acos)  LIBM_UNARY(X, atan)                                    \
  LIBM_UNARY(X, sinh)  LIBM_UNARY(X, cosh)  QUICK(X, tanh)                                         \
  LIBM_UNARY(X, asinh) LIBM_UNARY(X, acosh) LIBM_UNARY(X, atanh)                                   \
  LIBM_UNARY(X, exp)   LIBM_UNARY(X, exp2)  LIBM_UNARY(X, exp10) LIBM_UNARY(X, expm1)              \
  LIBM_UNARY(X, log)   LIBM_UNARY(X, log2)  LIBM_UNARY(X, log10) LIBM_UNARY(X, log1p)              \
  LIBM_UNARY(X, cbrt)                                                                              \
  LIBM_BINARY(X, pow)  LIBM_BINARY(X, atan2) LIBM_BINARY(X, hypot) LIBM_BINARY(X, fmod)
// clang-format on

// A function of compute.h, out of line. The result takes the place of the first operand.
typedef unsigned __int128 Bits;
typedef void (*IntrinsicOnBits)(unsigned result, unsigned bits, Bits operands[3]);
IntrinsicOnBits intrinsic_on_bits(unsigned id);

#define IS_CONVERSION(sort) ((sort) >= SAME_BITS)
#define ARGUMENT_COUNT(sort)                                                                       \
  ((sort) == INT_UNARY || (sort) == FLOAT_UNARY ? 1 : (sort) == FLOAT_TERNARY ? 3 : 2)

static inline bool is_float_type(const DataType *type) {
  return type == type_Float64 || type == type_Float32;
}
// Of those that intrinsics can work on.
static inline bool is_primitive_type(const DataType *type) {
  return type->name->kind == NAME_PRIMITIVE && type->is_concrete &&
         type->name->primitive_size <= (int)sizeof(Bits);
}
static inline unsigned width_of(const DataType *type) {
  return 8 * (unsigned)type->name->primitive_size;
}
// A Buffer is not one: arithmetic would hide its pointer from the collector.
static inline bool is_integer_type(const DataType *type) {
  return is_primitive_type(type) && !is_float_type(type) && type->name != name_Buffer;
}

// The result type, or NULL if the operands are wrong. For a conversion, types[0] is the type
// converted to, not that argument's own type.
static inline DataType *intrinsic_result(IntrinsicSort sort, DataType *const *types) {
  DataType *first = types[0];
  DataType *last = types[ARGUMENT_COUNT(sort) - 1];
  bool is_valid = false;
  switch (sort) {
  case INT_UNARY:
  case INT_BINARY:
  case INT_DIVISION:
  case INT_TEST: is_valid = first == last && is_integer_type(first); break;
  case INT_SHIFT: is_valid = is_integer_type(first) && last == type_UInt64; break;
  case FLOAT_TERNARY: is_valid = first == types[1] && first == last && is_float_type(first); break;
  case FLOAT_UNARY:
  case FLOAT_BINARY:
  case FLOAT_TEST: is_valid = first == last && is_float_type(first); break;
  case SAME_BITS:
    is_valid = is_primitive_type(first) && is_primitive_type(last) &&
               first->name->primitive_size == last->name->primitive_size;
    break;
  case INT_TO_INT: is_valid = is_integer_type(first) && is_integer_type(last); break;
  case INT_TO_FLOAT: is_valid = is_float_type(first) && is_integer_type(last); break;
  case FLOAT_TO_INT: is_valid = is_integer_type(first) && is_float_type(last); break;
  case FLOAT_TO_FLOAT: is_valid = is_float_type(first) && is_float_type(last); break;
  }
  if (!is_valid) return NULL;
  return sort == INT_TEST || sort == FLOAT_TEST ? type_Bool : first;
}
