// Meters; see meter.h.
#include "runtime/object/meter.h"

#include "lang/base/map.h"

// At their longest, the stretches take some tens of times as long as a listener does.
Meter call_meter = {INT64_MAX, .precision = 128, .longest = 4096};
Meter byte_meter = {INT64_MAX, .precision = 512, .longest = 16 << 10};

void start_meter(Meter *meter, __typeof__(meter->listener) listener) {
  meter->listener = listener;
  meter->countdown = listener ? 0 : INT64_MAX;
  meter->total = 0;
}

int64_t draw_around(int64_t mean) {
  static uint64_t draws;
  uint64_t bits = hash_mix(hash_mix(0, ++draws), 0);
  return 1 + (int64_t)(bits % (uint64_t)(2 * mean - 1));
}

static int64_t usual_stretch(const Meter *meter) {
  int64_t stretch = 1 + meter->total / meter->precision;
  return stretch < meter->longest ? stretch : meter->longest;
}

int64_t draw_stretch(const Meter *meter) { return draw_around(usual_stretch(meter)); }

void report_stretch(Meter *meter, int64_t stretch, void *object) {
  if (meter->listener && meter->listener(stretch, object)) meter->total += stretch;
}

void trip_meter(Meter *meter, int64_t amount, void *object) {
  // An amount that is longer than any stretch always trips the meter, so it stands for itself.
  int64_t stretch = amount >= 2 * usual_stretch(meter) ? amount : 0;
  while (meter->countdown + stretch < 0) stretch += draw_stretch(meter);
  meter->countdown += stretch;
  report_stretch(meter, stretch, object);
}
