// BigInt arithmetic on GMP, for stdlib/base/numbers/bigint.jl.
//
// Nothing finalizes a collected object, so GMP never owns a BigInt's memory. A number is kept in
// the bytes of a String: a count of limbs, negated if the number is negative, then the limbs. GMP
// reads operands through views. Sums and products are written in place; any other result goes to a
// scratch number, and is copied from there.
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/object/error.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(int64_t), "the library reads limbs as 64-bit words");

// GMP aborts if a number outgrows memory, so operands and results are refused past this.
static const double MOST_BITS = 0x1p33;

static mp_limb_t *limbs_of(const String *number) { return (mp_limb_t *)number->bytes + 1; }

static void check_large_size(double bits) {
  // A byte for each bit leaves room for GMP's temporaries.
  void *volatile room = bits <= MOST_BITS ? malloc((size_t)bits) : NULL;
  if (!room) throw_new("OutOfMemoryError", 0);
  free(room);
}

static inline void check_size(double bits) {
  enum { SURELY_FITS = 1 << 23 };
  if (bits >= SURELY_FITS) check_large_size(bits);
}

static inline mpz_srcptr with_room(mpz_srcptr operand) {
  check_size(64 * (double)mpz_size(operand));
  return operand;
}

// Each makes a read-only GMP number that lasts to the end of the block.
#define VIEW(number) with_room((mpz_t)MPZ_ROINIT_N(limbs_of(number), (int)limbs_of(number)[-1]))
#define VIEW_INT(n)                                                                                \
  ((mpz_t)MPZ_ROINIT_N((mp_limb_t[]){(n) < 0 ? -(uint64_t)(n) : (uint64_t)(n)},                    \
                       ((n) > 0) - ((n) < 0)))

static String *new_number(size_t limb_count) {
  return new_string(NULL, (limb_count + 1) * sizeof(mp_limb_t));
}

// Drops the zeros above the highest limb, so that equal numbers have equal bytes.
static String *finish_number(String *number, size_t limb_count, bool negative) {
  mp_limb_t *limbs = limbs_of(number);
  while (limb_count && !limbs[limb_count - 1]) limb_count--;
  limbs[-1] = negative ? -limb_count : limb_count;
  number->length = (int64_t)((limb_count + 1) * sizeof *limbs);
  return number;
}

static mpz_ptr scratch(void) {
  static mpz_t number;
  static bool ready;
  if (!ready) mpz_init(number);
  ready = true;
  return number;
}

static String *copy_scratch(void) {
  mpz_srcptr source = scratch();
  String *number = new_number(mpz_size(source));
  memcpy(limbs_of(number), source->_mp_d, mpz_size(source) * sizeof(mp_limb_t));
  return finish_number(number, mpz_size(source), mpz_sgn(source) < 0);
}

static double bit_count(const String *number) { return (double)mpz_sizeinbase(VIEW(number), 2); }

// `a + b`, or if `subtracts`, `a - b`.
static String *sum(mpz_srcptr a, mpz_srcptr b, bool subtracts) {
  bool a_negative = mpz_sgn(a) < 0, b_negative = (mpz_sgn(b) < 0) != subtracts;
  bool swaps = mpz_cmpabs(a, b) < 0;
  mpz_srcptr large = swaps ? b : a, small = swaps ? a : b;
  mp_size_t count = (mp_size_t)mpz_size(large);
  String *result = new_number(count + 1);
  mp_limb_t *limbs = limbs_of(result);
  limbs[count] = (a_negative == b_negative ? mpn_add : mpn_sub)(
      limbs, large->_mp_d, count, small->_mp_d, (mp_size_t)mpz_size(small));
  return finish_number(result, count + 1, swaps ? b_negative : a_negative);
}

static String *product(mpz_srcptr a, mpz_srcptr b) {
  if (mpz_size(a) < mpz_size(b)) return product(b, a);
  size_t count = mpz_sgn(b) ? mpz_size(a) + mpz_size(b) : 0;
  check_size(64 * (double)count);
  String *result = new_number(count);
  if (count)
    mpn_mul(limbs_of(result), a->_mp_d, (mp_size_t)mpz_size(a), b->_mp_d, (mp_size_t)mpz_size(b));
  return finish_number(result, count, mpz_sgn(a) != mpz_sgn(b));
}

// GMP finds the remainder by one limb much sooner if it need not find the quotient.
static void truncated_remainder(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
  if (mpz_size(b) == 1)
    mpz_tdiv_r_ui(result, a, mpz_get_ui(b));
  else
    mpz_tdiv_r(result, a, b);
}

#define BY_GMP(operation, ...) (operation(scratch(), __VA_ARGS__), copy_scratch())

// The library has checked each function's domain: no divisor is zero, no root is of a negative.
#define UNARY(name, operation)                                                                     \
  String *vitrolib_big_##name(const String *a) { return BY_GMP(operation, VIEW(a)); }
#define BINARY(name, result)                                                                       \
  String *vitrolib_big_##name(const String *left, const String *right) {                           \
    mpz_srcptr a = VIEW(left), b = VIEW(right);                                                    \
    return result;                                                                                 \
  }
// The commonest operators also take an Int as their second operand, which saves making a BigInt.
#define MIXED(name, result)                                                                        \
  BINARY(name, result)                                                                             \
  String *vitrolib_big_##name##_int(const String *left, int64_t right) {                           \
    mpz_srcptr a = VIEW(left), b = VIEW_INT(right);                                                \
    return result;                                                                                 \
  }

UNARY(negate, mpz_neg)
UNARY(not, mpz_com)
UNARY(sqrt, mpz_sqrt)
MIXED(add, sum(a, b, false))
MIXED(subtract, sum(a, b, true))
MIXED(multiply, product(a, b))
MIXED(div, BY_GMP(mpz_tdiv_q, a, b))
MIXED(rem, BY_GMP(truncated_remainder, a, b))
MIXED(mod, BY_GMP(mpz_fdiv_r, a, b))
BINARY(and, BY_GMP(mpz_and, a, b))
BINARY(or, BY_GMP(mpz_ior, a, b))
BINARY(xor, BY_GMP(mpz_xor, a, b))
BINARY(gcd, BY_GMP(mpz_gcd, a, b))

String *vitrolib_big_from_words(uint64_t low, uint64_t high, bool negative) {
  String *number = new_number(2);
  limbs_of(number)[0] = low;
  limbs_of(number)[1] = high;
  return finish_number(number, 2, negative);
}

String *vitrolib_big_from_float(double whole) { return BY_GMP(mpz_set_d, whole); }

int vitrolib_big_compare(const String *a, const String *b) { return mpz_cmp(VIEW(a), VIEW(b)); }

int vitrolib_big_compare_int(const String *a, int64_t b) { return mpz_cmp_si(VIEW(a), b); }

int vitrolib_big_compare_float(const String *a, double b) { return mpz_cmp_d(VIEW(a), b); }

// Shifts left, or right, rounding down, if `count` is negative.
String *vitrolib_big_shift(const String *a, int64_t count) {
  if (count < 0) return BY_GMP(mpz_fdiv_q_2exp, VIEW(a), -(uint64_t)count);
  if (limbs_of(a)[-1]) check_size((double)count);
  return BY_GMP(mpz_mul_2exp, VIEW(a), count);
}

String *vitrolib_big_power(const String *base, uint64_t exponent) {
  check_size((bit_count(base) - 1) * (double)exponent);
  return BY_GMP(mpz_pow_ui, VIEW(base), exponent);
}

String *vitrolib_big_power_mod(const String *base, const String *exponent, const String *modulus) {
  return BY_GMP(mpz_powm, VIEW(base), VIEW(exponent), VIEW(modulus));
}

String *vitrolib_big_factorial(uint64_t n) {
  check_size(32 * (double)n);
  return BY_GMP(mpz_fac_ui, n);
}

String *vitrolib_big_binomial(const String *n, uint64_t k) {
  check_size(bit_count(n) * (double)k);
  return BY_GMP(mpz_bin_ui, VIEW(n), k);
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
