// The phase clock; see clock.h.
#include "runtime/snoop/clock.h"

#include "runtime/object/state.h"

#include <time.h>

Totals totals;

static int64_t last_switch;

int64_t clock_now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

static void charge_running_phase(void) {
  int64_t time = clock_now();
  totals.nanoseconds[state.phase] += time - last_switch;
  last_switch = time;
}

void start_clock(void) {
  state.phase = PHASE_RUN;
  last_switch = clock_now();
}

Phase enter_phase(Phase phase) {
  Phase previous = state.phase;
  if (phase != previous) charge_running_phase();
  state.phase = phase;
  return previous;
}

void vitrolib_read_totals(Totals *copy) {
  charge_running_phase();
  *copy = totals;
}

int64_t time_in_phase(Phase phase) {
  charge_running_phase();
  return totals.nanoseconds[phase];
}
