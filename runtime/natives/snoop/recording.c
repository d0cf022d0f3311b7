// Starting and stopping recordings; see recording.h.
#include "runtime/natives/snoop/recording.h"

#include "runtime/natives/settings.h"
#include "runtime/natives/snoop/live.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/table.h"
#include "runtime/object/layout.h"
#include "runtime/object/vector.h"

#include <stdlib.h>
#include <string.h>

static CompileMode mode_to_record(const Value *name) {
  if (name != nothing_value) return mode_named(name);
  return settings.compile_mode == COMPILE_ALL ? COMPILE_ALL : COMPILE_YES;
}

static void start(void *context) {
  Recording *recording = context;
  start_profile(&recording->profile);
  recordings_begun += recorders == 0;
  if (recorders++ == 0) start_progress_line();
  recording->first_event = event_log.count;
  recording->first_pass = pass_log.count;
  recording->first_interlude = interlude_log.count;
  recording->start = clock_now();
  recording->totals = totals;
  recording->outer_mode = settings.compile_mode;
  set_compile_mode(recording->mode);
}

// `mode` is a symbol, or nothing for `yes` (`all`, if that is in force). It holds until the stop.
Recording *vitrolib_start_recording(Value *mode) {
  Recording *recording = NEW(Recording);
  recording->mode = mode_to_record(mode);
  run_unobserved(start, recording);
  return recording;
}

// Children come after their parents, so going backwards meets each span with its children settled.
static void settle_spans(Recording *recording) {
  Event *events = recording->events.items;
  int64_t *inner = NEW_ARRAY(int64_t, recording->events.count);
  int64_t *last_seen = NEW_ARRAY(int64_t, recording->events.count);
  recording->exclusive = NEW_ARRAY(int64_t, recording->events.count);
  for (int i = recording->events.count - 1; i >= 0; i--) {
    Event *event = &events[i];
    if (!event->stop) { // an error ended it, some time after its last child
      event->stop = last_seen[i] ? last_seen[i] : event->start;
      event->in_phase = inner[i];
    }
    recording->exclusive[i] = event->in_phase - inner[i];
    int outer = event->parent;
    if (outer != NO_EVENT && !last_seen[outer]) last_seen[outer] = event->stop;
    while (outer != NO_EVENT && events[outer].phase != event->phase) outer = events[outer].parent;
    if (outer != NO_EVENT) inner[outer] += event->in_phase;
  }
}

static void copy_logs(Recording *recording) {
  int first = recording->first_event;
  for (int i = first; i < event_log.count; i++) {
    Event event = event_log.items[i];
    event.parent = event.parent < first ? NO_EVENT : event.parent - first;
    PUSH(recording->events, event);
  }
  int count = pass_log.count - recording->first_pass;
  size_t size = (size_t)count * sizeof(PassRun);
  recording->passes = (PassList){allocate(size), count, count};
  if (count > 0) memcpy(recording->passes.items, pass_log.items + recording->first_pass, size);
  for (int i = recording->first_interlude; i < interlude_log.count; i++)
    PUSH_PLAIN(recording->interludes, interlude_log.items[i]);
}

static void stop(void *context) {
  Recording *recording = context;
  set_compile_mode(recording->outer_mode);
  recorders--;
  recording->stop = clock_now();
  Totals *change = &recording->totals;
  for (int i = 0; i < PHASE_COUNT; i++)
    change->nanoseconds[i] = totals.nanoseconds[i] - change->nanoseconds[i];
  change->inferred = totals.inferred - change->inferred;
  change->compiled = totals.compiled - change->compiled;
  change->invalidated = totals.invalidated - change->invalidated;
  stop_profile(&recording->profile);
  copy_logs(recording);
  settle_spans(recording);
  if (recorders > 0) return;
  stop_progress_line();
  clear_logs();
  clear_pass_log();
}

static void install_finished(void *unused) {
  (void)unused;
  if (may_compile()) jit_install_finished();
}

// What the worker has finished belongs in the record, whether or not the program has used it.
void vitrolib_stop_recording(Recording *recording) {
  try_call(install_finished, NULL);
  run_unobserved(stop, recording);
}

// A tuple of symbols.
Value *vitrolib_phase_names(void) {
  Value *names[PHASE_COUNT];
  for (int i = 0; i < PHASE_COUNT; i++) names[i] = VALUE(intern(phase_names[i]));
  return new_tuple(names, PHASE_COUNT);
}

static Value *seconds_by_phase(const Totals *change) {
  NamedValue phases[PHASE_COUNT];
  for (int i = 0; i < PHASE_COUNT; i++)
    phases[i] = (NamedValue){intern(phase_names[i]), box_seconds(change->nanoseconds[i])};
  return named_tuple_of(phases, PHASE_COUNT);
}

Value *vitrolib_recorded_totals(const Recording *recording) {
  const Totals *change = &recording->totals;
  Value *counts = NAMED_TUPLE(FIELD(inferred, box_int(change->inferred)),
                              FIELD(compiled, box_int(change->compiled)),
                              FIELD(invalidated, box_int(change->invalidated)));
  return NAMED_TUPLE(FIELD(mode, mode_name(recording->mode)),
                     FIELD(wall, box_seconds(recording->stop - recording->start)),
                     FIELD(phases, seconds_by_phase(change)), FIELD(counts, counts),
                     FIELD(samples, box_int(recording->profile.samples)));
}

Value *file_value(Location location) { return VALUE(intern(file_name(location))); }

Value *name_of(Recording *recording, const Instance *instance) {
  Value *name = map_get(&recording->names, instance);
  if (!name) map_put(&recording->names, instance, name = string_value(instance_name(instance)));
  return name;
}

Value *definition_name(const Event *event) {
  return string_value(event->method ? method_name(event->method) : event->detail->text);
}

typedef struct {
  double seconds;
  int position;
} Rank;

static int compare_ranks(const void *left, const void *right) {
  const Rank *a = left;
  const Rank *b = right;
  if (a->seconds == b->seconds) return a->position - b->position;
  return a->seconds < b->seconds ? 1 : -1;
}

Value *largest_first(ValueList rows, Symbol *field) {
  Rank *ranks = allocate_bytes((size_t)rows.count * sizeof *ranks);
  for (int i = 0; i < rows.count; i++) {
    Value *seconds = field_named(rows.items[i], field);
    ranks[i] = (Rank){*(double *)payload(seconds), i};
  }
  qsort(ranks, (size_t)rows.count, sizeof *ranks, compare_ranks);
  ValueList sorted = {0};
  for (int i = 0; i < rows.count; i++) PUSH(sorted, rows.items[ranks[i].position]);
  return vector_of(sorted);
}
