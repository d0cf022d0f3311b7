// The functions of GMP, MPFR and PCRE2, which are loaded at first use; see lang/base/stub.h.
#include "lang/base/stub.h"
#include "runtime/object/error.h"

#include <dlfcn.h>
#include <gmp.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static void *find_in(const char *library, const char *name) {
  void *handle = dlopen(library, RTLD_LAZY);
  void *function = handle ? dlsym(handle, name) : NULL;
  if (!function) throw_error("cannot load a library that Vitro needs: %s", dlerror());
  return function;
}

static void *find_in_gmp(const char *name) { return find_in("libgmp.so.10", name); }
static void *find_in_mpfr(const char *name) { return find_in("libmpfr.so.6", name); }
static void *find_in_pcre(const char *name) { return find_in("libpcre2-8.so.0", name); }

// clang-format off
#define GMP_FUNCTIONS(X)                                                                           \
  X(mpn_add) X(mpn_mul) X(mpn_sub) X(mpz_and) X(mpz_bin_ui) X(mpz_clear) X(mpz_cmp)                \
  X(mpz_cmp_d) X(__gmpz_cmp_si) X(mpz_cmpabs) X(mpz_com) X(mpz_fac_ui) X(mpz_fdiv_q_2exp)          \
  X(mpz_fdiv_r) X(mpz_gcd) X(mpz_get_d_2exp) X(mpz_get_str) X(mpz_init) X(mpz_init_set)            \
  X(mpz_ior) X(mpz_mul_2exp) X(mpz_pow_ui) X(mpz_powm) X(mpz_realloc2) X(mpz_set) X(mpz_set_d)     \
  X(mpz_set_str) X(mpz_sizeinbase) X(mpz_sqrt) X(mpz_tdiv_q) X(mpz_tdiv_r) X(mpz_tdiv_r_ui)        \
  X(mpz_xor) \
  X(__gmpz_cmp_ui) X(mpz_get_ui) X(mpz_neg) X(mpz_size)

#define MPFR_FUNCTIONS(X)                                                                          \
  X(mpfr_get_emax_max) X(mpfr_get_emin_min) X(mpfr_set_emax) X(mpfr_set_emin)

#define PCRE_FUNCTIONS(X)                                                                          \
  X(pcre2_compile) X(pcre2_compile_context_create) X(pcre2_general_context_create)                 \
  X(pcre2_get_error_message) X(pcre2_get_ovector_pointer) X(pcre2_match)                           \
  X(pcre2_match_context_create) X(pcre2_match_data_create) X(pcre2_match_data_free)                \
  X(pcre2_pattern_info) X(pcre2_set_callout) X(pcre2_code_free) X(pcre2_jit_compile)             \
  X(pcre2_jit_match)
// clang-format on

#define FROM_GMP(name) DELAY_LOADED(name, find_in_gmp)
#define FROM_MPFR(name) DELAY_LOADED(name, find_in_mpfr)
#define FROM_PCRE(name) DELAY_LOADED(name, find_in_pcre)
GMP_FUNCTIONS(FROM_GMP)
MPFR_FUNCTIONS(FROM_MPFR)
PCRE_FUNCTIONS(FROM_PCRE)
