// Keeping base pointers alive.
//
// The collector recognizes only an address inside an object, and LLVM owes it none. For a loop that
// reads `a[i - delay]`, it keeps just `data - 8 * delay`, which points nowhere. So compiled code
// follows one rule, which this pass enforces after all the others:
//
//     At a call that may collect, each pointer from which a later address is derived is live.
//
// From each use of a *derived* pointer, the pass walks back to the nearest such call on every path,
// and puts an empty instruction after it that needs the *base* in a register. A loop with no call
// gets none. Where derived pointers meet in a phi or a select, their bases get one too.
#include "jit/orc/unit.h"

#include <assert.h>

typedef LIST(LLVMValueRef) InstructionList;

typedef struct {
  Unit *unit;
  Map base_of;    // for each derived pointer; itself until worked out
  Map last_call;  // that may collect, at or before each instruction in its block
  Map dealt_with; // for each base, a Map of the calls and blocks at whose end it is already live
} Bases;

static bool is_merge(LLVMValueRef value) {
  return LLVMIsAPHINode(value) || LLVMIsASelectInst(value) || LLVMIsAFreezeInst(value);
}

static bool is_pointer(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

static bool may_collect(LLVMValueRef instruction) {
  if (!LLVMIsACallInst(instruction) || LLVMIsAIntrinsicInst(instruction)) return false;
  return !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) &&
         !LLVMGetCallSiteEnumAttribute(instruction, LLVMAttributeFunctionIndex,
                                       attribute_kind("memory"));
}

static bool has_constant_offset(LLVMValueRef address) {
  for (int i = 1; i < LLVMGetNumOperands(address); i++)
    if (!LLVMIsAConstant(LLVMGetOperand(address, (unsigned)i))) return false;
  return true;
}

static bool is_merged(LLVMValueRef address) {
  for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (is_merge(user) || (LLVMIsAGetElementPtrInst(user) && is_merged(user))) return true;
  }
  return false;
}

// A constant offset leads to a field or an element, and so stays inside the object, unless a loop
// adds it again and again.
static void find_derived_pointers(Bases *bases) {
  InstructionList waiting = {0};
  FOR_EACH_INSTRUCTION(it, bases->unit) {
    if (LLVMIsAGetElementPtrInst(it) && (!has_constant_offset(it) || is_merged(it)))
      PUSH(waiting, it);
  }
  while (waiting.count > 0) {
    LLVMValueRef derived = waiting.items[--waiting.count];
    if (map_get(&bases->base_of, derived)) continue;
    map_put(&bases->base_of, derived, derived);
    for (LLVMUseRef use = LLVMGetFirstUse(derived); use; use = LLVMGetNextUse(use)) {
      LLVMValueRef user = LLVMGetUser(use);
      if (LLVMIsAGetElementPtrInst(user) || (is_merge(user) && is_pointer(user)))
        PUSH(waiting, user);
    }
  }
}

static LLVMValueRef base_of(const Bases *bases, LLVMValueRef pointer) {
  while (LLVMIsAGetElementPtrInst(pointer)) pointer = LLVMGetOperand(pointer, 0);
  LLVMValueRef merged = map_get(&bases->base_of, pointer);
  return merged ? merged : pointer;
}

// Each merge of derived pointers gets a twin that merges their bases. Most are never used.
static void merge_bases(Bases *bases) {
  InstructionList twins = {0};
  FOR_EACH_INSTRUCTION(it, bases->unit) {
    if (!is_merge(it) || !map_get(&bases->base_of, it)) continue;
    LLVMValueRef twin = LLVMInstructionClone(it);
    LLVMPositionBuilderBefore(bases->unit->builder, it);
    LLVMInsertIntoBuilder(bases->unit->builder, twin);
    map_put(&bases->base_of, it, twin);
    PUSH(twins, twin);
  }
  for (int i = 0; i < twins.count; i++)
    for (unsigned k = 0; k < (unsigned)LLVMGetNumOperands(twins.items[i]); k++)
      LLVMSetOperand(twins.items[i], k, base_of(bases, LLVMGetOperand(twins.items[i], k)));
}

static void find_calls(Bases *bases) {
  LLVMValueRef last = NULL;
  FOR_EACH_INSTRUCTION(it, bases->unit) {
    if (!LLVMGetPreviousInstruction(it)) last = NULL;
    if (may_collect(it)) last = it;
    if (last) map_put(&bases->last_call, it, last);
  }
}

void require_in_register(Unit *unit, LLVMValueRef pointer) {
  LLVMTypeRef type = LLVMTypeOf(pointer);
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
    for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
      LLVMValueRef lane = LLVMConstInt(LLVMInt32TypeInContext(unit->context), i, false);
      require_in_register(unit, LLVMBuildExtractElement(unit->builder, pointer, lane, ""));
    }
    return;
  }
  LLVMTypeRef takes_it = LLVMFunctionType(LLVMVoidTypeInContext(unit->context), &type, 1, false);
  LLVMValueRef nothing =
      LLVMGetInlineAsm(takes_it, "", 0, "r", 1, true, false, LLVMInlineAsmDialectATT, false);
  LLVMBuildCall2(unit->builder, takes_it, nothing, &pointer, 1, "");
}

// Returns false if the place had been dealt with for this base.
static bool visit(Bases *bases, LLVMValueRef base, const void *place) {
  if (!map_get(&bases->dealt_with, base)) map_put(&bases->dealt_with, base, NEW(Map));
  Map *places = map_get(&bases->dealt_with, base);
  if (map_get(places, place)) return false;
  map_put(places, place, places);
  return true;
}

// Makes `base` live after `call`, the last in `block` before it is needed, or NULL if there is
// none.
static void keep_until(Bases *bases, LLVMValueRef base, LLVMBasicBlockRef block,
                       LLVMValueRef call) {
  BasicBlockList waiting = {0};
  for (;;) {
    bool is_defined_here = LLVMIsAInstruction(base) && LLVMGetInstructionParent(base) == block;
    if (is_defined_here && map_get(&bases->last_call, base) == call) {
      // It is newer than the call.
    } else if (call && visit(bases, base, call)) {
      LLVMPositionBuilderBefore(bases->unit->builder, LLVMGetNextInstruction(call));
      require_in_register(bases->unit, base);
    } else if (!call && visit(bases, base, block)) {
      BasicBlockList before = predecessors_of(block);
      for (int i = 0; i < before.count; i++) PUSH(waiting, before.items[i]);
    }
    if (waiting.count == 0) return;
    block = waiting.items[--waiting.count];
    call = map_get(&bases->last_call, LLVMGetBasicBlockTerminator(block));
  }
}

typedef struct {
  LLVMValueRef base, call;
  LLVMBasicBlockRef block;
} Need;

// A phi uses its operand at the end of the block that it comes from.
static Need need_of(const Bases *bases, LLVMValueRef user, unsigned operand) {
  LLVMValueRef base = base_of(bases, LLVMGetOperand(user, operand));
  if (LLVMIsAPHINode(user)) user = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, operand));
  LLVMValueRef previous = LLVMGetPreviousInstruction(user);
  return (Need){base, previous ? map_get(&bases->last_call, previous) : NULL,
                LLVMGetInstructionParent(user)};
}

void keep_bases_alive(Unit *unit) {
  Bases bases = {unit};
  find_derived_pointers(&bases);
  if (bases.base_of.count == 0) return;
  merge_bases(&bases);
  find_calls(&bases);
  LIST(Need) needs = {0};
  FOR_EACH_INSTRUCTION(it, unit) {
    if (LLVMIsAGetElementPtrInst(it) || LLVMIsAICmpInst(it)) continue; // these touch no memory
    for (unsigned k = 0; k < (unsigned)LLVMGetNumOperands(it); k++)
      if (map_get(&bases.base_of, LLVMGetOperand(it, k))) PUSH(needs, need_of(&bases, it, k));
  }
  for (int i = 0; i < needs.count; i++) {
    Need need = needs.items[i];
    assert(!map_get(&bases.base_of, need.base));
    // The code keeps alive what a constant points to, and the stack is not collected.
    if (!LLVMIsAConstant(need.base) && !LLVMIsAAllocaInst(need.base))
      keep_until(&bases, need.base, need.block, need.call);
  }
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
}
