// The steps of inference and the passes of the optimizer, as @explore's rows.
#include "jit/opt/optimize.h"
#include "runtime/dispatch/body.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/object/vector.h"

static Value *fact_text(const Fact *fact) {
  if (!fact) return string_value("");
  const char *type = type_name(fact->type);
  bool says_more = fact->constant && is_informative(fact);
  return string_value(says_more ? format("%s = %s", type, value_name(fact->constant)) : type);
}

static Value *slot_facts(const IrFunction *ir, Slots slots) {
  ValueList facts = {0};
  for (int i = 1; i < ir->slots.count; i++)
    if (ir->slots.items[i].name) PUSH(facts, fact_text(slot_of(slots, i).fact));
  return vector_of(facts);
}

static Value *slot_names(const IrFunction *ir) {
  ValueList names = {0};
  for (int i = 1; i < ir->slots.count; i++)
    if (ir->slots.items[i].name) PUSH(names, VALUE(ir->slots.items[i].name));
  return vector_of(names);
}

// For the statements from `first` to `last`, which are run in a row.
static Value *step_row(const IrFunction *ir, const InferenceStep *first,
                       const InferenceStep *last) {
  ValueList results = {0};
  for (const InferenceStep *it = first; it <= last; it++) PUSH(results, fact_text(it->result));
  Location location = ir->statements.items[first->statement].location;
  return VITRO_STRUCT(
      InferenceStep, FIELD(round, box_int(first->round)), FIELD(visit, box_int(first->visit)),
      FIELD(file, intern(file_name(location))), FIELD(line, box_int(location.line)),
      FIELD(code, string_value(line_of_code(ir->source, location))),
      FIELD(statement, box_int(first->statement)), FIELD(results, vector_of(results)),
      FIELD(before, slot_facts(ir, first->before)), FIELD(after, slot_facts(ir, last->after)),
      FIELD(returned, fact_text(last->returned)));
}

static bool continues_line(const IrFunction *ir, const InferenceStep *step) {
  const Statement *statement = &ir->statements.items[step->statement];
  return step->statement == step[-1].statement + 1 && step->block == step[-1].block &&
         statement->location.line == statement[-1].location.line;
}

// One row for each line of each visit to a basic block.
static Value *step_rows(const IrFunction *ir, InferenceSteps steps) {
  enum { MOST_FACTS = 200000 };
  ValueList rows = {0};
  for (int first = 0, end = 0; first < steps.count && rows.count < MOST_FACTS / ir->slots.count;
       first = end) {
    do end++;
    while (end < steps.count && continues_line(ir, &steps.items[end]));
    PUSH(rows, step_row(ir, &steps.items[first], &steps.items[end - 1]));
  }
  return vector_of(rows);
}

static Value *count_changes(const Listing *listing, char change) {
  int64_t count = 0;
  for (int i = 0; i < listing->rows.count; i++) count += listing->rows.items[i].change == change;
  return box_int(count);
}

static Value *pass_rows(const Trail *trail) {
  ValueList rows = {0};
  for (const Snapshot *it = trail->snapshots.items + 1;
       it < trail->snapshots.items + trail->snapshots.count; it++) {
    const Listing *changes = compare_listings(it[-1].listing, it->listing);
    PUSH(rows, VITRO_STRUCT(Pass, FIELD(name, intern(it->pass)),
                            FIELD(added, count_changes(changes, '+')),
                            FIELD(removed, count_changes(changes, '-')),
                            FIELD(listing, listing_handle(changes))));
  }
  return vector_of(rows);
}

Value *jit_explore(Instance *instance) {
  InferenceSteps steps = {0};
  Code *code = infer_stepwise(instance, &steps);
  const IrFunction *ir = instance->body->ir;
  const Trail *trail = trail_of_passes(code);
  return NAMED_TUPLE(
      FIELD(variables, slot_names(ir)), FIELD(steps, step_rows(ir, steps)),
      FIELD(typed, listing_handle(trail->snapshots.items[0].listing)),
      FIELD(passes, pass_rows(trail)),
      FIELD(optimized, listing_handle(trail->snapshots.items[trail->snapshots.count - 1].listing)));
}
