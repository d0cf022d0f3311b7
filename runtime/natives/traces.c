// Stack traces as values, for stdlib/stack_traces.
#include "runtime/natives/fields.h"
#include "runtime/natives/table.h"
#include "runtime/object/trace.h"
#include "runtime/object/vector.h"

// A vector of named tuples, innermost first.
static Value *frames_of(const Trace *trace) {
  OriginList origins = trace_origins(trace);
  ValueList frames = {0};
  for (int i = 0; i < origins.count; i++) {
    const Origin *origin = &origins.items[i];
    PUSH(frames,
         NAMED_TUPLE(FIELD(name, origin->function ? origin->function : SYM("top-level scope")),
                     FIELD(file, intern(file_name(origin->location))),
                     FIELD(line, box_int(origin->location.line)),
                     FIELD(is_inlined, box_bool(origin->inlined_at != NULL)),
                     FIELD(is_library, box_bool(origin->is_library))));
  }
  return vector_of(frames);
}

Value *vitrolib_backtrace(void) { return frames_of(capture_trace()); }

// Those whose `catch` is running, innermost first.
Value *vitrolib_current_exceptions(void) {
  ValueList caught = {0};
  for (const Thrown *thrown = state.thrown; thrown; thrown = thrown->outer)
    if (!is_exit(thrown))
      PUSH(caught, NAMED_TUPLE(FIELD(exception, thrown->exception),
                               FIELD(frames, frames_of(thrown->trace))));
  return vector_of(caught);
}
