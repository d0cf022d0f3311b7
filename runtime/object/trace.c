// Capturing and reading stack traces; see trace.h.
#include "runtime/object/trace.h"

#include "runtime/object/module.h"
#include "runtime/object/upcalls.h"

#include <string.h>

enum { LONGEST_TRACE = 64 };

typedef struct {
  uintptr_t return_address; // in compiled code; or 0, and the interpreter was at `origin`
  Origin origin;
} TraceEntry;

struct Trace {
  int count;
  int64_t linked; // how much code had been linked; later code may reuse the addresses
  TraceEntry entries[];
};

// What a frame pointer points to, on x86-64 and AArch64 alike.
typedef struct Link {
  const struct Link *caller;
  uintptr_t return_address;
} Link;

// A foreign library may use the frame pointer register for something else.
static const Link *next_link(const Link *link) {
  const Link *caller = link->caller;
  bool is_on_stack =
      caller > link && (uintptr_t)caller < (uintptr_t)script_stack.top - sizeof(Link);
  return is_on_stack && (uintptr_t)caller % sizeof(void *) == 0 ? caller : NULL;
}

const Trace *capture_trace(void) {
  TraceEntry entries[LONGEST_TRACE];
  int count = 0;
  const Link *link = __builtin_frame_address(0);
  const Frame *frame = state.frame;
  // Both chains run up the same stack, so merging them by address puts the calls in order.
  while (count < LONGEST_TRACE && (link || frame)) {
    if (frame && (!link || (uintptr_t)frame < (uintptr_t)link)) {
      Location location = frame->function->statements.items[frame->pc].location;
      entries[count++] = (TraceEntry){
          0,
          {frame->function->name, location, NULL, ((Module *)frame->function->module)->is_library}};
      frame = frame->caller;
    } else {
      if (jit_owns(link->return_address)) entries[count++] = (TraceEntry){link->return_address};
      link = next_link(link);
    }
  }
  static const Trace empty; // for when memory has run out
  Trace *trace = try_to_allocate(sizeof *trace + (size_t)count * sizeof *entries);
  if (!trace) return &empty;
  *trace = (Trace){count, totals.linked};
  memcpy(trace->entries, entries, (size_t)count * sizeof *entries);
  return trace;
}

OriginList trace_origins(const Trace *trace) {
  OriginList origins = {0};
  for (int i = 0; i < trace->count; i++) {
    const TraceEntry *entry = &trace->entries[i];
    const Origin *origin =
        entry->return_address ? jit_origin(entry->return_address, trace->linked) : &entry->origin;
    for (; origin; origin = origin->inlined_at) PUSH(origins, *origin);
  }
  return origins;
}

bool trace_is_cut(const Trace *trace) { return trace->count == LONGEST_TRACE; }

Location current_location(void) {
  const Frame *frame = state.frame;
  while (frame && ((Module *)frame->function->module)->is_library) frame = frame->caller;
  return frame ? frame->function->statements.items[frame->pc].location : (Location){0};
}
