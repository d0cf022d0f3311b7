// The control-flow graph of a function in LLVM IR, whose analyses the C interface does not offer.
#include "jit/orc/unit.h"

BasicBlockList predecessors_of(LLVMBasicBlockRef block) {
  BasicBlockList predecessors = {0};
  for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
       use = LLVMGetNextUse(use))
    PUSH(predecessors, LLVMGetInstructionParent(LLVMGetUser(use)));
  return predecessors;
}

// A back edge leads to a block on the path of a depth-first search.
BackEdgeList back_edges_of(LLVMValueRef function) {
  static char on_path, finished;
  typedef struct {
    LLVMBasicBlockRef block;
    unsigned successors_tried;
  } Step;
  BackEdgeList edges = {0};
  Map states = {0};
  LIST(Step) path = {0};
  PUSH(path, (Step){LLVMGetEntryBasicBlock(function), 0});
  while (path.count > 0) {
    Step *step = &path.items[path.count - 1];
    LLVMValueRef last = LLVMGetBasicBlockTerminator(step->block);
    if (step->successors_tried == LLVMGetNumSuccessors(last)) {
      map_put(&states, path.items[--path.count].block, &finished);
      continue;
    }
    LLVMBasicBlockRef next = LLVMGetSuccessor(last, step->successors_tried++);
    const char *seen = map_get(&states, next);
    if (seen == &on_path) PUSH(edges, (BackEdge){step->block, next});
    if (seen) continue;
    PUSH(path, (Step){next, 0});
    map_put(&states, next, &on_path);
  }
  return edges;
}

BasicBlockList loop_headers(LLVMValueRef function) {
  BackEdgeList edges = back_edges_of(function);
  BasicBlockList headers = {0};
  Map seen = {0};
  for (int i = 0; i < edges.count; i++) {
    if (!map_get(&seen, edges.items[i].header)) PUSH(headers, edges.items[i].header);
    map_put(&seen, edges.items[i].header, &seen);
  }
  return headers;
}

BasicBlockList loop_blocks(BackEdge edge, Map *members) {
  BasicBlockList blocks = {0};
  BasicBlockList waiting = {0};
  PUSH(blocks, edge.header);
  map_put(members, edge.header, members);
  PUSH(waiting, edge.latch);
  while (waiting.count > 0) {
    LLVMBasicBlockRef block = waiting.items[--waiting.count];
    if (map_get(members, block)) continue;
    map_put(members, block, members);
    PUSH(blocks, block);
    BasicBlockList before = predecessors_of(block);
    for (int i = 0; i < before.count; i++) PUSH(waiting, before.items[i]);
  }
  return blocks;
}
