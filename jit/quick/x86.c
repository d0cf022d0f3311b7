// Encoding instructions; see x86.h.
#include "jit/quick/x86.h"

#include <string.h>

enum { LONGEST_INSTRUCTION = 16 };

// Returns where the next byte goes.
static uint8_t *make_room(Assembler *a) {
  while (a->bytes.capacity - a->bytes.count < LONGEST_INSTRUCTION)
    a->bytes.items = list_grow(a->bytes.items, &a->bytes.capacity, 1, allocate_bytes);
  return a->bytes.items + a->bytes.count;
}

void put_bytes(Assembler *a, uint64_t bytes, int count) {
  memcpy(make_room(a), &bytes, sizeof bytes);
  a->bytes.count += count;
}

// An empty REX prefix does no harm, and lets any register's lowest byte be named.
static uint8_t rex(bool is_wide, int reg, int base) {
  return (uint8_t)(0x40 | is_wide << 3 | (reg & 8) >> 1 | (base & 8) >> 3);
}

void encode(Assembler *a, X86Opcode opcode, int reg, Place place) {
  enum { SHORT_OFFSET = 0x40, LONG_OFFSET = 0x80, NO_MEMORY = 0xc0, ONLY_A_BASE = 0x24 };
  uint8_t *next = make_room(a);
  if (opcode & 0xff0000) *next++ = (uint8_t)(opcode >> 16);
  *next++ = rex(opcode & WIDE, reg, place.reg);
  if (opcode & 0xff00) *next++ = (uint8_t)(opcode >> 8);
  *next++ = (uint8_t)opcode;
  bool is_short = place.offset == (int8_t)place.offset;
  int mode = !place.is_memory ? NO_MEMORY : is_short ? SHORT_OFFSET : LONG_OFFSET;
  *next++ = (uint8_t)(mode | (reg & 7) << 3 | (place.reg & 7));
  // As a base, the number of rsp means that a further byte follows.
  if (place.is_memory && (place.reg & 7) == RSP) *next++ = ONLY_A_BASE;
  memcpy(next, &place.offset, sizeof place.offset);
  if (place.is_memory) next += is_short ? 1 : sizeof place.offset;
  a->bytes.count = (int)(next - a->bytes.items);
}

void encode_immediate(Assembler *a, X86Opcode opcode, Place place, int32_t number) {
  encode(a, X86_WITH_IMMEDIATE, (uint8_t)opcode / 8, place);
  put_bytes(a, (uint32_t)number, 4);
}

void shift_by(Assembler *a, int operation, Register reg, int count) {
  encode(a, X86_SHIFT_IMMEDIATE, operation, in_register(reg));
  put_bytes(a, (uint8_t)count, 1);
}

static bool is_float_register(Place place) { return !place.is_memory && place.reg >= XMM0; }

void move(Assembler *a, Place to, Place from) {
  if (to.reg == from.reg && to.is_memory == from.is_memory && to.offset == from.offset) return;
  if (to.is_memory && from.is_memory) {
    encode(a, X86_LOAD, R11, from);
    encode(a, X86_STORE, R11, to);
  } else if (is_float_register(to)) {
    encode(a, is_float_register(from) ? X86_MOVE_FLOAT : X86_BITS_TO_FLOAT, to.reg, from);
  } else if (is_float_register(from)) {
    encode(a, X86_FLOAT_TO_BITS, from.reg, to);
  } else if (to.is_memory) {
    encode(a, X86_STORE, from.reg, to);
  } else {
    encode(a, X86_LOAD, to.reg, from);
  }
}

void move_immediate(Assembler *a, Place to, int64_t number) {
  enum { LOAD_IMMEDIATE = 0xb8 };
  if (is_float_register(to) || (to.is_memory && number != (int32_t)number)) {
    move_immediate(a, in_register(R11), number);
    move(a, to, in_register(R11));
  } else if (to.is_memory) {
    encode(a, X86_STORE_IMMEDIATE, 0, to);
    put_bytes(a, (uint64_t)number, 4);
  } else {
    bool is_wide = number != (uint32_t)number;
    put_bytes(a, (uint64_t)(rex(is_wide, 0, to.reg) | (LOAD_IMMEDIATE + (to.reg & 7)) << 8), 2);
    put_bytes(a, (uint64_t)number, is_wide ? 8 : 4);
  }
}

int add_label(Assembler *a) {
  PUSH_PLAIN(a->labels, 0);
  return a->labels.count - 1;
}

void place_label(Assembler *a, int label) { a->labels.items[label] = a->bytes.count; }

void jump_if(Assembler *a, Condition condition, int label) {
  if (condition == ALWAYS)
    put_bytes(a, 0xe9, 5);
  else
    put_bytes(a, 0x0f | (0x80 + condition) << 8, 6);
  PUSH_PLAIN(a->jumps, (Jump){a->bytes.count, label});
}

// A jump ends with its distance.
void resolve_jumps(Assembler *a) {
  for (int i = 0; i < a->jumps.count; i++) {
    Jump jump = a->jumps.items[i];
    int32_t distance = a->labels.items[jump.label] - jump.from;
    memcpy(a->bytes.items + jump.from - sizeof distance, &distance, sizeof distance);
  }
}
