// Calls.
//
// A direct call passes leaves in registers. Its callee may have no machine code yet, since code is
// compiled only once it is hot. So the call goes through the callee's entry pointer, and while that
// is empty, through a *stand-in* with the same signature that boxes the arguments and asks the
// runtime.
#include "jit/codegen/generator.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/call.h"
#include "runtime/ffi/ccall.h"
#include "runtime/ffi/entry.h"

const Abi *abi_of(const Code *code) {
  Inferred *inferred = code->inferred;
  if (inferred->abi) return inferred->abi;
  const Rep **args = NEW_ARRAY(const Rep *, inferred->arg_count);
  for (int i = 0; i < inferred->arg_count; i++) args[i] = rep_of(inferred->args[i]->type);
  return inferred->abi = duplicate(&(Abi){args, rep_of(inferred->result->type)}, sizeof(Abi));
}

static LLVMTypeRef result_type(Generator *g, const Rep *rep) {
  LLVMTypeRef *types = NEW_ARRAY(LLVMTypeRef, rep->leaves.count);
  for (int i = 0; i < rep->leaves.count; i++) types[i] = leaf_type(g, rep->leaves.items[i]);
  if (rep->leaves.count <= 1) return rep->leaves.count ? types[0] : g->nothing;
  return LLVMStructTypeInContext(g->context, types, (unsigned)rep->leaves.count, false);
}

LLVMTypeRef unboxed_type(Generator *g, const Code *code) {
  const Abi *abi = abi_of(code);
  LIST(LLVMTypeRef) types = {0};
  for (int i = 0; i < code->inferred->arg_count; i++)
    for (int k = 0; k < abi->args[i]->leaves.count; k++)
      PUSH(types, leaf_type(g, abi->args[i]->leaves.items[k]));
  return LLVMFunctionType(result_type(g, abi->result), types.items, (unsigned)types.count, false);
}

// Tells LLVM that the boxes among a parameter's leaves can be read at any time. An argument is
// never undefined, nor is a field of a record, since a type whose pointers may be unset is not
// inline. A union's members are left out: all but one of them are poison.
static void describe_parameter(Generator *g, const Rep *rep, unsigned first) {
  if (rep->kind == REP_BOX && box_size(rep->type) > 0) {
    LLVMAddAttributeAtIndex(g->function, first + 1,
                            attribute(g->unit, "dereferenceable", box_size(rep->type)));
    LLVMAddAttributeAtIndex(g->function, first + 1, attribute(g->unit, "align", sizeof(void *)));
  }
  for (int i = 0; rep->kind == REP_RECORD && i < rep->parts.count; i++)
    describe_parameter(g, rep->parts.items[i], first + (unsigned)rep->first_leaf.items[i]);
}

Val *unboxed_parameters(Generator *g, const Code *code) {
  LLVMValueRef *leaves = NEW_ARRAY(LLVMValueRef, LLVMCountParams(g->function));
  LLVMGetParams(g->function, leaves);
  Val *parameters = NEW_ARRAY(Val, code->inferred->arg_count);
  for (int i = 0, first = 0; i < code->inferred->arg_count; i++) {
    const Rep *rep = abi_of(code)->args[i];
    describe_parameter(g, rep, (unsigned)first);
    parameters[i] = leaves_val(rep, leaves + first);
    first += rep->leaves.count;
  }
  return parameters;
}

void return_value(Generator *g, const Code *code, Val value) {
  const Rep *rep = abi_of(code)->result;
  value = convert(g, value, rep);
  if (rep->leaves.count == 0)
    LLVMBuildRetVoid(g->ir);
  else if (rep->leaves.count == 1)
    LLVMBuildRet(g->ir, value.leaves[0]);
  else
    LLVMBuildAggregateRet(g->ir, value.leaves, (unsigned)rep->leaves.count);
}

LLVMValueRef boxed_array(Generator *g, const Val *values, int count) {
  Value **constants = NEW_ARRAY(Value *, count);
  bool all_constant = true;
  for (int i = 0; i < count; i++) all_constant &= (constants[i] = values[i].constant) != NULL;
  if (all_constant) return address_of(g, constants); // a literal of any length costs LLVM nothing

  LLVMValueRef *boxes = NEW_ARRAY(LLVMValueRef, count);
  for (int i = 0; i < count; i++) boxes[i] = box(g, values[i]);
  if (!g->boxed_args) g->boxed_args = stack_space(g, g->pointer);
  if (LLVMConstIntGetSExtValue(LLVMGetOperand(g->boxed_args, 0)) < count)
    LLVMSetOperand(g->boxed_args, 0, LLVMConstInt(g->i32, (unsigned)count, false));
  for (int i = 0; i < count; i++)
    LLVMBuildStore(g->ir, boxes[i], offset_by(g, g->boxed_args, (size_t)i * sizeof(Value *)));
  return g->boxed_args;
}

Val emit_boxed_call(Generator *g, void *function, const Val *args, int count, const void *extra) {
  LLVMValueRef values[] = {boxed_array(g, args, count),
                           LLVMConstInt(g->i32, (unsigned)count, false), address_of(g, extra)};
  LLVMValueRef result = emit_call(g, address_of(g, function), g->pointer, values, extra ? 3 : 2);
  // Left there, the arguments would stay alive. A loop soon overwrites them.
  if (values[0] == g->boxed_args && !g->is_cold && !g->is_in_loop)
    LLVMBuildMemSet(g->ir, g->boxed_args, LLVMConstNull(g->i8),
                    int_constant(g, count * (int64_t)sizeof(Value *)), sizeof(Value *));
  return leaf_val(box_rep(ANY), result);
}

enum { IN_REGISTERS = 5 };

static Value *call_from_registers(int count, Value *f, Value *a, Value *b, Value *c, Value *d) {
  return call((Value *[]){f, a, b, c, d}, count);
}

Val emit_dynamic_call(Generator *g, Op *op, const Val *args) {
  int count = op->count;
  op->site = NEW(CountedCache);
  if (op->flags & IR_INBOUNDS)
    return emit_boxed_call(g, (void *)call_counting_inbounds, args, count, op->site);
  if (!g->is_cold || count > IN_REGISTERS)
    return emit_boxed_call(g, (void *)call_counting, args, count, op->site);
  // Most of a function's instructions are on its error paths, so these are kept short.
  LLVMValueRef values[1 + IN_REGISTERS] = {LLVMConstInt(g->i32, (unsigned)count, false)};
  for (int i = 0; i < IN_REGISTERS; i++)
    values[1 + i] = i < count ? box(g, args[i]) : LLVMGetUndef(g->pointer); // never looked at
  LLVMValueRef callee = address_of(g, (void *)call_from_registers);
  return leaf_val(box_rep(ANY), emit_call(g, callee, g->pointer, values, COUNT_OF(values)));
}

static Value *splat_inbounds(Value **args, int count, InlineCache *site) {
  ValueList spread = splatted_call(args, count);
  return call_inbounds(spread.items, spread.count, site);
}

Val emit_splat_inbounds(Generator *g, const Val *args, int count) {
  if (count == 0) return emit_builtin_call(g, &builtins[BUILTIN_apply], args, count);
  return emit_boxed_call(g, (void *)splat_inbounds, args, count, NEW(InlineCache));
}

Val emit_builtin_call(Generator *g, const Builtin *builtin, const Val *args, int count) {
  if (accepts_arguments(builtin, count))
    return emit_boxed_call(g, (void *)builtin->run, args, count, NULL);
  LLVMValueRef wrong_count = LLVMConstInt(g->i32, (unsigned)count, false);
  return leaf_val(box_rep(ANY), CALL_C(g->pointer, call_builtin, address_of(g, builtin),
                                       address_of(g, NULL), wrong_count));
}

static LLVMValueRef stand_in_for(Generator *g, Code *callee) {
  LLVMValueRef stand_in = map_get(&g->stand_ins, callee);
  if (stand_in) return stand_in;
  Generator caller = *g;
  LLVMBasicBlockRef resume = LLVMGetInsertBlock(g->ir);
  Symbol *name = callee->instance->body->ir->name;
  stand_in = begin_function(g, format("uncompiled_%s", name->text), unboxed_type(g, callee));
  LLVMSetLinkage(stand_in, LLVMPrivateLinkage);
  // It only saves LLVM's time.
  LLVMAddAttributeAtIndex(stand_in, LLVMAttributeFunctionIndex, attribute(g->unit, "optnone", 0));
  g->is_cold = true;
  const Val *args = unboxed_parameters(g, callee);
  return_value(
      g, callee,
      emit_boxed_call(g, (void *)call_uncompiled, args, callee->inferred->arg_count, callee));
  g->function = caller.function;
  g->boxed_args = caller.boxed_args;
  g->is_cold = caller.is_cold;
  continue_in(g, resume);
  map_put(&g->stand_ins, callee, stand_in);
  return stand_in;
}

static LLVMValueRef unboxed_entry(Generator *g, Code *callee) {
  if (callee == g->code) return g->main;
  address_of(g, callee);
  if (callee->unboxed) return address_of(g, callee->unboxed);
  LLVMValueRef slot = load_leaf(g, g->pointer, address_of(g, &callee->unboxed), GLOBAL_CLASS);
  return LLVMBuildSelect(g->ir, LLVMBuildIsNull(g->ir, slot, ""), stand_in_for(g, callee), slot,
                         "");
}

Val emit_direct_call(Generator *g, Code *callee, const Val *args) {
  const Abi *abi = abi_of(callee);
  LIST(LLVMValueRef) leaves = {0};
  for (int i = 0; i < callee->inferred->arg_count; i++) {
    Val arg = convert(g, args[i], abi->args[i]);
    for (int k = 0; k < abi->args[i]->leaves.count; k++) PUSH(leaves, arg.leaves[k]);
  }
  LLVMValueRef returned = emit_call(g, unboxed_entry(g, callee), result_type(g, abi->result),
                                    leaves.items, leaves.count);
  int count = abi->result->leaves.count;
  LLVMValueRef *results = NEW_ARRAY(LLVMValueRef, count);
  for (int i = 0; i < count; i++)
    results[i] = count == 1 ? returned : LLVMBuildExtractValue(g->ir, returned, (unsigned)i, "");
  return leaves_val(abi->result, results);
}

typedef struct {
  Value *target;
  void *address;
} ForeignSearch;

static void find_foreign(void *context) {
  ForeignSearch *search = context;
  search->address = foreign_address(search->target);
}

static bool is_direct_signature(const Val *args, int count) {
  Value *result = args[FOREIGN_RESULT].constant;
  DataType *types = (DataType *)args[FOREIGN_TYPES].constant;
  Value *fixed_count = args[FOREIGN_FIXED_COUNT].constant;
  if (!result || !is_type(result) || passing_of(result) == PASS_STRUCT || !types ||
      !has_name(VALUE(types), name_Tuple) || is_variadic(types) ||
      types->count != count - FOREIGN_ARGUMENTS || fixed_count != box_int(-1))
    return false;
  for (int i = 0; i < types->count; i++) {
    Value *declared = parameter(types, i);
    if (passing_of(declared) == PASS_STRUCT || passing_of(declared) == PASS_NOTHING ||
        !is_subtype(args[FOREIGN_ARGUMENTS + i].rep->type, passed_type(declared)))
      return false;
  }
  return true;
}

static const Rep *foreign_rep(Value *declared) {
  return passing_of(declared) == PASS_BOX ? box_rep(declared) : rep_of(passed_type(declared));
}

// NULL for a function that is missing now. That is reported, or found, when the call runs.
static LLVMValueRef foreign_callee(Generator *g, Val target) {
  ForeignSearch search = {target.constant, NULL};
  if (search.target)
    return call_fails(find_foreign, &search) ? NULL : address_of(g, search.address);
  if (!is_concrete(target.rep->type) || !has_name(target.rep->type, name_Ptr)) return NULL;
  LLVMValueRef address = scalar(g, target);
  Guard guard = begin_guard(g, LLVMBuildIsNotNull(g->ir, address, ""));
  CALL_C(g->pointer, foreign_address, box(g, target)); // throws
  end_guard(g, guard);
  return LLVMBuildIntToPtr(g->ir, address, g->pointer, "");
}

static void check_pending_failure(Generator *g) {
  LLVMValueRef failure = load_leaf(g, g->pointer, address_of(g, &boundary.pending_failure), NULL);
  Guard guard = begin_guard(g, LLVMBuildIsNull(g->ir, failure, ""));
  emit_call(g, address_of(g, (void *)throw_pending_failure), g->nothing, NULL, 0);
  end_guard(g, guard);
}

bool emit_foreign_call(Generator *g, const Val *args, int count, Val *result) {
  if (!is_direct_signature(args, count)) return false;
  LLVMValueRef callee = foreign_callee(g, args[FOREIGN_TARGET]);
  if (!callee) return false;
  DataType *types = (DataType *)args[FOREIGN_TYPES].constant;
  LLVMValueRef *values = NEW_ARRAY(LLVMValueRef, types->count);
  for (int i = 0; i < types->count; i++) {
    Passing passing = passing_of(parameter(types, i));
    values[i] = convert(g, args[FOREIGN_ARGUMENTS + i], foreign_rep(parameter(types, i))).leaves[0];
    bool is_integer = LLVMGetTypeKind(LLVMTypeOf(values[i])) == LLVMIntegerTypeKind;
    if (is_integer)
      values[i] = LLVMBuildIntCast2(g->ir, values[i], g->i64, passing == PASS_SIGNED, "");
  }
  const Rep *rep = foreign_rep(args[FOREIGN_RESULT].constant);
  LLVMValueRef returned = emit_call(g, callee, result_type(g, rep), values, types->count);
  check_pending_failure(g);
  if (rep->type == VALUE(type_Bool))
    returned = LLVMBuildAnd(g->ir, returned, LLVMConstInt(g->i8, 1, false), "");
  *result = leaf_val(rep, returned);
  return true;
}
