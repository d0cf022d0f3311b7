// Stack traces. A throw only records where each frame is; names and lines are looked up if the
// error is reported.
#pragma once

#include "lang/ir/ir.h"
#include "runtime/object/state.h"

// A call that the interpreter is running. Compiled calls are found through frame pointers.
typedef struct Frame {
  struct Frame *caller;
  const IrFunction *function;
  int pc;
  struct Body *body; // NULL, with no registers, while a statement is being lowered
  Value **registers;
  int fused_pc; // while a run is sampled, how far a superinstruction has got; or 0
} Frame;

// A place in the source, with the calls through which it was inlined.
typedef struct Origin {
  Symbol *function; // NULL at top level
  Location location;
  const struct Origin *inlined_at;
  bool is_library;
  bool is_dispatch;     // in machine code: it belongs to a dynamic call
  const IrFunction *ir; // NULL in a trace of the interpreter
} Origin;

// Whether what it does is put down to its caller.
bool counts_as_library(const IrFunction *ir);
const Origin *new_origin(const IrFunction *ir, Location location);
// The innermost call of the chain that is outside the library; failing that, the outermost.
const Origin *users_origin(const Origin *origin);

// What a frame pointer points to, on x86-64 and AArch64 alike.
typedef struct Link {
  const struct Link *caller;
  uintptr_t return_address;
} Link;
// NULL unless the address could be that of a link, further up the stack than `below`. A foreign
// library may use the frame pointer register for something else.
const Link *as_link(uintptr_t address, uintptr_t below);

// The calls that are under way, from these two up. It is safe in a signal handler.
typedef struct {
  const Link *link;
  const Frame *frame;
} StackWalk;
typedef struct {
  uintptr_t return_address; // in compiled code; or 0
  const Frame *frame;       // or NULL
} StackCall;
// Both are empty at the end.
StackCall next_call(StackWalk *walk);

const Trace *capture_trace(void);

typedef LIST(Origin) OriginList;
// The calls of a trace, innermost first, with inlined ones as entries of their own.
OriginList trace_origins(const Trace *trace);
// Whether the stack was deeper than the trace.
bool trace_is_cut(const Trace *trace);

// Where the innermost interpreted code outside the library is.
Location current_location(void);

// The address of a C frame, or 0. A walk passes over the compiled calls that led to that frame.
extern uintptr_t trace_floor;
