// Appending instructions to a function's LIR.
#include "jit/codegen/kernels.h"
#include "runtime/object/error.h"
#include "runtime/object/heap.h"

#include <assert.h>

// A stack trace needs all the calls through which one was inlined. A sample or a listing needs only
// the user's line, which changes less often.
static int32_t origin_number(Generator *g, LirOp op) {
  if (!g->origin || op <= LIR_VARIABLE || op == LIR_LABEL) return 0;
  bool is_call = op == LIR_CALL || op == LIR_CALL_CODE || op == LIR_ALLOCATE ||
                 op == LIR_CHECK_STACK || op == LIR_SET_JUMP;
  const Origin *origin = is_call || g->origin->is_dispatch ? g->origin : users_origin(g->origin);
  int number = number_in(&g->origins, origin);
  if (number > g->out->origins.count) PUSH(g->out->origins, origin);
  return number;
}

Reg emit(Generator *g, Lir instruction, const Reg *operands, int count) {
  instruction.first = g->out->operands.count;
  instruction.count = count;
  instruction.origin = origin_number(g, instruction.op);
  for (int i = 0; i < count; i++) {
    assert(operands[i] > 0 && leaf_of(g, operands[i]) != LEAF_NONE);
    PUSH_PLAIN(g->out->operands, operands[i]);
  }
  PUSH_PLAIN(g->out->code, instruction);
  return g->out->code.count - 1;
}

int number_in(Map *map, const void *key) {
  intptr_t number = (intptr_t)map_get(map, key);
  if (!number) map_put(map, key, (void *)(number = map->count + 1));
  return (int)number;
}

static int address_number(Generator *g, Address address) {
  int number = number_in(&g->addresses, address.object) - 1;
  if (number == g->out->addresses.count) PUSH(g->out->addresses, address);
  return number;
}

Generator new_generator(const char *name, Code *code) {
  const Address common[] = {
      [ADDRESS_OF_FREE_LISTS] = {heap.free_lists, "free_lists"},
      [ADDRESS_OF_REFILL_FREE_LIST] = {(void *)refill_free_list, "refill_free_list"},
      [ADDRESS_OF_POLL_LIMIT] = {(void *)&script_stack.poll_limit, "poll_limit"},
      [ADDRESS_OF_IS_INTERRUPTED] = {(void *)&script_stack.is_interrupted, "is_interrupted"},
      [ADDRESS_OF_CHECK_LIMITS] = {(void *)check_limits, "check_limits"}};
  Generator g = {NEW(LirFunction), code};
  g.out->name = name;
  for (int i = 0; i < COUNT_OF(common); i++) address_number(&g, common[i]);
  continue_in(&g, new_label(&g));
  return g;
}

Reg constant(Generator *g, Leaf leaf, int64_t number) {
  int spare = leaf_size(leaf) < 8 ? 64 - 8 * leaf_size(leaf) : 0;
  Lir it = {LIR_CONSTANT, leaf, .number = (int64_t)((uint64_t)number << spare >> spare),
            .high = leaf == LEAF_I128 && number < 0 ? -1 : 0};
  return emit(g, it, NULL, 0);
}

Reg int_constant(Generator *g, int64_t number) { return constant(g, LEAF_I64, number); }
Reg int32_constant(Generator *g, int number) { return constant(g, LEAF_I32, number); }

bool is_constant(const Generator *g, Reg reg, int64_t number) {
  const Lir *it = instruction_of(g, reg);
  return it->op == LIR_CONSTANT && it->number == number && it->high == 0;
}

Reg null_pointer(Generator *g) { return constant(g, LEAF_POINTER, 0); }

static Reg emit_address(Generator *g, Address address) {
  if (!address.object) return null_pointer(g);
  return emit(g, (Lir){LIR_ADDRESS, LEAF_POINTER, .number = address_number(g, address)}, NULL, 0);
}

Reg named_address(Generator *g, const void *object, const char *name) {
  return emit_address(g, (Address){object, name});
}

Reg address_named_by(Generator *g, const void *object, Value *value) {
  return emit_address(g, (Address){object, .namesake = value});
}

Reg address_of(Generator *g, const void *value) { return address_named_by(g, value, VALUE(value)); }

// The offset is one from a layout, so the address is inside the same object.
Reg offset_by(Generator *g, Reg pointer, size_t bytes) {
  return bytes ? index_by(g, pointer, int_constant(g, (int64_t)bytes), 1, true) : pointer;
}

Reg stack_space(Generator *g, size_t bytes) {
  return emit(g, (Lir){LIR_AREA, LEAF_POINTER, .number = (int64_t)bytes}, NULL, 0);
}

Reg next_parameter(Generator *g, Leaf leaf) { return emit(g, (Lir){LIR_PARAMETER, leaf}, NULL, 0); }

Reg new_lir_variable(Generator *g, Leaf leaf, bool is_volatile) {
  return emit(g, (Lir){LIR_VARIABLE, leaf, is_volatile ? LIR_VOLATILE : 0}, NULL, 0);
}

Reg get_variable(Generator *g, Reg variable) {
  return emit(g, (Lir){LIR_GET, leaf_of(g, variable)}, VALUES(variable));
}

void set_variable(Generator *g, Reg variable, Reg value) {
  assert(leaf_of(g, variable) == leaf_of(g, value));
  emit(g, (Lir){LIR_SET, LEAF_NONE}, VALUES(variable, value));
}

Reg intrinsic(Generator *g, BuiltinId id, Leaf result, const Reg *operands, int count) {
  return emit(g, (Lir){LIR_INTRINSIC, result, .number = id}, operands, count);
}

Reg compute(Generator *g, BuiltinId id, Reg a, Reg b) {
  return intrinsic(g, id, builtins[id].sort == INT_TEST ? LEAF_I8 : leaf_of(g, a), VALUES(a, b));
}

Reg negate(Generator *g, Reg truth) { return COMPUTE(xor_int, truth, constant(g, LEAF_I8, 1)); }

// If the Bool is the opposite of another, that one; otherwise 0.
static Reg negated_in(const Generator *g, Reg truth) {
  const Lir *it = instruction_of(g, truth);
  bool is_negation = it->op == LIR_INTRINSIC && it->number == BUILTIN_xor_int &&
                     is_constant(g, operand_of(g, truth, 1), 1);
  return is_negation ? operand_of(g, truth, 0) : 0;
}

Reg is_zero(Generator *g, Reg value) {
  return COMPUTE(eq_int, value, constant(g, leaf_of(g, value), 0));
}

Reg is_not_zero(Generator *g, Reg value) { return negate(g, is_zero(g, value)); }

Reg select_leaf(Generator *g, Reg condition, Reg if_true, Reg if_false) {
  return emit(g, (Lir){LIR_SELECT, leaf_of(g, if_true)}, VALUES(condition, if_true, if_false));
}

Reg emit_call(Generator *g, Reg callee, Leaf result, const Reg *args, int count) {
  Reg *operands = NEW_PLAIN_ARRAY(Reg, count + 1);
  operands[0] = callee;
  for (int i = 0; i < count; i++) operands[1 + i] = args[i];
  emit(g, (Lir){LIR_CALL, LEAF_NONE, g->kernel ? avoid_runtime(g) : 0}, operands, count + 1);
  return result == LEAF_NONE ? 0 : emit(g, (Lir){LIR_RESULT, result}, NULL, 0);
}

Label new_label(Generator *g) { return g->out->label_count++; }

void continue_in(Generator *g, Label block) {
  emit(g, (Lir){LIR_LABEL, LEAF_NONE, .number = block}, NULL, 0);
}

void jump(Generator *g, Label target) {
  emit(g, (Lir){LIR_JUMP, LEAF_NONE, .targets = {target}}, NULL, 0);
}

void branch(Generator *g, Reg condition, Label if_true, Label if_false) {
  Reg opposite = negated_in(g, condition);
  if (opposite)
    branch(g, opposite, if_false, if_true); // NOLINT(readability-suspicious-call-argument)
  else
    emit(g, (Lir){LIR_BRANCH, LEAF_NONE, .targets = {if_true, if_false}}, VALUES(condition));
}

Label begin_if(Generator *g, Reg condition) {
  Label then = new_label(g);
  Label otherwise = new_label(g);
  branch(g, condition, then, otherwise);
  continue_in(g, then);
  return otherwise;
}

void end_if(Generator *g, Label otherwise) {
  jump(g, otherwise);
  continue_in(g, otherwise);
}

Guard begin_guard(Generator *g, Reg condition) {
  Guard guard = {begin_if(g, negate(g, condition)), g->is_cold};
  g->is_cold = true;
  if (g->kernel) g->kernel->guards++;
  return guard;
}

// The call before it throws, since the same test has failed here.
void end_guard(Generator *g, Guard guard) {
  emit(g, (Lir){LIR_UNREACHABLE, LEAF_NONE}, NULL, 0);
  continue_in(g, guard.passed);
  g->is_cold = guard.was_cold;
  if (g->kernel) g->kernel->guards--;
}

Merge begin_merge(Generator *g, const Rep *rep) {
  Merge merge = {rep, new_label(g), NEW_PLAIN_ARRAY(Reg, rep->leaves.count)};
  for (int i = 0; i < rep->leaves.count; i++)
    merge.variables[i] = new_lir_variable(g, rep->leaves.items[i], false);
  return merge;
}

void merge_value(Generator *g, const Merge *merge, Val value) {
  value = convert(g, value, merge->rep);
  for (int i = 0; i < merge->rep->leaves.count; i++)
    set_variable(g, merge->variables[i], value.leaves[i]);
  jump(g, merge->join);
}

Val end_merge(Generator *g, const Merge *merge) {
  continue_in(g, merge->join);
  Reg *leaves = NEW_PLAIN_ARRAY(Reg, merge->rep->leaves.count);
  for (int i = 0; i < merge->rep->leaves.count; i++)
    leaves[i] = get_variable(g, merge->variables[i]);
  return leaves_val(merge->rep, leaves);
}
