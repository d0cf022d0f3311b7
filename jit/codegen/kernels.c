// Code for kernels; runtime/ffi/kernel.c says what they are.
//
// It is generated as any other is, with the thread's record as an extra first argument. The proof
// that it needs no runtime is that the result calls nothing of the runtime's, and allocates
// nothing.
//
// A block is *doomed* if no return can be reached from it, as when a bounds check has failed. There
// the first thing that would need the runtime becomes a failure instead, and what follows it is
// never reached. Each caller tests for a failure, and passes it on.
//
// The library marks its rare detours through the heap, such as copying an operand that overlaps
// the destination, with `needs_heap`. Such a path is *cut*: it too ends in a failure.
#include "jit/codegen/kernels.h"

#include "jit/codegen/throws.h"
#include "jit/opt/optimize.h"
#include "lang/lower/lower.h"
#include "runtime/ffi/ccall.h"
#include "runtime/ffi/kernel.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/table.h"
#include "runtime/object/error.h"

#include <string.h>

static Location users_location(const Origin *origin) {
  origin = origin ? users_origin(origin) : NULL;
  return origin && !origin->is_library ? origin->location : (Location){0};
}

static const Origin *nearest_user(const Generator *g, const Origin *origin) {
  return users_location(origin).file ? origin : g->kernel->function->called_at;
}

static _Noreturn void refuse(const Generator *g, const Origin *origin, const char *reason) {
  Location place = users_location(nearest_user(g, origin));
  throw_new("KernelError", 3, string_value(reason), place.file ? place.file : SYM("none"),
            box_int(place.line));
}

// Such as " in `sort!`", if `origin` is within a function of the library that the user called.
static const char *within_library(const Generator *g, const Origin *origin) {
  origin = nearest_user(g, origin);
  const Symbol *name = NULL;
  for (; origin && origin->is_library; origin = origin->inlined_at) name = origin->function;
  return name && !strchr(name->text, '#') ? format(" in `%s`", name->text) : "";
}

// ---- Why it would stop

static bool calls_own(const Op *op, const char *name) {
  return is_builtin_op(op, BUILTIN_foreign_call) &&
         op->args[FOREIGN_TARGET]->fact->constant ==
             VALUE(intern(format(OWN_FUNCTION_PREFIX "%s", name)));
}

// The reason that was given to `needs_heap`, if this is a call of it with that `is_rare`.
static const char *need_of_heap(const Op *op, bool is_rare) {
  if (!calls_own(op, "vitrolib_needs_heap") ||
      (op->args[FOREIGN_ARGUMENTS + 1]->fact->constant == true_value) != is_rare)
    return NULL;
  const String *reason = (String *)op->args[FOREIGN_ARGUMENTS]->fact->constant;
  return reason ? reason->bytes : "it allocates";
}

static const char *reason_to_cut(const Block *block) {
  for (int i = 0; i < block->ops.count; i++)
    if (need_of_heap(block->ops.items[i], true)) return need_of_heap(block->ops.items[i], true);
  return NULL;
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

// What the library calls in C that neither allocates nor waits.
static bool is_harmless(const char *name) {
  static const char *const names[] = {"memcmp",
                                      "memmove",
                                      "memset",
                                      "strlen",
                                      "remainder",
                                      "scalbn",
                                      "vitrolib_wall_clock",
                                      "vitrolib_steady_clock",
                                      "vitrolib_hash_bytes",
                                      "vitrolib_find_byte",
                                      "vitrolib_find_last_byte",
                                      "vitrolib_find_bytes",
                                      "vitrolib_is_ascii",
                                      "vitrolib_is_utf8",
                                      "vitrolib_count_chars"};
  for (int i = 0; i < COUNT_OF(names); i++)
    if (!strcmp(name, names[i])) return true;
  return false;
}

// A script answers for the C functions that it calls itself.
bool may_kernel_call(const Generator *g, Value *target) {
  const char *name = target && target->type == type_Symbol ? ((Symbol *)target)->text : "";
  size_t prefix = strlen(OWN_FUNCTION_PREFIX);
  if (!strncmp(name, OWN_FUNCTION_PREFIX, prefix)) return is_harmless(name + prefix);
  return !find_native(name) && g->origin && !g->origin->is_library;
}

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
  const char *type = kernel->guards ? exception_of_check(g->op) : exception_of(op);
  const char *cut = kernel->guards ? NULL : reason_to_cut(kernel->block);
  CALL_HARMLESS(fail_kernel, cut ? failure_record(g, "KernelError", cut)
                                 : failure_record(g, type, constant_message(op)));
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
  Reg window = int_constant(g, KERNEL_STACK_WINDOW);
  Label passed = begin_if(g, COMPUTE(ult_int, window, COMPUTE(sub_int, here, limit)));
  Reg has_stack = emit_harmless_call(g, FUNCTION(has_kernel_stack), LEAF_I8, NULL, 0);
  fail_unless(g, is_not_zero(g, has_stack), "StackOverflowError", NULL);
  end_if(g, passed);
}

static bool leads_to(const KernelFunction *from, const KernelFunction *to, Map *seen) {
  if (from == to) return true;
  if (map_get(seen, from)) return false;
  map_put(seen, from, seen);
  for (int i = 0; i < from->callees.count; i++)
    if (leads_to(from->callees.items[i], to, seen)) return true;
  return false;
}

static bool has_argument(const Op *user, const Op *op) {
  for (int i = 0; i < user->count; i++)
    if (user->args[i] == op) return true;
  return false;
}

static bool is_ignored(const KernelState *kernel, const Op *call) {
  FOR_EACH_OP(user, kernel->body) {
    if (has_argument(user, call) &&
        !(user->kind == OP_RETURN && kernel->function->is_result_ignored))
      return false;
  }
  return true;
}

Reg begin_kernel_call(Generator *g, Code *callee) {
  KernelState *kernel = g->kernel;
  if (kernel->gate_entry) return named_address(g, kernel->gate_entry, "entry");
  if (avoid_runtime(g)) return named_address(g, callee, "unreached");
  Value *result = callee->inferred->result->type;
  bool ignores = is_concrete(result) && stores_pointers(result) && is_ignored(kernel, g->op);
  KernelFunction *function = map_get(&kernel->version->by_code[ignores], callee);
  if (!function) {
    const Origin call = {callee->instance->method->ir->name, {0}, g->origin, true};
    const Origin *called_at = nearest_user(g, duplicate(&call, sizeof call));
    function =
        add_kernel_function(kernel->version, (KernelFunction){NULL, callee, called_at, ignores});
  }
  // Of each cycle of calls, the one that is met last has the check.
  if (leads_to(function, kernel->function, &(Map){0})) check_kernel_stack(g);
  PUSH(kernel->function->callees, function);
  return named_address(g, &function->entry, code_name(callee));
}

void end_kernel_call(Generator *g) {
  if (g->kernel->gate_entry) return;
  Label passed = begin_if(g, load_leaf(g, LEAF_I8, CALL_FIELD(is_failing), NULL));
  CALL_HARMLESS(place_failure, failure_record(g, "", NULL));
  return_zeros(g);
  continue_in(g, passed);
}

KernelFunction *add_kernel_function(KernelVersion *version, KernelFunction function) {
  KernelFunction *added = duplicate(&function, sizeof function);
  PUSH(version->functions, added);
  map_put(&version->by_code[function.is_result_ignored], function.code, added);
  return added;
}

// Whether `op`, or a value that may hold it, goes into a variable or a result that is used.
static bool may_be_kept(const KernelState *kernel, const Op *made, const Op *op) {
  FOR_EACH_OP(user, kernel->body) {
    if (!has_argument(user, op)) continue;
    if (user->kind == OP_STORE) return true;
    if (user->kind == OP_RETURN && !kernel->function->is_result_ignored) return true;
    bool is_own_field = op == made && is_builtin_op(user, BUILTIN_getfield);
    if (user->fact && stores_pointers(user->fact->type) && !is_own_field &&
        may_be_kept(kernel, made, user))
      return true;
  }
  return false;
}

// A kernel stores no reference, so an object outlives its frame only as a result, and the trip of a
// loop only in a variable.
bool may_live_in_frame(const Generator *g) {
  if (!is_builtin_op(g->op, BUILTIN_new_struct)) return false;
  bool returns_objects =
      !g->kernel->function->is_result_ignored && stores_pointers(g->code->inferred->result->type);
  return (!g->is_in_loop && !returns_objects) || !may_be_kept(g->kernel, g->op, g->op);
}

// ---- The proof

static void keep_uncut(Map *cut, const Block *block) {
  if (!map_get(cut, block) || reason_to_cut(block)) return;
  map_remove(cut, block);
  for (int i = 0; i < target_count(terminator(block)); i++)
    keep_uncut(cut, terminator(block)->targets[i]);
}

// The blocks that are reached only by way of a rare need of the heap.
static void find_cut(Map *cut, const TypedFunction *body) {
  for (int b = 0; b < body->blocks.count; b++) map_put(cut, body->blocks.items[b], cut);
  keep_uncut(cut, body->blocks.items[0]);
}

static void find_doomed(Map *doomed, const Map *cut, const TypedFunction *body) {
  for (int b = 0; b < body->blocks.count; b++) map_put(doomed, body->blocks.items[b], doomed);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int b = body->blocks.count - 1; b >= 0; b--) {
      const Op *last = terminator(body->blocks.items[b]);
      bool returns = last->kind == OP_RETURN;
      for (int i = 0; i < target_count(last); i++) returns |= !map_get(doomed, last->targets[i]);
      if (!returns || !map_get(doomed, body->blocks.items[b]) ||
          map_get(cut, body->blocks.items[b]))
        continue;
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

static const char *use_of_box(const Op *op) {
  if (!is_builtin_op(op, BUILTIN_box_get) || op->fact->type != ANY) return NULL;
  return "it uses a variable that is both captured by a closure and reassigned, and so has no type";
}

static const char *use_of_runtime(const Op *op) {
  if (op->kind == OP_ENTER) return "it has a `try`";
  if (need_of_heap(op, false)) return need_of_heap(op, false);
  if (calls_own(op, "vitrolib_call_host") || calls_own(op, "vitrolib_call_host_with_few"))
    return "it calls a registered function, where only a `ccall` will do";
  if (op->kind == OP_CALL && op->args[0]->fact->constant)
    return format("it calls `%s` by dynamic dispatch", value_name(op->args[0]->fact->constant));
  return is_dynamic_op(op) ? "it dispatches dynamically" : NULL;
}

static void refuse_any(const Generator *g, const TypedFunction *body,
                       const char *(*reason_against)(const Op *op)) {
  FOR_EACH_OP(op, body) {
    bool is_doomed = map_get(&g->kernel->doomed, body->blocks.items[block_]);
    if (!is_doomed && reason_against(op)) refuse(g, op->origin, reason_against(op));
  }
}

// An untyped global leads to dispatch, and that to boxes; so causes are sought in that order, and
// in a callee whose result has no type before its caller.
static void refuse_causes(const Generator *g, const TypedFunction *body, Map *seen) {
  refuse_any(g, body, use_of_global);
  refuse_any(g, body, use_of_box);
  FOR_EACH_OP(op, body) {
    if (op->kind != OP_DIRECT || op->callee->inferred->result->type != ANY ||
        map_get(&g->kernel->doomed, body->blocks.items[block_]) || map_get(seen, op->callee))
      continue;
    map_put(seen, op->callee, seen);
    KernelState inner = {.function = &(KernelFunction){.called_at = nearest_user(g, op->origin)}};
    const TypedFunction *callee = optimized_ir(op->callee);
    find_cut(&inner.cut, callee);
    find_doomed(&inner.doomed, &inner.cut, callee);
    refuse_causes(&(Generator){.kernel = &inner}, callee, seen);
  }
  refuse_any(g, body, use_of_runtime);
}

void begin_kernel_body(Generator *g, const TypedFunction *body) {
  g->kernel->body = body;
  find_cut(&g->kernel->cut, body);
  find_doomed(&g->kernel->doomed, &g->kernel->cut, body);
  if (map_get(&g->kernel->doomed, body->blocks.items[0])) {
    const Op *op = throwing_op(body->blocks.items[0]);
    refuse(g, op ? op->origin : NULL, why_it_fails(op));
  }
  refuse_causes(g, body, &(Map){0});
  bool holds_references = false;
  FOR_EACH_OP(op, body) holds_references |= reads_reference(op);
  if (holds_references)
    store_leaf(g, constant(g, LEAF_I8, true), CALL_FIELD(holds_references), NULL);
  may_kernels_hold_references |= holds_references;
}

static const char *purpose_of_call(const Generator *g, const Lir *call) {
  const Lir *callee = instruction_of(g, g->out->operands.items[call->first]);
  if (callee->op != LIR_ADDRESS) return "it needs the runtime";
  Address address = g->out->addresses.items[callee->number];
  const char *name = address.name ? address.name : value_name(address.namesake);
  if (!strcmp(name, "foreign_call"))
    return "it calls a C function that is missing, is variadic, or passes a struct by value";
  bool allocates =
      !strncmp(name, "box_", 4) || !strncmp(name, "new_", 4) || !strncmp(name, "allocate_", 9);
  return allocates ? "it allocates" : "it needs the runtime";
}

void end_kernel_body(Generator *g, const TypedFunction *body) {
  for (const Lir *it = g->out->code.items; it < g->out->code.items + g->out->code.count; it++) {
    if ((it->op != LIR_CALL && it->op != LIR_ALLOCATE) || it->flags & LIR_NEEDS_NO_RUNTIME)
      continue;
    const Origin *origin = it->origin ? g->out->origins.items[it->origin - 1] : NULL;
    const char *purpose = it->op == LIR_CALL ? purpose_of_call(g, it) : "it allocates";
    refuse(g, origin, format("%s%s", purpose, within_library(g, origin)));
  }
  FOR_EACH_OP(op, body) {
    if (stores_reference(op) && !map_get(&g->kernel->cut, body->blocks.items[block_]))
      refuse(g, op->origin, "it stores a reference, which the collector could miss");
  }
}

// ---- The gate

static Val checked_argument(Generator *g, Crossing crossing, Value *type, Reg word) {
  if (crossing.passing != PASS_BOX) return leaf_val(rep_of(crossing.type), word);
  const char *text = format("a kernel's argument is not a %s", type_name(type));
  Reg pointer = CAST(bitcast, LEAF_POINTER, word);
  fail_unless(g, is_not_zero(g, word), "TypeError", text);
  fail_unless(g, COMPUTE(eq_int, type_word(g, pointer), address_of(g, type)), "TypeError", text);
  return leaf_val(box_rep(type), pointer);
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
  // A signal's handler may call a kernel while the one that it interrupted is failing.
  uint64_t kept = ~(UINT64_C(1) << 8 * offsetof(KernelCall, is_failing));
  Reg inner = COMPUTE(and_int, before, int_constant(g, (int64_t)kept));
  store_leaf(g, select_leaf(g, is_outermost, CAST(zext_int, LEAF_I64, epoch), inner),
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
  Value *types = code->inferred->args[1]->type;
  Val *args = NEW_ARRAY(Val, signature->count);
  for (int i = 0; i < signature->count; i++)
    args[i] = checked_argument(g, signature->args[i], parameter((DataType *)types, i), words[i]);
  Val tuple = build_record(g, types, args, signature->count);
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
