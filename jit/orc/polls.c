// Making loops interruptible. A test in a loop would stop LLVM from vectorizing it, so the tests
// are added after optimization, when they cost one comparison per trip round the unrolled loop.
#include "jit/orc/unit.h"

#include "runtime/object/error.h"

#include <string.h>

typedef LIST(LLVMBasicBlockRef) BlockList;

// The targets of the edges that lead back to a block on the path of a depth-first search.
static BlockList loop_headers(LLVMValueRef function) {
  static char on_path, on_path_header, finished;
  typedef struct {
    LLVMBasicBlockRef block;
    unsigned successors_tried;
  } Step;
  BlockList headers = {0};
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
    if (seen == &on_path) PUSH(headers, next);
    if (!seen) PUSH(path, (Step){next, 0});
    if (!seen || seen == &on_path) map_put(&states, next, seen ? &on_path_header : &on_path);
  }
  return headers;
}

// Continues in a new block in front of `header`, which takes over its phis and the jumps to it.
static void start_block_before(Unit *unit, LLVMBasicBlockRef header) {
  LLVMBasicBlockRef front = LLVMInsertBasicBlockInContext(unit->context, header, "");
  LLVMPositionBuilderAtEnd(unit->builder, front);
  for (LLVMValueRef phi; LLVMIsAPHINode(phi = LLVMGetFirstInstruction(header));) {
    LLVMInstructionRemoveFromParent(phi);
    LLVMInsertIntoBuilder(unit->builder, phi);
  }
  for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(header)));) {
    LLVMValueRef jump = LLVMGetUser(use);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++)
      if (LLVMGetSuccessor(jump, i) == header) LLVMSetSuccessor(jump, i, front);
  }
}

static LLVMValueRef address(const Unit *unit, const volatile void *object) {
  LLVMValueRef number =
      LLVMConstInt(LLVMInt64TypeInContext(unit->context), (uintptr_t)object, false);
  return LLVMConstIntToPtr(number, LLVMPointerTypeInContext(unit->context, 0));
}

void add_polls(Unit *unit) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, unit->name);
  LLVMBuilderRef ir = unit->builder;
  BlockList headers = loop_headers(function);
  for (int i = 0; i < headers.count; i++) {
    start_block_before(unit, headers.items[i]);
    LLVMBasicBlockRef interrupted = LLVMAppendBasicBlockInContext(unit->context, function, "");
    LLVMValueRef flag = LLVMBuildLoad2(ir, LLVMInt8TypeInContext(unit->context),
                                       address(unit, &is_interrupted), "");
    LLVMSetVolatile(flag, true);
    LLVMBuildCondBr(ir, LLVMBuildIsNull(ir, flag, ""), headers.items[i], interrupted);
    LLVMPositionBuilderAtEnd(ir, interrupted);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(unit->context), NULL, 0, false);
    LLVMValueRef call = LLVMBuildCall2(ir, type, address(unit, (void *)check_limits), NULL, 0, "");
    unsigned cold = LLVMGetEnumAttributeKindForName("cold", strlen("cold"));
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                             LLVMCreateEnumAttribute(unit->context, cold, 0));
    LLVMBuildBr(ir, headers.items[i]);
  }
}
