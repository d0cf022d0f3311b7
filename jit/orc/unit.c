// Creating units, and LLVM's optimizer.
#include "jit/orc/unit.h"

#include "runtime/interp/jit.h"
#include "runtime/object/checked.h"
#include "runtime/object/error.h"
#include "runtime/snoop/log.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

// Copies one of LLVM's strings to collected memory, and frees it.
static const char *take_message(char *message) {
  const char *copy = format("%s", message);
  LLVMDisposeMessage(message);
  return copy;
}

void check_llvm(LLVMErrorRef error) {
  if (!error) return;
  char *message = LLVMGetErrorMessage(error);
  const char *copy = format("%s", message);
  LLVMDisposeErrorMessage(message);
  throw_error("the JIT failed: %s", copy);
}

LLVMTargetMachineRef target_machine(bool is_quick) {
  static LLVMTargetMachineRef machines[2];
  if (machines[is_quick]) return machines[is_quick];
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser(); // for keep_alive's empty instruction
  const char *triple = take_message(LLVMGetDefaultTargetTriple());
  LLVMTargetRef target = NULL;
  char *error = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, &error))
    throw_error("the JIT failed: %s", take_message(error));
  return machines[is_quick] =
             LLVMCreateTargetMachine(target, triple, take_message(LLVMGetHostCPUName()),
                                     take_message(LLVMGetHostCPUFeatures()),
                                     is_quick ? LLVMCodeGenLevelNone : LLVMCodeGenLevelDefault,
                                     LLVMRelocPIC, LLVMCodeModelSmall);
}

Unit *new_unit(const char *name) {
  static unsigned long units;
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  LLVMTargetMachineRef machine = target_machine(false);
  Unit *unit = NEW(Unit);
  unit->name = format("vitro_%s_%lu", name, ++units);
  unit->boxed_name = format("%s_boxed", unit->name);
  unit->context = LLVMContextCreate();
  unit->module = LLVMModuleCreateWithNameInContext(unit->name, unit->context);
  unit->builder = LLVMCreateBuilderInContext(unit->context);
  LLVMSetTarget(unit->module, take_message(LLVMGetTargetMachineTriple(machine)));
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetModuleDataLayout(unit->module, layout);
  LLVMDisposeTargetData(layout);
  end_stage(stage);
  return unit;
}

void dispose_unit(Unit *unit) {
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  LLVMDisposeBuilder(unit->builder);
  LLVMContextDispose(unit->context);
  end_stage(stage);
}

bool limit_effort(Unit *unit, int64_t most_instructions) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, unit->name);
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef next = LLVMGetFirstInstruction(block); next; next = LLVMGetNextInstruction(next)) most_instructions--;
  return unit->is_large = most_instructions < 0;
}

// Turns variables into registers and little else.
static const char linear_pipeline[] = "function(sroa,early-cse,simplifycfg)";

static const char *pipeline_for(const Unit *unit) {
  if (unit->is_large || jit_options.optimization == 0) return linear_pipeline;
  return format("default<O%d>", jit_options.optimization);
}

void optimize_unit(Unit *unit) {
  Stage stage = begin_stage(PHASE_LLVM_OPT, SYM("llvm_opt"));
  if (VITRO_CHECKED) LLVMVerifyModule(unit->module, LLVMAbortProcessAction, NULL);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(options, true);
  LLVMPassBuilderOptionsSetLoopInterleaving(options, true);
  LLVMPassBuilderOptionsSetSLPVectorization(options, true);
  LLVMErrorRef error =
      LLVMRunPasses(unit->module, pipeline_for(unit), target_machine(false), options);
  LLVMDisposePassBuilderOptions(options);
  check_llvm(error);
  end_stage(stage);
}

const char *print_unit(const Unit *unit) {
  LLVMStripModuleDebugInfo(unit->module);
  return take_message(LLVMPrintValueToString(LLVMGetNamedFunction(unit->module, unit->name)));
}
