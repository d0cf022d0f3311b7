// The event log: what the compiler did, for whom and why. Unlike the phase clock it runs only while
// someone is recording, and compiled code has no part in it.
//
// Events form a tree. A *span* lasts from begin_span() to end_span(), and whatever is logged in
// between is its child. A *note* takes no time. docs/snoop.md lists the kinds of each.
#pragma once

#include "runtime/object/unobserved.h"

enum { NO_EVENT = -1 };

typedef struct {
  int64_t start, stop;
} Interval;

typedef struct {
  Symbol *kind;
  int parent;
  Instance *instance; // or NULL
  Symbol *detail;     // or NULL
  Location location;  // the file is NULL if there is none
  int64_t amount;
  struct Method *method; // of a definition, or NULL
  Made made;             // by a span of optimizing or of codegen
  int64_t start, stop;   // on clock_now(); `stop` stays 0 if an error ended the span
  Phase phase;
  int64_t in_phase; // of that time, children included, how much the span's own phase had
  // Of a compilation:
  Symbol *tier;
  bool is_cached;
  Interval background; // when the worker made the code, if it did
} Event;

typedef LIST(Event) EventList;
extern EventList event_log; // emptied when the last recording stops

extern int recorders;
extern int64_t recordings_begun; // not counting those inside another
static inline bool is_recording(void) { return recorders > 0 && !is_unobserved; }

// All return NO_EVENT, or do nothing, unless someone is recording. The event's first fields are the
// caller's to fill, and a span belongs to the phase that is running.
int begin_span(Event event);
void end_span(int span);
int log_note(Event event);
// The same, with a parent other than the open span.
int log_note_under(int parent, Event event);

void keep_in_span(int span, const struct TypedFunction *typed, const struct LirFunction *low_level);

// A stretch of parsing, lowering or collecting. These can interrupt any span, and the collector's
// cannot allocate, so they have a log of their own, in malloc's memory.
typedef struct {
  Phase phase;
  Interval time;
} Interlude;
typedef LIST(Interlude) InterludeList;
extern InterludeList interlude_log;
void log_interlude(Interlude interlude);
void clear_logs(void);

// A phase of compiling state.compiling, as a span too.
typedef struct {
  Phase outer;
  int span;
} Stage;
Stage begin_stage(Phase phase, Symbol *kind);
void end_stage(Stage stage);
