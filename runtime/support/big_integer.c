// BigInt arithmetic on GMP, for stdlib/base/numbers/bigint.jl.
//
// Nothing finalizes a collected object, so GMP never owns a BigInt's memory. A number is kept in
// the bytes of a String: a count of limbs, negated if the number is negative, then the limbs. GMP
// reads operands through views and writes to scratch numbers, from which results are copied.
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/object/error.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(int64_t), "the library reads limbs as 64-bit words");

// GMP aborts if a number outgrows memory, so operations that grow quickly are refused past this.
static const double MOST_BITS = 0x1p33;

static mpz_srcptr view(mpz_ptr header, const String *number) {
  const mp_limb_t *words = (const mp_limb_t *)number->bytes;
  return mpz_roinit_n(header, words + 1, (mp_size_t)words[0]);
}
#define VIEW(number) view((mpz_t){{0}}, number)

static mpz_ptr scratch(void) {
  static mpz_t number;
  static bool ready;
  if (!ready) mpz_init(number);
  ready = true;
  return number;
}

static String *copy_scratch(void) {
  mpz_srcptr source = scratch();
  size_t count = mpz_size(source);
  int64_t signed_count = mpz_sgn(source) * (int64_t)count;
  String *number = new_string(NULL, (count + 1) * sizeof(mp_limb_t));
  memcpy(number->bytes, &signed_count, sizeof signed_count);
  memcpy(number->bytes + sizeof signed_count, mpz_limbs_read(source), count * sizeof(mp_limb_t));
  return number;
}

static double bit_count(const String *number) { return (double)mpz_sizeinbase(VIEW(number), 2); }

static void check_size(double bits) {
  enum { SURELY_FITS = 1 << 23 };
  if (bits < SURELY_FITS) return;
  // A byte for each bit leaves room for GMP's temporaries.
  void *volatile room = bits <= MOST_BITS ? malloc((size_t)bits) : NULL;
  if (!room) throw_new("OutOfMemoryError", 0);
  free(room);
}

// The library has checked each function's domain: no divisor is zero, no root is of a negative.
#define UNARY(name, operation)                                                                     \
  String *vitrolib_big_##name(const String *a) {                                                   \
    operation(scratch(), VIEW(a));                                                                 \
    return copy_scratch();                                                                         \
  }
#define BINARY(name, operation)                                                                    \
  String *vitrolib_big_##name(const String *a, const String *b) {                                  \
    operation(scratch(), VIEW(a), VIEW(b));                                                        \
    return copy_scratch();                                                                         \
  }

UNARY(negate, mpz_neg)
UNARY(not, mpz_com)
UNARY(sqrt, mpz_sqrt)
BINARY(add, mpz_add)
BINARY(subtract, mpz_sub)
BINARY(div, mpz_tdiv_q)
BINARY(rem, mpz_tdiv_r)
BINARY(mod, mpz_fdiv_r)
BINARY(and, mpz_and)
BINARY(or, mpz_ior)
BINARY(xor, mpz_xor)
BINARY(gcd, mpz_gcd)

String *vitrolib_big_multiply(const String *a, const String *b) {
  check_size(8.0 * (double)(a->length + b->length));
  mpz_mul(scratch(), VIEW(a), VIEW(b));
  return copy_scratch();
}

String *vitrolib_big_from_words(uint64_t low, uint64_t high, bool negative) {
  mp_limb_t *limbs = mpz_limbs_write(scratch(), 2);
  limbs[0] = low;
  limbs[1] = high;
  mpz_limbs_finish(scratch(), negative ? -2 : 2);
  return copy_scratch();
}

String *vitrolib_big_from_float(double whole) {
  mpz_set_d(scratch(), whole);
  return copy_scratch();
}

int vitrolib_big_compare(const String *a, const String *b) { return mpz_cmp(VIEW(a), VIEW(b)); }

int vitrolib_big_compare_float(const String *a, double b) { return mpz_cmp_d(VIEW(a), b); }

// Shifts left, or right, rounding down, if `count` is negative.
String *vitrolib_big_shift(const String *a, int64_t count) {
  if (count < 0) {
    mpz_fdiv_q_2exp(scratch(), VIEW(a), -(uint64_t)count);
  } else {
    if (mpz_size(VIEW(a))) check_size((double)count);
    mpz_mul_2exp(scratch(), VIEW(a), count);
  }
  return copy_scratch();
}

String *vitrolib_big_power(const String *base, uint64_t exponent) {
  check_size((bit_count(base) - 1) * (double)exponent);
  mpz_pow_ui(scratch(), VIEW(base), exponent);
  return copy_scratch();
}

String *vitrolib_big_power_mod(const String *base, const String *exponent, const String *modulus) {
  mpz_powm(scratch(), VIEW(base), VIEW(exponent), VIEW(modulus));
  return copy_scratch();
}

String *vitrolib_big_factorial(uint64_t n) {
  check_size(32 * (double)n);
  mpz_fac_ui(scratch(), n);
  return copy_scratch();
}

String *vitrolib_big_binomial(const String *n, uint64_t k) {
  check_size(bit_count(n) * (double)k);
  mpz_bin_ui(scratch(), VIEW(n), k);
  return copy_scratch();
}

Value *vitrolib_big_text(const String *a, int base) {
  char *text = allocate_bytes(mpz_sizeinbase(VIEW(a), base) + 2); // a sign and a NUL
  return string_value(mpz_get_str(text, base, VIEW(a)));
}

// Returns `nothing` unless `digits` spells a number.
Value *vitrolib_big_parse(const String *digits, int base) {
  if (strlen(digits->bytes) != (size_t)digits->length) return nothing_value;
  return mpz_set_str(scratch(), digits->bytes, base) ? nothing_value : VALUE(copy_scratch());
}
