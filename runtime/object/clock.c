// The phase clock; see clock.h.
#include "runtime/object/clock.h"

#include "runtime/object/log.h"

#include <stdatomic.h>
#include <time.h>

#define PHASE_NAME(id, name) name,
const char *const phase_names[PHASE_COUNT] = {PHASES(PHASE_NAME)};

Totals totals;
void (*volatile on_running)(void);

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
  Phase phase = state.phase;
  totals.nanoseconds[phase] += time - last_switch;
  if (is_recording() && (phase == PHASE_PARSE || phase == PHASE_LOWER || phase == PHASE_GC))
    log_interlude((Interlude){phase, {last_switch, time}});
  return last_switch = time;
}

static void announce_running(void) {
  atomic_signal_fence(memory_order_seq_cst); // a handler that has seen another phase sets the hook
  if (on_running && state.phase == PHASE_RUN && !is_paused) on_running();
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
  announce_running();
}

Phase enter_phase(Phase phase) {
  Phase previous = state.phase;
  if (phase != previous) update_totals();
  state.phase = phase;
  announce_running();
  return previous;
}
