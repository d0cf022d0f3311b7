// Taking samples and adding them up; see profile.h.
#include "runtime/natives/snoop/profile.h"

#include "runtime/interp/fused.h"
#include "runtime/load/library.h"
#include "runtime/natives/snoop/sampler.h"
#include "runtime/object/collector.h"
#include "runtime/object/heap.h"
#include "runtime/object/meter.h"
#include "runtime/object/unobserved.h"

#include <gc.h>
#include <stdatomic.h>

// A signal handler cannot allocate, so the room is fixed. Lines past it go uncounted.
enum { MOST_TALLIES = 4096, INDEX_SIZE = 2 * MOST_TALLIES };

static Profile *innermost;
static volatile bool is_counting; // a meter's sample is under way, which time is not charged for

// NULL if there is no room.
static Tally *tally_for(Profile *profile, const Whereabouts *where) {
  uint64_t hash = hash_mix((uintptr_t)where->location.file, (uint64_t)where->location.line);
  hash = hash_mix(hash_mix(hash, (uintptr_t)where->caller), (uintptr_t)where->running);
  for (; profile->index[hash % INDEX_SIZE]; hash++) {
    Tally *tally = &profile->tallies.items[profile->index[hash % INDEX_SIZE] - 1];
    if (tally->location.file == where->location.file &&
        tally->location.line == where->location.line && tally->caller == where->caller &&
        tally->running == where->running)
      return tally;
  }
  if (profile->tallies.count == MOST_TALLIES) return NULL;
  Tally *tally = &profile->tallies.items[profile->tallies.count];
  *tally = (Tally){where->location, where->source, where->caller, where->running};
  profile->index[hash % INDEX_SIZE] = (uint16_t)++profile->tallies.count;
  return tally;
}

static void count_time(const ucontext_t *context, int64_t nanoseconds) {
  if (is_counting) return;
  Whereabouts where = whereabouts_at_signal(context);
  for (Profile *profile = innermost; profile; profile = profile->outer) {
    profile->samples++;
    profile->nanoseconds[where.activity] += nanoseconds;
    Tally *tally = tally_for(profile, &where);
    if (!tally) continue;
    tally->nanoseconds += nanoseconds;
    tally->dispatching += where.activity == DISPATCHING ? nanoseconds : 0;
    tally->on_large_arrays += where.has_large_array ? nanoseconds : 0;
  }
}

static bool begin_counting(void) {
  is_counting = state.phase == PHASE_RUN && !is_unobserved;
  atomic_signal_fence(memory_order_seq_cst);
  return is_counting;
}

static void end_counting(void) {
  atomic_signal_fence(memory_order_seq_cst);
  is_counting = false;
}

// To the interpreter every call is dynamic, so only compiled code's count.
static bool count_calls(int64_t stretch, void *object) {
  (void)object;
  if (!begin_counting()) return false;
  Whereabouts where = whereabouts_now();
  for (Profile *profile = innermost; profile; profile = profile->outer) {
    profile->last_caller = where.running ? tally_for(profile, &where) : NULL;
    if (profile->last_caller) profile->last_caller->dynamic_calls += stretch;
  }
  end_counting();
  return true;
}

static void settle_watch(Tally *tally) {
  if (!tally->is_watching || tally->watched_in == GC_get_gc_no()) return;
  tally->is_watching = false;
  ++*(tally->watched ? &tally->survivals : &tally->deaths);
  GC_unregister_disappearing_link((void **)&tally->watched);
}

static void watch(Tally *tally, void *object) {
  tally->allocation_samples++;
  settle_watch(tally);
  if (tally->is_watching) return;
  tally->watched = GC_HIDE_POINTER(object);
  tally->is_watching =
      GC_general_register_disappearing_link((void **)&tally->watched, object) == GC_SUCCESS;
  tally->watched_in = GC_get_gc_no();
  wipe_stack(); // or a pointer left there by registering would make this very object survive
}

static bool count_bytes(int64_t stretch, void *object) {
  if (!begin_counting()) return false;
  Whereabouts where = whereabouts_now();
  for (Profile *profile = innermost; profile; profile = profile->outer) {
    Tally *tally = tally_for(profile, &where);
    if (tally) tally->bytes += stretch;
    if (tally && where.running) watch(tally, object);
  }
  end_counting();
  return true;
}

// The calls of the last stretch have been counted, but not all have been made.
static void restart_meters(Profile *now_innermost) {
  for (Profile *profile = innermost; profile; profile = profile->outer) {
    if (profile->last_caller) profile->last_caller->dynamic_calls -= call_meter.countdown;
    profile->last_caller = NULL;
  }
  innermost = now_innermost;
  start_meter(&call_meter, innermost ? count_calls : NULL);
  start_meter(&byte_meter, innermost ? count_bytes : NULL);
}

void start_profile(Profile *profile) {
  library_file_named(NULL); // which fills its table
  *profile = (Profile){.tallies.items = NEW_ARRAY(Tally, MOST_TALLIES),
                       .outer = innermost,
                       .index = NEW_PLAIN_ARRAY(uint16_t, INDEX_SIZE)};
  if (!innermost) forget_fused(); // those from now on say which line they are at
  hold_back_free_lists();
  restart_meters(profile);
  start_sampler(count_time);
}

static bool allocates_much(const Tally *tally) {
  enum { MANY_SAMPLES = 100, MANY_BYTES = 256 << 10 };
  return tally->allocation_samples >= MANY_SAMPLES && tally->bytes >= MANY_BYTES;
}

bool makes_garbage(const Tally *tally) {
  return allocates_much(tally) && tally->deaths > tally->survivals;
}

void stop_profile(Profile *profile) {
  restart_meters(profile->outer);
  if (!innermost) stop_sampler();
  Tally *tallies = profile->tallies.items;
  for (Tally *tally = tallies; tally < tallies + profile->tallies.count; tally++) {
    settle_watch(tally);
    if (allocates_much(tally) && tally->deaths + tally->survivals == 0) collect_garbage();
    settle_watch(tally);
    if (tally->is_watching) GC_unregister_disappearing_link((void **)&tally->watched);
  }
  profile->tallies.items = duplicate(tallies, (size_t)profile->tallies.count * sizeof(Tally));
  profile->outer = NULL;
  profile->index = NULL;
}
