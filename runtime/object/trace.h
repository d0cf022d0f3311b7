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
} Frame;

// A place in the source, with the calls through which it was inlined.
typedef struct Origin {
  Symbol *function; // NULL at top level
  Location location;
  const struct Origin *inlined_at;
  bool is_library;
} Origin;

const Trace *capture_trace(void);

typedef LIST(Origin) OriginList;
// The calls of a trace, innermost first, with inlined ones as entries of their own.
OriginList trace_origins(const Trace *trace);
// Whether the stack was deeper than the trace.
bool trace_is_cut(const Trace *trace);

// Where the innermost interpreted code outside the library is.
Location current_location(void);
