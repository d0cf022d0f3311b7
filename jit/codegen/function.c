// Translating a function: its blocks, variables and handlers, and the boxed entry that wraps it.
//
// Each basic block of typed IR becomes one of LLVM's, and each variable a stack slot for each of
// its leaves, which LLVM turns into registers. A code version gets two entries. For
// `f(x::Int)::Float64` the *unboxed* one is `double f(int64_t)`, for compiled callers. The *boxed*
// one takes an array of boxes, as the interpreter and dynamic calls pass them, calls the first, and
// boxes its result.
#include "jit/codegen/generator.h"
#include "jit/opt/optimize.h"
#include "jit/orc/scrub.h"
#include "runtime/builtins/define.h"
#include "runtime/interp/interpret.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

static Val value_of(const Op *op) {
  return op->kind == OP_CONSTANT ? constant_val(op->fact->constant) : *op->result;
}

// A variable has stack space for each leaf, which LLVM turns into registers unless it is volatile.
static Val *space_for(Generator *g, Variable *variable) {
  if (variable->space) return variable->space;
  const Rep *rep = rep_of(variable->type);
  Val space = {rep, NEW_ARRAY(LLVMValueRef, rep->leaves.count), NULL};
  for (int i = 0; i < rep->leaves.count; i++)
    space.leaves[i] = stack_space(g, leaf_type(g, rep->leaves.items[i]));
  return variable->space = duplicate(&space, sizeof space);
}

// A pointer that a `try` block changes stays in memory even if its `catch` does not need it. In a
// register, _setjmp would save its first value, and keep that alive to the end of the block.
static bool is_volatile(const Variable *variable) {
  return variable->is_volatile || (variable->is_set_in_try && stores_pointers(variable->type));
}

static Val load_variable(Generator *g, Variable *variable) {
  const Val *space = space_for(g, variable);
  LLVMValueRef *leaves = NEW_ARRAY(LLVMValueRef, space->rep->leaves.count);
  for (int i = 0; i < space->rep->leaves.count; i++) {
    leaves[i] = LLVMBuildLoad2(g->ir, LLVMGetAllocatedType(space->leaves[i]), space->leaves[i], "");
    LLVMSetVolatile(leaves[i], is_volatile(variable));
  }
  return leaves_val(space->rep, leaves);
}

static void store_variable(Generator *g, Variable *variable, Val value) {
  const Val *space = space_for(g, variable);
  check_fact(g, value, fact_of_type(variable->type));
  value = convert(g, value, space->rep);
  for (int i = 0; i < space->rep->leaves.count; i++)
    LLVMSetVolatile(LLVMBuildStore(g->ir, value.leaves[i], space->leaves[i]),
                    is_volatile(variable));
}

static LLVMValueRef condition_of(Generator *g, Val value) {
  return LLVMBuildTrunc(g->ir, convert(g, value, rep_of(VALUE(type_Bool))).leaves[0], g->i1, "");
}

// The code depends on the binding, so it may assume that the name keeps its owner and its type.
static Val read_global(Generator *g, Binding *binding) {
  const Binding *owner = resolve_binding(binding);
  if (owner->kind != BINDING_VARIABLE)
    return leaf_val(box_rep(ANY),
                    CALL_C(g->pointer, require_binding_value, address_of(g, binding)));
  LLVMValueRef value = load_leaf(g, g->pointer, address_of(g, &owner->value), GLOBAL_CLASS);
  if (!owner->value) { // a variable never loses its value
    Guard guard = begin_guard(g, LLVMBuildIsNotNull(g->ir, value, ""));
    CALL_C(g->nothing, throw_undefined, address_of(g, binding->name),
           address_of(g, binding->module));
    end_guard(g, guard);
  }
  return leaf_val(box_rep(ANY), value);
}

static void write_global(Generator *g, Binding *binding, Val value) {
  Value *declared = binding->declared_type;
  if (binding->kind == BINDING_VARIABLE && (!declared || is_subtype(value.rep->type, declared)))
    store_leaf(g, box_in_view(g, value), address_of(g, &binding->value), GLOBAL_CLASS);
  else
    CALL_C(g->nothing, assign_global, address_of(g, binding), box(g, value));
}

static Value *make_closure(Value **captured, int count, const ClosureSite *site) {
  return new_closure(closure_name(site->body, site->index), captured, count);
}

// Told that it returns twice, LLVM keeps each value that outlives the call in a place of its own,
// which a throw finds as it was. A variable that the `try` block changes is volatile instead.
static LLVMValueRef setjmp_function(Generator *g) {
  LLVMValueRef function = LLVMGetNamedFunction(g->unit->module, "_setjmp");
  if (function) return function;
  function =
      LLVMAddFunction(g->unit->module, "_setjmp", LLVMFunctionType(g->i32, &g->pointer, 1, false));
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          attribute(g->unit, "returns_twice", 0));
  return function;
}

static void enter_try(Generator *g, const Op *op) {
  LLVMValueRef handler = stack_space(g, LLVMArrayType2(g->i8, sizeof(Handler)));
  CALL_C(g->nothing, push_handler, handler);
  LLVMValueRef thrown = emit_call(g, setjmp_function(g), g->i32, VALUES(handler));
  LLVMBuildCondBr(g->ir, LLVMBuildIsNull(g->ir, thrown, ""), op->targets[0]->in_llvm,
                  op->targets[1]->in_llvm);
}

static void require_local(Generator *g, Val is_set, Symbol *name) {
  Guard guard = begin_guard(g, condition_of(g, is_set));
  CALL_C(g->nothing, throw_undefined_local, address_of(g, name));
  end_guard(g, guard);
}

static Val require_bool(Generator *g, Val condition) {
  Guard guard = begin_guard(g, test_type(g, condition, VALUE(type_Bool)));
  CALL_C(g->nothing, throw_not_bool, box(g, condition));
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
                    CALL_C(g->pointer, throw_undefined_static, address_of(g, op->name)));
  case OP_GLOBAL: return read_global(g, op->binding);
  case OP_SET_GLOBAL: write_global(g, op->binding, args[0]); break;
  case OP_HAS_GLOBAL:
    return bool_val(
        g, LLVMBuildIsNotNull(g->ir, CALL_C(g->pointer, binding_value, address_of(g, op->binding)),
                              ""));
  case OP_CLOSURE: return emit_boxed_call(g, (void *)make_closure, args, op->count, op->closure);
  case OP_BUILTIN: return emit_builtin(g, op, args);
  case OP_CALL: return emit_dynamic_call(g, op, args);
  case OP_DIRECT: return emit_direct_call(g, op->callee, args);
  case OP_LEAVE: emit_call(g, address_of(g, (void *)pop_handler), g->nothing, NULL, 0); break;
  case OP_JUMP: LLVMBuildBr(g->ir, op->targets[0]->in_llvm); break;
  case OP_BRANCH:
    LLVMBuildCondBr(g->ir, condition_of(g, args[0]), op->targets[0]->in_llvm,
                    op->targets[1]->in_llvm);
    break;
  case OP_ENTER: enter_try(g, op); break;
  case OP_RETURN:
    check_fact(g, args[0], g->code->inferred->result);
    if (is_osr_entry(g->code))
      LLVMBuildRet(g->ir, box(g, args[0]));
    else
      return_value(g, g->code, args[0]);
    break;
  case OP_UNREACHABLE: LLVMBuildUnreachable(g->ir); break; // inference has seen it follow a throw
  }
  return (Val){0};
}

// Dynamic calls check the stack themselves, so only a function with direct calls has to.
static void check_stack_limit(Generator *g) {
  LLVMValueRef limit =
      LLVMBuildLoad2(g->ir, g->pointer, address_of(g, (void *)&script_stack.poll_limit), "");
  LLVMSetVolatile(limit, true); // a signal handler sets it
  LLVMValueRef frame =
      llvm_intrinsic(g, "frameaddress", &g->pointer, 1, VALUES(LLVMConstNull(g->i32)));
  Guard guard = begin_guard(g, LLVMBuildICmp(g->ir, LLVMIntUGE, frame, limit, ""));
  LLVMValueRef check = emit_call(g, address_of(g, (void *)check_limits), g->nothing, NULL, 0);
  mark_call(g, check, "cold");      // only a hint for laying out the code
  LLVMBuildBr(g->ir, guard.passed); // an interrupt may have to wait
  continue_in(g, guard.passed);
  g->is_cold = false;
}

// An OSR entry has only a boxed entry, and empties the array that it is given. So no frame above
// it keeps what the variables held when the loop began.
static const Val *take_parameters(Generator *g) {
  const Inferred *inferred = g->code->inferred;
  Val *parameters = NEW_ARRAY(Val, inferred->arg_count);
  for (int i = 0; i < inferred->arg_count; i++) {
    LLVMValueRef address = offset_by(g, LLVMGetParam(g->function, 0), (size_t)i * sizeof(Value *));
    Value *type = inferred->args[i]->type;
    parameters[i] = convert(g, load_box(g, type, address), rep_of(type));
    LLVMBuildStore(g->ir, LLVMConstNull(g->pointer), address);
  }
  return parameters;
}

static bool jumps_back(const Block *block, const Op *op) {
  for (int i = 0; i < target_count(op); i++)
    if (op->targets[i]->position <= block->position) return true;
  return false;
}

static bool handles_pointers(const TypedFunction *body) {
  FOR_EACH_OP(op, body) {
    bool is_value = op->fact && !op->fact->constant && !is_cold(body->blocks.items[block_]);
    if (is_value && stores_pointers(op->fact->type)) return true;
  }
  return false;
}

static void emit_body(Generator *g, const TypedFunction *body) {
  const Val *parameters =
      is_osr_entry(g->code) ? take_parameters(g) : unboxed_parameters(g, g->code);
  g->op = NULL;
  g->is_new_memory_fresh = true;
  FOR_EACH_OP(op, body) {
    if (op->kind == OP_LOAD || op->kind == OP_STORE) op->variable->space = NULL;
    if (op->kind == OP_DIRECT && !g->op) g->op = op;
    if (op->kind == OP_ENTER) g->is_new_memory_fresh = false;
  }
  // An OSR entry starts with plenty of stack, and must not throw before its handlers are back.
  if (g->op && !is_osr_entry(g->code)) check_stack_limit(g);
  for (int b = 0; b < body->blocks.count; b++)
    body->blocks.items[b]->in_llvm = b == 0 ? LLVMGetInsertBlock(g->ir) : new_llvm_block(g);
  for (int b = 0; b < body->blocks.count; b++) {
    const Block *block = body->blocks.items[b];
    continue_in(g, block->in_llvm);
    g->is_cold = is_cold(block);
    g->is_in_loop = block->is_in_loop;
    for (int i = 0; i < block->ops.count; i++) {
      Op *op = block->ops.items[i];
      Val *args = NEW_ARRAY(Val, op->count);
      for (int k = 0; k < op->count; k++) args[k] = value_of(op->args[k]);
      g->op = op;
      if (settings.is_interruptible && jumps_back(block, op))
        emit_call(g, poll_marker(g->unit), g->nothing, NULL, 0);
      Val result = emit_op(g, op, args, parameters);
      if (!op->fact) continue;
      check_fact(g, result, op->fact);
      result =
          op->fact->constant ? constant_val(op->fact->constant) : narrow(g, result, op->fact->type);
      op->result = duplicate(&result, sizeof result);
    }
    // LLVM places a remark on a loop at one of its jumps.
    if (g->code->kind == CODE_LISTING)
      set_origin(g, LLVMGetBasicBlockTerminator(LLVMGetInsertBlock(g->ir)));
  }
}

static LLVMTypeRef boxed_type(const Generator *g) {
  return LLVMFunctionType(g->pointer, (LLVMTypeRef[]){g->pointer, g->i32}, 2, false);
}

static void emit_boxed_entry(Generator *g) {
  const Inferred *inferred = g->code->inferred;
  begin_function(g, g->unit->boxed_name, boxed_type(g));
  g->is_cold = true;
  Val *args = NEW_ARRAY(Val, inferred->arg_count);
  for (int i = 0; i < inferred->arg_count; i++) {
    LLVMValueRef address = offset_by(g, LLVMGetParam(g->function, 0), (size_t)i * sizeof(Value *));
    LLVMValueRef arg = NULL;
    if (inferred->takes_rest && i == inferred->arg_count - 1) {
      LLVMValueRef count = LLVMBuildSub(g->ir, LLVMGetParam(g->function, 1),
                                        LLVMConstInt(g->i32, (unsigned)i, false), "");
      arg = CALL_C(g->pointer, new_tuple, address, count);
    } else {
      arg = LLVMBuildLoad2(g->ir, g->pointer, address, "");
    }
    args[i] = leaf_val(box_rep(inferred->args[i]->type), arg);
  }
  LLVMBuildRet(g->ir, box(g, emit_direct_call(g, g->code, args)));
}

Generator new_generator(Unit *unit, Code *code) {
  LLVMContextRef context = unit->context;
  return (Generator){.unit = unit,
                     .code = code,
                     .context = context,
                     .ir = unit->builder,
                     .i1 = LLVMInt1TypeInContext(context),
                     .i8 = LLVMInt8TypeInContext(context),
                     .i32 = LLVMInt32TypeInContext(context),
                     .i64 = LLVMInt64TypeInContext(context),
                     .pointer = LLVMPointerTypeInContext(context, 0),
                     .nothing = LLVMVoidTypeInContext(context)};
}

void generate_code(Unit *unit, Code *code) {
  const TypedFunction *body = optimized_ir(code);
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  Generator generator = new_generator(unit, code);
  Generator *g = &generator;
  g->main =
      begin_function(g, unit->name, is_osr_entry(code) ? boxed_type(g) : unboxed_type(g, code));
  g->scope = describe_function(unit, g->main);
  if (handles_pointers(body)) add_setting(g, SCRUBBED, "");
  emit_body(g, body);
  if (is_osr_entry(code))
    unit->boxed_name = unit->name;
  else
    emit_boxed_entry(g);
  end_stage(stage);
}
