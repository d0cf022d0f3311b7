// The phase clock; see clock.h.
#include "runtime/object/clock.h"

#include "runtime/object/log.h"

#include <time.h>

#define PHASE_NAME(id, name) name,
const char *const phase_names[PHASE_COUNT] = {PHASES(PHASE_NAME)};

Totals totals;

static int64_t last_switch, time_paused;
static bool is_paused;

int64_t monotonic_now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t clock_now(void) { return is_paused ? last_switch : monotonic_now() - time_paused; }

int64_t update_totals(void) {
  int64_t time = clock_now();
  totals.nanoseconds[state.phase] += time - last_switch;
  return last_switch = time;
}

void start_clock(void) {
  state.phase = PHASE_RUN;
  state.open_span = NO_EVENT;
  last_switch = clock_now();
}

void pause_clock(void) {
  update_totals();
  is_paused = true;
}

void resume_clock(void) {
  is_paused = false;
  time_paused += clock_now() - last_switch;
}

Phase enter_phase(Phase phase) {
  Phase previous = state.phase;
  if (phase != previous) update_totals();
  state.phase = phase;
  return previous;
}
