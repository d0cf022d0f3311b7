// Recording a superinstruction: a frame's statements in turn, and the calls that they make; see
// fused.h.
//
// A statement is recorded whole or not at all. If the recorder meets something that has no steps,
// or an error, it takes back what the statement has done, and ends the superinstruction before it.
#include "lang/ir/liveness.h"
#include "runtime/builtins/define.h"
#include "runtime/interp/recorder.h"
#include "runtime/interp/tier.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

#include <string.h>

// A call that is being recorded. Only the outermost has a real frame.
typedef struct {
  Instance *instance;
  const Body *body;
  Known **registers; // NULL where not yet read or set
  Value **real;      // the frame's, or NULL
} Scope;

static Known *read_global(Recorder *r, Binding *binding) {
  Value *value = binding_value(binding);
  if (!value) refuse(r);
  if (binding->owner->kind == BINDING_CONSTANT) return known_constant(value);
  return record_load(r, ANY, value, constant_word(r, (uintptr_t)&binding->owner->value), 0);
}

static Known *read_operand(Recorder *r, const Scope *scope, Operand operand) {
  int i = operand.index;
  if (operand.kind == OPERAND_GLOBAL) return read_global(r, scope->body->bindings[i]);
  if (operand.kind == OPERAND_SLOT && scope->registers[i]) return scope->registers[i];
  Value *value = operand.kind == OPERAND_CONSTANT ? scope->body->constants[i]
                 : operand.kind == OPERAND_STATIC ? scope->instance->bound_statics[i]
                 : scope->real                    ? scope->real[i]
                                                  : NULL;
  if (!value) refuse(r);
  if (operand.kind != OPERAND_SLOT) return known_constant(value);
  Word box = add_step(r, (Step){STEP_REGISTER, .index = i, (intptr_t)value->type});
  return scope->registers[i] = known_box(r, value, box);
}

static Known *record_call(Recorder *r, Known **args, int count, bool is_inbounds);

// `f(xs...)`, of tuples.
static Known *record_splat(Recorder *r, Known **args, int count, bool is_inbounds) {
  enum { LONGEST = 8 };
  LIST(Known *) spread = {0};
  if (count == 0) refuse(r);
  PUSH(spread, args[0]);
  for (int i = 1; i < count; i++) {
    const DataType *type = args[i]->sample->type;
    if (type->name != name_Tuple || type->count > LONGEST) refuse(r);
    for (int k = 0; k < type->count; k++) PUSH(spread, record_field(r, args[i], k));
  }
  return record_call(r, spread.items, spread.count, is_inbounds);
}

static Known *record_tuple(Recorder *r, Known **elements, int count) {
  return record_builtin(r, &builtins[BUILTIN_tuple], elements, count);
}

// Of a statement that has a result.
static Known *record_value(Recorder *r, const Scope *scope, const Instruction *it) {
  enum { MOST_OPERANDS = 12 };
  if (it->op == IR_BOUNDSCHECK) return known_constant(box_bool(!it->is_inbounds));
  if (it->op == IR_IS_DEFINED && it->operands[0].kind == OPERAND_STATIC)
    return known_constant(box_bool(scope->instance->bound_statics[it->operands[0].index]));
  if (it->op == IR_IS_DEFINED || it->count > MOST_OPERANDS) refuse(r);
  Known *args[MOST_OPERANDS] = {0};
  for (int i = 0; i < it->count; i++) args[i] = read_operand(r, scope, it->operands[i]);
  if (it->op == IR_READ) return args[0];
  if (it->op == IR_CALL) return record_call(r, args, it->count, it->is_inbounds);
  Value *closure =
      new_closure(closure_name(scope->body, it->target), samples_of(args, it->count), it->count);
  return known_fields(closure, args, it->count);
}

// What a statement comes to.
typedef struct {
  int next;    // the statement
  int written; // a register, or -1
  Known *value;
} Effects;

static Effects record_statement(Recorder *r, const Scope *scope, int pc) {
  const Instruction *it = &scope->body->instructions[pc];
  if (r->budget-- == 0) refuse(r);
  if (has_result(it->op)) return (Effects){pc + 1, it->result, record_value(r, scope, it)};
  switch (it->op) {
  case IR_ASSIGN: return (Effects){pc + 1, it->target, read_operand(r, scope, it->operands[0])};
  case IR_UNSET: return (Effects){pc + 1, it->target, NULL};
  case IR_GOTO: return (Effects){it->target, -1};
  case IR_GOTO_UNLESS: {
    Known *condition = read_operand(r, scope, it->operands[0]);
    if (condition->sample->type != type_Bool) refuse(r);
    return (Effects){constant_of(r, condition) == true_value ? pc + 1 : it->target, -1};
  }
  default: refuse(r);
  }
}

static Known *record_method(Recorder *r, Instance *instance, Known **args, int count) {
  enum { MOST_REGISTERS = 200 };
  check_stack();
  const Body *body = instance_body(instance);
  if (body->register_count > MOST_REGISTERS) refuse(r);
  Scope scope = {instance, body, NEW_ARRAY(Known *, body->register_count)};
  int fixed = body->ir->argument_count - body->ir->is_variadic;
  memcpy(scope.registers, args, (size_t)fixed * sizeof(Known *));
  if (body->ir->is_variadic) scope.registers[fixed] = record_tuple(r, args + fixed, count - fixed);
  int pc = 0;
  while (body->instructions[pc].op != IR_RETURN) {
    Effects effects = record_statement(r, &scope, pc);
    if (effects.written >= 0) scope.registers[effects.written] = effects.value;
    pc = effects.next;
  }
  return read_operand(r, &scope, body->instructions[pc].operands[0]);
}

static Known *record_call(Recorder *r, Known **args, int count, bool is_inbounds) {
  const Builtin *builtin = args[0]->sample->type->name->builtin;
  if (builtin && builtin->spread) return record_splat(r, args + 1, count - 1, is_inbounds);
  if (builtin) return record_builtin(r, builtin, args + 1, count - 1);
  const Dispatch *dispatch = find_dispatch(samples_of(args, count), count);
  if (!dispatch || dispatch->instance->method->is_unobserved || is_eager(dispatch->instance))
    refuse(r);
  return record_method(r, is_inbounds ? instance_under_inbounds(dispatch) : dispatch->instance,
                       args, count);
}

// The real frame.

typedef struct {
  Recorder recorder;
  Frame *frame;
  Scope scope;
  LIST(int) written; // the statements whose results, or assignments, the registers do not have yet
  Effects effects;   // of the latest statement
  int line;          // likewise
} Recording;

static int register_written(const Instruction *it) {
  return has_result(it->op) ? it->result : it->target;
}

static bool is_needed_at(const Recording *recording, int written, int pc) {
  enum { LONGEST_TO_SEARCH = 400 };
  const Body *body = recording->scope.body;
  const Instruction *it = &body->instructions[written];
  if (has_result(it->op)) return body->last_use[written] >= pc;
  return body->ir->statements.count > LONGEST_TO_SEARCH ||
         is_live_at(body->ir, pc, (Operand){OPERAND_SLOT, it->target});
}

// Every value is boxed before any is stored, since a collection clears the registers that were dead
// where the superinstruction began. What is dead here stays so, and is forgotten.
static void write_exit(Recording *recording, int pc) {
  enum { STEPS_PER_STATEMENT = 6 };
  Recorder *r = &recording->recorder;
  const Instruction *instructions = recording->scope.body->instructions;
  int kept = 0;
  for (int i = 0; i < recording->written.count; i++)
    if (is_needed_at(recording, recording->written.items[i], pc))
      recording->written.items[kept++] = recording->written.items[i];
  recording->written.count = kept;
  int start = r->exits.count;
  int words = r->word_count; // only one exit is taken, so they can all use the same
  r->out = &r->exits;
  Word *boxes = allocate_bytes((size_t)kept);
  for (int i = 0; i < kept; i++) {
    Known *value =
        recording->scope.registers[register_written(&instructions[recording->written.items[i]])];
    boxes[i] = value ? box_of(r, value) : constant_word(r, 0);
  }
  for (int i = 0; i < kept; i++)
    add_step(r, (Step){STEP_SET_REGISTER, .a = boxes[i],
                       .index = register_written(&instructions[recording->written.items[i]])});
  add_step(r, (Step){STEP_EXIT, .index = pc, 1 + r->steps.count / STEPS_PER_STATEMENT});
  r->out = &r->steps;
  r->word_count = words;
  r->exit = start;
}

static void note_written(Recording *recording, int pc) {
  const Instruction *instructions = recording->scope.body->instructions;
  int kept = 0;
  for (int i = 0; i < recording->written.count; i++)
    if (register_written(&instructions[recording->written.items[i]]) != recording->effects.written)
      recording->written.items[kept++] = recording->written.items[i];
  recording->written.count = kept;
  PUSH(recording->written, pc);
}

// The statement counts only if the exit after it can be written too.
static void record_with_exit(void *context) {
  enum { BUDGET = 400 };
  Recording *recording = context;
  Recorder *r = &recording->recorder;
  if (_setjmp(r->refusal)) {
    recording->effects.next = -1;
    return;
  }
  r->budget = BUDGET;
  int pc = recording->frame->pc;
  int line = recording->scope.body->ir->statements.items[pc].location.line;
  if (recorders > 0 && recording->line && line != recording->line)
    add_step(r, (Step){STEP_LINE, .index = pc});
  recording->line = line;
  Effects effects = recording->effects = record_statement(r, &recording->scope, pc);
  if (effects.written >= 0) {
    note_written(recording, pc);
    recording->scope.registers[effects.written] = effects.value;
  }
  write_exit(recording, effects.next);
}

static void undo_stores(Recorder *r) {
  for (int i = r->overwritten.count - 1; i >= 0; i--)
    memcpy(r->overwritten.items[i].address, r->overwritten.items[i].bytes,
           r->overwritten.items[i].size);
}

// Any error will come again when the statement is run as usual.
static bool record_next(Recording *recording) {
  Recorder *r = &recording->recorder;
  Frame *frame = recording->frame;
  int steps = r->steps.count;
  int exits = r->exits.count;
  int exit = r->exit;
  r->overwritten.count = r->undo.count = 0;
  r->is_final = false;
  const Thrown *thrown = try_call(record_with_exit, recording);
  if (thrown || recording->effects.next < 0) {
    undo_stores(r);
    r->steps.count = steps;
    r->exits.count = exits;
    r->exit = exit;
    if (thrown) pass_on_interrupt(thrown);
    return false;
  }
  Effects effects = recording->effects;
  if (effects.written >= 0)
    frame->registers[effects.written] = effects.value ? effects.value->sample : NULL;
  frame->pc = effects.next;
  return true;
}

// Drops the steps whose words nothing reads, from the last. Returns where the rest now begin.
static int drop_unused(Step *steps, int count, bool *is_read, int *moved_to) {
  int kept = count;
  for (int i = count - 1; i >= 0; i--) {
    Step step = steps[i];
    if (step.kind < STEP_LOAD || is_read[step.to]) {
      is_read[step.a] = is_read[step.b] = is_read[step.c] = true;
      if (step.kind == STEP_CALL) is_read[step.index] = true;
      steps[--kept] = step;
    }
    moved_to[i] = kept;
  }
  return kept;
}

// The last exit follows the steps directly.
static Superinstruction *assemble(Recorder *r) {
  StepList all = r->steps;
  for (int i = r->exit; i < r->exits.count; i++) PUSH(all, r->exits.items[i]);
  int first_exit = all.count;
  for (int i = 0; i < r->exit; i++) PUSH(all, r->exits.items[i]);
  int *moved_to = NEW_PLAIN_ARRAY(int, all.count + 1);
  int first = drop_unused(all.items, all.count, (bool[MOST_WORDS]){0}, moved_to);
  Step *steps = duplicate(all.items + first, (size_t)(all.count - first) * sizeof(Step));
  for (Step *step = steps; step < steps + all.count - first; step++)
    if (step->kind <= STEP_JUMP) step->exit = (uint16_t)(moved_to[first_exit + step->exit] - first);
  size_t size = round_up((size_t)r->constant_count, 4) * sizeof(uint64_t);
  return duplicate(&(Superinstruction){state.world, latest_world, .steps = steps,
                                       duplicate(r->constants, size), r->constant_count},
                   sizeof(Superinstruction));
}

// Loops are counted and polled by the interpreter.
static bool ends_superinstruction(const Body *body, int pc) {
  const Instruction *it = &body->instructions[pc];
  return is_jump(it->op) && it->target <= pc;
}

int record_fused(CallSite *site, Frame *frame, Instance *instance) {
  enum { MOST_DOUBLINGS = 20, MOST_STATEMENTS = 100 };
  site->attempts += site->attempts < MOST_DOUBLINGS;
  site->calls = -(CALLS_BEFORE_RECORDING << site->attempts);
  if (state.is_serving) return 0;
  Body *body = frame->body;
  if (!body->last_use) body->last_use = last_uses(body->ir);
  Recording *recording = NEW(Recording);
  *recording =
      (Recording){{.word_count = MOST_CONSTANTS},
                  frame,
                  {instance, body, NEW_ARRAY(Known *, body->register_count), frame->registers}};
  write_exit(recording, frame->pc);
  // If memory ran out at an exit, a catch block would find only some of the variables set.
  int most = body->ir->statements.items[frame->pc].handler < 0 ? MOST_STATEMENTS : 1;
  int done = 0;
  while (done < most && !ends_superinstruction(body, frame->pc) && record_next(recording)) done++;
  if (done > 0) add_fused(site, assemble(&recording->recorder));
  return done;
}
