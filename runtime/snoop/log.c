// The event log; see log.h.
#include "runtime/snoop/log.h"

#include "runtime/dispatch/reflect.h"
#include "runtime/object/vector.h"

#include <string.h>

int recorders;

static LIST(Event) events;

int log_note_under(int parent, Event event) {
  if (!is_recording()) return NO_EVENT;
  event.parent = parent;
  event.start = event.stop = clock_now();
  event.phase = state.phase;
  PUSH(events, event);
  return events.count - 1;
}

int log_note(Event event) { return log_note_under(state.open_span, event); }

int begin_span(Event event) {
  int span = log_note(event);
  if (span == NO_EVENT) return span;
  events.items[span].stop = 0;
  events.items[span].in_phase = -time_in_phase(state.phase);
  return state.open_span = span;
}

void end_span(int span) {
  if (span == NO_EVENT || span >= events.count) return;
  Event *event = &events.items[span];
  event->in_phase += time_in_phase(event->phase);
  event->stop = clock_now();
  state.open_span = event->parent;
}

Stage begin_stage(Phase phase, Symbol *kind) {
  Phase outer = enter_phase(phase);
  return (Stage){outer, begin_span((Event){kind, .instance = state.compiling})};
}

void end_stage(Stage stage) {
  end_span(stage.span);
  enter_phase(stage.outer);
}

int64_t vitrolib_start_recording(void) {
  if (recorders++ == 0) state.open_span = NO_EVENT;
  return events.count;
}

static Value *or_nothing(void *value) { return value ? value : nothing_value; }

// A parent is numbered from 1 within the recording, and is 0 if it lies outside.
static Value *describe(const Event *event, int64_t position) {
  Value *fields[] = {VALUE(event->kind),
                     box_int(event->parent < position ? 0 : event->parent - position + 1),
                     event->instance ? handle_of(event->instance) : nothing_value,
                     or_nothing(event->detail),
                     or_nothing(event->location.file),
                     box_int(event->location.line),
                     box_int(event->amount),
                     event->method ? handle_of(event->method) : nothing_value,
                     box_int(event->start),
                     box_int(event->stop),
                     box_int(event->stop ? event->in_phase : 0)};
  return new_vector(fields, COUNT_OF(fields));
}

Value *vitrolib_stop_recording(int64_t position) {
  recorders--;
  ValueList described = {0};
  for (int64_t i = position; i < events.count; i++)
    PUSH(described, describe(&events.items[i], position));
  if (!is_recording()) memset(&events, 0, sizeof events);
  return new_vector(described.items, described.count);
}
