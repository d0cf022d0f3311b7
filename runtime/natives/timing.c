// What a stretch of a program uses, for `@time` and `@btime`. Starting subtracts the running totals
// from a record and stopping adds them, so measurements nest and allocate nothing. The clock is
// read innermost, which keeps the cost of counting out of the time.
#include "runtime/natives/fields.h"
#include "runtime/natives/table.h"
#include "runtime/object/clock.h"
#include "runtime/object/collector.h"
#include "runtime/object/heap.h"
#include "runtime/object/module.h"

#include <assert.h>

// The payload of Usage, in stdlib/base/code/timing.jl.
struct Usage {
  int64_t nanoseconds, collecting, compiling, allocations, bytes;
};

#define SHARES_COUNT(name) has_field_at(type, #name, offsetof(Usage, name), sizeof(int64_t))

__attribute__((unused)) static bool has_usage_layout(DataType *type) {
  return layout_of(type)->size == sizeof(Usage) && SHARES_COUNT(nanoseconds) &&
         SHARES_COUNT(collecting) && SHARES_COUNT(compiling) && SHARES_COUNT(allocations) &&
         SHARES_COUNT(bytes);
}

static void add_totals(Usage *usage, int64_t sign) {
  usage->collecting += sign * totals.nanoseconds[PHASE_GC];
  for (int phase = PHASE_INFER; phase <= PHASE_LINK; phase++)
    usage->compiling += sign * totals.nanoseconds[phase];
  Allocations allocations = allocations_so_far();
  usage->allocations += sign * allocations.count;
  usage->bytes += sign * allocations.bytes;
}

void vitrolib_start_usage(Usage *usage) {
  assert(has_usage_layout((DataType *)base_value("Usage")));
  *usage = (Usage){0};
  add_totals(usage, -1);
  usage->nanoseconds -= monotonic_now();
}

void vitrolib_stop_usage(Usage *usage) {
  usage->nanoseconds += monotonic_now();
  add_totals(usage, 1);
}
