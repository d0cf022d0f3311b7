// Letting the runtime step in: to interrupt a loop, or to send a call to better code. A test in a
// loop would stop LLVM from vectorizing it, so the tests are added after optimization, when they
// cost one comparison per trip round the unrolled loop.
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

static LLVMValueRef after_phis(LLVMBasicBlockRef block) {
  LLVMValueRef first = LLVMGetFirstInstruction(block);
  while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
  return first;
}

void add_polls(Unit *unit) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, unit->name);
  LLVMBuilderRef ir = unit->builder;
  BlockList headers = loop_headers(function);
  for (int i = 0; i < headers.count; i++) {
    split_before(unit, after_phis(headers.items[i]));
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

static void count_trips(Unit *unit, LLVMValueRef function, int64_t *trips) {
  LLVMTypeRef type = LLVMInt64TypeInContext(unit->context);
  BlockList headers = loop_headers(function);
  for (int i = 0; i < headers.count; i++) {
    LLVMPositionBuilderBefore(unit->builder, after_phis(headers.items[i]));
    LLVMValueRef count = LLVMBuildLoad2(unit->builder, type, fixed_address(unit, trips), "");
    count = LLVMBuildAdd(unit->builder, count, LLVMConstInt(type, 1, false), "");
    LLVMBuildStore(unit->builder, count, fixed_address(unit, trips));
  }
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
}

void add_detour(Unit *unit, void *(*other_entry)(void *), void *context, int64_t *trips) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, unit->name);
  LLVMBuilderRef ir = unit->builder;
  count_trips(unit, function, trips);
  LLVMBasicBlockRef body = LLVMGetEntryBasicBlock(function);
  LLVMBasicBlockRef detour = LLVMAppendBasicBlockInContext(unit->context, function, "");
  split_before(unit, LLVMGetBasicBlockTerminator(body)); // only stack space comes before it
  LLVMValueRef argument = fixed_address(unit, context);
  LLVMTypeRef pointer = LLVMTypeOf(argument);
  LLVMValueRef other = LLVMBuildCall2(ir, LLVMFunctionType(pointer, &pointer, 1, false),
                                      fixed_address(unit, (void *)other_entry), &argument, 1, "");
  LLVMBuildCondBr(ir, LLVMBuildIsNull(ir, other, ""), body, detour);

  LLVMPositionBuilderAtEnd(ir, detour);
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
