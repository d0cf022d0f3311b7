// A host that evaluates and calls over and over, with errors, must not grow. The argument is the
// number of rounds.
#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static long rounds = 300000;

static long peak_kilobytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

static VitroValue *echo(size_t count, VitroValue *const *args, void *data) {
  (void)data;
  return count ? args[0] : vitro_raise("nothing to echo");
}

static void run_round(long i, VitroValue *root, double (*pointer)(double)) {
  // Each takes the round's number, so that no two texts are the same.
  static const char *const scripts[] = {"x = echo(%ld) + 0.5",
                                        "string(\"round \", %ld)",
                                        "let a = [%ld, 1]; for k in a; a[1] += k; end; end",
                                        "@assert %ld >= 0",
                                        "@elapsed map((k::Real) -> k * k, (0.5, %ld))",
                                        "[k + 1 for k in (1, %ld) if k > 0]",
                                        "[1, 2][%ld + 3]",
                                        "%ld + )",
                                        "%ld + echo()",
                                        "exit(%ld)"};
  enum { SOUND_SCRIPTS = 6, SCRIPTS = sizeof scripts / sizeof *scripts };
  char code[100];
  snprintf(code, sizeof code, scripts[i % SCRIPTS], i);
  if (i % SCRIPTS < SOUND_SCRIPTS)
    SUCCEEDS(vitro_eval(code));
  else
    assert_null(vitro_eval(code));
  if (i % 7 == 0 && vitro_error()) assert_non_null(vitro_error()->message);
  double x = i % 10 ? (double)i : -1;
  VitroValue *argument = vitro_pin(vitro_float(x));
  assert_true((vitro_call(root, 1, &argument) != NULL) == (x > 0));
  assert_true((pointer(x) > 0) == (x > 0));
  assert_true(vitro_unpin(argument));
}

TEST(stays_flat) {
  // With room to spare, the collector trades memory for time by the clock, so the peak would vary.
  VitroConfig config = vitro_default_config();
  config.heap_limit = 32 << 20;
  SUCCEEDS(vitro_start(&config) && vitro_register("echo(x...)", echo, NULL));
  VitroValue *root = vitro_get("sqrt");
  double (*pointer)(double) =
      (double (*)(double))vitro_function_pointer(root, "Cdouble -> Cdouble");
  long peaks[10];
  for (long tenth = 0, i = 0; tenth < 10; tenth++) {
    for (; i < rounds / 10 * (tenth + 1); i++) run_round(i, root, pointer);
    printf("%9ld rounds: %ld kB\n", i, peaks[tenth] = peak_kilobytes());
  }
  assert_in_range(peaks[9] - peaks[4], 0, 4 << 10);
}

int main(int argc, char **argv) {
  if (argc > 1) rounds = strtol(argv[1], NULL, 10);
  const struct CMUnitTest tests[] = {cmocka_unit_test(stays_flat)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
