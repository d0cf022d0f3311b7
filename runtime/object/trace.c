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

bool counts_as_library(const IrFunction *ir) {
  return ((Module *)ir->module)->is_library || ir->flags & FUNCTION_IMPLICIT;
}

static Origin origin_in(const IrFunction *ir, Location location) {
  return (Origin){ir->name, location, NULL, counts_as_library(ir)};
}

const Origin *new_origin(const IrFunction *ir, Location location) {
  Origin origin = origin_in(ir, location);
  origin.ir = ir;
  return duplicate(&origin, sizeof origin);
}

const Origin *users_origin(const Origin *origin) {
  while (origin->inlined_at && origin->is_library) origin = origin->inlined_at;
  return origin;
}

const Link *as_link(uintptr_t address, uintptr_t below) {
  bool is_on_stack = address > below && address < (uintptr_t)script_stack.top - sizeof(Link);
  return is_on_stack && address % sizeof(void *) == 0 ? (const Link *)address : NULL;
}

uintptr_t trace_floor;

// Both chains run up the same stack, so merging them by address puts the calls in order.
StackCall next_call(StackWalk *walk) {
  while (walk->link && (!walk->frame || (uintptr_t)walk->link <= (uintptr_t)walk->frame)) {
    uintptr_t return_address = walk->link->return_address;
    uintptr_t here = (uintptr_t)walk->link;
    uintptr_t caller = (uintptr_t)walk->link->caller;
    walk->link = here < trace_floor && trace_floor <= caller ? NULL : as_link(caller, here);
    if (jit_owns(return_address)) return (StackCall){return_address};
  }
  const Frame *frame = walk->frame;
  if (frame) walk->frame = frame->caller;
  return (StackCall){0, frame};
}

static Origin frame_origin(const Frame *frame) {
  return frame ? origin_in(frame->function, frame->function->statements.items[frame->pc].location)
               : (Origin){0};
}

const Trace *capture_trace(void) {
  TraceEntry entries[LONGEST_TRACE];
  int count = 0;
  for (StackWalk walk = {__builtin_frame_address(0), state.frame}; count < LONGEST_TRACE;) {
    StackCall call = next_call(&walk);
    if (!call.return_address && !call.frame) break;
    entries[count++] = (TraceEntry){call.return_address, frame_origin(call.frame)};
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
