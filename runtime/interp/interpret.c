// The interpreter.
//
// A call's registers are an array on the C stack: its variables, then its temporaries, then room to
// gather the operands of one statement. A `try` block runs in a nested call of run(), so that
// _setjmp is paid for only there. When a loop gets hot, run() returns and the rest of the call is
// handed to compiled code; see osr.c.
#include "runtime/interp/interpret.h"

#include "runtime/builtins/builtins.h"
#include "runtime/builtins/define.h"
#include "runtime/dispatch/body.h"
#include "runtime/interp/fused.h"
#include "runtime/interp/tier.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/trace.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
  Frame frame;
  Instance *instance;
  // Where each kind of operand is found. A NULL there means to look further.
  Value **sources[OPERAND_GLOBAL + 1];
  struct Deferred *deferred;
  bool stays_interpreted;
  int64_t counted;             // statements_run, when the instance was last given its hotness
  int64_t hotness;             // what this call has given it
  const OsrTransfer *transfer; // when run() asks for compiled code
} Activation;

// What run() returns, in place of a result, to leave a `try` block or to ask for compiled code.
static Value left_handler, hot_loop;

void throw_not_bool(Value *condition) { throw_type_error("if", VALUE(type_Bool), condition); }

void throw_undefined_local(Symbol *name) {
  throw_undefined(name ? name : SYM("#temporary"), VALUE(SYM("local")));
}

void throw_undefined_static(Symbol *name) { throw_undefined(name, VALUE(SYM("static_parameter"))); }

// NULL if the operand is undefined.
static Value *peek(const Activation *call, Operand operand) {
  if (operand.kind == OPERAND_GLOBAL)
    return binding_value(call->frame.body->bindings[operand.index]);
  return call->sources[operand.kind][operand.index];
}

static Value *fetch_slowly(const Activation *call, Operand operand) {
  const Body *body = call->frame.body;
  if (operand.kind == OPERAND_GLOBAL) {
    Binding *binding = body->bindings[operand.index];
    if (binding->owner->kind == BINDING_VARIABLE && binding->owner->value)
      return binding->owner->value;
    // Top-level code without a loop runs once, so its copies would only pile up.
    if (!body->ir->name && call->instance->hotness == 0) return require_binding_value(binding);
    return read_and_keep(binding, &body->known_globals[operand.index]);
  }
  if (operand.kind == OPERAND_STATIC)
    throw_undefined_static(body->ir->statics.items[operand.index]);
  throw_undefined_local(body->ir->slots.items[operand.index].name);
}

static inline Value *fetch(const Activation *call, Operand operand) {
  Value *value = call->sources[operand.kind][operand.index];
  return value ? value : fetch_slowly(call, operand);
}

// The operands from `first` on.
static inline Value **gather(const Activation *call, const Instruction *instruction, int first) {
  Value **values = call->frame.registers + call->frame.body->register_count;
  const Operand *operands = instruction->operands + first;
  int count = instruction->count - first;
  for (int i = 0; i < count; i++) values[i] = fetch(call, operands[i]);
  return values;
}

// A new global may hide a name from another module, which top-level code sees at once.
static void run_assignment(const Body *body, int global, Value *value) {
  World before = latest_world;
  assign_global(body->bindings[global], value);
  if (latest_world != before && !body->ir->name) state.world = latest_world;
}

static Value *run(Activation *call);

// A frame has gaps that its function may never write. In one that waits for long, what an earlier
// call left there would keep an object alive. So this zeroes the place of the caller's next callee.
__attribute__((noinline)) static void wipe_next_frame(void) {
  char old_frame[256];
  explicit_bzero(old_frame, sizeof old_frame);
}

static Value *run_try_block(Activation *call, int catch_block) {
  Handler handler;
  push_handler(&handler);
  if (_setjmp(handler.jump)) {
    call->frame.pc = catch_block;
    return &left_handler;
  }
  call->frame.pc++;
  wipe_next_frame();
  Value *outcome = run(call);
  pop_handler();
  return outcome;
}

static int64_t statements_run;

// In statements. One that boxes a long tuple takes as long as thousands of others.
static inline int64_t work_done(void) {
  enum { BYTES_FOR_A_STATEMENT = 32 };
  return statements_run + heap.large_bytes / BYTES_FOR_A_STATEMENT;
}

// Compiling a function also speeds up what it would inline, so it shares its callees' hotness.
static inline void count_statements(Activation *call, int64_t own, int weight) {
  enum { SHARE_OF_CALLEES = 4 };
  int64_t in_callees = work_done() - call->counted;
  int64_t hotness = weight * own + in_callees / SHARE_OF_CALLEES;
  add_hotness(call->instance, hotness);
  call->hotness += hotness;
  statements_run += state.is_serving ? 0 : own;
  call->counted = work_done();
}

// An OSR entry pushes its handlers anew, which is right only if no catch block began since.
static bool can_push_handlers_again(const Activation *call, int header) {
  const Statement *statements = call->frame.body->ir->statements.items;
  const Handler *handler = state.handler;
  for (int h = statements[header].handler; h >= 0;
       h = statements[h].handler, handler = handler->saved.handler)
    if (handler->saved.thrown != state.thrown) return false;
  return true;
}

static bool wants_compiled_loop(Activation *call, int header) {
  enum { LONG_CALL_SHARE = 4 };
  check_stack(); // for interrupts: the loop may make no calls
  if (call->stays_interpreted || !is_hot(call->instance) || !may_compile()) return false;
  // A function that got hot through many short calls is compiled whole, at the next one.
  bool is_long = call->hotness * LONG_CALL_SHARE >= call->instance->due_at;
  if (!is_long && !has_speculated(call->instance)) return false;
  if (!can_push_handlers_again(call, header)) return false;
  call->transfer = can_osr_at(call->frame.body, header)
                       ? prepare_osr(call->instance, header, call->frame.registers)
                       : NULL;
  call->stays_interpreted = !call->transfer;
  return call->transfer;
}

static Value *run(Activation *call) {
  const Body *body = call->frame.body;
  Value **registers = call->frame.registers;
  CallSite *sites = call->instance->sites;
  int64_t uncounted = 0;
  for (int pc = call->frame.pc;; call->frame.pc = pc, uncounted++) {
    Instruction *it = &body->instructions[pc++];
    switch (it->op) {
    case IR_CALL: {
      CallSite *site = &sites[it->site];
      int done = site->fused ? run_fused(site, &call->frame) : 0;
      if (!done && ++site->calls >= CALLS_BEFORE_RECORDING)
        done = record_fused(site, &call->frame, call->instance);
      if (done) {
        uncounted += done - 1;
        pc = call->frame.pc;
        break;
      }
      registers[it->result] = it->builtin ? it->builtin->run(gather(call, it, 1), it->count - 1)
                              : it->is_inbounds
                                  ? call_inbounds(gather(call, it, 0), it->count, &site->cache)
                                  : call_at(gather(call, it, 0), it->count, &site->cache);
      break;
    }
    case IR_READ: registers[it->result] = fetch(call, it->operands[0]); break;
    case IR_IS_DEFINED: registers[it->result] = box_bool(peek(call, it->operands[0])); break;
    case IR_BOUNDSCHECK: registers[it->result] = box_bool(!it->is_inbounds); break;
    case IR_CLOSURE:
      registers[it->result] =
          new_closure(closure_name(body, it->target), gather(call, it, 0), it->count);
      break;
    case IR_ASSIGN: registers[it->target] = fetch(call, it->operands[0]); break;
    case IR_UNSET: registers[it->target] = NULL; break;
    case IR_ASSIGN_GLOBAL: run_assignment(body, it->target, fetch(call, it->operands[0])); break;
    case IR_GOTO_UNLESS: {
      Value *condition = fetch(call, it->operands[0]);
      if (condition == true_value) break;
      if (condition != false_value) throw_not_bool(condition);
    } // fall through
    case IR_GOTO:
      if (it->target < pc) {
        count_statements(call, uncounted + 1, WEIGHT_OF_LOOP);
        uncounted = 0;
        call->frame.pc = it->target;
        if (wants_compiled_loop(call, it->target)) return &hot_loop;
      }
      pc = it->target;
      break;
    case IR_RETURN: count_statements(call, uncounted + 1, 1); return fetch(call, it->operands[0]);
    case IR_ENTER: {
      Value *outcome = run_try_block(call, it->target);
      if (outcome != &left_handler) return outcome;
      pc = call->frame.pc;
      break;
    }
    case IR_LEAVE:
      count_statements(call, uncounted, 1);
      call->frame.pc = pc;
      return &left_handler;
    case IR_METHOD: define_method(body, it->target, gather(call, it, 0), call->deferred); break;
    case IR_LATEST_WORLD: state.world = latest_world; break;
    }
  }
}

// Goes on where compiled code left off, inside the innermost `depth` of its `try` blocks.
static Value *resume(Activation *call, const Resumption *resumption, int depth) {
  call->frame.pc = resumption->statement;
  if (depth == 0) return run(call);
  const OpenTry *outermost = &resumption->tries.items[depth - 1];
  Handler handler;
  push_handler(&handler);
  handler.saved.thrown = outermost->thrown;
  if (_setjmp(handler.jump)) {
    call->frame.pc = outermost->catch_block;
    return run(call);
  }
  Value *outcome = resume(call, resumption, depth - 1);
  pop_handler();
  return outcome == &left_handler ? run(call) : outcome;
}

static Value *finish_compiled(Activation *call) {
  Value *result = &hot_loop;
  while (result == &hot_loop) {
    const Resumption *resumption = NULL;
    result = run_osr(call->instance, call->transfer, call->frame.registers, &resumption);
    if (!resumption) break;
    state.frame = &call->frame;
    result = resume(call, resumption, resumption->tries.count);
    state.frame = call->frame.caller;
  }
  return result;
}

static inline Value *activate(Instance *instance, Value **args, int count,
                              struct Deferred *deferred) {
  Body *body = instance_body(instance);
  const IrFunction *ir = body->ir;
  size_t size = (size_t)(body->register_count + body->most_operands) * sizeof(Value *);
  check_stack();
  if ((uintptr_t)__builtin_frame_address(0) - size < stack_limit) throw_stack_overflow();
  if (!instance->sites) instance->sites = NEW_ARRAY(CallSite, body->call_count);
  Value **registers = __builtin_alloca(size);
  int fixed = ir->argument_count - ir->is_variadic;
  for (int i = 0; i < ir->slots.count; i++) registers[i] = i < fixed ? args[i] : NULL;
  if (ir->is_variadic) registers[fixed] = new_tuple(args + fixed, count - fixed);

  Activation call = {
      {state.frame, ir, 0, body, registers},
      instance,
      {registers, registers, instance->bound_statics, body->constants, body->known_globals},
      deferred,
      false,
      work_done()};
  atomic_signal_fence(memory_order_release); // a sample may look at it
  state.frame = &call.frame;
  Value *result = run(&call);
  state.frame = call.frame.caller;
  return result == &hot_loop ? finish_compiled(&call) : result;
}

Value *interpret(Instance *instance, Value **args, int count) {
  return activate(instance, args, count, NULL);
}

Value *interpret_thunk(const IrFunction *ir, World world, Value **args, int count,
                       struct Deferred *deferred) {
  Instance instance = {.body = new_body(ir, world)};
  Value *result = activate(&instance, args, count, deferred);
  retire_osr_entries(&instance);
  return result;
}
