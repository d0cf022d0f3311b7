// A profile: where the phase `run` went, and who allocated and dispatched, from samples.
//
// Time is sampled by a signal (sampler.c), and bytes and dynamic calls by meters (object/meter.h).
// Each sample finds the user's line (whereabouts.c), and adds to its tally. Compiled code has no
// part in this, so it is the same whether or not anyone looks.
#pragma once

#include "runtime/natives/snoop/whereabouts.h"

// What one line cost, with one code version running for it.
typedef struct {
  Location location;
  const SourceText *source;
  Code *caller, *running; // as in Whereabouts
  int64_t nanoseconds, dispatching, on_large_arrays;
  int64_t bytes, dynamic_calls;
  // Of what compiled code allocated: how many samples there were, and how many of the objects that
  // were watched did and did not outlast the next collection.
  int allocation_samples, survivals, deaths;
  bool is_watching;
  uintptr_t watched, watched_in; // hidden, and cleared by the collector; the collection's number
} Tally;

typedef struct Profile {
  int64_t samples, nanoseconds[ACTIVITY_COUNT];
  LIST(Tally) tallies;
  // While it is being taken:
  struct Profile *outer;
  uint16_t *index;    // by hash: 1 + the position of a tally, or 0
  Tally *last_caller; // of the latest dynamic call
} Profile;

// Profiles nest. Both are called unobserved.
void start_profile(Profile *profile);
void stop_profile(Profile *profile);

// Whether its compiled code made many objects, of which most were soon garbage.
bool makes_garbage(const Tally *tally);
