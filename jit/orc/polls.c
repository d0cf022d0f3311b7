// Letting the runtime interrupt a loop.
//
// A test in a loop would stop LLVM from vectorizing it, so the tests are added after optimization,
// when they cost one comparison per trip round the unrolled loop. But whoever catches an interrupt
// must find memory as some trip left it, and LLVM would keep a counter in a register until the loop
// ends. So up to the vectorizer, each loop calls a *marker*, which LLVM takes to read all memory.
// After that, nothing moves a store from one trip to another but the vectorizer, which does whole
// trips at a time.
#include "jit/orc/unit.h"

static const char MARKER[] = "vitro.poll";

LLVMValueRef poll_marker(Unit *unit) {
  LLVMValueRef marker = LLVMGetNamedFunction(unit->module, MARKER);
  if (marker) return marker;
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(unit->context), NULL, 0, false);
  marker = LLVMAddFunction(unit->module, MARKER, type);
  // Both are true of a poll that does not throw; after one that does, memory is only read.
  LLVMAddAttributeAtIndex(marker, LLVMAttributeFunctionIndex,
                          attribute(unit, "memory", READS_ALL_AND_KEEPS_STATE));
  LLVMAddAttributeAtIndex(marker, LLVMAttributeFunctionIndex, attribute(unit, "willreturn", 0));
  return marker;
}

bool has_poll_markers(const Unit *unit) { return LLVMGetNamedFunction(unit->module, MARKER); }

// The vectorizer would put off a store whose address never changes until the loop ends.
static void pin_stationary_stores(BackEdge edge) {
  Map members = {0};
  BasicBlockList blocks = loop_blocks(edge, &members);
  for (int b = 0; b < blocks.count; b++) {
    for (LLVMValueRef it = LLVMGetFirstInstruction(blocks.items[b]); it;
         it = LLVMGetNextInstruction(it)) {
      LLVMValueRef address = LLVMIsAStoreInst(it) ? LLVMGetOperand(it, 1) : NULL;
      bool moves = address && LLVMIsAInstruction(address) &&
                   map_get(&members, LLVMGetInstructionParent(address));
      if (address && !moves) LLVMSetVolatile(it, true);
    }
  }
}

void remove_poll_markers(Unit *unit) {
  LLVMValueRef marker = LLVMGetNamedFunction(unit->module, MARKER);
  if (!marker) return;
  for (LLVMUseRef use; (use = LLVMGetFirstUse(marker));)
    LLVMInstructionEraseFromParent(LLVMGetUser(use));
  BackEdgeList edges = back_edges_of(unit->function);
  for (int i = 0; i < edges.count; i++) pin_stationary_stores(edges.items[i]);
}

static LLVMValueRef after_phis(LLVMBasicBlockRef block) {
  LLVMValueRef first = LLVMGetFirstInstruction(block);
  while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
  return first;
}

void add_polls(Unit *unit) {
  LLVMValueRef function = unit->function;
  LLVMBuilderRef ir = unit->builder;
  BasicBlockList headers = loop_headers(function);
  for (int i = 0; i < headers.count; i++) {
    split_before(unit, after_phis(headers.items[i]));
    LLVMBasicBlockRef interrupted = LLVMAppendBasicBlockInContext(unit->context, function, "");
    LLVMValueRef flag = LLVMBuildLoad2(ir, LLVMInt8TypeInContext(unit->context),
                                       global_address(unit, ADDRESS_OF_IS_INTERRUPTED, 0), "");
    LLVMSetVolatile(flag, true); // a signal handler sets it
    LLVMBuildCondBr(ir, LLVMBuildIsNull(ir, flag, ""), headers.items[i], interrupted);
    LLVMPositionBuilderAtEnd(ir, interrupted);
    LLVMValueRef call = build_call(unit, global_address(unit, ADDRESS_OF_CHECK_LIMITS, 0),
                                   LLVMVoidTypeInContext(unit->context), NULL, 0);
    mark_call(unit, call, "cold"); // only a hint for laying out the code
    LLVMBuildBr(ir, headers.items[i]);
  }
}
