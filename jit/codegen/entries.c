// How compiled functions call each other, and the wrappers around that.
//
// For `f(x::Int)::Float64` the *unboxed* entry is `double f(int64_t)`, for compiled callers. The
// *boxed* one takes an array of boxes, as the interpreter and dynamic calls pass them, calls the
// first, and boxes its result.
//
// A direct call loads the entry from its callee's Code each time. So the callee can be compiled at
// its first call, and later be given better code, with no change to its callers. While nothing may
// be compiled, they get a *stand-in*, which boxes the arguments for the interpreter.
#include "jit/codegen/kernels.h"
#include "runtime/dispatch/body.h"
#include "runtime/interp/interpret.h"

enum { WORD = 8 };

// How a code version's unboxed entry takes its arguments and returns its result.
typedef struct Abi {
  const Rep **args;
  const Rep *result;
  int words_in_memory; // unless the result fits the registers; the first argument says where
  // By leaf of the result: the type of a large value that goes to a slot, or NULL. Each such slot
  // is an argument too.
  DataType **slots;
} Abi;

static void find_slots(const Rep *rep, DataType **slots) {
  if (rep->kind == REP_LARGE && suits_slot(rep->type)) *slots = (DataType *)rep->type;
  for (int i = 0; i < rep->parts.count; i++)
    find_slots(rep->parts.items[i], slots + rep->first_leaf.items[i]);
}

static int words_in_memory(const Rep *result) {
  int words[2] = {0}; // integers, and floats
  for (int i = 0; i < result->leaves.count; i++)
    words[is_float_leaf(result->leaves.items[i])] += 1 + (result->leaves.items[i] == LEAF_I128);
  return words[0] > INTEGER_RESULTS || words[1] > FLOAT_RESULTS ? words[0] + words[1] : 0;
}

static const Abi *abi_of(Code *code) {
  Inferred *inferred = code->inferred;
  if (inferred->abi) return inferred->abi;
  Abi abi = {NEW_ARRAY(const Rep *, inferred->arg_count), rep_of(inferred->result->type)};
  for (int i = 0; i < inferred->arg_count; i++) abi.args[i] = rep_of(inferred->args[i]->type);
  abi.words_in_memory = words_in_memory(abi.result);
  abi.slots = NEW_ARRAY(DataType *, abi.result->leaves.count);
  find_slots(abi.result, abi.slots);
  code->unboxed = (void *)enter_uncompiled;
  return inferred->abi = duplicate(&abi, sizeof abi);
}

// An I128 crosses as two words.

typedef LIST(Reg) Words;

static void split_into_words(Generator *g, Val value, Words *words) {
  for (int i = 0; i < value.rep->leaves.count; i++) {
    Reg leaf = value.leaves[i];
    if (value.rep->leaves.items[i] == LEAF_I128) {
      PUSH_PLAIN(*words, CAST(zext_int, LEAF_I64, leaf));
      leaf = CAST(zext_int, LEAF_I64, COMPUTE(lshr_int, leaf, int_constant(g, 64)));
    }
    PUSH_PLAIN(*words, leaf);
  }
}

// Appends an instruction of this kind for each word, or a load from `memory` if there is that.
static Reg *receive_words(Generator *g, const Rep *rep, LirOp op, Reg memory) {
  Words words = {0};
  for (int i = 0; i < rep->leaves.count; i++) {
    bool is_wide = rep->leaves.items[i] == LEAF_I128;
    Leaf leaf = is_wide ? LEAF_I64 : rep->leaves.items[i];
    for (int half = 0; half <= is_wide; half++)
      PUSH_PLAIN(words, memory
                            ? load_leaf(g, leaf, offset_by(g, memory, (size_t)words.count * WORD),
                                        RESULTS_CLASS)
                            : emit(g, (Lir){op, leaf}, NULL, 0));
  }
  return words.items;
}

static Val join_words(Generator *g, const Rep *rep, const Reg *words) {
  Reg *leaves = NEW_PLAIN_ARRAY(Reg, rep->leaves.count);
  for (int i = 0; i < rep->leaves.count; i++) {
    leaves[i] = *words++;
    if (rep->leaves.items[i] != LEAF_I128) continue;
    Reg high = COMPUTE(shl_int, CAST(zext_int, LEAF_I128, *words++), int_constant(g, 64));
    leaves[i] = COMPUTE(or_int, CAST(zext_int, LEAF_I128, leaves[i]), high);
  }
  return leaves_val(rep, leaves);
}

// Says that the boxes among a parameter's leaves can be read at any time. An argument is never
// undefined, nor is a field of a record, since a type whose pointers may be unset is not inline. A
// union's members are left out: all but one of them are unset.
static void describe_parameter(Generator *g, Val value) {
  if (value.rep->kind == REP_BOX) {
    instruction_of(g, value.leaves[0])->extent = (int32_t)box_size(value.rep->type);
    instruction_of(g, value.leaves[0])->flags = LIR_NOT_NULL;
  }
  for (int i = 0; value.rep->kind == REP_RECORD && i < value.rep->parts.count; i++)
    describe_parameter(g, part_of(value, i));
}

Val *unboxed_parameters(Generator *g) {
  const Abi *abi = abi_of(g->code);
  int count = g->code->inferred->arg_count;
  if (g->kernel) g->kernel->thread = next_parameter(g, LEAF_POINTER);
  if (abi->words_in_memory) g->results = next_parameter(g, LEAF_POINTER);
  g->returned = NEW_PLAIN_ARRAY(Reg, abi->result->leaves.count);
  for (int i = 0, slots = 0; i < abi->result->leaves.count; i++) {
    if (!abi->slots[i]) continue;
    g->returned[i] = next_parameter(g, LEAF_POINTER);
    g->result_slot = (StackSlot){slots++ == 0 ? abi->slots[i] : NULL, g->returned[i]};
  }
  Reg **words = NEW_ARRAY(Reg *, count);
  for (int i = 0; i < count; i++) words[i] = receive_words(g, abi->args[i], LIR_PARAMETER, 0);
  Val *parameters = NEW_ARRAY(Val, count);
  for (int i = 0; i < count; i++) {
    parameters[i] = join_words(g, abi->args[i], words[i]);
    describe_parameter(g, parameters[i]);
  }
  return parameters;
}

// Copies the large values in a result to the caller's slots, unless they were made there.
static void fill_slots(Generator *g, Val value, const Reg *slots) {
  const Rep *rep = value.rep;
  bool has_slot = false;
  for (int i = 0; i < rep->leaves.count; i++) has_slot |= slots[i] != 0;
  if (has_slot && rep->kind == REP_LARGE) {
    Label done = begin_if(g, negate(g, COMPUTE(eq_int, value.leaves[0], *slots)));
    store_value(g, rep->type, value, payload_address(g, *slots, 0), IMMUTABLE_CLASS);
    end_if(g, done);
  }
  for (int i = 0; has_slot && i < rep->parts.count; i++) {
    bool is_union = rep->kind == REP_UNION;
    Label done =
        is_union ? begin_if(g, COMPUTE(eq_int, value.leaves[0], constant(g, LEAF_I8, i))) : 0;
    fill_slots(g, part_of(value, i), slots + rep->first_leaf.items[i]);
    if (is_union) end_if(g, done);
  }
}

void return_value(Generator *g, Val value) {
  Words words = {0};
  value = convert(g, value, abi_of(g->code)->result);
  fill_slots(g, value, g->returned);
  split_into_words(g, value, &words);
  for (int i = 0; i < words.count && g->results; i++)
    store_leaf(g, words.items[i], offset_by(g, g->results, (size_t)i * WORD), RESULTS_CLASS);
  emit(g, (Lir){LIR_RETURN, LEAF_NONE}, words.items, g->results ? 0 : words.count);
}

void return_zeros(Generator *g) {
  if (g->kernel->gate_entry) return leave_gate(g, 0);
  const Rep *rep = abi_of(g->code)->result;
  Reg *leaves = NEW_PLAIN_ARRAY(Reg, rep->leaves.count);
  for (int i = 0; i < rep->leaves.count; i++) leaves[i] = constant(g, rep->leaves.items[i], 0);
  Words words = {0};
  split_into_words(g, leaves_val(rep, leaves), &words);
  emit(g, (Lir){LIR_RETURN, LEAF_NONE}, words.items, g->results ? 0 : words.count);
}

const char *code_name(const Code *code) {
  const Symbol *name = code->instance->body->ir->name;
  return name ? name->text : "toplevel";
}

Val emit_direct_call(Generator *g, Code *callee, const Val *args) {
  const Abi *abi = abi_of(callee);
  Words operands = {0};
  Reg owner =
      g->kernel ? begin_kernel_call(g, callee) : named_address(g, callee, code_name(callee));
  PUSH_PLAIN(operands, owner);
  if (g->kernel) PUSH_PLAIN(operands, g->kernel->thread);
  size_t size = (size_t)abi->words_in_memory * WORD;
  Reg memory = size ? stack_space(g, size) : 0;
  if (memory) PUSH_PLAIN(operands, memory);
  Reg *slots = NEW_PLAIN_ARRAY(Reg, abi->result->leaves.count);
  for (int i = 0; i < abi->result->leaves.count; i++)
    if (abi->slots[i]) PUSH_PLAIN(operands, slots[i] = new_stack_slot(g, abi->slots[i]));
  for (int i = 0; i < callee->inferred->arg_count; i++)
    split_into_words(g, convert(g, args[i], abi->args[i]), &operands);
  int flags = callee == g->code && g->op ? LIR_RECURSIVE : 0;
  int64_t offset = g->kernel ? 0 : (int64_t)offsetof(Code, unboxed);
  emit(g, (Lir){LIR_CALL_CODE, LEAF_NONE, flags, .number = offset}, operands.items, operands.count);
  Val result = join_words(g, abi->result, receive_words(g, abi->result, LIR_RESULT, memory));
  for (int i = 0; i < abi->result->leaves.count; i++)
    if (slots[i]) result.leaves[i] = slots[i];
  if (g->kernel) end_kernel_call(g);
  // Left there, the result would stay alive.
  if (memory && stores_pointers(abi->result->type))
    clear_bytes(g, memory, int_constant(g, (int64_t)size));
  return result;
}

LirFunction *generate_boxed_entry(Code *code) {
  const Inferred *inferred = code->inferred;
  Generator generator = new_generator(format("%s_boxed", code_name(code)), code);
  Generator *g = &generator;
  g->is_cold = true;
  Reg boxes = next_parameter(g, LEAF_POINTER);
  Reg count = next_parameter(g, LEAF_I32);
  Val *args = NEW_ARRAY(Val, inferred->arg_count);
  for (int i = 0; i < inferred->arg_count; i++) {
    Reg address = offset_by(g, boxes, (size_t)i * sizeof(Value *));
    Reg arg = inferred->takes_rest && i == inferred->arg_count - 1
                  ? CALL_C(LEAF_POINTER, new_tuple, address,
                           COMPUTE(sub_int, count, int32_constant(g, i)))
                  : load_leaf(g, LEAF_POINTER, address, NULL);
    args[i] = leaf_val(box_rep(inferred->args[i]->type), arg);
  }
  emit(g, (Lir){LIR_RETURN, LEAF_NONE}, VALUES(box(g, emit_direct_call(g, code, args))));
  return g->out;
}

static Value *interpret_call(Value **args, int count, const Code *code) {
  ValueList all = {0};
  count -= code->inferred->takes_rest;
  for (int i = 0; i < count; i++) PUSH(all, args[i]);
  for (int i = 0; code->inferred->takes_rest && i < args[count]->type->count; i++)
    PUSH(all, get_field(args[count], i));
  return interpret(code->instance, all.items, all.count);
}

LirFunction *generate_stand_in(Code *code) {
  Generator generator = new_generator(format("%s_stand_in", code_name(code)), code);
  Generator *g = &generator;
  g->is_cold = true;
  const Val *args = unboxed_parameters(g);
  return_value(g, emit_boxed_call(g, FUNCTION(interpret_call), args, code->inferred->arg_count,
                                  named_address(g, code, "code")));
  return g->out;
}
