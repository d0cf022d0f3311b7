// A recording's profile, as the library's rows. Samples miss a little of the run at each change of
// phase, so their times are scaled to add up to it.
#include "runtime/natives/listing.h"
#include "runtime/natives/methods.h"
#include "runtime/natives/snoop/recording.h"
#include "runtime/natives/table.h"
#include "runtime/object/vector.h"

static Value *scaled_seconds(const Recording *recording, int64_t nanoseconds) {
  int64_t sampled = 0;
  for (int i = 0; i < ACTIVITY_COUNT; i++) sampled += recording->profile.nanoseconds[i];
  double share = sampled ? (double)nanoseconds / (double)sampled : 0;
  return box_float(share * (double)recording->totals.nanoseconds[PHASE_RUN] / 1e9);
}

// A run too short for a sample is put down to the interpreter, which began it.
Value *vitrolib_recorded_tiers(const Recording *recording) {
#define ACTIVITY_FIELD(id, name)                                                                   \
  {SYM(name), scaled_seconds(recording, recording->profile.nanoseconds[id])},
  NamedValue tiers[] = {ACTIVITIES(ACTIVITY_FIELD)};
  if (recording->profile.samples == 0)
    tiers[INTERPRETING].value = box_seconds(recording->totals.nanoseconds[PHASE_RUN]);
  return named_tuple_of(tiers, ACTIVITY_COUNT);
}

static bool is_on_line(const void *tally, const void *location) {
  const Location *a = &((const Tally *)tally)->location;
  const Location *b = location;
  return a->file == b->file && a->line == b->line;
}

Value *vitrolib_recorded_lines(const Recording *recording) {
  LIST(Tally *) sums = {0};
  Map by_line = {0};
  for (int i = 0; i < recording->profile.tallies.count; i++) {
    const Tally *tally = &recording->profile.tallies.items[i];
    if (!tally->location.file) continue;
    uint64_t hash = hash_mix((uintptr_t)tally->location.file, (uint64_t)tally->location.line);
    Tally *sum = map_find(&by_line, hash, is_on_line, &tally->location);
    if (!sum) {
      sum = duplicate(&(Tally){tally->location, tally->source}, sizeof(Tally));
      map_add(&by_line, hash, sum);
      PUSH(sums, sum);
    }
    sum->nanoseconds += tally->nanoseconds;
    sum->bytes += tally->bytes;
    sum->dynamic_calls += tally->dynamic_calls;
  }
  ValueList rows = {0};
  for (int i = 0; i < sums.count; i++) {
    const Tally *sum = sums.items[i];
    PUSH(rows, VITRO_STRUCT(LineCost, FIELD(file, sum->location.file),
                            FIELD(line, box_int(sum->location.line)),
                            FIELD(seconds, scaled_seconds(recording, sum->nanoseconds)),
                            FIELD(bytes, box_int(sum->bytes)),
                            FIELD(dynamic_calls, box_int(sum->dynamic_calls)),
                            FIELD(code, string_value(line_of_code(sum->source, sum->location)))));
  }
  return largest_first(rows, SYM("seconds"));
}

static Value *handle_or_nothing(const Code *code) {
  return code ? instance_handle(code->instance) : nothing_value;
}

// Those of compiled code, for diagnoses.
Value *vitrolib_recorded_tallies(const Recording *recording) {
  ValueList rows = {0};
  for (int i = 0; i < recording->profile.tallies.count; i++) {
    const Tally *tally = &recording->profile.tallies.items[i];
    if (!tally->location.file || !tally->running) continue;
    PUSH(rows,
         VITRO_STRUCT(Tally, FIELD(file, tally->location.file),
                      FIELD(line, box_int(tally->location.line)),
                      FIELD(caller, handle_or_nothing(tally->caller)),
                      FIELD(running, instance_handle(tally->running->instance)),
                      FIELD(seconds, scaled_seconds(recording, tally->nanoseconds)),
                      FIELD(dispatching, scaled_seconds(recording, tally->dispatching)),
                      FIELD(on_large_arrays, scaled_seconds(recording, tally->on_large_arrays)),
                      FIELD(bytes, box_int(tally->bytes)),
                      FIELD(dynamic_calls, box_int(tally->dynamic_calls)),
                      FIELD(makes_garbage, box_bool(makes_garbage(tally))),
                      FIELD(mixes_numbers, box_bool(tally->running->mixes_numbers))));
  }
  return largest_first(rows, SYM("seconds"));
}
