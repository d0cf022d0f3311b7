// Small helpers for building and changing a unit's LLVM IR.
#include "jit/orc/unit.h"

#include <string.h>

unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

LLVMAttributeRef attribute(const Unit *unit, const char *name, uint64_t value) {
  return LLVMCreateEnumAttribute(unit->context, attribute_kind(name), value);
}

LLVMValueRef fixed_address(const Unit *unit, const volatile void *object) {
  LLVMValueRef number =
      LLVMConstInt(LLVMInt64TypeInContext(unit->context), (uintptr_t)object, false);
  return LLVMConstIntToPtr(number, LLVMPointerTypeInContext(unit->context, 0));
}

LLVMBasicBlockRef split_before(Unit *unit, LLVMValueRef instruction) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
  LLVMBasicBlockRef front = LLVMInsertBasicBlockInContext(unit->context, block, "");
  LLVMPositionBuilderAtEnd(unit->builder, front);
  for (LLVMValueRef first; (first = LLVMGetFirstInstruction(block)) != instruction;) {
    LLVMInstructionRemoveFromParent(first);
    LLVMInsertIntoBuilder(unit->builder, first);
  }
  for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)));) {
    LLVMValueRef jump = LLVMGetUser(use);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++)
      if (LLVMGetSuccessor(jump, i) == block) LLVMSetSuccessor(jump, i, front);
  }
  return front;
}
