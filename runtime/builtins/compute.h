// The C column of the table in intrinsics.h, as a function for each row:
//
//     Bits compute_add_int(unsigned result, unsigned bits, Bits a, Bits b, Bits c)
//
// The operands have `bits` bits, and zeroes above those. The result is yet to be cut to its width,
// which is `result`. They are inline, so a caller that knows the widths gets just the operation.
#pragma once

#include "runtime/builtins/intrinsics.h"
#include "runtime/object/error.h"

#include <math.h>

typedef Bits Unsigned;
typedef __int128 Signed;

typedef union {
  uint64_t word;
  double wide;
  float narrow;
} Real;

static inline double real_of(Bits word, unsigned bits) {
  Real real = {(uint64_t)word};
  return bits == 64 ? real.wide : real.narrow;
}

static inline Bits bits_of_real(double x, unsigned bits) {
  Real real = {0};
  if (bits == 64)
    real.wide = x;
  else
    real.narrow = (float)x;
  return real.word;
}

static inline Signed sign_extend(Unsigned a, unsigned bits) {
  if (bits == 64) return (int64_t)a;
  return (Signed)(a << (128 - bits)) >> (128 - bits);
}

static inline unsigned count_ones(Unsigned a) {
  return (unsigned)(__builtin_popcountll((uint64_t)a) + __builtin_popcountll((uint64_t)(a >> 64)));
}

static inline unsigned bit_length(Unsigned a) {
  if (a >> 64) return 128 - (unsigned)__builtin_clzll((uint64_t)(a >> 64));
  return a ? 64 - (unsigned)__builtin_clzll((uint64_t)a) : 0;
}

static inline Unsigned swap_bytes(Unsigned a, unsigned bits) {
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
  divisor(is_smallest && b == -1 ? 0 : (Unsigned)b);
  return bits <= 64 ? (int64_t)a / (int64_t)b : a / b;
}

static inline Signed signed_remainder(Signed a, Signed b, unsigned bits) {
  if ((Signed)divisor((Unsigned)b) == -1) return 0;
  return bits <= 64 ? (int64_t)a % (int64_t)b : a % b;
}

static inline double fused(double x, double y, double z, unsigned bits) {
  return bits == 64 ? fma(x, y, z) : fmaf((float)x, (float)y, (float)z);
}

static inline Unsigned saturate(double x, unsigned bits, bool is_signed) {
  int magnitude = (int)bits - is_signed;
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
#define ROUNDED_ONCE(n) (result == 32 ? (double)(float)(n) : (double)(n))

#define GIVES_FLOAT(sort)                                                                          \
  (((sort) >= FLOAT_UNARY && (sort) <= FLOAT_TERNARY) || (sort) == INT_TO_FLOAT ||                 \
   (sort) == FLOAT_TO_FLOAT)

// The C compiler drops what a row does not mention.
#define DEFINE_COMPUTE(name, sort, in_c, in_llvm)                                                  \
  __attribute__((always_inline)) static inline Bits compute_##name(unsigned result, unsigned bits, \
                                                                   Bits a, Bits b, Bits c) {       \
    __attribute__((unused)) Signed sa = sign_extend(a, bits), sb = sign_extend(b, bits);           \
    __attribute__((unused)) double x = real_of(a, bits), y = real_of(b, bits),                     \
                                   z = real_of(c, bits);                                           \
    __auto_type answer = (in_c);                                                                   \
    return GIVES_FLOAT(sort) ? bits_of_real((double)answer, result) : (Bits)answer;                \
  }
INTRINSICS(DEFINE_COMPUTE)
