// Register allocation, by *linear scan*.
//
// The *lifetime* of a value runs from the first instruction at which it is live to the last. Going
// through the function once, each value takes a free machine register when its lifetime starts, or
// else a free stack slot, and gives that back when it ends.
//
// Integers get only registers that calls keep, so nothing is saved around a call. Floats have no
// such registers, so one that lives across a call gets a slot. So does a pointer, since a slot can
// be cleared as soon as it dies; and so does all that is live at the top of a loop, where optimized
// code may have to find it.
#include "jit/quick/emitter.h"

// A longer lifetime would keep a register from several short ones.
enum { LONGEST_IN_REGISTER = 96 };

typedef struct {
  int start, end;        // 0 if the value needs no place
  Reg next_in, next_out; // another value with the same start, and another with the same end
  Reg starting, ending;  // the first value that starts at this instruction, and that ends at it
  int calls, hot_calls;  // how many there are before this instruction,
  int barriers;          // and how many loop headers and _setjmps
} Lifetime;

typedef struct {
  const Emitter *e;
  Lifetime *at; // by instruction, and so by register
  Places places;
  uint32_t taken;              // a bit for each machine register
  LIST(int32_t) free_slots[2]; // of one word, and of two
  int32_t slot_bytes;
} Allocator;

static void extend(Lifetime *lifetime, int position) {
  if (!lifetime->end || position < lifetime->start) lifetime->start = position;
  if (position > lifetime->end) lifetime->end = position;
}

static void extend_all(Allocator *a, RegList live, int position) {
  for (int i = 0; i < live.count; i++) extend(&a->at[live.items[i]], position);
}

static bool is_call(const Emitter *e, const Lir *it) {
  return it->op == LIR_INTRINSIC
             ? is_intrinsic_called(e, it)
             : it->op == LIR_ALLOCATE ||
                   (it->op >= LIR_COPY && it->op != LIR_KEEP && it->op <= LIR_CALL_CODE);
}

static void scan_block(Allocator *a, const LirBlock *block) {
  const Emitter *e = a->e;
  extend_all(a, block->live_in, block->first + (block->first == 0));
  for (int i = 0; i < successor_count(&e->flow, block); i++)
    extend_all(a, successor(&e->flow, block, i)->live_in, block->last);
  for (int i = block->first; i <= block->last; i++) {
    const Lir *it = lir_at(e, i);
    bool calls = e->flow.is_needed[i] && is_call(e, it);
    bool is_barrier = it->op == LIR_SET_JUMP || (i == block->first && block->is_loop_header);
    a->at[i + 1].calls = a->at[i].calls + calls;
    a->at[i + 1].hot_calls =
        a->at[i].hot_calls + (calls && !block->is_cold && it->op != LIR_INTRINSIC);
    a->at[i + 1].barriers = a->at[i].barriers + is_barrier;
    if (!e->flow.is_needed[i]) continue;
    if (it->leaf != LEAF_NONE) extend(&a->at[i], i);
    for (int k = 0; k < it->count; k++)
      if (!has_fixed_value(lir_at(e, operand(e, it, k)))) extend(&a->at[operand(e, it, k)], i);
  }
}

static void find_lifetimes(Allocator *a) {
  const Emitter *e = a->e;
  for (int b = 0; b < e->flow.count; b++) scan_block(a, &e->flow.blocks[b]);
  for (Reg reg = 1; reg < e->function->code.count; reg++) {
    Lifetime *own = &a->at[reg];
    if (e->flow.is_pinned[reg]) own->start = 1, own->end = e->function->code.count;
    if (!own->end) continue;
    own->next_in = a->at[own->start].starting;
    a->at[own->start].starting = reg;
    // One that is never read still holds its place while it is set.
    int end = own->end + (own->end == own->start);
    own->next_out = a->at[end].ending;
    a->at[end].ending = reg;
  }
}

static bool may_have_register(const Allocator *a, Reg reg) {
  const Lifetime *own = &a->at[reg];
  Leaf leaf = lir_at(a->e, reg)->leaf;
  if (leaf == LEAF_I128 || a->e->flow.is_pinned[reg] || own->end - own->start > LONGEST_IN_REGISTER)
    return false;
  // A call may give a value or use it up, and neither is to live across it.
  const Lifetime *first = &a->at[own->start + 1];
  const Lifetime *last = &a->at[own->end];
  if (a->at[own->start].barriers < last[1].barriers) return false;
  if (is_float_leaf(leaf)) return first->calls >= last->calls;
  return leaf != LEAF_POINTER || first->hot_calls >= last->hot_calls;
}

// -1 if there is none.
static int free_register(const Allocator *a, Leaf leaf) {
  for (int reg = XMM8; reg < REGISTER_COUNT && is_float_leaf(leaf); reg++)
    if (!(a->taken >> reg & 1)) return reg;
  for (int i = 0; i < COUNT_OF(KEPT_REGISTERS) && !is_float_leaf(leaf); i++)
    if (!(a->taken >> KEPT_REGISTERS[i] & 1)) return (int)KEPT_REGISTERS[i];
  return -1;
}

static Place take_place(Allocator *a, Reg value) {
  Leaf leaf = lir_at(a->e, value)->leaf;
  int reg = may_have_register(a, value) ? free_register(a, leaf) : -1;
  if (reg >= 0) {
    a->taken |= 1U << reg;
    a->places.used |= (uint16_t)(1U << reg);
    if (leaf == LEAF_POINTER) a->places.pointers |= (uint16_t)(1U << reg);
    return in_register(reg);
  }
  bool is_wide = leaf == LEAF_I128;
  if (a->free_slots[is_wide].count > 0)
    return in_memory(RBP, a->free_slots[is_wide].items[--a->free_slots[is_wide].count]);
  a->slot_bytes += is_wide ? 2 * WORD : WORD;
  return in_memory(RBP, -a->slot_bytes);
}

static void give_back(Allocator *a, Reg value) {
  Place place = a->places.of[value];
  if (place.is_memory)
    PUSH_PLAIN(a->free_slots[lir_at(a->e, value)->leaf == LEAF_I128], place.offset);
  else
    a->taken &= ~(1U << place.reg);
}

// At the very bottom is room for the arguments of calls.
static void lay_out_frame(Allocator *a) {
  Places *places = &a->places;
  places->slots_top = -WORD * __builtin_popcount(places->used);
  int32_t bottom = places->slots_bottom = places->slots_top - a->slot_bytes;
  int32_t outgoing = INTRINSIC_OPERANDS_SIZE;
  for (Reg reg = 1; reg < a->e->function->code.count; reg++) {
    const Lir *it = lir_at(a->e, reg);
    if (places->of[reg].is_memory) places->of[reg].offset += places->slots_top;
    if (it->op == LIR_AREA)
      places->of[reg] = in_memory(RBP, bottom -= (int32_t)round_up((size_t)it->number, WORD));
    if (it->count * WORD > outgoing) outgoing = it->count * WORD;
  }
  places->frame_bottom = -(int32_t)round_up((size_t)(outgoing - bottom), 2 * WORD);
}

Places choose_places(const Emitter *e) {
  int count = e->function->code.count;
  Allocator a = {e,
                 NEW_PLAIN_ARRAY(Lifetime, count + 2),
                 {NEW_PLAIN_ARRAY(Place, count), NEW_PLAIN_ARRAY(uint16_t, count)}};
  find_lifetimes(&a);
  for (int i = 0; i < count; i++) {
    for (Reg reg = a.at[i].ending; reg; reg = a.at[reg].next_out) give_back(&a, reg);
    a.places.held[i] = (uint16_t)a.taken;
    for (Reg reg = a.at[i].starting; reg; reg = a.at[reg].next_in)
      a.places.of[reg] = take_place(&a, reg);
  }
  a.places.may_collect = a.at[count].hot_calls + a.at[count].barriers > 0;
  lay_out_frame(&a);
  return a.places;
}
