// Making loops interruptible. A test in a loop would stop LLVM from vectorizing it, so the tests
// are added after optimization, when they cost one comparison per trip round the unrolled loop.
#include "jit/orc/unit.h"

#include "runtime/object/error.h"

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

void add_polls(Unit *unit) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, unit->name);
  LLVMBuilderRef ir = unit->builder;
  BlockList headers = loop_headers(function);
  for (int i = 0; i < headers.count; i++) {
    LLVMValueRef first = LLVMGetFirstInstruction(headers.items[i]);
    while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
    split_before(unit, first);
    LLVMBasicBlockRef interrupted = LLVMAppendBasicBlockInContext(unit->context, function, "");
    LLVMValueRef flag = LLVMBuildLoad2(ir, LLVMInt8TypeInContext(unit->context),
                                       fixed_address(unit, &is_interrupted), "");
    LLVMSetVolatile(flag, true);
    LLVMBuildCondBr(ir, LLVMBuildIsNull(ir, flag, ""), headers.items[i], interrupted);
    LLVMPositionBuilderAtEnd(ir, interrupted);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(unit->context), NULL, 0, false);
    LLVMValueRef call =
        LLVMBuildCall2(ir, type, fixed_address(unit, (void *)check_limits), NULL, 0, "");
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, attribute(unit, "cold", 0));
    LLVMBuildBr(ir, headers.items[i]);
  }
}
