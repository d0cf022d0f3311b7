// Meters: counting something too frequent to look at each time, such as dynamic calls.
//
// A meter counts down, and *trips* when it passes zero. Whatever is running then stands for all
// that is counted until the next trip. The stretches between trips start at 1, so that small counts
// are exact, and grow with the total. Their lengths are random, so that they keep step with no
// loop.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Meter {
  int64_t countdown;
  int64_t total;     // of all the stretches since it was started
  int64_t precision; // the total over the usual stretch,
  int64_t longest;   // which grows no further than this
  // Is given the stretch, and the object that tripped the meter; returns whether the stretch is
  // part of the total. NULL when stopped.
  bool (*listener)(int64_t stretch, void *object);
} Meter;

extern Meter call_meter, byte_meter; // of dynamic calls, and of what scripts allocate

// Starts it afresh, or with NULL stops it.
void start_meter(Meter *meter, __typeof__(meter->listener) listener);
// For when `amount` has just taken the countdown below zero.
void trip_meter(Meter *meter, int64_t amount, void *object);

static inline void add_to_meter(Meter *meter, int64_t amount, void *object) {
  if ((meter->countdown -= amount) < 0) trip_meter(meter, amount, object);
}

// For a countdown that is kept elsewhere: a random stretch, and the start of one.
int64_t draw_stretch(const Meter *meter);
void report_stretch(Meter *meter, int64_t stretch, void *object);
// From 1 to twice `mean`, less one. It is safe in a signal handler.
int64_t draw_around(int64_t mean);
