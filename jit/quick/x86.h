// Encoding x86-64 instructions. Nearly all have one form:
//
//     [prefix] REX [0F] opcode ModRM [offset] [immediate]
//
// ModRM names a register, and a *place*: another register, or the memory at one plus an offset. REX
// holds the fourth bit of each, and says whether the operands are whole words. Some opcodes need no
// register, and use those bits to choose an operation. See volume 2, chapter 2 of Intel's manual.
#pragma once

#include "lang/base/list.h"

// clang-format off
typedef enum {
  RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
  XMM0, XMM1, XMM8 = XMM0 + 8, REGISTER_COUNT = XMM0 + 16
} Register;
// clang-format on

typedef struct {
  int8_t reg;
  bool is_memory;
  int32_t offset;
} Place;

static inline Place in_register(Register reg) { return (Place){(int8_t)reg}; }
static inline Place in_memory(Register base, int32_t offset) {
  return (Place){(int8_t)base, true, offset};
}
static inline bool is_register(Place place, Register reg) {
  return !place.is_memory && place.reg == (int8_t)reg;
}

// From the top: whether the operands are words, the prefix, the escape byte, and the opcode.
typedef enum {
  WIDE = 1 << 24,
  // register = register op place
  X86_ADD = WIDE | 0x03,
  X86_OR = WIDE | 0x0b,
  X86_AND = WIDE | 0x23,
  X86_SUB = WIDE | 0x2b,
  X86_XOR = WIDE | 0x33,
  X86_CMP = WIDE | 0x3b,
  X86_TEST = WIDE | 0x85,
  X86_IMUL = WIDE | 0x0faf,
  // register = place, from less than a word if it says so
  X86_LOAD = WIDE | 0x8b,
  X86_LOAD_8 = 0x0fb6,
  X86_LOAD_16 = 0x0fb7,
  X86_LOAD_32 = 0x8b,
  X86_LOAD_SIGNED_8 = WIDE | 0x0fbe,
  X86_LOAD_SIGNED_16 = WIDE | 0x0fbf,
  X86_LOAD_SIGNED_32 = WIDE | 0x63,
  X86_LEA = WIDE | 0x8d,
  X86_LOAD_IF = WIDE | 0x0f40, // plus a condition
  // place = register
  X86_STORE = WIDE | 0x89,
  X86_STORE_8 = 0x88,
  X86_STORE_16 = 0x660089,
  X86_STORE_32 = 0x89,
  // These take no register.
  X86_STORE_IMMEDIATE = WIDE | 0xc7,
  X86_WITH_IMMEDIATE = WIDE | 0x81, // the operation is that of an opcode above, divided by 8
  X86_UNARY = WIDE | 0xf7,
  X86_SHIFT = WIDE | 0xd3, // by cl
  X86_SHIFT_IMMEDIATE = WIDE | 0xc1,
  X86_INDIRECT = 0xff,
  X86_SET_IF = 0x0f90, // plus a condition
  // Floats. Add SINGLE or DOUBLE to those that have no prefix.
  SINGLE = 0xf30000,
  DOUBLE = 0xf20000,
  X86_LOAD_FLOAT = 0x0f10,
  X86_STORE_FLOAT = 0x0f11,
  X86_MOVE_FLOAT = 0x0f28, // between registers; with no prefix
  X86_FROM_INTEGER = WIDE | 0x0f2a,
  X86_SQRT = 0x0f51,
  X86_XOR_FLOAT = 0x0f57, // with no prefix
  X86_ADD_FLOAT = 0x0f58,
  X86_MUL_FLOAT = 0x0f59,
  X86_CONVERT_FLOAT = 0x0f5a,
  X86_SUB_FLOAT = 0x0f5c,
  X86_DIV_FLOAT = 0x0f5e,
  X86_COMPARE_SINGLE = 0x0f2e,
  X86_COMPARE_DOUBLE = 0x660f2e,
  X86_BITS_TO_FLOAT = WIDE | 0x660f6e,
  X86_FLOAT_TO_BITS = WIDE | 0x660f7e,
} X86Opcode;

// The operations of X86_UNARY, X86_SHIFT and X86_INDIRECT.
enum { UNARY_NOT = 2, UNARY_NEG = 3, UNARY_DIV = 6, UNARY_IDIV = 7 };
enum { SHIFT_LEFT = 4, SHIFT_RIGHT = 5, SHIFT_RIGHT_SIGNED = 7 };
enum { INDIRECT_CALL = 2, INDIRECT_JUMP = 4 };

// Flipping the lowest bit gives the opposite.
typedef enum {
  IF_OVERFLOW = 0x0,
  IF_BELOW = 0x2,
  IF_NOT_BELOW = 0x3,
  IF_EQUAL = 0x4,
  IF_NOT_EQUAL = 0x5,
  IF_NOT_ABOVE = 0x6,
  IF_ABOVE = 0x7,
  IF_NEGATIVE = 0x8,
  IF_NOT_NEGATIVE = 0x9,
  IF_ORDERED = 0xb,
  IF_LESS = 0xc,
  IF_NOT_GREATER = 0xe,
  ALWAYS = 0x10,
} Condition;

typedef struct {
  int from, label;
} Jump;

typedef struct {
  LIST(uint8_t) bytes;
  LIST(int) labels; // their offsets
  LIST(Jump) jumps;
} Assembler;

void put_bytes(Assembler *a, uint64_t bytes, int count);
void encode(Assembler *a, X86Opcode opcode, int reg, Place place);
// One of X86_ADD to X86_CMP, on a place and a number.
void encode_immediate(Assembler *a, X86Opcode opcode, Place place, int32_t number);
void shift_by(Assembler *a, int operation, Register reg, int count);
// These two leave the flags as they are. The first moves a word between any two places, and may
// use r11.
void move(Assembler *a, Place to, Place from);
void move_immediate(Assembler *a, Place to, int64_t number);

int add_label(Assembler *a);
void place_label(Assembler *a, int label);
void jump_if(Assembler *a, Condition condition, int label);
// Once every label has been placed.
void resolve_jumps(Assembler *a);
