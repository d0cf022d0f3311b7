// Small helpers over LLVM's builder.
#include "jit/codegen/generator.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

LLVMTypeRef leaf_type(Generator *g, Leaf leaf) {
  if (leaf == LEAF_POINTER) return g->pointer;
  if (leaf == LEAF_F32) return LLVMFloatTypeInContext(g->context);
  if (leaf == LEAF_F64) return LLVMDoubleTypeInContext(g->context);
  return LLVMIntTypeInContext(g->context, 8U << (leaf - LEAF_I8));
}

LLVMValueRef int_constant(Generator *g, int64_t number) {
  return LLVMConstInt(g->i64, (uint64_t)number, true);
}

LLVMValueRef address_of(Generator *g, const void *object) {
  if (object) map_put(&g->unit->roots, object, NULL);
  return fixed_address(g->unit, object);
}

// The offset is one from a layout, so the address is "inbounds" of the same object.
LLVMValueRef offset_by(Generator *g, LLVMValueRef pointer, size_t bytes) {
  LLVMValueRef offset = int_constant(g, (int64_t)bytes);
  return bytes ? LLVMBuildInBoundsGEP2(g->ir, g->i8, pointer, &offset, 1, "") : pointer;
}

// LLVM turns stack space into registers only if it is declared in the entry block.
LLVMValueRef stack_space(Generator *g, LLVMTypeRef type) {
  LLVMBasicBlockRef current = LLVMGetInsertBlock(g->ir);
  LLVMPositionBuilderBefore(g->ir,
                            LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(g->function)));
  LLVMValueRef space = LLVMBuildAlloca(g->ir, type, "");
  if (LLVMGetAlignment(space) < sizeof(void *)) LLVMSetAlignment(space, sizeof(void *));
  continue_in(g, current);
  return space;
}

LLVMBasicBlockRef new_llvm_block(Generator *g) {
  return LLVMAppendBasicBlockInContext(g->context, g->function, "");
}

void continue_in(Generator *g, LLVMBasicBlockRef block) { LLVMPositionBuilderAtEnd(g->ir, block); }

void mark_call(Generator *g, LLVMValueRef call, const char *name) {
  LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, attribute(g->unit, name, 0));
}

// A "line number" here is a position in the unit's list of origins; see jit/orc/origins.c.
void set_origin(Generator *g, LLVMValueRef instruction) {
  Unit *unit = g->unit;
  const Origin *origin = g->op ? g->op->origin : NULL;
  if (unit->origins.count == 0 || unit->origins.items[unit->origins.count - 1] != origin)
    PUSH(unit->origins, origin);
  unsigned line = (unsigned)unit->origins.count;
  LLVMInstructionSetDebugLoc(instruction,
                             LLVMDIBuilderCreateDebugLocation(g->context, line, 0, g->scope, NULL));
}

LLVMValueRef emit_call(Generator *g, LLVMValueRef callee, LLVMTypeRef result, LLVMValueRef *args,
                       int count) {
  LLVMTypeRef *types = NEW_ARRAY(LLVMTypeRef, count);
  for (int i = 0; i < count; i++) types[i] = LLVMTypeOf(args[i]);
  LLVMTypeRef type = LLVMFunctionType(result, types, (unsigned)count, false);
  LLVMValueRef call = LLVMBuildCall2(g->ir, type, callee, args, (unsigned)count, "");
  // A throw is a longjmp, which unwinds nothing. Without `willreturn`, LLVM still allows for it.
  mark_call(g, call, "nounwind");
  if (g->function != g->main) return call;
  set_origin(g, call);
  mark_call(g, call, "nomerge"); // two calls made one would have no origin
  return call;
}

LLVMValueRef llvm_intrinsic(Generator *g, const char *name, LLVMTypeRef *types, size_t overloads,
                            LLVMValueRef *args, int count) {
  name = format("llvm.%s", name);
  LLVMValueRef function = LLVMGetIntrinsicDeclaration(
      g->unit->module, LLVMLookupIntrinsicID(name, strlen(name)), types, overloads);
  return LLVMBuildCall2(g->ir, LLVMGlobalGetValueType(function), function, args, (unsigned)count,
                        "");
}

Guard begin_guard(Generator *g, LLVMValueRef condition) {
  Guard guard = {new_llvm_block(g), g->is_cold};
  LLVMBasicBlockRef failed = new_llvm_block(g);
  LLVMBuildCondBr(g->ir, condition, guard.passed, failed);
  continue_in(g, failed);
  g->is_cold = true;
  return guard;
}

// The call before it throws, since the same test has failed here.
void end_guard(Generator *g, Guard guard) {
  LLVMBuildUnreachable(g->ir);
  continue_in(g, guard.passed);
  g->is_cold = guard.was_cold;
}

static void add_attribute(LLVMValueRef function, LLVMAttributeRef added) {
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, added);
}

void add_setting(Generator *g, const char *name, const char *value) {
  add_attribute(g->function, LLVMCreateStringAttribute(g->context, name, (unsigned)strlen(name),
                                                       value, (unsigned)strlen(value)));
}

LLVMValueRef begin_function(Generator *g, const char *name, LLVMTypeRef type) {
  g->function = LLVMAddFunction(g->unit->module, name, type);
  g->boxed_args = NULL;
  add_setting(g, "frame-pointer", "all");       // stack traces need every frame,
  add_setting(g, "disable-tail-calls", "true"); // and runaway recursion must run out of stack
  add_attribute(g->function, attribute(g->unit, "nounwind", 0)); // see emit_call()
  add_attribute(g->function, attribute(g->unit, "noinline", 0)); // Vitro has done the inlining
  LLVMBasicBlockRef entry = new_llvm_block(g);
  LLVMBasicBlockRef start = new_llvm_block(g);
  continue_in(g, entry);
  LLVMBuildBr(g->ir, start);
  continue_in(g, start);
  return g->function;
}

Merge begin_merge(Generator *g, const Rep *rep) {
  LLVMBasicBlockRef current = LLVMGetInsertBlock(g->ir);
  Merge merge = {rep, new_llvm_block(g), NEW_ARRAY(LLVMValueRef, rep->leaves.count)};
  continue_in(g, merge.join);
  for (int i = 0; i < rep->leaves.count; i++)
    merge.phis[i] = LLVMBuildPhi(g->ir, leaf_type(g, rep->leaves.items[i]), "");
  continue_in(g, current);
  return merge;
}

void merge_value(Generator *g, const Merge *merge, Val value) {
  value = convert(g, value, merge->rep);
  LLVMBasicBlockRef from = LLVMGetInsertBlock(g->ir);
  for (int i = 0; i < merge->rep->leaves.count; i++)
    LLVMAddIncoming(merge->phis[i], &value.leaves[i], &from, 1);
  LLVMBuildBr(g->ir, merge->join);
}

Val end_merge(Generator *g, const Merge *merge) {
  continue_in(g, merge->join);
  return leaves_val(merge->rep, merge->phis);
}
