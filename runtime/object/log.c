// The event log; see log.h.
#include "runtime/object/log.h"

#include <stdlib.h>

EventList event_log;
InterludeList interlude_log;
int recorders;
int64_t recordings_begun;

int log_note_under(int parent, Event event) {
  if (!is_recording()) return NO_EVENT;
  event.parent = parent < event_log.count ? parent : NO_EVENT;
  event.start = event.stop = update_totals();
  event.phase = state.phase;
  PUSH(event_log, event);
  return event_log.count - 1;
}

int log_note(Event event) { return log_note_under(state.open_span, event); }

int begin_span(Event event) {
  int span = log_note(event);
  if (span == NO_EVENT) return span;
  event_log.items[span].stop = 0;
  event_log.items[span].in_phase = -totals.nanoseconds[state.phase];
  return state.open_span = span;
}

void end_span(int span) {
  if (span == NO_EVENT || span >= event_log.count) return;
  Event *event = &event_log.items[span];
  event->stop = update_totals();
  event->in_phase += totals.nanoseconds[event->phase];
  state.open_span = event->parent;
}

void keep_in_span(int span, const struct TypedFunction *typed,
                  const struct LirFunction *low_level) {
  if (span != NO_EVENT) event_log.items[span].made = (Made){typed, low_level};
}

// Without memory, it is only missing from a picture.
void log_interlude(Interlude interlude) {
  enum { FIRST_CAPACITY = 256 };
  if (interlude_log.count == interlude_log.capacity) {
    int capacity = interlude_log.capacity ? 2 * interlude_log.capacity : FIRST_CAPACITY;
    Interlude *items = realloc(interlude_log.items, (size_t)capacity * sizeof *items);
    if (!items) return;
    interlude_log.items = items;
    interlude_log.capacity = capacity;
  }
  interlude_log.items[interlude_log.count++] = interlude;
}

void clear_logs(void) {
  event_log = (EventList){0};
  free(interlude_log.items);
  interlude_log = (InterludeList){0};
}

Stage begin_stage(Phase phase, Symbol *kind) {
  Phase outer = enter_phase(phase);
  return (Stage){outer, begin_span((Event){kind, .instance = state.compiling})};
}

void end_stage(Stage stage) {
  end_span(stage.span);
  enter_phase(stage.outer);
}
