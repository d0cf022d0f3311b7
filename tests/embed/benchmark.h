// What benchmark.c and benchmark_lua.c share. benchmark.py runs them, and reads `name=figure`.
#pragma once

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { CALLS = 100000, RUNS = 200, FORMULAS = 100000, ENTITIES = 2000, FRAMES = 10000 };

typedef double (*Binary)(double, double);
static volatile Binary pointer; // volatile, so that C really makes each call

static inline double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline double time_of(void (*action)(void)) {
  double start = nanoseconds();
  action();
  return nanoseconds() - start;
}

static inline double best_time_of(void (*action)(void)) {
  double best = INFINITY;
  for (int run = 0; run < RUNS; run++) best = fmin(best, time_of(action));
  return best;
}

static inline void time_calls(const char *name, void (*calls)(void)) {
  printf("%s=%f\n", name, best_time_of(calls) / CALLS);
}

static inline void call_pointer(void) {
  for (int i = 0; i < CALLS; i++) pointer(i, 1);
}

static inline double peak_kilobytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return (double)usage.ru_maxrss;
}

// The first half warms up, and the second shows whether memory still grows.
static inline void time_formulas(double (*define_and_call)(const char *formula)) {
  double start = nanoseconds();
  double half_way = 0;
  for (int i = 0; i < FORMULAS; i++) {
    char formula[80];
    snprintf(formula, sizeof formula, "%d * x * x + x / %d - 0.5", i, i % 97 + 1);
    if (fabs(define_and_call(formula) - (4.0 * i + 2.0 / (i % 97 + 1) - 0.5)) > 1e-6) abort();
    if (i == FORMULAS / 2) half_way = peak_kilobytes();
  }
  printf("formula_us=%f\n", (nanoseconds() - start) / FORMULAS / 1e3);
  printf("formula_bytes=%f\n", (peak_kilobytes() - half_way) * 1024 / (FORMULAS / 2.0));
}

static inline int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline void time_frames(const char *name, void (*frame)(void)) {
  static double times[FRAMES];
  for (int i = 0; i < FRAMES; i++) times[i] = time_of(frame) / 1e6;
  qsort(times, FRAMES, sizeof *times, ascending);
  printf("%s_median=%f\n%s_worst=%f\n", name, times[FRAMES / 2], name, times[FRAMES - 1]);
}
