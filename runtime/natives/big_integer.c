// BigInt arithmetic on GMP, for stdlib/base/numbers/bigint.jl.
//
// A BigInt's fields are those of GMP's `mpz_t`. Its limbs follow them in the same collected object,
// so a number costs one allocation and no finalizer. Sums and products are written in place; any
// other result goes to a scratch number, and is copied from there.
#include <assert.h>
#include <gc.h>
#include <gmp.h>
#include <math.h>
#include <string.h>

#include "runtime/natives/big_memory.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/table.h"
#include "runtime/object/collector.h"
#include "runtime/object/error.h"
#include "runtime/object/state.h"
#include "runtime/object/stress.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(int64_t), "the library reads limbs as 64-bit words");

struct BigInt {
  Value header;
  mpz_t number; // its `_mp_alloc` is 0 unless the limbs have moved to GMP's memory
  mp_limb_t limbs[];
};

// Room to work in

static inline double bits_in(mpz_srcptr a) { return GMP_NUMB_BITS * (double)mpz_size(a); }

static inline void check_room_for_both(mpz_srcptr a, mpz_srcptr b, Work work) {
  check_room(bits_in(a) + bits_in(b), mpz_size(a) <= 1 || mpz_size(b) <= 1 ? LINEAR : work);
}

// The logarithm of the magnitude, or 0 for zero.
static double log2_of(mpz_srcptr a) {
  long exponent = 0;
  return mpz_sgn(a) ? log2(fabs(mpz_get_d_2exp(&exponent, a))) + (double)exponent : 0;
}

// Making numbers

static inline BigInt *new_number(DataType *type, size_t limb_count) {
  return new_with_limbs(type, sizeof(BigInt), limb_count ? limb_count : 1);
}

// Drops the zeros above the highest limb, as GMP requires.
static inline BigInt *finish_number(BigInt *result, size_t limb_count, bool negative) {
  while (limb_count && !result->limbs[limb_count - 1]) limb_count--;
  int size = negative ? -(int)limb_count : (int)limb_count;
  result->number[0] = (__mpz_struct){._mp_alloc = 0, ._mp_size = size, ._mp_d = result->limbs};
  return result;
}

static mpz_ptr scratch(void) {
  static mpz_t number;
  static bool ready;
  if (!ready) mpz_init(number);
  ready = true;
  return number;
}

typedef struct {
  DataType *type;
  BigInt *result;
} Copy;

static inline void copy_scratch(void *context) {
  Copy *copy = context;
  mpz_srcptr source = scratch();
  BigInt *result = new_number(copy->type, mpz_size(source));
  memcpy(result->limbs, source->_mp_d, mpz_size(source) * sizeof(mp_limb_t));
  copy->result = finish_number(result, mpz_size(source), mpz_sgn(source) < 0);
}

// A large scratch number gives its memory back, even if there is none to copy it to.
static void copy_and_shrink_scratch(Copy *copy) {
  const Thrown *thrown = try_call(copy_scratch, copy);
  mpz_realloc2(scratch(), 0);
  if (thrown) throw_again(thrown->exception, thrown->trace);
}

static BigInt *take_scratch(DataType *type) {
  Copy copy = {type, NULL};
  if (scratch()->_mp_alloc < SMALL_BITS / GMP_NUMB_BITS)
    copy_scratch(&copy);
  else
    copy_and_shrink_scratch(&copy);
  return copy.result;
}

#define BY_GMP(type, operation, ...) (operation(scratch(), __VA_ARGS__), take_scratch(type))

__attribute__((unused)) static bool has_mpz_layout(DataType *type) {
  return has_field_at(type, "alloc", offsetof(__mpz_struct, _mp_alloc), sizeof(int)) &&
         has_field_at(type, "size", offsetof(__mpz_struct, _mp_size), sizeof(int)) &&
         has_field_at(type, "d", offsetof(__mpz_struct, _mp_d), sizeof(mp_limb_t *));
}

BigInt *vitrolib_big_from_words(DataType *type, uint64_t low, uint64_t high, bool negative) {
  assert(has_mpz_layout(type));
  BigInt *result = new_number(type, high ? 2 : 1);
  result->limbs[0] = low;
  if (high) result->limbs[1] = high;
  return finish_number(result, high ? 2 : 1, negative);
}

BigInt *vitrolib_big_from_limbs(DataType *type, const void *limbs, int64_t count, bool negative) {
  BigInt *result = new_number(type, count);
  memcpy(result->limbs, limbs, count * sizeof(mp_limb_t));
  return finish_number(result, count, negative);
}

BigInt *vitrolib_big_from_float(DataType *type, double whole) {
  return BY_GMP(type, mpz_set_d, whole);
}

// Lending a number to C, which may ask GMP to grow it

// The collector does not see GMP's memory, so it must be told when much of that may be garbage.
// Numbers are weighed a batch at a time, once C has had its turn with them.
enum { BATCH = 8, BYTES_BETWEEN_COLLECTIONS = 32 << 20 };
static GC_hidden_pointer unweighed[BATCH]; // 0 where there is none

static void weigh_later(BigInt *lent) {
  static size_t count, bytes;
  if (count == BATCH) {
    for (int i = 0; i < BATCH; i++) {
      const BigInt *earlier = unweighed[i] ? GC_REVEAL_POINTER(unweighed[i]) : NULL;
      if (earlier) bytes += earlier->number->_mp_alloc * sizeof(mp_limb_t);
    }
    count = 0;
    if (bytes > BYTES_BETWEEN_COLLECTIONS && bytes > GC_get_heap_size()) {
      bytes = 0;
      collect_garbage();
    }
  }
  unweighed[count++] = GC_HIDE_POINTER(lent);
}

static void clear_number(void *unreachable, void *unused) {
  (void)unused;
  for (int i = 0; i < BATCH; i++)
    if (unweighed[i] == GC_HIDE_POINTER(unreachable)) unweighed[i] = 0;
  mpz_clear(((BigInt *)unreachable)->number);
}

// Moves the limbs to memory that GMP may reallocate, and that is freed with the number.
void vitrolib_big_lend(BigInt *a) {
  if (a->number->_mp_alloc) return;
  check_room(bits_in(a->number), LINEAR);
  mpz_t moved;
  mpz_init_set(moved, a->number);
  a->number[0] = moved[0];
  GC_register_finalizer_no_order(a, clear_number, NULL, NULL, NULL);
  if (is_stressed()) never_overwrite(a);
  weigh_later(a);
}

// Arithmetic. The library has checked each domain: no divisor is zero, no root is of a negative.

// `a + b`, or if `subtracts`, `a - b`.
static BigInt *sum(DataType *type, mpz_srcptr a, mpz_srcptr b, bool subtracts) {
  bool a_negative = mpz_sgn(a) < 0, b_negative = (mpz_sgn(b) < 0) != subtracts;
  bool swaps = mpz_cmpabs(a, b) < 0;
  mpz_srcptr large = swaps ? b : a, small = swaps ? a : b;
  mp_size_t count = (mp_size_t)mpz_size(large);
  BigInt *result = new_number(type, count + 1);
  result->limbs[count] = (a_negative == b_negative ? mpn_add : mpn_sub)(
      result->limbs, large->_mp_d, count, small->_mp_d, (mp_size_t)mpz_size(small));
  return finish_number(result, count + 1, swaps ? b_negative : a_negative);
}

static BigInt *product(DataType *type, mpz_srcptr a, mpz_srcptr b) {
  if (mpz_size(a) < mpz_size(b)) return product(type, b, a);
  size_t count = mpz_sgn(b) ? mpz_size(a) + mpz_size(b) : 0;
  check_room_for_both(a, b, MULTIPLYING);
  BigInt *result = new_number(type, count);
  if (count)
    mpn_mul(result->limbs, a->_mp_d, (mp_size_t)mpz_size(a), b->_mp_d, (mp_size_t)mpz_size(b));
  return finish_number(result, count, mpz_sgn(a) != mpz_sgn(b));
}

// GMP finds the remainder by one limb much sooner if it need not find the quotient.
static void truncated_remainder(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
  if (mpz_size(b) == 1)
    mpz_tdiv_r_ui(result, a, mpz_get_ui(b));
  else
    mpz_tdiv_r(result, a, b);
}

#define UNARY(name, operation, work)                                                               \
  BigInt *vitrolib_big_##name(const BigInt *a) {                                                   \
    check_room(bits_in(a->number), work);                                                          \
    return BY_GMP(a->header.type, operation, a->number);                                           \
  }
#define BINARY(name, result)                                                                       \
  BigInt *vitrolib_big_##name(const BigInt *left, const BigInt *right) {                           \
    DataType *type = left->header.type;                                                            \
    mpz_srcptr a = left->number, b = right->number;                                                \
    return result;                                                                                 \
  }
// The commonest operators also take an Int as their second operand, which saves making a BigInt.
#define MIXED(name, result)                                                                        \
  BINARY(name, result)                                                                             \
  BigInt *vitrolib_big_##name##_int(const BigInt *left, int64_t right) {                           \
    DataType *type = left->header.type;                                                            \
    mp_limb_t limb = right < 0 ? -(uint64_t)right : (uint64_t)right;                               \
    mpz_srcptr a = left->number, b = (mpz_t)MPZ_ROINIT_N(&limb, (right > 0) - (right < 0));        \
    return result;                                                                                 \
  }
#define OF_BOTH(operation, work) (check_room_for_both(a, b, work), BY_GMP(type, operation, a, b))

UNARY(copy, mpz_set, LINEAR)
UNARY(negate, mpz_neg, LINEAR)
UNARY(not, mpz_com, LINEAR)
UNARY(sqrt, mpz_sqrt, MULTIPLYING)
MIXED(add, sum(type, a, b, false))
MIXED(subtract, sum(type, a, b, true))
MIXED(multiply, product(type, a, b))
MIXED(div, OF_BOTH(mpz_tdiv_q, MULTIPLYING))
MIXED(rem, OF_BOTH(truncated_remainder, MULTIPLYING))
MIXED(mod, OF_BOTH(mpz_fdiv_r, MULTIPLYING))
BINARY(and, OF_BOTH(mpz_and, LINEAR))
BINARY(or, OF_BOTH(mpz_ior, LINEAR))
BINARY(xor, OF_BOTH(mpz_xor, LINEAR))
BINARY(gcd, OF_BOTH(mpz_gcd, MULTIPLYING))

int vitrolib_big_compare(const BigInt *a, const BigInt *b) { return mpz_cmp(a->number, b->number); }

int vitrolib_big_compare_int(const BigInt *a, int64_t b) { return mpz_cmp_si(a->number, b); }

int vitrolib_big_compare_float(const BigInt *a, double b) { return mpz_cmp_d(a->number, b); }

// Shifts left, or right, rounding down, if `count` is negative.
BigInt *vitrolib_big_shift(const BigInt *a, int64_t count) {
  if (mpz_sgn(a->number)) check_room(bits_in(a->number) + (double)count, LINEAR);
  return count < 0 ? BY_GMP(a->header.type, mpz_fdiv_q_2exp, a->number, -(uint64_t)count)
                   : BY_GMP(a->header.type, mpz_mul_2exp, a->number, count);
}

BigInt *vitrolib_big_power(const BigInt *base, uint64_t exponent) {
  if ((bits_in(base->number) * (double)exponent) >= SMALL_BITS)
    check_room(log2_of(base->number) * (double)exponent, MULTIPLYING);
  return BY_GMP(base->header.type, mpz_pow_ui, base->number, exponent);
}

BigInt *vitrolib_big_power_mod(const BigInt *base, const BigInt *exponent, const BigInt *modulus) {
  // GMP tabulates powers, more of them for a longer exponent.
  double powers = fmin(512, 1 + bits_in(exponent->number) / 16);
  check_room(bits_in(base->number) + bits_in(modulus->number) * (2 + powers / MULTIPLYING),
             MULTIPLYING);
  return BY_GMP(base->header.type, mpz_powm, base->number, exponent->number, modulus->number);
}

BigInt *vitrolib_big_factorial(DataType *type, uint64_t n) {
  check_room((double)n * log2((double)n + 1), MULTIPLYING);
  return BY_GMP(type, mpz_fac_ui, n);
}

BigInt *vitrolib_big_binomial(const BigInt *n, uint64_t k) {
  assert(mpz_cmp_ui(n->number, k) >= 0);
  // The result is at most (e * n / k)^k.
  if (k) check_room((double)k * (log2_of(n->number) - log2((double)k) + M_LOG2E), MULTIPLYING);
  return BY_GMP(n->header.type, mpz_bin_ui, n->number, k);
}

// Text

Value *vitrolib_big_text(const BigInt *a, int base) {
  char *text = allocate_bytes(mpz_sizeinbase(a->number, base) + 2); // a sign and a NUL
  check_room(bits_in(a->number), MULTIPLYING);
  return string_value(mpz_get_str(text, base, a->number));
}

// Returns `nothing` unless `digits` spells a number.
Value *vitrolib_big_parse(DataType *type, const String *digits, int base) {
  if (strlen(digits->bytes) != (size_t)digits->length) return nothing_value;
  // GMP also copies the digits, a byte for each.
  check_room((double)digits->length * (log2(base) + 1), MULTIPLYING);
  if (mpz_set_str(scratch(), digits->bytes, base)) return nothing_value;
  return VALUE(take_scratch(type));
}
