// A recording: the stretch of the clock and the logs that one @snoop covers. Recordings nest.
//
// There can be hundreds of thousands of events, and the library that reports on them is only ever
// interpreted. So C boils them down to the tables and trees of stdlib/vitro/snoop/record.jl.
#pragma once

#include "runtime/interp/tier.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/snoop/passes.h"
#include "runtime/natives/snoop/profile.h"
#include "runtime/natives/table.h"
#include "runtime/object/log.h"

struct Recording {
  CompileMode mode, outer_mode;
  int first_event, first_pass, first_interlude; // in the logs
  // The rest is complete once it has stopped.
  int64_t start, stop;
  Totals totals;
  EventList events;   // numbered from 0; a parent that lies outside is NO_EVENT
  int64_t *exclusive; // for each event: `in_phase`, less that of the spans inside it
  PassList passes;
  InterludeList interludes;
  Profile profile;
  Map names; // see name_of()
};

// For the files that read a recording.
static inline Value *box_seconds(int64_t nanoseconds) {
  return box_float((double)nanoseconds / 1e9);
}
Value *file_value(Location location);
Value *name_of(Recording *recording, const Instance *instance);
// A vector of the rows, sorted by a field that holds seconds.
Value *largest_first(ValueList rows, Symbol *field);
// What a `definition` event defined: the method, or the name of the constant.
Value *definition_name(const Event *event);
