// The patterns for intrinsics. The common ones are a few instructions; any other, and any on an
// I128, calls the C version that the interpreter uses.
#include "jit/quick/emitter.h"
#include "runtime/builtins/builtins.h"

typedef struct {
  void (*emit)(Emitter *e, const Lir *it, int detail);
  int detail;
  bool is_signed;
} Pattern;
static const Pattern PATTERNS[BUILTIN_COUNT];

static Leaf operand_leaf(const Emitter *e, const Lir *it) {
  return lir_at(e, operand(e, it, 0))->leaf;
}

// Fetches an operand as a whole word, with its sign if the intrinsic is on signed numbers.
static void fetch_widened(Emitter *e, const Lir *it, int i, Register to) {
  static const X86Opcode widen[] = {X86_LOAD_SIGNED_8, X86_LOAD_SIGNED_16, X86_LOAD_SIGNED_32};
  Reg value = operand(e, it, i);
  if (PATTERNS[it->number].is_signed && operand_leaf(e, it) < LEAF_I64)
    encode(&e->code, widen[operand_leaf(e, it)], to, locate(e, value, to));
  else
    fetch(e, in_register(to), value);
}

// Cuts the result to its width first.
static void define_integer(Emitter *e, const Lir *it, Register result) {
  load_leaf_from(e, it->leaf, result, in_register(result));
  define(e, it, in_register(result));
}

static void combine(Emitter *e, X86Opcode opcode, Register reg, Reg value) {
  if (opcode != X86_IMUL && is_immediate(e, value))
    encode_immediate(&e->code, opcode, in_register(reg), (int32_t)lir_at(e, value)->number);
  else
    encode(&e->code, opcode, reg, locate(e, value, RCX));
}

static void binary(Emitter *e, const Lir *it, int opcode) {
  Register result = working_register(e, it);
  fetch(e, in_register(result), operand(e, it, 0));
  combine(e, opcode, result, operand(e, it, 1));
  define_integer(e, it, result);
}

static void unary(Emitter *e, const Lir *it, int operation) {
  Register result = working_register(e, it);
  fetch_widened(e, it, 0, result);
  if (operation) encode(&e->code, X86_UNARY, operation, in_register(result));
  define_integer(e, it, result);
}

// The machine takes the count modulo 64.
static void shift(Emitter *e, const Lir *it, int operation) {
  Assembler *a = &e->code;
  const Lir *count = lir_at(e, operand(e, it, 1));
  Register result = working_register(e, it);
  fetch_widened(e, it, 0, result);
  if (count->op == LIR_CONSTANT && (uint64_t)count->number < 64) {
    shift_by(a, operation, result, (int)count->number);
  } else {
    bool keeps_sign = operation == SHIFT_RIGHT_SIGNED;
    fetch(e, in_register(RCX), operand(e, it, 1));
    move_immediate(a, in_register(RDX), keeps_sign ? 63 : 0);
    encode_immediate(a, X86_CMP, in_register(RCX), 63);
    encode(a, X86_LOAD_IF + IF_ABOVE, keeps_sign ? RCX : result, in_register(RDX));
    encode(a, X86_SHIFT, operation, in_register(result));
  }
  define_integer(e, it, result);
}

// The quotient comes in rax, and the remainder in rdx.
static void divide(Emitter *e, const Lir *it, int result) {
  Assembler *a = &e->code;
  bool is_signed = PATTERNS[it->number].is_signed;
  fetch_widened(e, it, 0, RAX);
  fetch_widened(e, it, 1, RCX);
  if (is_signed && result == RDX) {
    // The machine traps on the remainder of the smallest integer by -1, which is 0 as it is for 1.
    move_immediate(a, in_register(RDX), 1);
    encode_immediate(a, X86_CMP, in_register(RCX), -1);
    encode(a, X86_LOAD_IF + IF_EQUAL, RCX, in_register(RDX));
  }
  if (is_signed)
    put_bytes(a, 0x9948, 2); // cqo: rdx gets the sign of rax
  else
    move_immediate(a, in_register(RDX), 0);
  encode(a, X86_UNARY, is_signed ? UNARY_IDIV : UNARY_DIV, in_register(RCX));
  define_integer(e, it, result);
}

static bool only_feeds_branch(const Emitter *e, const Lir *it) {
  Reg next = register_of(e, it) + 1;
  while (!e->flow.is_needed[next]) next++;
  const Lir *user = lir_at(e, next);
  return user->op == LIR_BRANCH && operand(e, user, 0) == register_of(e, it) &&
         e->flow.is_last_use[user->first];
}

static void define_test(Emitter *e, const Lir *it, Condition condition) {
  if (only_feeds_branch(e, it)) {
    release_operands(e, it);
    e->tested = condition;
  } else {
    encode(&e->code, X86_SET_IF + condition, 0, in_register(RAX));
    define_integer(e, it, RAX);
  }
}

static void compare(Emitter *e, const Lir *it, int condition) {
  if (PATTERNS[it->number].is_signed && operand_leaf(e, it) < LEAF_I64) {
    fetch_widened(e, it, 0, RAX);
    fetch_widened(e, it, 1, RCX);
    encode(&e->code, X86_CMP, RAX, in_register(RCX));
  } else {
    combine(e, X86_CMP, locate_register(e, operand(e, it, 0), RAX), operand(e, it, 1));
  }
  define_test(e, it, condition);
}

// Only on whole words.
static void overflows(Emitter *e, const Lir *it, int opcode) {
  fetch(e, in_register(RAX), operand(e, it, 0));
  combine(e, opcode, RAX, operand(e, it, 1));
  define_test(e, it, IF_OVERFLOW);
}

static int precision(Leaf leaf) { return leaf == LEAF_F32 ? SINGLE : DOUBLE; }

// The last operand is the source, and the first is also the destination.
static void float_operation(Emitter *e, const Lir *it, int opcode) {
  Register result = working_register(e, it);
  fetch(e, in_register(result), operand(e, it, 0));
  Place source = it->count == 1 ? in_register(result) : locate(e, operand(e, it, 1), XMM1);
  if (opcode != X86_CONVERT_FLOAT || operand_leaf(e, it) != it->leaf)
    encode(&e->code, precision(operand_leaf(e, it)) | opcode, result, source);
  define(e, it, in_register(result));
}

static void change_sign(Emitter *e, const Lir *it, int opcode) {
  uint64_t sign = (uint64_t)1 << (8 * leaf_size(it->leaf) - 1);
  fetch(e, in_register(RAX), operand(e, it, 0));
  move_immediate(&e->code, in_register(RCX), (int64_t)(opcode == X86_AND ? ~sign : sign));
  encode(&e->code, opcode, RAX, in_register(RCX));
  define(e, it, in_register(RAX));
}

// The operands are swapped, because a NaN makes the flags say "below" and "equal".
static void compare_floats(Emitter *e, const Lir *it, int condition) {
  Register second = locate_register(e, operand(e, it, 1), XMM0);
  encode(&e->code, operand_leaf(e, it) == LEAF_F32 ? X86_COMPARE_SINGLE : X86_COMPARE_DOUBLE,
         second, locate(e, operand(e, it, 0), XMM1));
  if (condition == IF_EQUAL) {
    encode(&e->code, X86_SET_IF + IF_EQUAL, 0, in_register(RAX));
    encode(&e->code, X86_SET_IF + IF_ORDERED, 0, in_register(RCX));
    encode(&e->code, X86_AND, RAX, in_register(RCX));
    define_integer(e, it, RAX);
  } else {
    define_test(e, it, condition);
  }
}

static void same_bits(Emitter *e, const Lir *it, int unused) {
  (void)unused;
  fetch(e, in_register(RAX), operand(e, it, 0));
  define_integer(e, it, RAX);
}

static void integer_to_float(Emitter *e, const Lir *it, int opcode) {
  Register result = working_register(e, it);
  fetch_widened(e, it, 0, RAX);
  encode(&e->code, X86_XOR_FLOAT, result, in_register(result)); // or it waits for the old value
  encode(&e->code, precision(it->leaf) | opcode, result, in_register(RAX));
  define(e, it, in_register(result));
}

static const Pattern PATTERNS[BUILTIN_COUNT] = {
    [BUILTIN_add_int] = {binary, X86_ADD},
    [BUILTIN_sub_int] = {binary, X86_SUB},
    [BUILTIN_mul_int] = {binary, X86_IMUL},
    [BUILTIN_and_int] = {binary, X86_AND},
    [BUILTIN_or_int] = {binary, X86_OR},
    [BUILTIN_xor_int] = {binary, X86_XOR},
    [BUILTIN_neg_int] = {unary, UNARY_NEG},
    [BUILTIN_not_int] = {unary, UNARY_NOT},
    [BUILTIN_zext_int] = {unary},
    [BUILTIN_sext_int] = {unary, .is_signed = true},
    [BUILTIN_shl_int] = {shift, SHIFT_LEFT},
    [BUILTIN_lshr_int] = {shift, SHIFT_RIGHT},
    [BUILTIN_ashr_int] = {shift, SHIFT_RIGHT_SIGNED, true},
    [BUILTIN_sdiv_int] = {divide, RAX, true},
    [BUILTIN_srem_int] = {divide, RDX, true},
    [BUILTIN_udiv_int] = {divide, RAX},
    [BUILTIN_urem_int] = {divide, RDX},
    [BUILTIN_eq_int] = {compare, IF_EQUAL},
    [BUILTIN_slt_int] = {compare, IF_LESS, true},
    [BUILTIN_sle_int] = {compare, IF_NOT_GREATER, true},
    [BUILTIN_ult_int] = {compare, IF_BELOW},
    [BUILTIN_ule_int] = {compare, IF_NOT_ABOVE},
    [BUILTIN_sadd_overflows] = {overflows, X86_ADD},
    [BUILTIN_ssub_overflows] = {overflows, X86_SUB},
    [BUILTIN_smul_overflows] = {overflows, X86_IMUL},
    [BUILTIN_add_float] = {float_operation, X86_ADD_FLOAT},
    [BUILTIN_sub_float] = {float_operation, X86_SUB_FLOAT},
    [BUILTIN_mul_float] = {float_operation, X86_MUL_FLOAT},
    [BUILTIN_div_float] = {float_operation, X86_DIV_FLOAT},
    [BUILTIN_sqrt_float] = {float_operation, X86_SQRT},
    [BUILTIN_fpconvert] = {float_operation, X86_CONVERT_FLOAT},
    [BUILTIN_neg_float] = {change_sign, X86_XOR},
    [BUILTIN_abs_float] = {change_sign, X86_AND},
    [BUILTIN_eq_float] = {compare_floats, IF_EQUAL},
    [BUILTIN_lt_float] = {compare_floats, IF_ABOVE},
    [BUILTIN_le_float] = {compare_floats, IF_NOT_BELOW},
    [BUILTIN_bitcast] = {same_bits},
    [BUILTIN_sitofp] = {integer_to_float, X86_FROM_INTEGER, true},
};

bool is_intrinsic_called(const Emitter *e, const Lir *it) {
  const Pattern *pattern = &PATTERNS[it->number];
  return !pattern->emit || it->leaf == LEAF_I128 || operand_leaf(e, it) == LEAF_I128 ||
         (pattern->emit == overflows && operand_leaf(e, it) != LEAF_I64);
}

static void call_intrinsic(Emitter *e, const Lir *it) {
  Assembler *a = &e->code;
  for (int i = 0; i < it->count; i++) {
    move_immediate(a, in_memory(RSP, i * (int)sizeof(Bits) + WORD), 0);
    fetch(e, in_memory(RSP, i * (int)sizeof(Bits)), operand(e, it, i));
  }
  move_immediate(a, in_register(RDI), 8L * leaf_size(it->leaf));
  move_immediate(a, in_register(RSI), 8L * leaf_size(operand_leaf(e, it)));
  move(a, in_register(RDX), in_register(RSP));
  call_function(e, it, (void *)intrinsic_on_bits((unsigned)it->number));
  Place own = e->places.of[register_of(e, it)];
  if (it->leaf < LEAF_I64) load_leaf_from(e, it->leaf, RAX, in_memory(RSP, 0));
  move(a, own, it->leaf < LEAF_I64 ? in_register(RAX) : in_memory(RSP, 0));
  if (it->leaf == LEAF_I128) move(a, in_memory(RBP, own.offset + WORD), in_memory(RSP, WORD));
}

void emit_intrinsic_pattern(Emitter *e, const Lir *it) {
  if (is_intrinsic_called(e, it))
    call_intrinsic(e, it);
  else
    PATTERNS[it->number].emit(e, it, PATTERNS[it->number].detail);
}
