// What can be worked out from a function's LIR: its basic blocks, its loops, and liveness.
#pragma once

#include "jit/lir/lir.h"

typedef LIST(Reg) RegList;

typedef struct LirBlock {
  int first, last; // its label and its jump
  LIST(struct LirBlock *) predecessors;
  RegList live_in;
  RegList dying; // the pointers that a predecessor has live, and it does not
  bool is_cold;  // every way from it ends in a throw
  bool is_loop_header;
  // The header of the innermost loop that it is in, not counting its own; or the entry.
  struct LirBlock *loop;
  int mark; // scratch space
} LirBlock;

typedef struct {
  const LirFunction *function;
  LirBlock *blocks; // in order, the entry first
  int count;
  LirBlock **by_label;
  bool *is_needed;   // by instruction: it has an effect, or something uses its value
  bool *is_last_use; // by operand
  // By register: a catch block reads it. No edge leads there from where the error is thrown, so it
  // counts as live everywhere.
  bool *is_pinned;
} LirFlow;

LirFlow analyze_flow(const LirFunction *function);

static inline LirBlock *successor(const LirFlow *flow, const LirBlock *block, int i) {
  return flow->by_label[flow->function->code.items[block->last].targets[i]];
}
static inline int successor_count(const LirFlow *flow, const LirBlock *block) {
  return lir_target_count(&flow->function->code.items[block->last]);
}
