// Creating units, and LLVM's optimizer.
#include "jit/orc/unit.h"

#include "lang/checked.h"
#include "runtime/interp/jit.h"
#include "runtime/object/error.h"
#include "runtime/snoop/log.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>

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

int64_t count_instructions(const Unit *unit) {
  int64_t count = 0;
  FOR_EACH_INSTRUCTION(instruction, unit) count++;
  return count;
}

void set_effort(Unit *unit, Effort effort, bool has_loop) {
  unit->effort = effort;
  unit->has_loop = has_loop;
}

// Even turning variables into registers costs their number times that of the blocks.
#define LINEAR_PASSES "early-cse"

// Inlining is done, so only passes within a function are of use.
#define TIDY "instcombine<no-verify-fixpoint>,simplifycfg<switch-range-to-icmp>,"
#define SCALAR_PASSES                                                                              \
  "sroa,early-cse<memssa>," TIDY "jump-threading,correlated-propagation," TIDY "reassociate,"
#define MEMORY_PASSES                                                                              \
  "gvn,sccp,bdce," TIDY "jump-threading,correlated-propagation,memcpyopt,dse,adce,"
// Loops of a few trips are unrolled first. Unswitching takes a bounds check that never changes out
// of its loop, and irce splits off the iterations in which one that does change could fail. What
// remains can be vectorized.
#define LOOP_PASSES                                                                                \
  "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm),"      \
  "loop(loop-unroll-full),loop-mssa(licm,simple-loop-unswitch<nontrivial>)," TIDY "gvn,irce," TIDY \
  "loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),sroa,"
#define VECTOR_PASSES                                                                              \
  "loop-mssa(licm)," TIDY "loop(loop-rotate,loop-deletion),loop-vectorize,loop-load-elim," TIDY
#define LAST_PASSES "instsimplify,div-rem-pairs,simplifycfg<switch-to-lookup;hoist-common-insts>"
#define SLP_PASSES "slp-vectorizer,vector-combine,instcombine<no-verify-fixpoint>,"

static const char *pipeline_for(const Unit *unit) {
  if (unit->effort == EFFORT_LINEAR || jit_options.optimization == 0)
    return "function(" LINEAR_PASSES ")";
  if (jit_options.optimization == 1) return "function(" SCALAR_PASSES LAST_PASSES ")";
  if (jit_options.optimization == 3) return "default<O3>";
  if (!unit->has_loop) return "function(" SCALAR_PASSES MEMORY_PASSES SLP_PASSES LAST_PASSES ")";
  return "function(" SCALAR_PASSES LOOP_PASSES MEMORY_PASSES VECTOR_PASSES SLP_PASSES LAST_PASSES
         ")";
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
  expand_allocations(unit);
  if (VITRO_CHECKED) LLVMVerifyModule(unit->module, LLVMAbortProcessAction, NULL);
  end_stage(stage);
}

const char *print_unit(const Unit *unit) {
  LLVMStripModuleDebugInfo(unit->module);
  return take_message(LLVMPrintValueToString(LLVMGetNamedFunction(unit->module, unit->name)));
}
