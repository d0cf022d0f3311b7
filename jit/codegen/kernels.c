// Code for kernels; runtime/ffi/kernel.c says what they are.
//
// It is generated as any other is, with the thread's record as an extra first argument. The proof
// that it needs no runtime is that the result calls nothing of the runtime's, and allocates
// nothing.
//
// A block is *doomed* if no return can be reached from it, as when a bounds check has failed. There
// the first thing that would need the runtime becomes a failure instead, and what follows it is
// never reached. Each caller tests for a failure, and passes it on.
#include "jit/codegen/kernels.h"

#include "jit/opt/optimize.h"
#include "runtime/ffi/kernel.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/object/error.h"

#include <string.h>

static Location users_location(const Origin *origin) {
  origin = origin ? users_origin(origin) : NULL;
  return origin && !origin->is_library ? origin->location : (Location){0};
}

static _Noreturn void refuse(const Generator *g, const Origin *origin, const char *reason) {
  Location place = users_location(origin);
  if (!place.file) place = g->kernel->function->called_at;
  throw_new("KernelError", 3, string_value(reason), place.file ? place.file : SYM("none"),
            box_int(place.line));
}

// ---- What would be thrown

static const Op *throwing_op(const Block *block) {
  // Loops jump backwards, so the last target is the way out of one.
  while (target_count(terminator(block)) > 0) {
    Block *const *targets = terminator(block)->targets;
    const Block *last = targets[target_count(terminator(block)) - 1];
    if (last->position < targets[0]->position) last = targets[0];
    if (last->position <= block->position) return NULL;
    block = last;
  }
  return block->ops.count > 1 ? block->ops.items[block->ops.count - 2] : NULL;
}

static const char *exception_of_check(const Op *op) {
  if (op->kind == OP_CALL) return "MethodError";
  if (op->kind == OP_CONDITION) return "TypeError";
  if (op->kind != OP_BUILTIN) return "UndefVarError";
  if (op->builtin->sort == INT_DIVISION) return "DivideError";
  if (is_builtin_op(op, BUILTIN_getfield) && op->args[1]->fact->type == VALUE(type_Int64))
    return "BoundsError";
  bool reads = is_builtin_op(op, BUILTIN_getfield) || is_builtin_op(op, BUILTIN_buffer_get);
  return reads ? "UndefRefError" : "TypeError";
}

static const char *name_of_exception(Value *type, const char *otherwise) {
  bool is_known =
      type && unwrap(type)->type == type_DataType && is_subtype(type, base_value("Exception"));
  return is_known ? ((DataType *)unwrap(type))->name->name->text : otherwise;
}

// Calls that only prepare an error are not inferred, so their callees must tell.
static const char *exception_of(const Op *op, int depth) {
  enum { DEEPEST = 8 };
  if (!op || depth > DEEPEST) return "ErrorException";
  if (is_builtin_op(op, BUILTIN_throw)) {
    const Op *made = op->args[0];
    bool is_cold = made->kind == OP_CALL && made->fact->type == ANY;
    Value *type = is_cold ? exception_made_by(made->args[0]->fact->constant) : made->fact->type;
    return name_of_exception(type, "ErrorException");
  }
  bool has_case = op->kind == OP_CALL && op->plan && op->plan->cases.count > 0;
  Code *callee = op->kind == OP_DIRECT ? op->callee : NULL;
  if (has_case) callee = op->plan->cases.items[0].code;
  if (callee) return exception_of(throwing_op(optimized_ir(callee)->blocks.items[0]), depth + 1);
  Value *type = op->kind == OP_CALL ? exception_made_by(op->args[0]->fact->constant) : NULL;
  return name_of_exception(type, exception_of_check(op));
}

// The "too loud" of `error("too loud")` or `throw(ArgumentError("too loud"))`; or NULL.
static const char *constant_message(const Op *op) {
  if (op && is_builtin_op(op, BUILTIN_throw)) op = op->args[0];
  Value *text = !op ? NULL : op->count == 2 ? op->args[1]->fact->constant : op->fact->constant;
  if (text && text->type != type_String && field_count(text->type) == 1) text = get_field(text, 0);
  return text && text->type == type_String ? ((String *)text)->bytes : NULL;
}

static Reg failure_record(Generator *g, const char *type, const char *text) {
  const char *message = !text                             ? format("%s in a kernel", type)
                        : !strcmp(type, "ErrorException") ? text
                                                          : format("%s: %s", type, text);
  KernelFailure failure = {type, message, users_location(g->origin)};
  return named_address(g, duplicate(&failure, sizeof failure), "failure");
}

// ---- Failing

Reg emit_harmless_call(Generator *g, Reg callee, Leaf result, const Reg *args, int count) {
  KernelState *kernel = g->kernel;
  g->kernel = NULL;
  Reg returned = emit_call(g, callee, result, args, count);
  instruction_of(g, g->out->code.count - 1 - (returned != 0))->flags |= LIR_NEEDS_NO_RUNTIME;
  g->kernel = kernel;
  return returned;
}
#define CALL_HARMLESS(function, ...)                                                               \
  emit_harmless_call(g, FUNCTION(function), LEAF_NONE, VALUES(__VA_ARGS__))

static void fail_unless(Generator *g, Reg condition, const char *type, const char *text) {
  Label passed = begin_if(g, negate(g, condition));
  CALL_HARMLESS(fail_kernel, failure_record(g, type, text));
  return_zeros(g);
  continue_in(g, passed);
}

int avoid_runtime(Generator *g) {
  KernelState *kernel = g->kernel;
  if (!kernel->guards && !map_get(&kernel->doomed, kernel->block)) return 0;
  const Op *op = kernel->guards ? NULL : throwing_op(kernel->block);
  const char *type = kernel->guards ? exception_of_check(g->op) : exception_of(op, 0);
  CALL_HARMLESS(fail_kernel, failure_record(g, type, constant_message(op)));
  return_zeros(g);
  continue_in(g, new_label(g));
  return LIR_NEEDS_NO_RUNTIME;
}

static Reg thread_field(Generator *g, size_t offset) {
  return offset_by(g, g->kernel->thread, offset);
}
#define CALL_FIELD(field)                                                                          \
  thread_field(g, offsetof(HostThread, kernel_call) + offsetof(KernelCall, field))

// ---- Calls

static void check_kernel_stack(Generator *g) {
  Reg limit =
      load_leaf(g, LEAF_I64, thread_field(g, offsetof(HostThread, kernel_stack_limit)), NULL);
  Reg here = CAST(bitcast, LEAF_I64, stack_space(g, sizeof(void *)));
  // Less one, a limit of 0 is above every frame.
  Label passed = begin_if(g, COMPUTE(ult_int, here, COMPUTE(sub_int, limit, int_constant(g, 1))));
  Reg has_stack = emit_harmless_call(g, FUNCTION(has_kernel_stack), LEAF_I8, NULL, 0);
  fail_unless(g, is_not_zero(g, has_stack), "StackOverflowError", NULL);
  end_if(g, passed);
}

Reg begin_kernel_call(Generator *g, Code *callee) {
  KernelState *kernel = g->kernel;
  if (kernel->gate_entry) return named_address(g, kernel->gate_entry, "entry");
  if (avoid_runtime(g)) return named_address(g, callee, "unreached");
  KernelFunction *function = map_get(&kernel->version->by_code, callee);
  if (function) {
    check_kernel_stack(g); // every cycle of calls has one to a function that was met before
  } else {
    Location place = users_location(g->origin);
    function = add_kernel_function(kernel->version, callee,
                                   place.file ? place : kernel->function->called_at);
  }
  return named_address(g, &function->entry, code_name(callee));
}

void end_kernel_call(Generator *g) {
  if (g->kernel->gate_entry) return;
  Label passed = begin_if(g, load_leaf(g, LEAF_I8, CALL_FIELD(is_failing), NULL));
  CALL_HARMLESS(place_failure, failure_record(g, "", NULL));
  return_zeros(g);
  continue_in(g, passed);
}

KernelFunction *add_kernel_function(KernelVersion *version, Code *code, Location called_at) {
  KernelFunction *function = duplicate(&(KernelFunction){NULL, code, called_at}, sizeof *function);
  PUSH(version->functions, function);
  map_put(&version->by_code, code, function);
  return function;
}

// A kernel stores no reference, so an object outlives its frame only as a result.
bool may_live_in_frame(const Generator *g) {
  return is_builtin_op(g->op, BUILTIN_new_struct) && !g->is_in_loop &&
         !stores_pointers(g->code->inferred->result->type);
}

// ---- The proof

static void find_doomed(Map *doomed, const TypedFunction *body) {
  for (int b = 0; b < body->blocks.count; b++) map_put(doomed, body->blocks.items[b], doomed);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int b = body->blocks.count - 1; b >= 0; b--) {
      const Op *last = terminator(body->blocks.items[b]);
      bool returns = last->kind == OP_RETURN;
      for (int i = 0; i < target_count(last); i++) returns |= !map_get(doomed, last->targets[i]);
      if (!returns || !map_get(doomed, body->blocks.items[b])) continue;
      map_remove(doomed, body->blocks.items[b]);
      has_changed = true;
    }
  }
}

static bool stores_reference(const Op *op) {
  if (is_builtin_op(op, BUILTIN_buffer_move) && has_name(op->args[0]->fact->type, name_Buffer))
    return stores_pointers(parameter((DataType *)op->args[0]->fact->type, 0));
  bool is_store = is_builtin_op(op, BUILTIN_setfield) || is_builtin_op(op, BUILTIN_buffer_set) ||
                  is_builtin_op(op, BUILTIN_unsafe_setfield);
  return is_store && op->count == 3 && stores_pointers(op->args[2]->fact->type);
}

// An array's own memory is left out: no script may resize an array that a kernel is using.
static bool reads_reference(const Op *op) {
  if (op->kind == OP_GLOBAL) return true;
  if (!op->fact || !stores_pointers(op->fact->type) || has_name(op->fact->type, name_Buffer))
    return false;
  Value *owner = is_builtin_op(op, BUILTIN_getfield) ? op->args[0]->fact->type : NULL;
  return owner ? !is_concrete(owner) || is_mutable((DataType *)owner)
               : is_builtin_op(op, BUILTIN_buffer_get) || is_builtin_op(op, BUILTIN_box_get);
}

static const char *use_of_global(const Op *op) {
  if (op->kind != OP_GLOBAL && op->kind != OP_SET_GLOBAL) return NULL;
  const char *name = op->binding->name->text;
  if (op->kind == OP_SET_GLOBAL) return format("it assigns the global `%s`, which allocates", name);
  const Binding *owner = resolve_binding(op->binding);
  if (!owner->value) return format("`%s` is not defined", name);
  return owner->declared_type && owner->declared_type != ANY
             ? NULL
             : format("it reads the untyped global `%s`", name);
}

static const char *use_of_runtime(const Op *op) {
  if (op->kind == OP_ENTER) return "it has a `try`";
  if (op->kind == OP_CALL && op->args[0]->fact->constant)
    return format("it calls `%s` by dynamic dispatch", value_name(op->args[0]->fact->constant));
  return is_dynamic_op(op) ? "it dispatches dynamically" : NULL;
}

// An untyped global leads to dispatch, and that to boxes; so causes are sought in that order.
static void refuse_any(const Generator *g, const TypedFunction *body,
                       const char *(*reason_against)(const Op *op)) {
  FOR_EACH_OP(op, body) {
    bool is_doomed = map_get(&g->kernel->doomed, body->blocks.items[block_]);
    if (!is_doomed && reason_against(op)) refuse(g, op->origin, reason_against(op));
  }
}

void begin_kernel_body(Generator *g, const TypedFunction *body) {
  find_doomed(&g->kernel->doomed, body);
  if (map_get(&g->kernel->doomed, body->blocks.items[0])) {
    const Op *op = throwing_op(body->blocks.items[0]);
    refuse(g, op ? op->origin : NULL,
           op ? format("it always throws: %s", exception_of(op, 0)) : "it never returns");
  }
  refuse_any(g, body, use_of_global);
  refuse_any(g, body, use_of_runtime);
  bool holds_references = false;
  FOR_EACH_OP(op, body) holds_references |= reads_reference(op);
  if (holds_references)
    store_leaf(g, constant(g, LEAF_I8, true), CALL_FIELD(holds_references), NULL);
  may_kernels_hold_references |= holds_references;
}

static const char *purpose_of_call(const Generator *g, const Lir *call) {
  const Lir *callee = instruction_of(g, g->out->operands.items[call->first]);
  Address address = g->out->addresses.items[callee->number];
  const char *name = address.name ? address.name : value_name(address.namesake);
  bool allocates =
      !strncmp(name, "box_", 4) || !strncmp(name, "new_", 4) || !strncmp(name, "allocate_", 9);
  return allocates ? "it allocates" : format("it needs the runtime's `%s`", name);
}

void end_kernel_body(Generator *g, const TypedFunction *body) {
  for (const Lir *it = g->out->code.items; it < g->out->code.items + g->out->code.count; it++) {
    if ((it->op != LIR_CALL && it->op != LIR_ALLOCATE) || it->flags & LIR_NEEDS_NO_RUNTIME)
      continue;
    refuse(g, it->origin ? g->out->origins.items[it->origin - 1] : NULL,
           it->op == LIR_CALL ? purpose_of_call(g, it) : "it allocates");
  }
  FOR_EACH_OP(op, body) {
    if (stores_reference(op))
      refuse(g, op->origin, "it stores a reference, which the collector could miss");
  }
}

// ---- The gate

static Val checked_argument(Generator *g, Crossing crossing, Reg word) {
  if (crossing.passing != PASS_BOX) return leaf_val(rep_of(crossing.type), word);
  const char *text = format("a kernel's argument is not a %s", type_name(crossing.type));
  Reg pointer = CAST(bitcast, LEAF_POINTER, word);
  fail_unless(g, is_not_zero(g, word), "TypeError", text);
  fail_unless(g, COMPUTE(eq_int, type_word(g, pointer), address_of(g, crossing.type)), "TypeError",
              text);
  return leaf_val(box_rep(crossing.type), pointer);
}

// Returns what the thread's KernelCall is to be afterwards. A call within a call keeps its epoch.
static Reg note_epoch(Generator *g) {
  Reg outer = new_lir_variable(g, LEAF_I64, false);
  Reg found = load_leaf(g, LEAF_I64, CALL_FIELD(word), NULL);
  set_variable(g, outer, int_constant(g, NO_CALL));
  Label usual = begin_if(g, negate(g, COMPUTE(eq_int, found, int_constant(g, NO_CALL))));
  set_variable(g, outer, emit_harmless_call(g, FUNCTION(begin_unusual_call), LEAF_I64, NULL, 0));
  end_if(g, usual);
  Reg before = get_variable(g, outer);
  Reg epoch = load_leaf(g, LEAF_I32, named_address(g, (void *)&kernel_epoch, "kernel_epoch"), NULL);
  Reg is_outermost = COMPUTE(eq_int, before, int_constant(g, NO_CALL));
  store_leaf(g, select_leaf(g, is_outermost, CAST(zext_int, LEAF_I64, epoch), before),
             CALL_FIELD(word), NULL);
  return before;
}

LirFunction *generate_gate(Code *code, Value *adapter, const Signature *signature, void *entry) {
  Generator generator = new_generator("gate", code);
  Generator *g = &generator;
  g->kernel = &(KernelState){.gate_entry = entry};
  Reg *words = NEW_PLAIN_ARRAY(Reg, signature->count);
  for (int i = 0; i < signature->count; i++)
    words[i] = next_parameter(g, c_leaf(signature->args[i]));
  intptr_t distance = (char *)&this_thread - (char *)__builtin_thread_pointer();
  g->kernel->thread = index_by(g, emit(g, (Lir){LIR_THREAD, LEAF_POINTER}, NULL, 0),
                               int_constant(g, distance), 1, false);
  Reg before = note_epoch(g);
  g->kernel->before = before;
  g->kernel->result = signature->result;
  Val *args = NEW_ARRAY(Val, signature->count);
  for (int i = 0; i < signature->count; i++)
    args[i] = checked_argument(g, signature->args[i], words[i]);
  Val tuple = build_record(g, code->inferred->args[1]->type, args, signature->count);
  Val result = emit_direct_call(g, code, (Val[]){constant_val(adapter), tuple});
  leave_gate(g, result.rep->leaves.count ? result.leaves[0] : 0);
  place_slots(g);
  return g->out;
}

void leave_gate(Generator *g, Reg result) {
  Crossing crossing = g->kernel->result;
  if (!result && crossing.passing != PASS_NOTHING) result = constant(g, c_leaf(crossing), 0);
  store_leaf(g, g->kernel->before, CALL_FIELD(word), NULL);
  if (result) result = widened_for_c(g, crossing, result);
  emit(g, (Lir){LIR_RETURN, LEAF_NONE}, &result, result ? 1 : 0);
}
