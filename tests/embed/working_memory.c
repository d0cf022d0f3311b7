// What GMP and PCRE2 need in order to work counts against the heap's limit, and is not kept.
#include "check.h"

#include <sys/resource.h>

static long peak_megabytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss >> 10;
}

static int start(void **state __attribute__((unused))) {
  VitroConfig config = vitro_default_config();
  config.heap_limit = 32 << 20;
  config.compile = VITRO_COMPILE_MIN;
  return !vitro_start(&config);
}

TEST(a_regex_does_not_keep_its_subject) {
  // Many subjects, since a stray word that looks like a pointer may keep any one of them.
  SUCCEEDS(vitro_eval("const regexes = [Regex(\"x$i\") for i in 1:100]"));
  SHOWS(vitro_eval("count(r -> occursin(r, \"a\"^1_000_000 * \"x7\"), regexes)"), "1");
}

TEST(backtracking_is_limited) {
  long before = peak_megabytes();
  SUCCEEDS(vitro_eval("deep(n) = occursin(r\"^(?:(a)|(b)|(c)|(d))*$\", \"a\"^n)"));
  FAILS(vitro_eval("deep(1_000_000)"), "OutOfMemoryError", "limit");
  SHOWS(vitro_eval("deep(10_000)"), "true");
  assert_in_range(peak_megabytes() - before, 0, 100);
}

TEST(arithmetic_is_limited) {
  long before = peak_megabytes();
  const char *scripts[] = {"big(1) << 2^32",         "big(3)^10^9",
                           "factorial(big(10)^8)",   "binomial(big(10)^9, 10^8)",
                           "(big(1) << 2^26 - 1)^2", "string(big(1) << 2^26)"};
  for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
    FAILS(vitro_eval(scripts[i]), "OutOfMemoryError", "limit");
  SHOWS(vitro_eval("ndigits(big(3)^10^6)"), "477122");
  assert_in_range(peak_megabytes() - before, 0, 100);
}

TEST(numbers_that_gmp_has_grown_are_freed) {
  long before = peak_megabytes();
  SUCCEEDS(vitro_eval("for _ in 1:500; ccall((:__gmpz_setbit, :libgmp), Cvoid,"
                      "                      (Ref{BigInt}, Culong), BigInt(), 2^23); end"));
#ifndef __SANITIZE_ADDRESS__ // which holds freed memory back
  assert_in_range(peak_megabytes() - before, 0, 100);
#endif
  (void)before;
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_regex_does_not_keep_its_subject),
                                     cmocka_unit_test(backtracking_is_limited),
                                     cmocka_unit_test(arithmetic_is_limited),
                                     cmocka_unit_test(numbers_that_gmp_has_grown_are_freed)};
  return cmocka_run_group_tests(tests, start, NULL);
}
