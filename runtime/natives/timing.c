// What a stretch of a program uses, for `@time` and `@btime`. Starting subtracts the running totals
// from a record and stopping adds them, so measurements nest and allocate nothing. The clock is
// read innermost, which keeps the cost of counting out of the time.
#include "runtime/natives/table.h"
#include "runtime/object/clock.h"
#include "runtime/object/collector.h"
#include "runtime/object/heap.h"

// stdlib/base/code/timing.jl mirrors the order.
struct Usage {
  int64_t nanoseconds, collecting, compiling, allocations, bytes;
};

static void add_totals(Usage *usage, int64_t sign) {
  usage->collecting += sign * totals.nanoseconds[PHASE_GC];
  for (int phase = PHASE_INFER; phase <= PHASE_LINK; phase++)
    usage->compiling += sign * totals.nanoseconds[phase];
  Allocations allocations = allocations_so_far();
  usage->allocations += sign * allocations.count;
  usage->bytes += sign * allocations.bytes;
}

void vitrolib_start_usage(Usage *usage) {
  *usage = (Usage){0};
  add_totals(usage, -1);
  usage->nanoseconds -= monotonic_now();
}

void vitrolib_stop_usage(Usage *usage) {
  usage->nanoseconds += monotonic_now();
  add_totals(usage, 1);
}
