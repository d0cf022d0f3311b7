// Letting the runtime step in: to interrupt a loop, or to send a call to better code.
//
// A test in a loop would stop LLVM from vectorizing it, so the tests are added after optimization,
// when they cost one comparison per trip round the unrolled loop. But whoever catches an interrupt
// must find memory as some trip left it, and LLVM would keep a counter in a register until the loop
// ends. So up to the vectorizer, each loop calls a *marker*, which LLVM takes to read all memory.
// After that, nothing moves a store from one trip to another but the vectorizer, which does whole
// trips at a time.
#include "jit/orc/unit.h"

#include "runtime/object/error.h"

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
  BackEdgeList edges = back_edges_of(LLVMGetNamedFunction(unit->module, unit->name));
  for (int i = 0; i < edges.count; i++) pin_stationary_stores(edges.items[i]);
}

static LLVMValueRef after_phis(LLVMBasicBlockRef block) {
  LLVMValueRef first = LLVMGetFirstInstruction(block);
  while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
  return first;
}

void add_polls(Unit *unit) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, unit->name);
  LLVMBuilderRef ir = unit->builder;
  BasicBlockList headers = loop_headers(function);
  for (int i = 0; i < headers.count; i++) {
    split_before(unit, after_phis(headers.items[i]));
    LLVMBasicBlockRef interrupted = LLVMAppendBasicBlockInContext(unit->context, function, "");
    LLVMValueRef flag = LLVMBuildLoad2(ir, LLVMInt8TypeInContext(unit->context),
                                       fixed_address(unit, &script_stack.is_interrupted), "");
    LLVMSetVolatile(flag, true); // a signal handler sets it
    LLVMBuildCondBr(ir, LLVMBuildIsNull(ir, flag, ""), headers.items[i], interrupted);
    LLVMPositionBuilderAtEnd(ir, interrupted);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(unit->context), NULL, 0, false);
    LLVMValueRef call =
        LLVMBuildCall2(ir, type, fixed_address(unit, (void *)check_limits), NULL, 0, "");
    // Only a hint for laying out the code.
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, attribute(unit, "cold", 0));
    LLVMBuildBr(ir, headers.items[i]);
  }
}

static void count_trips(Unit *unit, LLVMValueRef function, int64_t *trips) {
  LLVMTypeRef type = LLVMInt64TypeInContext(unit->context);
  BasicBlockList headers = loop_headers(function);
  for (int i = 0; i < headers.count; i++) {
    LLVMPositionBuilderBefore(unit->builder, after_phis(headers.items[i]));
    LLVMValueRef count = LLVMBuildLoad2(unit->builder, type, fixed_address(unit, trips), "");
    count = LLVMBuildAdd(unit->builder, count, LLVMConstInt(type, 1, false), "");
    LLVMBuildStore(unit->builder, count, fixed_address(unit, trips));
  }
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
}

void add_tier_up_check(Unit *unit, void *(*other_entry)(void *), void *context, int64_t *trips) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, unit->name);
  LLVMBuilderRef ir = unit->builder;
  count_trips(unit, function, trips);
  LLVMBasicBlockRef body = LLVMGetEntryBasicBlock(function);
  LLVMBasicBlockRef tier_up = LLVMAppendBasicBlockInContext(unit->context, function, "");
  split_before(unit, LLVMGetBasicBlockTerminator(body)); // only stack space comes before it
  LLVMValueRef argument = fixed_address(unit, context);
  LLVMTypeRef pointer = LLVMTypeOf(argument);
  LLVMValueRef other = LLVMBuildCall2(ir, LLVMFunctionType(pointer, &pointer, 1, false),
                                      fixed_address(unit, (void *)other_entry), &argument, 1, "");
  LLVMBuildCondBr(ir, LLVMBuildIsNull(ir, other, ""), body, tier_up);

  LLVMPositionBuilderAtEnd(ir, tier_up);
  unsigned count = LLVMCountParams(function);
  LLVMValueRef *args = NEW_ARRAY(LLVMValueRef, count);
  LLVMGetParams(function, args);
  LLVMValueRef result =
      LLVMBuildCall2(ir, LLVMGlobalGetValueType(function), other, args, count, "");
  if (LLVMGetTypeKind(LLVMTypeOf(result)) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(ir);
  else
    LLVMBuildRet(ir, result);
}
