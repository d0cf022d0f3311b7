// Calls that take boxes, and calls of C functions.
#include "jit/codegen/kernels.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/call.h"
#include "runtime/ffi/ccall.h"
#include "runtime/ffi/entry.h"

Reg boxed_array(Generator *g, const Val *values, int count) {
  Value **constants = NEW_ARRAY(Value *, count);
  bool all_constant = true;
  for (int i = 0; i < count; i++) all_constant &= (constants[i] = values[i].constant) != NULL;
  // A literal of any length then costs LLVM nothing.
  if (all_constant) return named_address(g, constants, "arguments");

  Reg *boxes = NEW_PLAIN_ARRAY(Reg, count);
  for (int i = 0; i < count; i++) boxes[i] = box(g, values[i]);
  if (!g->boxed_args) g->boxed_args = stack_space(g, 0);
  int64_t *size = &instruction_of(g, g->boxed_args)->number;
  if (*size < count * (int64_t)sizeof(Value *)) *size = count * (int64_t)sizeof(Value *);
  for (int i = 0; i < count; i++)
    store_leaf(g, boxes[i], offset_by(g, g->boxed_args, (size_t)i * sizeof(Value *)), NULL);
  return g->boxed_args;
}

Val emit_boxed_call(Generator *g, Reg function, const Val *args, int count, Reg extra) {
  Reg values[] = {boxed_array(g, args, count), int32_constant(g, count), extra};
  Reg result = emit_call(g, function, LEAF_POINTER, values, extra ? 3 : 2);
  // Left there, the arguments would stay alive. A loop soon overwrites them.
  if (values[0] == g->boxed_args && !g->is_cold && !g->is_in_loop)
    clear_bytes(g, g->boxed_args, int_constant(g, count * (int64_t)sizeof(Value *)));
  return leaf_val(box_rep(ANY), result);
}

enum { IN_REGISTERS = 5 };

static Value *call_from_registers(int count, Value *f, Value *a, Value *b, Value *c, Value *d) {
  return call((Value *[]){f, a, b, c, d}, count);
}

static Reg new_inline_cache(Generator *g) {
  return named_address(g, NEW(InlineCache), "inline_cache");
}

Val emit_dynamic_call(Generator *g, const Op *op, const Val *args) {
  int count = op->count;
  if (op->flags & IR_INBOUNDS)
    return emit_boxed_call(g, FUNCTION(dynamic_call_inbounds), args, count, new_inline_cache(g));
  if (!g->is_cold || count > IN_REGISTERS)
    return emit_boxed_call(g, named_address(g, (void *)dynamic_call_for(count), "dynamic_call"),
                           args, count, new_inline_cache(g));
  // Most of a function's instructions are on its error paths, so these are kept short.
  Reg values[1 + IN_REGISTERS] = {int32_constant(g, count)};
  for (int i = 0; i < IN_REGISTERS; i++)
    values[1 + i] = i < count ? box(g, args[i]) : values[i]; // never looked at
  Reg callee = FUNCTION(call_from_registers);
  return leaf_val(box_rep(ANY), emit_call(g, callee, LEAF_POINTER, values, COUNT_OF(values)));
}

static Value *splat_inbounds(Value **args, int count, InlineCache *site) {
  ValueList spread = splatted_call(args, count);
  return dynamic_call_inbounds(spread.items, spread.count, site);
}

Val emit_splat_inbounds(Generator *g, const Val *args, int count) {
  if (count == 0) return emit_builtin_call(g, &builtins[BUILTIN_apply], args, count);
  return emit_boxed_call(g, FUNCTION(splat_inbounds), args, count, new_inline_cache(g));
}

Val emit_builtin_call(Generator *g, const Builtin *builtin, const Val *args, int count) {
  if (accepts_arguments(builtin, count))
    return emit_boxed_call(g, named_address(g, (void *)builtin->run, builtin->name), args, count,
                           0);
  Reg wrong_count = int32_constant(g, count);
  return leaf_val(box_rep(ANY),
                  CALL_C(LEAF_POINTER, call_builtin, named_address(g, builtin, builtin->name),
                         null_pointer(g), wrong_count));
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

// 0 for a function that is missing now. That is reported, or found, when the call runs.
static Reg foreign_callee(Generator *g, Val target) {
  ForeignSearch search = {target.constant, NULL};
  if (search.target)
    return call_fails(find_foreign, &search) ? 0
                                             : address_named_by(g, search.address, search.target);
  if (!is_concrete(target.rep->type) || !has_name(target.rep->type, name_Ptr)) return 0;
  Reg address = scalar(g, target);
  Guard guard = begin_guard(g, is_not_zero(g, address));
  CALL_C(LEAF_POINTER, foreign_address, box(g, target)); // throws
  end_guard(g, guard);
  return CAST(bitcast, LEAF_POINTER, address);
}

static void check_pending_failure(Generator *g) {
  Reg failure = load_leaf(g, LEAF_POINTER,
                          named_address(g, &boundary.pending_failure, "pending_failure"), NULL);
  Guard guard = begin_guard(g, is_zero(g, failure));
  emit_call(g, FUNCTION(throw_pending_failure), LEAF_NONE, NULL, 0);
  end_guard(g, guard);
}

bool emit_foreign_call(Generator *g, const Val *args, int count, Val *result) {
  if (!is_direct_signature(args, count)) return false;
  Reg callee = foreign_callee(g, args[FOREIGN_TARGET]);
  if (!callee) return false;
  DataType *types = (DataType *)args[FOREIGN_TYPES].constant;
  Reg *values = NEW_PLAIN_ARRAY(Reg, types->count);
  for (int i = 0; i < types->count; i++) {
    Passing passing = passing_of(parameter(types, i));
    values[i] = convert(g, args[FOREIGN_ARGUMENTS + i], foreign_rep(parameter(types, i))).leaves[0];
    BuiltinId widen = passing == PASS_SIGNED ? BUILTIN_sext_int : BUILTIN_zext_int;
    if (leaf_of(g, values[i]) < LEAF_I64) values[i] = intrinsic(g, widen, LEAF_I64, &values[i], 1);
  }
  const Rep *rep = foreign_rep(args[FOREIGN_RESULT].constant);
  Leaf leaf = rep->leaves.count ? rep->leaves.items[0] : LEAF_NONE;
  Reg returned = g->kernel && may_kernel_call(g, args[FOREIGN_TARGET].constant)
                     ? emit_harmless_call(g, callee, leaf, values, types->count)
                     : emit_call(g, callee, leaf, values, types->count);
  if (!g->kernel) check_pending_failure(g);
  if (rep->type == VALUE(type_Bool)) returned = COMPUTE(and_int, returned, constant(g, LEAF_I8, 1));
  *result = leaf_val(rep, returned);
  return true;
}
