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
  return ROW("InferenceNode", name, box_seconds(inclusive),
             box_seconds(inclusive - branch->in_children), box_bool(is_constants),
             file_value(location), box_int(location.line), costliest_first(branch->children));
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

// (method matching, constant propagation, the rest)
Value *vitrolib_recorded_inference_parts(const Recording *recording) {
  int64_t matching = 0;
  int64_t constants = 0;
  for (int i = 0; i < recording->events.count; i++) {
    const Symbol *kind = recording->events.items[i].kind;
    if (kind == SYM("match")) matching += recording->exclusive[i];
    if (kind == SYM("constants")) constants += recording->exclusive[i];
  }
  int64_t rest = recording->totals.nanoseconds[PHASE_INFER] - matching - constants;
  return new_tuple((Value *[]){box_seconds(matching), box_seconds(constants), box_seconds(rest)},
                   3);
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
           ROW("Invalidation", name_of(recording, event->instance), file_value(location),
               box_int(location.line), box_bool(event->amount), box_int(counts[i]),
               in_order(victims[i])));
      counts[event->parent] += counts[i] + 1;
    } else if (event->kind == SYM("definition") && counts[i] > 0) {
      PUSH(roots, ROW("Invalidation", definition_name(event), file_value(event->location),
                      box_int(event->location.line), false_value, box_int(counts[i]),
                      in_order(victims[i])));
    }
  }
  return in_order(roots);
}
