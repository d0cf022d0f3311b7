// What it costs to cross between C and Vitro. Each figure is the best of many short runs.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vitro.h>

enum { CALLS = 100000, RUNS = 200 };

typedef double (*Binary)(double, double);

static double add(double x, double y) { return x + y; }

static VitroValue *first(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)data;
  return args[0];
}

static volatile Binary pointer; // volatile, so that C really makes each call
static VitroValue *function;

static void call_pointer(void) {
  for (int i = 0; i < CALLS; i++) pointer(i, 1);
}

static void call_boxed(void) {
  VitroValue *args[] = {vitro_float(1), vitro_float(2)};
  for (int i = 0; i < CALLS; i++) vitro_call(function, 2, args);
}

static void box_call_and_unbox(void) {
  double sum = 0;
  for (int i = 0; i < CALLS; i++)
    vitro_to_float(vitro_call(function, 2, (VitroValue *[]){vitro_float(i), vitro_float(1)}), &sum);
}

static void run_loop(void) { vitro_call(function, 1, (VitroValue *[]){vitro_int(CALLS)}); }

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void measure(const char *name, void (*calls)(void)) {
  double best = 1e18;
  for (int run = 0; run < RUNS && !vitro_error(); run++) {
    double start = nanoseconds();
    calls();
    double elapsed = nanoseconds() - start;
    if (elapsed < best) best = elapsed;
  }
  if (vitro_error()) {
    fprintf(stderr, "%s: %s\n", name, vitro_error()->message);
    exit(1);
  }
  printf("%6.1f ns  %s\n", best / CALLS, name);
}

static void measure_loop(const char *name, const char *body) {
  char code[200];
  snprintf(code, sizeof code, "n -> for i in 1:n; x = Float64(i); %s; end", body);
  function = vitro_eval(code);
  measure(name, run_loop);
}

int main(void) {
  vitro_start(NULL);
  vitro_register("registered(x, y)", first, NULL);
  function = vitro_eval("add(x, y) = x + y");
  pointer = add;
  measure("C calls C through a pointer", call_pointer);
  pointer = (Binary)vitro_function_pointer(function, "(Float64, Float64) -> Float64");
  measure("C calls Vitro through a pointer", call_pointer);
  measure("vitro_call", call_boxed);
  measure("vitro_call, making both arguments and reading the result", box_call_and_unbox);
  pointer = copysign;
  measure("C calls libm's copysign", call_pointer);
  measure_loop("compiled ccall of copysign", "@ccall copysign(x::Cdouble, 1.0::Cdouble)::Cdouble");
  measure_loop("compiled ccall with a struct", "@ccall creal(complex(x)::ComplexF64)::Cdouble");
  measure_loop("compiled call of a registered function", "registered(x, 1.0)");
  return 0;
}
