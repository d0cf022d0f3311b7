// Stack slots for large values, such as long tuples.
//
// A large value is a pointer to memory that no longer changes, so passing it on copies nothing. It
// never outlives the frame that made it: a store or a box takes a copy, and a result goes where the
// caller says. So that memory can be in the frame, if the operation that made it does not run again
// while it is in use. In a loop it may: `t = t .+ 1` reads the old tuple while it writes the new.
// There the operation has two slots, and takes one to which no live register points.
//
// Codegen first asks for a box each time. place_slots() then replaces the requests that it can.
#include "jit/codegen/generator.h"
#include "jit/lir/flow.h"

#include <string.h>

// A few such frames fit in the margin below the stack's limit.
enum { LARGEST_SLOT = 32 << 10, MOST_IN_A_FRAME = 72 << 10 };

bool suits_slot(Value *type) {
  return is_stored_inline(type) && is_plain_bits((DataType *)type) &&
         box_size(type) <= LARGEST_SLOT;
}

Reg new_stack_slot(Generator *g, DataType *type) {
  if (g->is_cold || !suits_slot(VALUE(type))) return allocate_box(g, type);
  if (g->result_slot.type == type && !g->is_in_loop) {
    g->result_slot.type = NULL;
    return g->result_slot.pointer;
  }
  Label start = new_label(g); // liveness is known at the start of a block
  jump(g, start);
  continue_in(g, start);
  Reg pointer = CALL_C(LEAF_POINTER, new_box, address_of(g, type));
  PUSH(g->slots, (StackSlot){type, pointer, start});
  return pointer;
}

// By register: the others that take their values from it.
static RegList *find_copies(const LirFunction *function) {
  RegList *copies = NEW_ARRAY(RegList, function->code.count);
  for (Reg reg = 1; reg < function->code.count; reg++) {
    const Lir *it = &function->code.items[reg];
    const Reg *operands = function->operands.items + it->first;
    if (it->op == LIR_SET) PUSH_PLAIN(copies[operands[1]], operands[0]);
    if (it->op == LIR_GET || it->op == LIR_INDEX) PUSH_PLAIN(copies[operands[0]], reg);
    for (int i = 1; it->op == LIR_SELECT && i <= 2; i++) PUSH_PLAIN(copies[operands[i]], reg);
  }
  return copies;
}

typedef struct {
  const LirFunction *old;
  LirFlow flow;
  RegList *copies;
  bool has_try;
  Reg *points_into; // by register: the latest slot that it was found to
  size_t used;
} Placing;

// Finds the slot's rivals. A `catch` may be in another frame: that of quick code which is waiting.
static bool can_place(Placing *p, StackSlot *slot) {
  RegList derived = {0};
  PUSH_PLAIN(derived, slot->pointer);
  for (int i = 0; i < derived.count; i++) {
    Reg reg = derived.items[i];
    if (p->points_into[reg] == slot->pointer) continue;
    if (p->has_try && p->flow.is_pinned[reg]) return false;
    p->points_into[reg] = slot->pointer;
    for (int k = 0; k < p->copies[reg].count; k++) PUSH_PLAIN(derived, p->copies[reg].items[k]);
  }
  RegList live = p->flow.by_label[slot->start]->live_in;
  for (int i = 0; i < live.count; i++)
    if (p->points_into[live.items[i]] == slot->pointer) PUSH_PLAIN(slot->rivals, live.items[i]);
  size_t size = box_size(VALUE(slot->type)) * (slot->rivals.count > 0 ? 2 : 1);
  if (p->used + size > MOST_IN_A_FRAME) return false;
  p->used += size;
  return true;
}

// Copies an instruction, unless that has been done. A pointer that means nothing becomes null, so
// that it can be compared.
static Reg carry_over(Generator *g, const LirFunction *old, Reg *renumbered, Reg reg) {
  if (renumbered[reg]) return renumbered[reg];
  Lir it = old->code.items[reg];
  if (it.op == LIR_UNSET && it.leaf == LEAF_POINTER) it.op = LIR_CONSTANT;
  Reg *operands = NEW_PLAIN_ARRAY(Reg, it.count);
  for (int i = 0; i < it.count; i++)
    operands[i] = carry_over(g, old, renumbered, old->operands.items[it.first + i]);
  renumbered[reg] = emit(g, it, operands, it.count);
  instruction_of(g, renumbered[reg])->origin = it.origin;
  return renumbered[reg];
}

static Reg is_free(Generator *g, Reg area, size_t size, const StackSlot *slot,
                   const Reg *renumbered) {
  Reg answer = constant(g, LEAF_I8, true);
  for (int i = 0; i < slot->rivals.count; i++) {
    Reg rival = renumbered[slot->rivals.items[i]];
    if (instruction_of(g, rival)->op == LIR_VARIABLE) rival = get_variable(g, rival);
    Reg distance = COMPUTE(sub_int, CAST(bitcast, LEAF_I64, rival), CAST(bitcast, LEAF_I64, area));
    answer = COMPUTE(and_int, answer, COMPUTE(ule_int, int_constant(g, (int64_t)size), distance));
  }
  return answer;
}

// tabulate() writes a tuple's first element apart, so vector stores start at its second. This is
// never the area itself, which is not carried into a continuation.
static Reg aligned_area(Generator *g, DataType *type) {
  enum { CACHE_LINE = 64 };
  Reg area = stack_space(g, box_size(VALUE(type)) + CACHE_LINE);
  Reg second = int_constant(g, -(int64_t)(sizeof(Value) + layout_of(type)->stride));
  Reg gap = COMPUTE(sub_int, second, CAST(bitcast, LEAF_I64, area));
  return index_by(g, area, COMPUTE(and_int, gap, int_constant(g, CACHE_LINE - 8)), 1, true);
}

static Reg choose_slot(Generator *g, const LirFunction *old, Reg *renumbered,
                       const StackSlot *slot) {
  size_t size = box_size(VALUE(slot->type));
  if (slot->rivals.count == 0) return aligned_area(g, slot->type);
  Merge merge = begin_merge(g, box_rep(ANY));
  for (int i = 0; i < 2; i++) {
    Reg area = aligned_area(g, slot->type);
    Label taken = begin_if(g, is_free(g, area, size, slot, renumbered));
    merge_value(g, &merge, leaf_val(merge.rep, area));
    continue_in(g, taken);
  }
  // One rival cannot take both.
  if (slot->rivals.count == 1) {
    emit(g, (Lir){LIR_UNREACHABLE, LEAF_NONE}, NULL, 0);
  } else {
    carry_over(g, old, renumbered, slot->pointer - 1);
    merge_value(g, &merge, leaf_val(merge.rep, carry_over(g, old, renumbered, slot->pointer)));
  }
  return end_merge(g, &merge).leaves[0];
}

void place_slots(Generator *g) {
  if (g->slots.count == 0) return;
  const LirFunction *old = duplicate(g->out, sizeof *old);
  Placing p = {old, analyze_flow(old), find_copies(old),
               .points_into = NEW_PLAIN_ARRAY(Reg, old->code.count)};
  for (Reg reg = 1; reg < old->code.count; reg++)
    p.has_try |= old->code.items[reg].op == LIR_SET_JUMP;
  int placed = 0;
  for (int i = 0; i < g->slots.count; i++)
    if (can_place(&p, &g->slots.items[i])) g->slots.items[placed++] = g->slots.items[i];

  g->op = NULL;
  memset(&g->out->code, 0, sizeof g->out->code);
  memset(&g->out->operands, 0, sizeof g->out->operands);
  Reg *renumbered = NEW_PLAIN_ARRAY(Reg, old->code.count);
  const StackSlot *next = g->slots.items;
  for (Reg reg = 0; reg < old->code.count; reg++) {
    // Nor may a variable be compared before it is set.
    for (Reg other = 1; reg == p.flow.blocks[0].last && other < old->code.count; other++)
      if (p.points_into[other] && old->code.items[other].op == LIR_VARIABLE)
        set_variable(g, carry_over(g, old, renumbered, other), null_pointer(g));
    if (next < g->slots.items + placed && next->pointer == reg + 1)
      renumbered[++reg] = choose_slot(g, old, renumbered, next++);
    else
      carry_over(g, old, renumbered, reg);
  }
}
