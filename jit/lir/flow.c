// Blocks, loops and liveness; see flow.h.
//
// Liveness is found for one register at a time, by walking back from each block that reads it until
// a block that sets it. That takes time in proportion to how long the registers live.
#include "jit/lir/flow.h"

#include <assert.h>

typedef LIST(LirBlock *) LirBlockList;

static void find_blocks(LirFlow *flow) {
  const LirFunction *function = flow->function;
  flow->blocks = NEW_ARRAY(LirBlock, function->label_count);
  flow->by_label = NEW_ARRAY(LirBlock *, function->label_count);
  for (int i = 0; i < function->code.count; i++) {
    const Lir *it = &function->code.items[i];
    if (it->op == LIR_LABEL) {
      assert(i == 0 || it[-1].op >= LIR_JUMP);
      flow->blocks[flow->count] = (LirBlock){i, .loop = flow->blocks};
      flow->by_label[it->number] = &flow->blocks[flow->count++];
    }
    flow->blocks[flow->count - 1].last = i;
  }
  for (LirBlock *block = flow->blocks + flow->count; block-- > flow->blocks;) {
    block->is_cold = function->code.items[block->last].op != LIR_RETURN;
    for (int i = 0; i < successor_count(flow, block); i++) {
      LirBlock *next = successor(flow, block, i);
      PUSH(next->predecessors, block);
      next->is_loop_header |= next <= block;
      block->is_cold &= next > block && next->is_cold;
    }
  }
  flow->blocks[0].is_cold = false;
}

// Outer loops come first, so each block is left with its innermost.
static void find_loops(LirFlow *flow) {
  LirBlockList waiting = {0};
  for (LirBlock *header = flow->blocks; header < flow->blocks + flow->count; header++) {
    if (header->is_loop_header) PUSH(waiting, header);
    while (waiting.count > 0) {
      const LirBlock *block = waiting.items[--waiting.count];
      for (int i = 0; i < block->predecessors.count; i++) {
        LirBlock *earlier = block->predecessors.items[i];
        if (earlier <= header || earlier->loop == header) continue;
        earlier->loop = header;
        PUSH(waiting, earlier);
      }
    }
  }
}

// The register that an instruction sets, and the first operand that it reads.
static Reg register_set(const LirFunction *function, int i) {
  const Lir *it = &function->code.items[i];
  return it->op == LIR_SET ? function->operands.items[it->first] : i;
}
static int first_read(const Lir *it) { return it->first + (it->op == LIR_SET); }

// A block that sets a register, or reads it before setting it.
typedef struct {
  int block, earlier; // the register's previous mention, or 0
  bool is_read;
} Mention;

typedef struct {
  LIST(Mention) all;
  int *latest; // by register
} Mentions;

static void mention(Mentions *mentions, Reg reg, int block, bool is_read) {
  int earlier = mentions->latest[reg];
  if (earlier && mentions->all.items[earlier].block == block) return;
  mentions->latest[reg] = mentions->all.count;
  PUSH_PLAIN(mentions->all, (Mention){block, earlier, is_read});
}

static Mentions find_mentions(const LirFlow *flow) {
  const LirFunction *function = flow->function;
  Mentions mentions = {.latest = NEW_PLAIN_ARRAY(int, function->code.count)};
  PUSH_PLAIN(mentions.all, (Mention){0});
  for (int b = 0; b < flow->count; b++) {
    for (int i = flow->blocks[b].first; i <= flow->blocks[b].last; i++) {
      const Lir *it = &function->code.items[i];
      for (int k = first_read(it); k < it->first + it->count; k++) {
        Reg reg = function->operands.items[k];
        if (!has_fixed_value(&function->code.items[reg])) mention(&mentions, reg, b, true);
      }
      if (it->op > LIR_VARIABLE && it->op <= LIR_SET)
        mention(&mentions, register_set(function, i), b, false);
    }
  }
  return mentions;
}

static void find_live_registers(LirFlow *flow) {
  Mentions mentions = find_mentions(flow);
  LirBlockList waiting = {0};
  for (Reg reg = 1; reg < flow->function->code.count; reg++) {
    for (int m = mentions.latest[reg]; m; m = mentions.all.items[m].earlier) {
      LirBlock *block = &flow->blocks[mentions.all.items[m].block];
      block->mark = reg;
      if (mentions.all.items[m].is_read) PUSH(waiting, block);
    }
    while (waiting.count > 0) {
      LirBlock *block = waiting.items[--waiting.count];
      PUSH_PLAIN(block->live_in, reg);
      for (int i = 0; i < block->predecessors.count; i++) {
        LirBlock *earlier = block->predecessors.items[i];
        if (earlier->mark != reg) PUSH(waiting, earlier);
        earlier->mark = reg;
      }
    }
  }
}

static void find_pinned_registers(LirFlow *flow) {
  const Lir *code = flow->function->code.items;
  for (int i = 0; i < flow->function->code.count; i++) {
    flow->is_pinned[i] |= code[i].op == LIR_VARIABLE && code[i].flags & LIR_VOLATILE;
    if (code[i].op != LIR_SET_JUMP) continue;
    RegList live = flow->by_label[code[i].targets[1]]->live_in;
    for (int k = 0; k < live.count; k++) flow->is_pinned[live.items[k]] = true;
  }
}

// Below, a register is live while live[reg] is the block that is being looked at.

static void note_dying(const LirFlow *flow, LirBlock *block, RegList before, int *live) {
  for (int i = 0; i < before.count; i++) {
    Reg reg = before.items[i];
    if (live[reg] == block->last || flow->is_pinned[reg]) continue;
    live[reg] = block->last;
    if (flow->function->code.items[reg].leaf == LEAF_POINTER) PUSH_PLAIN(block->dying, reg);
  }
}

static void find_last_uses(LirFlow *flow, LirBlock *block, int *live) {
  const LirFunction *function = flow->function;
  for (int i = 0; i < successor_count(flow, block); i++) {
    RegList after = successor(flow, block, i)->live_in;
    for (int k = 0; k < after.count; k++) live[after.items[k]] = block->last;
  }
  for (int i = block->last; i > block->first; i--) {
    const Lir *it = &function->code.items[i];
    if (it->op <= LIR_VARIABLE) continue;
    Reg set = register_set(function, i);
    bool is_volatile = it->op == LIR_GET && flow->is_pinned[function->operands.items[it->first]];
    flow->is_needed[i] =
        it->op > LIR_SET || live[set] == block->last || flow->is_pinned[set] || is_volatile;
    live[set] = 0;
    for (int k = first_read(it); k < it->first + it->count && flow->is_needed[i]; k++) {
      Reg reg = function->operands.items[k];
      flow->is_last_use[k] = live[reg] != block->last && !flow->is_pinned[reg];
      live[reg] = block->last;
    }
  }
  for (int p = 0; p < block->predecessors.count && !block->is_cold; p++) {
    const LirBlock *earlier = block->predecessors.items[p];
    for (int i = 0; i < successor_count(flow, earlier); i++)
      note_dying(flow, block, successor(flow, earlier, i)->live_in, live);
  }
}

LirFlow analyze_flow(const LirFunction *function) {
  LirFlow flow = {function, .is_needed = NEW_PLAIN_ARRAY(bool, function->code.count),
                  .is_last_use = NEW_PLAIN_ARRAY(bool, function->operands.count),
                  .is_pinned = NEW_PLAIN_ARRAY(bool, function->code.count)};
  find_blocks(&flow);
  find_loops(&flow);
  find_live_registers(&flow);
  find_pinned_registers(&flow);
  int *live = NEW_PLAIN_ARRAY(int, function->code.count);
  for (int b = 0; b < flow.count; b++) find_last_uses(&flow, &flow.blocks[b], live);
  return flow;
}
