// A recording's time, summed by instance, by method and by LLVM pass.
#include "runtime/natives/methods.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/snoop/recording.h"
#include "runtime/natives/table.h"
#include "runtime/object/vector.h"

typedef struct {
  Instance *instance;
  int64_t total, in_phase[PHASE_COUNT];
  ValueList compilations;
} InstanceSum;
typedef LIST(InstanceSum *) InstanceSums;

static Value *compilation_row(Recording *recording, const Event *event) {
  return ROW("Compilation", name_of(recording, event->instance),
             box_seconds(event->stop - event->start), VALUE(event->detail),
             file_value(event->location), box_int(event->location.line));
}

// Method matching is charged to the instance that asked for it.
static Instance *owner_of(const Recording *recording, const Event *event) {
  bool is_borrowed = event->kind == SYM("match") && event->parent != NO_EVENT;
  return is_borrowed ? recording->events.items[event->parent].instance : event->instance;
}

static InstanceSums sum_instances(Recording *recording) {
  InstanceSums sums = {0};
  Map by_instance = {0};
  for (int i = 0; i < recording->events.count; i++) {
    const Event *event = &recording->events.items[i];
    Instance *instance = owner_of(recording, event);
    if (!instance || event->stop == event->start) continue;
    InstanceSum *sum = map_get(&by_instance, instance);
    if (!sum) {
      sum = NEW(InstanceSum);
      sum->instance = instance;
      map_put(&by_instance, instance, sum);
      PUSH(sums, sum);
    }
    if (event->kind == SYM("compile")) {
      PUSH(sum->compilations, compilation_row(recording, event));
    } else {
      sum->in_phase[event->phase] += recording->exclusive[i];
      sum->total += recording->exclusive[i];
    }
  }
  return sums;
}

static Value *instance_row(Recording *recording, const InstanceSum *sum) {
  const Method *method = sum->instance->method;
  const int64_t *time = sum->in_phase;
  return ROW("InstanceCost", name_of(recording, sum->instance), box_seconds(sum->total),
             box_seconds(time[PHASE_INFER]), box_seconds(time[PHASE_OPTIMIZE]),
             box_seconds(time[PHASE_CODEGEN]), box_seconds(time[PHASE_LLVM_OPT]),
             box_seconds(time[PHASE_LLVM_EMIT]), box_seconds(time[PHASE_LINK]),
             vector_of(sum->compilations), file_value(method->ir->location),
             box_int(method->ir->location.line), box_bool(is_in_library(method)),
             ROW("MethodInstance", instance_handle(sum->instance)));
}

Value *vitrolib_recorded_instances(Recording *recording) {
  InstanceSums sums = sum_instances(recording);
  ValueList rows = {0};
  for (int i = 0; i < sums.count; i++) PUSH(rows, instance_row(recording, sums.items[i]));
  return costliest_first(rows);
}

Value *vitrolib_recorded_compilations(Recording *recording) {
  ValueList rows = {0};
  for (int i = 0; i < recording->events.count; i++)
    if (recording->events.items[i].kind == SYM("compile"))
      PUSH(rows, compilation_row(recording, &recording->events.items[i]));
  return vector_of(rows);
}

typedef struct {
  const void *key;
  int64_t total, count, compiled;
  Phase phase;
} Sum;

typedef struct {
  LIST(Sum *) list;
  Map by_key;
} Sums;

static Sum *add_to(Sums *sums, const void *key, int64_t nanoseconds) {
  Sum *sum = map_get(&sums->by_key, key);
  if (!sum) {
    sum = duplicate(&(Sum){key}, sizeof(Sum));
    map_put(&sums->by_key, key, sum);
    PUSH(sums->list, sum);
  }
  sum->total += nanoseconds;
  sum->count++;
  return sum;
}

Value *vitrolib_recorded_methods(Recording *recording) {
  InstanceSums instances = sum_instances(recording);
  Sums sums = {0};
  for (int i = 0; i < instances.count; i++) {
    const InstanceSum *one = instances.items[i];
    add_to(&sums, one->instance->method, one->total)->compiled += one->compilations.count > 0;
  }
  ValueList rows = {0};
  for (int i = 0; i < sums.list.count; i++) {
    const Sum *sum = sums.list.items[i];
    const Method *method = sum->key;
    PUSH(rows, ROW("MethodCost", string_value(method_name(method)), box_seconds(sum->total),
                   box_int(sum->count), box_int(sum->compiled), file_value(method->ir->location),
                   box_int(method->ir->location.line), box_bool(is_in_library(method))));
  }
  return costliest_first(rows);
}

// Each time LLVM runs, it first builds its pipeline of passes.
static Sum sum_setup(const Recording *recording) {
  Sum sum = {0};
  const PassList *passes = &recording->passes;
  for (int i = 0, next = 0; i < recording->events.count; i++) {
    const Event *stage = &recording->events.items[i];
    if (stage->kind != SYM("llvm_opt") && stage->kind != SYM("llvm_emit")) continue;
    if (next == passes->count || passes->items[next].start >= stage->stop) continue;
    sum.total += passes->items[next].start - stage->start;
    sum.count++;
    while (next < passes->count && passes->items[next].start < stage->stop) next++;
  }
  return sum;
}

// With rows for the time outside passes.
Value *vitrolib_recorded_passes(const Recording *recording) {
  const int64_t *in_phase = recording->totals.nanoseconds;
  int64_t rest = in_phase[PHASE_LLVM_OPT] + in_phase[PHASE_LLVM_EMIT];
  Sums sums = {0};
  for (int i = 0; i < recording->passes.count; i++) {
    const PassRun *run = &recording->passes.items[i];
    Symbol *name = !is_pass_manager(run->name)    ? run->name
                   : run->phase == PHASE_LLVM_OPT ? SYM("Optimizer's pass managers")
                                                  : SYM("Code generator's pass managers");
    add_to(&sums, name, run->exclusive)->phase = run->phase;
    rest -= run->exclusive;
  }
  ValueList rows = {0};
  for (int i = 0; i < sums.list.count; i++) {
    const Sum *sum = sums.list.items[i];
    Symbol *phase = sum->phase == PHASE_LLVM_OPT ? SYM("llvm_opt") : SYM("llvm_emit");
    PUSH(rows, ROW("PassCost", string_value(((const Symbol *)sum->key)->text),
                   box_seconds(sum->total), VALUE(phase), box_int(sum->count)));
  }
  Sum setup = sum_setup(recording);
  rest -= setup.total;
  if (setup.total > 0)
    PUSH(rows, ROW("PassCost", string_value("(building the pipelines)"), box_seconds(setup.total),
                   VALUE(SYM("setup")), box_int(setup.count)));
  if (rest > 0)
    PUSH(rows, ROW("PassCost", string_value("(the rest, outside any pass)"), box_seconds(rest),
                   VALUE(SYM("rest")), box_int(0)));
  return costliest_first(rows);
}
