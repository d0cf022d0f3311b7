// Triggers and symptoms for the event log; see notes.h.
#include "jit/tier/notes.h"

#include "runtime/dispatch/body.h"
#include "runtime/dispatch/limits.h"
#include "runtime/natives/settings.h"
#include "runtime/natives/snoop/live.h"
#include "runtime/object/log.h"

static bool was_invalidated(const Instance *instance) {
  for (int i = 0; i < instance->codes.count; i++)
    if (instance->codes.items[i]->tier && instance->codes.items[i]->worlds.last < state.world)
      return true;
  return false;
}

static Event trigger_of(Instance *instance) {
  OriginList callers = trace_origins(capture_trace());
  Origin caller = callers.count > 0 ? callers.items[0] : (Origin){0};
  Event event = {SYM("compile"), .instance = instance, .location = caller.location};
  for (int i = callers.count - 1; i >= 0; i--) // the innermost of the user's lines says most
    if (!callers.items[i].is_library) event.location = callers.items[i].location;
  event.detail = was_invalidated(instance) ? SYM("invalidation")
                 : caller.function         ? SYM("call")
                                           : SYM("toplevel");
  if (instance->method->is_osr_entry) {
    event.detail = SYM("loop");
    event.location = instance->method->ir->location;
  }
  return event;
}

Compilation begin_compilation(Instance *instance) {
  Compilation compilation = {state.compiling, NO_EVENT};
  state.compiling = instance;
  trace_compilation(instance);
  announce_compilation(instance);
  if (is_recording()) compilation.span = begin_span(trigger_of(instance));
  return compilation;
}

Compilation begin_tier_up(const Code *code) {
  Compilation compilation = {state.compiling};
  state.compiling = code->instance;
  announce_compilation(code->instance);
  compilation.span = begin_span((Event){SYM("compile"), .instance = code->instance, SYM("hot"),
                                        code->instance->method->ir->location});
  return compilation;
}

void end_compilation(Compilation compilation) {
  totals.compiled++;
  state.compiling = compilation.outer;
  if (compilation.span == NO_EVENT) return;
  end_span(compilation.span);
  Event *event = &event_log.items[compilation.span];
  event->tier = tier_name(compilation.tier);
  event->is_cached = compilation.is_cached;
  // From the monotonic clock to that of the log.
  int64_t paused = monotonic_now() - clock_now();
  if (compilation.background.stop)
    event->background =
        (Interval){compilation.background.start - paused, compilation.background.stop - paused};
  announce_compiled();
}

static void note(const Code *code, const char *kind, const Op *op, Symbol *detail, int64_t amount) {
  log_note((Event){intern(kind), .instance = code->instance, detail,
                   users_origin(op->origin)->location, amount});
}

static int64_t tuple_length(const Op *op) {
  return op->fact && has_name(op->fact->type, name_Tuple) ? fixed_length(op->fact->type) : 0;
}

static void note_tuples(const Code *code) {
  const Op *unrolled = NULL;
  const Op *literal_user = NULL;
  int64_t literal_length = 0;
  FOR_EACH_OP(op, code->inferred->optimized) {
    if (tuple_length(op) > (unrolled ? tuple_length(unrolled) : default_limits[LIMIT_tuple_unroll]))
      unrolled = op;
    for (int i = 0; i < op->count; i++) {
      if (op->args[i]->kind != OP_CONSTANT || tuple_length(op->args[i]) <= literal_length) continue;
      literal_length = tuple_length(op->args[i]);
      literal_user = op;
    }
  }
  if (unrolled && tuple_length(unrolled) <= limits[LIMIT_tuple_unroll])
    note(code, "unrolled_tuple", unrolled, NULL, tuple_length(unrolled));
  else if (unrolled)
    note(code, "limit", unrolled, SYM("tuple_unroll"), tuple_length(unrolled));
  if (literal_length > default_limits[LIMIT_tuple_unroll])
    note(code, "large_literal", literal_user, NULL, literal_length);
}

// A literal that is written out, nested or not, is many constant operands in one line's statements.
static void note_written_literal(const Code *code) {
  const IrFunction *ir = code->instance->body->ir;
  Event largest = {SYM("large_literal"), .instance = code->instance};
  int64_t constants = 0;
  for (int i = 0; i < ir->statements.count; i++) {
    const Statement *statement = &ir->statements.items[i];
    if (i > 0 && statement->location.line != statement[-1].location.line) constants = 0;
    for (int k = 1; statement->op == IR_CALL && k < statement->count; k++)
      constants += statement->operands[k].kind == OPERAND_CONSTANT;
    if (constants <= largest.amount) continue;
    largest.amount = constants;
    largest.location = statement->location;
  }
  if (largest.amount > default_limits[LIMIT_tuple_unroll]) log_note(largest);
}

void note_symptoms(const Code *code) {
  if (!is_recording()) return;
  note_tuples(code);
  note_written_literal(code);
}
