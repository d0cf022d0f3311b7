// Three elementary functions; see elementary.h.
#include "runtime/builtins/elementary.h"

#include "lang/base/memory.h"
#include "runtime/builtins/own_function.h"

#include <math.h>

#define WITH_FMA __attribute__((target("fma,sse4.1")))
#define POLYNOMIAL(z, ...)                                                                         \
  horner(z, (const double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

typedef union {
  double number;
  uint64_t bits;
} Word;

WITH_FMA static inline double horner(double z, const double *terms, int count) {
  double sum = terms[--count];
#pragma GCC unroll 8
  while (count > 0) sum = fma(sum, z, terms[--count]);
  return sum;
}

// sin(x + shift * π/2). `x` is some quarter turns and `high + low`, for which the polynomials are
// Chebyshev fits. Both are worked out, since a branch on the quarter could not be predicted.
WITH_FMA static double shifted_sine(double x, int shift) {
  static const double QUARTER[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                   -0x1.f1976b7ed8fbcp-110};
  static const double SIXTH = 0x1.5555555555555p-3;
  double turns = rint(x * M_2_PI);
  double rest = fma(-turns, QUARTER[0], x);
  // Far out, or near a zero, three words of π are too few.
  if (!(fabs(x) < 0x1p20 && fabs(rest) > 0x1p-26))
    return shift ? OWN_FUNCTION(cos)(x) : OWN_FUNCTION(sin)(x);
  double high = fma(-turns, QUARTER[1], rest);
  double low = fma(-turns, QUARTER[2], fma(-turns, QUARTER[1], rest - high));
  double z = high * high;
  double z_error = fma(high, high, -z);
  double rough = 1 - z / 2;
  double cube = high * z;
  double cube_error = fma(high, z_error, fma(high, z, -cube));
  double odd = POLYNOMIAL(z, 0x1.1111111111110p-7, -0x1.a01a01a019926p-13, 0x1.71de3a545e700p-19,
                          -0x1.ae64540f0ba18p-26, 0x1.61217c1864fa1p-33, -0x1.ab161757f0c63p-41);
  double even = POLYNOMIAL(z, 0x1.5555555555555p-5, -0x1.6c16c16c16960p-10, 0x1.a01a019f4d0edp-16,
                           -0x1.27e4fa15bd814p-22, 0x1.1eeb66b683028p-29, -0x1.907c0e63adbb6p-37);
  double sine = high + fma(cube, -SIXTH, fma(cube * z, odd, fma(cube_error, -SIXTH, low * rough)));
  double cosine = rough + fma(z * z, even, fma(-high, low, fma(-0.5, z_error, 1 - rough - z / 2)));
  uint64_t quarter = (uint64_t)((int64_t)turns + shift);
  uint64_t is_odd = -(quarter & 1);
  uint64_t chosen = ((Word){cosine}.bits & is_odd) | ((Word){sine}.bits & ~is_odd);
  return (Word){.bits = chosen ^ quarter >> 1 << 63}.number;
}

double quick_sin(double x) {
  return __builtin_cpu_supports("fma") ? shifted_sine(x, 0) : OWN_FUNCTION(sin)(x);
}

double quick_cos(double x) {
  return __builtin_cpu_supports("fma") ? shifted_sine(x, 1) : OWN_FUNCTION(cos)(x);
}

// Lambert's continued fraction, cut after ten terms.
WITH_FMA static double small_tanh(double x) {
  double z = x * x;
  double above = POLYNOMIAL(z, 218243025, 16081065, 289575, 1430, 1);
  double below = POLYNOMIAL(z, 654729075, 310134825, 18918900, 315315, 1485, 1);
  return copysign(fma(-x, z * (above / below), x), x);
}

double quick_tanh(double x) {
  if (fabs(x) < 1 && __builtin_cpu_supports("fma")) return small_tanh(x);
  if (fabs(x) >= 1 && fabs(x) < 20)
    return copysign(1 - 2 / (OWN_FUNCTION(exp)(2 * fabs(x)) + 1), x);
  return OWN_FUNCTION(tanh)(x);
}
