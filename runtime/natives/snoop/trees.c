// A recording's two trees: who inferred whom, and what invalidated what. Children come after their
// parents in the log, so both are built backwards, without recursion.
#include "runtime/natives/snoop/recording.h"
#include "runtime/natives/table.h"
#include "runtime/object/layout.h"
#include "runtime/object/vector.h"

static bool is_frame(const Event *event) {
  return event->kind == SYM("infer") || event->kind == SYM("constants");
}

typedef struct {
  ValueList children;
  int64_t in_children;
} Branch;

static Value *inference_node(Value *name, int64_t inclusive, bool is_constants, Location location,
                             const Branch *branch) {
  return VITRO_STRUCT(InferenceNode, FIELD(name, name), FIELD(inclusive, box_seconds(inclusive)),
                      FIELD(exclusive, box_seconds(inclusive - branch->in_children)),
                      FIELD(is_constants, box_bool(is_constants)),
                      FIELD(file, file_value(location)), FIELD(line, box_int(location.line)),
                      FIELD(children, largest_first(branch->children, SYM("inclusive"))));
}

Value *vitrolib_recorded_inference(Recording *recording) {
  const Event *events = recording->events.items;
  // Shifted by one, so that the root is NO_EVENT's branch.
  Branch *branches = NEW_ARRAY(Branch, recording->events.count + 1) + 1;
  for (int i = recording->events.count - 1; i >= 0; i--) {
    const Event *event = &events[i];
    if (!is_frame(event)) continue;
    int caller = event->parent;
    while (caller != NO_EVENT && !is_frame(&events[caller])) caller = events[caller].parent;
    Location location = event->location;
    if (!location.file) location = event->instance->method->ir->location;
    PUSH(branches[caller].children,
         inference_node(name_of(recording, event->instance), event->in_phase,
                        event->kind == SYM("constants"), location, &branches[i]));
    branches[caller].in_children += event->in_phase;
  }
  return inference_node(string_value("all inference"), recording->totals.nanoseconds[PHASE_INFER],
                        false, (Location){0}, &branches[NO_EVENT]);
}

// Its seconds in method matching, in constant propagation and in the rest.
Value *vitrolib_recorded_inference_parts(const Recording *recording) {
  int64_t matching = 0;
  int64_t constants = 0;
  for (int i = 0; i < recording->events.count; i++) {
    const Symbol *kind = recording->events.items[i].kind;
    if (kind == SYM("match")) matching += recording->exclusive[i];
    if (kind == SYM("constants")) constants += recording->exclusive[i];
  }
  int64_t rest = recording->totals.nanoseconds[PHASE_INFER] - matching - constants;
  return NAMED_TUPLE(FIELD(matching, box_seconds(matching)),
                     FIELD(constants, box_seconds(constants)), FIELD(rest, box_seconds(rest)));
}

static Value *in_order(ValueList backwards) {
  ValueList rows = {0};
  for (int i = backwards.count - 1; i >= 0; i--) PUSH(rows, backwards.items[i]);
  return vector_of(rows);
}

// The definitions that invalidated something.
Value *vitrolib_recorded_invalidations(Recording *recording) {
  ValueList *victims = NEW_ARRAY(ValueList, recording->events.count);
  int64_t *counts = NEW_ARRAY(int64_t, recording->events.count);
  ValueList roots = {0};
  for (int i = recording->events.count - 1; i >= 0; i--) {
    const Event *event = &recording->events.items[i];
    if (event->kind == SYM("invalidate") && event->parent != NO_EVENT) {
      Location location = event->instance->method->ir->location;
      PUSH(victims[event->parent],
           VITRO_STRUCT(Invalidation, FIELD(name, name_of(recording, event->instance)),
                        FIELD(file, file_value(location)), FIELD(line, box_int(location.line)),
                        FIELD(was_native, box_bool(event->amount)),
                        FIELD(count, box_int(counts[i])), FIELD(children, in_order(victims[i]))));
      counts[event->parent] += counts[i] + 1;
    } else if (event->kind == SYM("definition") && counts[i] > 0) {
      PUSH(roots,
           VITRO_STRUCT(Invalidation, FIELD(name, definition_name(event)),
                        FIELD(file, file_value(event->location)),
                        FIELD(line, box_int(event->location.line)), FIELD(was_native, false_value),
                        FIELD(count, box_int(counts[i])), FIELD(children, in_order(victims[i]))));
    }
  }
  return in_order(roots);
}
