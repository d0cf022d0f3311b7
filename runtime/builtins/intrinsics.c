// The intrinsics on boxes and on bare bits: the C column of the table in intrinsics.h.
#include "runtime/builtins/builtins.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"

#include <math.h>
#include <string.h>

typedef Bits Unsigned;
typedef __int128 Signed;

static inline unsigned width_of(const DataType *type) {
  return 8 * (unsigned)type->name->primitive_size;
}

typedef union {
  uint64_t word;
  double wide;
  float narrow;
} Real;

static inline double real_of(const DataType *type, Bits bits) {
  Real real = {(uint64_t)bits};
  return type == type_Float64 ? real.wide : real.narrow;
}

static inline Bits bits_of_real(const DataType *type, double x) {
  Real real = {0};
  if (type == type_Float64)
    real.wide = x;
  else
    real.narrow = (float)x;
  return real.word;
}

static inline Bits bits_of(const Value *value) {
  if (width_of(value->type) == 64) return *(uint64_t *)payload(value);
  Bits bits = 0;
  memcpy(&bits, payload(value), width_of(value->type) / 8);
  return bits;
}

static inline Value *box_result(DataType *type, Bits bits) {
  if (type == type_Bool) return box_bool(bits & 1);
  if (type == type_Int64) return box_int((int64_t)bits);
  return type == type_Float64 ? box_float(real_of(type, bits)) : box_bits(type, &bits);
}

static inline Signed sign_extend(Unsigned a, unsigned bits) {
  if (bits == 64) return (int64_t)a;
  return (Signed)(a << (128 - bits)) >> (128 - bits);
}

static unsigned count_ones(Unsigned a) {
  return (unsigned)(__builtin_popcountll((uint64_t)a) + __builtin_popcountll((uint64_t)(a >> 64)));
}

static unsigned bit_length(Unsigned a) {
  if (a >> 64) return 128 - (unsigned)__builtin_clzll((uint64_t)(a >> 64));
  return a ? 64 - (unsigned)__builtin_clzll((uint64_t)a) : 0;
}

static Unsigned swap_bytes(Unsigned a, unsigned bits) {
  Unsigned swapped = 0;
  for (unsigned i = 0; i < bits; i += 8) swapped = swapped << 8 | (uint8_t)(a >> i);
  return swapped;
}

static inline Unsigned divisor(Unsigned b) {
  if (b == 0) throw_new("DivideError", 0);
  return b;
}

static inline Signed signed_quotient(Signed a, Signed b, unsigned bits) {
  bool is_smallest = a == sign_extend((Unsigned)1 << (bits - 1), bits);
  return a / (Signed)divisor(is_smallest && b == -1 ? 0 : (Unsigned)b);
}

static double fused(double x, double y, double z, unsigned bits) {
  return bits == 64 ? fma(x, y, z) : fmaf((float)x, (float)y, (float)z);
}

static Unsigned saturate(double x, const DataType *type, bool is_signed) {
  int magnitude = (int)width_of(type) - is_signed;
  Unsigned largest = ~(Unsigned)0 >> (128 - magnitude);
  double bound = ldexp(1, magnitude);
  if (isnan(x)) return 0;
  if (x >= bound) return largest;
  if (x <= (is_signed ? -bound : 0)) return is_signed ? ~largest : 0;
  return is_signed ? (Unsigned)(Signed)x : (Unsigned)x;
}

#define SIGNED_OVERFLOW(op)                                                                        \
  __extension__({                                                                                  \
    Signed exact;                                                                                  \
    __builtin_##op##_overflow(sa, sb, &exact) || exact != sign_extend((Unsigned)exact, bits);      \
  })
#define UNSIGNED_OVERFLOW(op)                                                                      \
  __extension__({                                                                                  \
    Unsigned exact;                                                                                \
    __builtin_##op##_overflow(a, b, &exact) || bit_length(exact) > bits;                           \
  })
// Going through a double would round a Float32 twice.
#define ROUNDED_ONCE(n) (result == type_Float32 ? (double)(float)(n) : (double)(n))

static inline DataType *checked_result(const char *name, IntrinsicSort sort, Value **args) {
  DataType *types[3];
  for (int i = 0; i < ARGUMENT_COUNT(sort); i++) types[i] = args[i]->type;
  if (IS_CONVERSION(sort) && is_datatype(args[0])) types[0] = (DataType *)args[0];
  DataType *result = intrinsic_result(sort, types);
  if (!result) throw_error("%s: the operands have the wrong types", name);
  return result;
}

#define GIVES_FLOAT(sort)                                                                          \
  (((sort) >= FLOAT_UNARY && (sort) <= FLOAT_TERNARY) || (sort) == INT_TO_FLOAT ||                 \
   (sort) == FLOAT_TO_FLOAT)

// The C compiler drops what a row does not mention.
#define DEFINE_INTRINSIC(name, sort, in_c, in_llvm)                                                \
  static inline Bits compute_##name(const DataType *result, const DataType *type, Bits a, Bits b,  \
                                    Bits c) {                                                      \
    __attribute__((unused)) unsigned bits = width_of(type);                                        \
    __attribute__((unused)) Signed sa = sign_extend(a, bits), sb = sign_extend(b, bits);           \
    __attribute__((unused)) double x = real_of(type, a), y = real_of(type, b),                     \
                                   z = real_of(type, c);                                           \
    __auto_type answer = (in_c);                                                                   \
    return GIVES_FLOAT(sort) ? bits_of_real(result, (double)answer) : (Bits)answer;                \
  }                                                                                                \
                                                                                                   \
  Value *builtin_##name(Value **args, int count) {                                                 \
    DataType *result = checked_result(#name, sort, args);                                          \
    Value *first = args[IS_CONVERSION(sort)];                                                      \
    return box_result(result, compute_##name(result, first->type, bits_of(first),                  \
                                             bits_of(args[ARGUMENT_COUNT(sort) > 1]),              \
                                             bits_of(args[count - 1])));                           \
  }                                                                                                \
                                                                                                   \
  static void apply_##name(const DataType *result, const DataType *type, Bits *operands) {         \
    operands[0] = compute_##name(result, type, operands[0], operands[1], operands[2]);             \
  }
INTRINSICS(DEFINE_INTRINSIC)

IntrinsicOnBits intrinsic_on_bits(unsigned id) {
#define ON_BITS(name, ...) [BUILTIN_##name] = apply_##name,
  static const IntrinsicOnBits functions[BUILTIN_COUNT] = {INTRINSICS(ON_BITS)};
  return functions[id];
}
