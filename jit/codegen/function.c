// Translating a function: its blocks, variables and handlers.
//
// Each basic block of typed IR gets a label, and each variable a variable of LIR for each of its
// leaves. An operation may add blocks of its own, as a bounds check does.
#include "jit/codegen/kernels.h"
#include "jit/opt/optimize.h"
#include "runtime/builtins/define.h"
#include "runtime/interp/interpret.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

static Val value_of(const Op *op) {
  return op->kind == OP_CONSTANT ? constant_val(op->fact->constant) : *op->result;
}

// A pointer that a `try` block changes stays in memory even if its `catch` does not need it. In a
// register, _setjmp would save its first value, and keep that alive to the end of the block.
static bool is_volatile(const Variable *variable) {
  return variable->is_volatile || (variable->is_set_in_try && stores_pointers(variable->type));
}

static Val *space_for(Generator *g, Variable *variable) {
  if (variable->space) return variable->space;
  const Rep *rep = rep_of(variable->type);
  Val space = {rep, NEW_PLAIN_ARRAY(Reg, rep->leaves.count), NULL};
  for (int i = 0; i < rep->leaves.count; i++)
    space.leaves[i] = new_lir_variable(g, rep->leaves.items[i], is_volatile(variable));
  return variable->space = duplicate(&space, sizeof space);
}

static Val load_variable(Generator *g, Variable *variable) {
  const Val *space = space_for(g, variable);
  Reg *leaves = NEW_PLAIN_ARRAY(Reg, space->rep->leaves.count);
  for (int i = 0; i < space->rep->leaves.count; i++) leaves[i] = get_variable(g, space->leaves[i]);
  return leaves_val(space->rep, leaves);
}

static void store_variable(Generator *g, Variable *variable, Val value) {
  const Val *space = space_for(g, variable);
  check_fact(g, value, fact_of_type(variable->type));
  value = convert(g, value, space->rep);
  for (int i = 0; i < space->rep->leaves.count; i++)
    set_variable(g, space->leaves[i], value.leaves[i]);
}

static Reg condition_of(Generator *g, Val value) {
  return convert(g, value, rep_of(VALUE(type_Bool))).leaves[0];
}

// The code depends on the binding, so it may assume that the name keeps its owner and its type.
static Val read_global(Generator *g, Binding *binding) {
  const Binding *owner = resolve_binding(binding);
  if (owner->kind != BINDING_VARIABLE)
    return leaf_val(box_rep(ANY), CALL_C(LEAF_POINTER, require_binding_value,
                                         named_address(g, binding, binding->name->text)));
  Reg value =
      load_leaf(g, LEAF_POINTER, named_address(g, &owner->value, owner->name->text), GLOBAL_CLASS);
  if (!owner->value) { // a variable never loses its value
    Guard guard = begin_guard(g, is_not_zero(g, value));
    CALL_C(LEAF_NONE, throw_undefined, address_of(g, binding->name),
           address_of(g, binding->module));
    end_guard(g, guard);
  }
  return leaf_val(box_rep(ANY), value);
}

static void write_global(Generator *g, Binding *binding, Val value) {
  Value *declared = binding->declared_type;
  if (binding->kind == BINDING_VARIABLE && (!declared || is_subtype(value.rep->type, declared)))
    store_leaf(g, box_in_view(g, value), named_address(g, &binding->value, binding->name->text),
               GLOBAL_CLASS);
  else
    CALL_C(LEAF_NONE, assign_global, named_address(g, binding, binding->name->text), box(g, value));
}

static Value *make_closure(Value **captured, int count, const ClosureSite *site) {
  return new_closure(closure_name(site->body, site->index), captured, count);
}

// A throw finds each register as it was here. A variable that the `try` block changes is volatile.
static void enter_try(Generator *g, const Op *op) {
  Reg handler = stack_space(g, sizeof(Handler));
  CALL_C(LEAF_NONE, push_handler, handler);
  emit(g, (Lir){LIR_SET_JUMP, LEAF_NONE, .targets = {op->targets[0]->label, op->targets[1]->label}},
       VALUES(handler));
}

static void require_local(Generator *g, Val is_set, Symbol *name) {
  Guard guard = begin_guard(g, condition_of(g, is_set));
  CALL_C(LEAF_NONE, throw_undefined_local, address_of(g, name));
  end_guard(g, guard);
}

static Val require_bool(Generator *g, Val condition) {
  Guard guard = begin_guard(g, test_type(g, condition, VALUE(type_Bool)));
  CALL_C(LEAF_NONE, throw_not_bool, box(g, condition));
  end_guard(g, guard);
  return condition;
}

static bool is_osr_entry(const Code *code) { return code->instance->method->is_osr_entry; }

static Val emit_op(Generator *g, Op *op, const Val *args, const Val *parameters) {
  switch (op->kind) {
  case OP_CONSTANT: break;
  case OP_ARGUMENT: return parameters[op->index];
  case OP_NARROW: return args[0];
  case OP_LOAD: return load_variable(g, op->variable);
  case OP_STORE: store_variable(g, op->variable, args[0]); break;
  case OP_REQUIRE: require_local(g, args[0], op->name); break;
  case OP_CONDITION: return require_bool(g, args[0]);
  case OP_UNBOUND:
    return leaf_val(box_rep(ANY),
                    CALL_C(LEAF_POINTER, throw_undefined_static, address_of(g, op->name)));
  case OP_GLOBAL: return read_global(g, op->binding);
  case OP_SET_GLOBAL: write_global(g, op->binding, args[0]); break;
  case OP_HAS_GLOBAL:
    return bool_val(is_not_zero(g, CALL_C(LEAF_POINTER, binding_value,
                                          named_address(g, op->binding, op->binding->name->text))));
  case OP_CLOSURE:
    return emit_boxed_call(g, FUNCTION(make_closure), args, op->count,
                           named_address(g, op->closure, "closure_site"));
  case OP_BUILTIN: return emit_builtin(g, op, args);
  case OP_CALL: return emit_dynamic_call(g, op, args);
  case OP_DIRECT: return emit_direct_call(g, op->callee, args);
  case OP_LEAVE: emit_call(g, FUNCTION(pop_handler), LEAF_NONE, NULL, 0); break;
  case OP_JUMP: jump(g, op->targets[0]->label); break;
  case OP_BRANCH:
    branch(g, condition_of(g, args[0]), op->targets[0]->label, op->targets[1]->label);
    break;
  case OP_ENTER: enter_try(g, op); break;
  case OP_RETURN:
    check_fact(g, args[0], g->code->inferred->result);
    if (is_osr_entry(g->code))
      emit(g, (Lir){LIR_RETURN, LEAF_NONE}, VALUES(box(g, args[0])));
    else
      return_value(g, args[0]);
    break;
  // Inference has seen it follow a throw.
  case OP_UNREACHABLE: emit(g, (Lir){LIR_UNREACHABLE, LEAF_NONE}, NULL, 0); break;
  }
  return (Val){0};
}

// An OSR entry has only a boxed entry, and empties the array that it is given. So no frame above
// it keeps what the variables held when the loop began.
static const Val *take_parameters(Generator *g) {
  const Inferred *inferred = g->code->inferred;
  Val *parameters = NEW_ARRAY(Val, inferred->arg_count);
  Reg boxes = next_parameter(g, LEAF_POINTER);
  for (int i = 0; i < inferred->arg_count; i++) {
    Reg address = offset_by(g, boxes, (size_t)i * sizeof(Value *));
    Value *type = inferred->args[i]->type;
    parameters[i] = convert(g, load_box(g, type, address), rep_of(type));
    store_leaf(g, null_pointer(g), address, NULL);
  }
  return parameters;
}

static bool handles_pointers(const TypedFunction *body) {
  FOR_EACH_OP(op, body) {
    bool is_value = op->fact && !op->fact->constant && !is_cold(body->blocks.items[block_]);
    if (is_value && stores_pointers(op->fact->type)) return true;
  }
  return false;
}

static const Origin *as_dispatch(const Origin *origin) {
  Origin *marked = duplicate(origin, sizeof *origin);
  marked->is_dispatch = true;
  return marked;
}

static void emit_block(Generator *g, const Block *block, const Val *parameters) {
  continue_in(g, block->label);
  g->is_cold = is_cold(block);
  g->is_in_loop = block->is_in_loop;
  if (g->kernel) g->kernel->block = block;
  for (int i = 0; i < block->ops.count; i++) {
    Op *op = block->ops.items[i];
    Val *args = NEW_ARRAY(Val, op->count);
    for (int k = 0; k < op->count; k++) args[k] = value_of(op->args[k]);
    g->op = op;
    g->origin = is_dynamic_op(op) ? as_dispatch(op->origin) : op->origin;
    Val result = emit_op(g, op, args, parameters);
    if (!op->fact) continue;
    check_fact(g, result, op->fact);
    result =
        op->fact->constant ? constant_val(op->fact->constant) : narrow(g, result, op->fact->type);
    op->result = duplicate(&result, sizeof result);
  }
}

static void emit_body(Generator *g, const TypedFunction *body) {
  const Val *parameters = is_osr_entry(g->code) ? take_parameters(g) : unboxed_parameters(g);
  FOR_EACH_OP(op, body) {
    if (op->kind == OP_LOAD || op->kind == OP_STORE) op->variable->space = NULL;
    if (op->kind == OP_DIRECT && !g->origin) g->origin = op->origin;
  }
  // Dynamic calls check the stack themselves, so only a function with direct calls has to. An OSR
  // entry starts with plenty, and must not throw before its handlers are back.
  if (g->kernel)
    begin_kernel_body(g, body);
  else if (g->origin && !is_osr_entry(g->code))
    emit(g, (Lir){LIR_CHECK_STACK, LEAF_NONE}, NULL, 0);
  for (int b = 0; b < body->blocks.count; b++) body->blocks.items[b]->label = new_label(g);
  jump(g, body->blocks.items[0]->label);
  for (int b = 0; b < body->blocks.count; b++) emit_block(g, body->blocks.items[b], parameters);
  FOR_EACH_OP(op, body) op->result = NULL; // or it would last as long as the typed IR
}

static LirFunction *generate(Code *code, KernelState *kernel) {
  const TypedFunction *body = optimized_ir(code);
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  Generator generator = new_generator(code_name(code), code);
  generator.kernel = kernel;
  generator.out->handles_pointers = !kernel && handles_pointers(body);
  find_borrowers(&generator, body);
  emit_body(&generator, body);
  place_slots(&generator);
  if (kernel) end_kernel_body(&generator, body);
  keep_in_span(stage.span, body, generator.out);
  end_stage(stage);
  return generator.out;
}

LirFunction *generate_code(Code *code) { return generate(code, NULL); }

LirFunction *generate_kernel_function(KernelVersion *version, KernelFunction *function) {
  return generate(function->code, &(KernelState){.version = version, .function = function});
}
