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
  return VITRO_STRUCT(
      Compilation, FIELD(name, name_of(recording, event->instance)),
      FIELD(seconds, box_seconds(event->stop - event->start)), FIELD(trigger, event->detail),
      FIELD(file, file_value(event->location)), FIELD(line, box_int(event->location.line)),
      FIELD(tier, event->tier ? event->tier : SYM("interpreted")),
      FIELD(is_cached, box_bool(event->is_cached)),
      FIELD(background, box_seconds(event->background.stop - event->background.start)));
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
  return VITRO_STRUCT(
      InstanceCost, FIELD(name, name_of(recording, sum->instance)),
      FIELD(seconds, box_seconds(sum->total)), FIELD(infer, box_seconds(time[PHASE_INFER])),
      FIELD(optimize, box_seconds(time[PHASE_OPTIMIZE])),
      FIELD(codegen, box_seconds(time[PHASE_CODEGEN])),
      FIELD(llvm_opt, box_seconds(time[PHASE_LLVM_OPT])),
      FIELD(llvm_emit, box_seconds(time[PHASE_LLVM_EMIT])),
      FIELD(link, box_seconds(time[PHASE_LINK])), FIELD(compilations, vector_of(sum->compilations)),
      FIELD(file, file_value(method->ir->location)),
      FIELD(line, box_int(method->ir->location.line)),
      FIELD(is_library, box_bool(is_in_library(method))),
      FIELD(instance, VITRO_STRUCT(MethodInstance, FIELD(handle, instance_handle(sum->instance)))));
}

Value *vitrolib_recorded_instances(Recording *recording) {
  InstanceSums sums = sum_instances(recording);
  ValueList rows = {0};
  for (int i = 0; i < sums.count; i++) PUSH(rows, instance_row(recording, sums.items[i]));
  return largest_first(rows, SYM("seconds"));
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
    PUSH(rows, VITRO_STRUCT(MethodCost, FIELD(name, string_value(method_name(method))),
                            FIELD(seconds, box_seconds(sum->total)),
                            FIELD(instances, box_int(sum->count)),
                            FIELD(compiled, box_int(sum->compiled)),
                            FIELD(file, file_value(method->ir->location)),
                            FIELD(line, box_int(method->ir->location.line)),
                            FIELD(is_library, box_bool(is_in_library(method)))));
  }
  return largest_first(rows, SYM("seconds"));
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
    PUSH(rows, VITRO_STRUCT(PassCost, FIELD(name, string_value(((const Symbol *)sum->key)->text)),
                            FIELD(seconds, box_seconds(sum->total)), FIELD(phase, phase),
                            FIELD(runs, box_int(sum->count))));
  }
  Sum setup = sum_setup(recording);
  rest -= setup.total;
  if (setup.total > 0)
    PUSH(rows, VITRO_STRUCT(PassCost, FIELD(name, string_value("(building the pipelines)")),
                            FIELD(seconds, box_seconds(setup.total)), FIELD(phase, SYM("setup")),
                            FIELD(runs, box_int(setup.count))));
  if (rest > 0)
    PUSH(rows, VITRO_STRUCT(PassCost, FIELD(name, string_value("(the rest, outside any pass)")),
                            FIELD(seconds, box_seconds(rest)), FIELD(phase, SYM("rest")),
                            FIELD(runs, box_int(0))));
  return largest_first(rows, SYM("seconds"));
}
