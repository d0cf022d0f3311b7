// The collector's share of the phase clock, for `@timed`.
#include "runtime/snoop/clock.h"

int64_t vitrolib_collection_nanoseconds(void) { return totals.nanoseconds[PHASE_GC]; }
