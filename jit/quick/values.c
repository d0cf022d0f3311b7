// Moving values between their places and the registers that the patterns work in.
//
// This is also where quick code keeps the collector from seeing dead pointers. A slot is zeroed
// when its pointer dies, and a register before the next call.
#include "jit/quick/emitter.h"

static Place word_of(Place place, int word) {
  place.offset += word * WORD;
  return place;
}

void fetch_word(Emitter *e, Place to, Reg value, int word) {
  const Lir *it = lir_at(e, value);
  switch (it->op) {
  case LIR_CONSTANT: move_immediate(&e->code, to, word ? it->high : it->number); break;
  case LIR_UNSET: move_immediate(&e->code, to, 0); break;
  case LIR_ADDRESS:
    move_immediate(&e->code, to, (intptr_t)e->function->addresses.items[it->number].object);
    break;
  case LIR_TABLE: fetch_word(e, to, operand(e, it, 0), word); break;
  case LIR_AREA:
    encode(&e->code, X86_LEA, R11, e->places.of[value]);
    move(&e->code, to, in_register(R11));
    break;
  default: move(&e->code, to, word_of(e->places.of[value], word));
  }
}

void fetch(Emitter *e, Place to, Reg value) {
  fetch_word(e, to, value, 0);
  if (lir_at(e, value)->leaf == LEAF_I128) fetch_word(e, word_of(to, 1), value, 1);
}

Place locate(Emitter *e, Reg value, Register scratch) {
  if (!has_fixed_value(lir_at(e, value))) return e->places.of[value];
  fetch(e, in_register(scratch), value);
  return in_register(scratch);
}

Register locate_register(Emitter *e, Reg value, Register scratch) {
  Place place = locate(e, value, scratch);
  if (!place.is_memory) return (Register)place.reg;
  move(&e->code, in_register(scratch), place);
  return scratch;
}

bool is_immediate(const Emitter *e, Reg value) {
  const Lir *it = lir_at(e, value);
  return it->op == LIR_CONSTANT && it->number == (int32_t)it->number;
}

Register working_register(const Emitter *e, const Lir *it) {
  Place own = e->places.of[register_of(e, it)];
  bool is_free = !own.is_memory;
  for (int i = 1; i < it->count && is_free; i++)
    is_free = !is_register(e->places.of[operand(e, it, i)], (Register)own.reg);
  return is_free ? (Register)own.reg : is_float_leaf(it->leaf) ? XMM0 : RAX;
}

void load_leaf_from(Emitter *e, Leaf leaf, Register to, Place from) {
  static const X86Opcode narrow[] = {X86_LOAD_8, X86_LOAD_16, X86_LOAD_32};
  if (leaf < LEAF_I64)
    encode(&e->code, narrow[leaf], to, from);
  else if (leaf == LEAF_F32 && from.is_memory)
    encode(&e->code, SINGLE | X86_LOAD_FLOAT, to, from);
  else
    move(&e->code, in_register(to), from);
}

void release_operands(Emitter *e, const Lir *it) {
  for (int i = 0; i < it->count && e->places.may_collect && !e->block->is_cold; i++) {
    const Lir *value = lir_at(e, operand(e, it, i));
    Place place = e->places.of[operand(e, it, i)];
    if (e->flow.is_last_use[it->first + i] && value->leaf == LEAF_POINTER &&
        !has_fixed_value(value) && place.is_memory)
      move_immediate(&e->code, place, 0);
  }
}

void define(Emitter *e, const Lir *it, Place from) {
  release_operands(e, it);
  move(&e->code, e->places.of[register_of(e, it)], from);
}

void note_origin(Emitter *e, const Lir *it) {
  if (e->lines.count == 0 || e->lines.items[e->lines.count - 1].origin != it->origin)
    PUSH_PLAIN(e->lines, (Line){e->code.bytes.count, it->origin});
}

void call_through(Emitter *e, const Lir *it, Place function) {
  release_operands(e, it);
  bool may_collect = !e->block->is_cold && it->op != LIR_INTRINSIC;
  unsigned dead = may_collect ? e->places.pointers & ~e->places.held[register_of(e, it)] : 0;
  for (; dead; dead &= dead - 1)
    encode(&e->code, X86_XOR, __builtin_ctz(dead), in_register(__builtin_ctz(dead)));
  note_origin(e, it);
  encode(&e->code, X86_INDIRECT, INDIRECT_CALL, function);
}

void call_function(Emitter *e, const Lir *it, const void *function) {
  move_immediate(&e->code, in_register(R11), (intptr_t)function);
  call_through(e, it, in_register(R11));
}
