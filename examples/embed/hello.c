// The smallest host: define a function in Vitro, call it from C, and check for errors once.
#include <stdio.h>
#include <vitro.h>

int main(void) {
  vitro_start(NULL);
  VitroValue *f = vitro_eval("f(n) = sum(1 / k^2 for k in 1:n)"), *n = vitro_int(1000);
  double sum = 0;
  if (vitro_to_float(vitro_call(f, 1, &n), &sum)) return printf("%f\n", sum) < 0;
  fprintf(stderr, "%s\n", vitro_error()->message);
  return 1;
}
