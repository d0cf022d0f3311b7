// Creating units, and LLVM's optimizer.
#include "jit/orc/unit.h"

#include "lang/base/checked.h"
#include "runtime/dispatch/settings.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

Backend backend;

// Copies one of LLVM's strings to collected memory, and frees it even if that fails.
static const char *take_string(char *string, void (*dispose)(char *)) {
  size_t size = strlen(string) + 1;
  char *copy = try_to_allocate(size);
  if (copy) memcpy(copy, string, size);
  dispose(string);
  if (!copy) throw_out_of_memory();
  return copy;
}

const char *take_message(char *message) { return take_string(message, LLVMDisposeMessage); }

void check_llvm(LLVMErrorRef error) {
  if (error)
    throw_error("the JIT failed: %s",
                take_string(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage));
}

static void start_llvm(void) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser(); // for the empty instruction of bases.c
#ifdef __x86_64__
  // That pass turns a loop's conditional moves into branches, guessing that they are predictable.
  // In a `max` over data they are not, and the loop then takes nearly twice as long.
  LLVMParseCommandLineOptions(2, (const char *[]){"vitro", "-x86-cmov-converter=false"}, "");
#endif
}

LLVMTargetMachineRef target_machine(bool is_quick) {
  if (backend.machines[is_quick]) return backend.machines[is_quick];
  if (!backend.machines[!is_quick]) start_llvm();
  const char *triple = take_message(LLVMGetDefaultTargetTriple());
  LLVMTargetRef target = NULL;
  char *error = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, &error))
    throw_error("the JIT failed: %s", take_message(error));
  return backend.machines[is_quick] =
             LLVMCreateTargetMachine(target, triple, take_message(LLVMGetHostCPUName()),
                                     take_message(LLVMGetHostCPUFeatures()),
                                     is_quick ? LLVMCodeGenLevelNone : LLVMCodeGenLevelDefault,
                                     LLVMRelocPIC, LLVMCodeModelSmall);
}

typedef struct {
  const char *name;
  void (*action)(Unit *unit, void *context);
  void *context;
  Unit *unit;
} Work;

static void start_unit(Unit *unit, const char *name) {
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  LLVMTargetMachineRef machine = target_machine(false);
  unit->name = format("vitro_%s_%lu", name, ++backend.units_made);
  unit->boxed_name = format("%s_boxed", unit->name);
  unit->context = LLVMContextCreate();
  unit->module = LLVMModuleCreateWithNameInContext(unit->name, unit->context);
  unit->builder = LLVMCreateBuilderInContext(unit->context);
  LLVMSetTarget(unit->module, take_message(LLVMGetTargetMachineTriple(machine)));
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetModuleDataLayout(unit->module, layout);
  LLVMDisposeTargetData(layout);
  end_stage(stage);
}

static void dispose_unit(Unit *unit) {
  if (unit->output) LLVMDisposeMemoryBuffer(unit->output);
  if (unit->builder) LLVMDisposeBuilder(unit->builder);
  if (unit->context) LLVMContextDispose(unit->context);
  *unit = (Unit){0};
}

static void do_work(void *context) {
  Work *work = context;
  start_unit(work->unit, work->name);
  work->action(work->unit, work->context);
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  dispose_unit(work->unit);
  end_stage(stage);
}

void with_unit(const char *name, void (*action)(Unit *unit, void *context), void *context) {
  Unit unit = {0};
  const Thrown *thrown = try_call(do_work, &(Work){name, action, context, &unit});
  dispose_unit(&unit);
  if (thrown) throw_again(thrown->exception, thrown->trace);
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
#define HOIST_PASSES "loop-mssa(licm)"
#define VECTOR_PASSES TIDY "loop(loop-rotate,loop-deletion),loop-vectorize,loop-load-elim," TIDY
#define LAST_PASSES "instsimplify,div-rem-pairs,simplifycfg<switch-to-lookup;hoist-common-insts>"
#define SLP_PASSES "slp-vectorizer,vector-combine,instcombine<no-verify-fixpoint>,"

// In two parts, between which the poll markers go. The second starts at the vectorizer.
typedef struct {
  const char *early, *late; // the second may be NULL
} Pipeline;

static Pipeline pipeline_for(const Unit *unit) {
  static const char vectorize[] = "function(" VECTOR_PASSES SLP_PASSES LAST_PASSES ")";
  if (unit->effort == EFFORT_LINEAR || settings.optimization == 0)
    return (Pipeline){"function(" LINEAR_PASSES ")"};
  if (settings.optimization == 1) return (Pipeline){"function(" SCALAR_PASSES LAST_PASSES ")"};
  if (settings.optimization == 3)
    return (Pipeline){"default<O3>", has_poll_markers(unit) ? vectorize : NULL};
  if (!unit->has_loop)
    return (Pipeline){"function(" SCALAR_PASSES MEMORY_PASSES SLP_PASSES LAST_PASSES ")"};
  return (Pipeline){"function(" SCALAR_PASSES LOOP_PASSES MEMORY_PASSES HOIST_PASSES ")",
                    vectorize};
}

static void run_passes(Unit *unit, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(options, true);
  LLVMPassBuilderOptionsSetLoopInterleaving(options, true);
  LLVMPassBuilderOptionsSetSLPVectorization(options, true);
  LLVMErrorRef error = LLVMRunPasses(unit->module, passes, target_machine(false), options);
  LLVMDisposePassBuilderOptions(options);
  check_llvm(error);
}

void verify_unit(const Unit *unit) {
  if (VITRO_CHECKED) LLVMVerifyModule(unit->module, LLVMAbortProcessAction, NULL);
}

void optimize_unit(Unit *unit) {
  Stage stage = begin_stage(PHASE_LLVM_OPT, SYM("llvm_opt"));
  verify_unit(unit);
  Pipeline pipeline = pipeline_for(unit);
  // One run is cheaper than two, which each work out the analyses afresh.
  if (pipeline.late && !has_poll_markers(unit))
    pipeline = (Pipeline){format("%s,%s", pipeline.early, pipeline.late)};
  run_passes(unit, pipeline.early);
  remove_poll_markers(unit);
  if (pipeline.late) run_passes(unit, pipeline.late);
  expand_allocations(unit);
  end_stage(stage);
}

const char *print_unit(const Unit *unit) {
  LLVMStripModuleDebugInfo(unit->module);
  return take_message(LLVMPrintValueToString(LLVMGetNamedFunction(unit->module, unit->name)));
}
