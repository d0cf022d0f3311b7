// Allocation, put off until LLVM has optimized.
//
// While it optimizes, an allocation is a call that LLVM knows to give fresh, zeroed memory. It can
// then carry values past the call, read back what was stored in the object, and delete an object
// that nothing reads, such as the vector in `x in [1, 3, 5]`. Of the objects that remain, those
// whose address goes nowhere are put on the stack, and the rest get allocate_small() inline.
#include "jit/orc/unit.h"

#include "runtime/object/heap.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static const char ALLOCATOR[] = "vitro.allocate", FAMILY[] = "alloc-family";

static void describe_allocator(Unit *unit, LLVMValueRef function) {
  enum { ALLOCATES_ZEROED = 1 | 16 }; // in the encoding of llvm/IR/Attributes.h
  static const struct {
    LLVMAttributeIndex index;
    const char *name;
    uint64_t value;
  } attributes[] = {
      // A free object is zeroed but for its link, which allocate_on_heap() clears.
      {LLVMAttributeFunctionIndex, "allockind", ALLOCATES_ZEROED},
      {LLVMAttributeFunctionIndex, "allocsize", UINT32_MAX}, // its first argument
      // It may throw, and then whoever catches must see the stores made so far. A collection
      // changes no live object.
      {LLVMAttributeFunctionIndex, "memory", READS_ALL_AND_KEEPS_STATE},
      // Or it throws. That lets LLVM delete the call, or do work early that memory does not show.
      {LLVMAttributeFunctionIndex, "willreturn", 0},
      {LLVMAttributeReturnIndex, "noalias", 0},      // nothing points to a free object
      {LLVMAttributeReturnIndex, "nonnull", 0},      // it throws instead
      {LLVMAttributeReturnIndex, "align", GRANULE}}; // as all of Boehm's objects are
  for (int i = 0; i < COUNT_OF(attributes); i++)
    LLVMAddAttributeAtIndex(function, attributes[i].index,
                            attribute(unit, attributes[i].name, attributes[i].value));
  // LLVM deletes an unused allocation only if it has a family.
  LLVMAddAttributeAtIndex(
      function, LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(unit->context, FAMILY, (unsigned)strlen(FAMILY), "", 0));
}

LLVMValueRef allocator(Unit *unit, bool is_fresh) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, ALLOCATOR);
  if (function) return function;
  LLVMTypeRef size = LLVMInt64TypeInContext(unit->context);
  LLVMTypeRef type = LLVMFunctionType(LLVMPointerTypeInContext(unit->context, 0), &size, 1, false);
  function = LLVMAddFunction(unit->module, ALLOCATOR, type);
  // Merging the calls in two branches would make the size a variable.
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute(unit, "nomerge", 0));
  if (is_fresh) describe_allocator(unit, function);
  return function;
}

// Whether anything is done with an address but to read and write through it. One that passes
// through no phi cannot outlive its trip round a loop, so every trip can use the same memory.
static bool escapes(LLVMValueRef address) {
  for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    bool is_access = LLVMIsALoadInst(user) || LLVMIsAMemIntrinsic(user) ||
                     (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != address);
    if (!is_access && (!LLVMIsAGetElementPtrInst(user) || escapes(user))) return true;
  }
  return false;
}

static LLVMValueRef allocate_on_stack(Unit *unit, LLVMValueRef call, size_t size) {
  LLVMTypeRef byte = LLVMInt8TypeInContext(unit->context);
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
  LLVMPositionBuilderBefore(unit->builder,
                            LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
  LLVMValueRef object = LLVMBuildAlloca(unit->builder, LLVMArrayType2(byte, size), "");
  LLVMSetAlignment(object, GRANULE);
  LLVMPositionBuilderBefore(unit->builder, call);
  LLVMBuildMemSet(unit->builder, object, LLVMConstNull(byte), LLVMGetOperand(call, 0), GRANULE);
  return object;
}

static LLVMValueRef allocate_on_heap(Unit *unit, LLVMValueRef call, size_t size) {
  LLVMBuilderRef ir = unit->builder;
  LLVMTypeRef pointer = LLVMTypeOf(call);
  LLVMValueRef granules =
      LLVMConstInt(LLVMInt64TypeInContext(unit->context), granules_for(size), false);
  LLVMValueRef list =
      LLVMConstGEP2(pointer, global_address(unit, ADDRESS_OF_FREE_LISTS, 0), &granules, 1);
  LLVMBasicBlockRef rest = LLVMGetInstructionParent(call);
  LLVMBasicBlockRef front = split_before(unit, call);
  LLVMBasicBlockRef empty =
      LLVMAppendBasicBlockInContext(unit->context, LLVMGetBasicBlockParent(rest), "");
  LLVMValueRef first = LLVMBuildLoad2(ir, pointer, list, "");
  LLVMBuildCondBr(ir, LLVMBuildIsNotNull(ir, first, ""), rest, empty);

  LLVMPositionBuilderAtEnd(ir, empty);
  LLVMValueRef refilled =
      build_call(unit, global_address(unit, ADDRESS_OF_REFILL_FREE_LIST, 0), pointer, &granules, 1);
  mark_call(unit, refilled, "cold"); // once for each block of objects
  LLVMInstructionSetDebugLoc(refilled, LLVMInstructionGetDebugLoc(call));
  LLVMBuildBr(ir, rest);

  LLVMPositionBuilderBefore(ir, call);
  LLVMValueRef object = LLVMBuildPhi(ir, pointer, "");
  LLVMAddIncoming(object, (LLVMValueRef[]){first, refilled}, (LLVMBasicBlockRef[]){front, empty},
                  2);
  LLVMBuildStore(ir, LLVMBuildLoad2(ir, pointer, object, ""), list);
  LLVMBuildStore(ir, LLVMConstNull(pointer), object);
  return object;
}

void expand_allocations(Unit *unit) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, ALLOCATOR);
  if (!function) return;
  // In order, so that splitting a block moves each instruction once.
  LIST(LLVMValueRef) calls = {0};
  FOR_EACH_INSTRUCTION(instruction, unit) {
    if (LLVMIsACallInst(instruction) && LLVMGetCalledValue(instruction) == function)
      PUSH(calls, instruction);
  }
  for (int i = 0; i < calls.count; i++) {
    LLVMValueRef call = calls.items[i];
    size_t size = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
    LLVMReplaceAllUsesWith(call, escapes(call) ? allocate_on_heap(unit, call, size)
                                               : allocate_on_stack(unit, call, size));
    LLVMSetCurrentDebugLocation2(unit->builder, NULL);
    LLVMInstructionEraseFromParent(call);
  }
}
