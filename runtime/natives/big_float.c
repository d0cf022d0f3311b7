// Making a BigFloat, for stdlib/base/numbers/bigfloat.jl, which calls MPFR for all the rest.
//
// A BigFloat's fields are those of MPFR's `mpfr_t`. MPFR reallocates limbs only to change a
// precision, which the library never asks of it, so they can stay in the collected object.
#include <assert.h>
#include <limits.h>

#include "runtime/natives/big_memory.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/table.h"

// From mpfr.h, which the build then does not need.
long mpfr_get_emax_max(void);
long mpfr_get_emin_min(void);
int mpfr_set_emax(long exponent);
int mpfr_set_emin(long exponent);
static const long EXPONENT_OF_NAN = LONG_MIN + 2;

typedef struct {
  Value header;
  long prec;
  int sign;
  long exp;
  uint64_t *d;
  uint64_t limbs[];
} BigFloat;

#define HAS_FIELD(type, name)                                                                      \
  has_field_at(type, #name, offsetof(BigFloat, name) - sizeof(Value), sizeof((BigFloat *)0)->name)

// MPFR keeps a range of exponents for each thread, which is narrower than Julia's at first.
static void widen_exponents(void) {
  static _Thread_local bool is_done;
  if (is_done) return;
  mpfr_set_emax(mpfr_get_emax_max());
  mpfr_set_emin(mpfr_get_emin_min());
  is_done = true;
}

// The number starts as NaN.
Value *vitrolib_big_float(DataType *type, int64_t precision) {
  assert(precision > 0 && HAS_FIELD(type, prec) && HAS_FIELD(type, sign) && HAS_FIELD(type, exp));
  widen_exponents();
  check_room((double)precision, MULTIPLYING);
  BigFloat *result = new_with_limbs(type, sizeof(BigFloat), (precision + 63) / 64);
  result->prec = precision;
  result->sign = 1;
  result->exp = EXPONENT_OF_NAN;
  result->d = result->limbs;
  return &result->header;
}

void vitrolib_big_check_room(int64_t bits) { check_room((double)bits, MULTIPLYING); }
