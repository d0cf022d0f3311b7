// Small helpers for building and changing a unit's LLVM IR.
#include "jit/orc/unit.h"

#include <stdlib.h>
#include <string.h>

unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

LLVMAttributeRef attribute(const Unit *unit, const char *name, uint64_t value) {
  return LLVMCreateEnumAttribute(unit->context, attribute_kind(name), value);
}

void add_module_flag(const Unit *unit, const char *name, unsigned value) {
  LLVMValueRef number = LLVMConstInt(LLVMInt32TypeInContext(unit->context), value, false);
  LLVMAddModuleFlag(unit->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                    LLVMValueAsMetadata(number));
}

// Its type tells LLVM only how much is surely there, since it is defined elsewhere.
LLVMValueRef global_address(const Unit *unit, int64_t number, int32_t extent) {
  if (unit->globals[number]) return unit->globals[number];
  const char *name = unit->named ? unit->named->addresses.items[number].name : NULL;
  LLVMTypeRef type = LLVMArrayType2(LLVMInt8TypeInContext(unit->context), extent ? extent : 1);
  LLVMValueRef global =
      LLVMAddGlobal(unit->module, type, format("%s.%d", name ? name : "address", (int)number));
  LLVMSetAlignment(global, extent ? sizeof(void *) : 1);
  return unit->globals[number] = global;
}

int address_number(const char *symbol) {
  const char *dot = strrchr(symbol, '.');
  return dot ? (int)strtol(dot + 1, NULL, 10) : -1;
}

void mark_call(const Unit *unit, LLVMValueRef call, const char *name) {
  LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, attribute(unit, name, 0));
}

LLVMValueRef build_call(const Unit *unit, LLVMValueRef callee, LLVMTypeRef result,
                        LLVMValueRef *args, int count) {
  LLVMTypeRef *types = NEW_ARRAY(LLVMTypeRef, count);
  for (int i = 0; i < count; i++) types[i] = LLVMTypeOf(args[i]);
  LLVMTypeRef type = LLVMFunctionType(result, types, (unsigned)count, false);
  LLVMValueRef call = LLVMBuildCall2(unit->builder, type, callee, args, (unsigned)count, "");
  // A throw is a longjmp, which unwinds nothing. Without `willreturn`, LLVM still allows for it.
  mark_call(unit, call, "nounwind");
  return call;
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
