// Creating units, and LLVM's optimizer.
#include "jit/orc/unit.h"

#include "jit/orc/hooks.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>
#include <string.h>

// A process may exit while another thread is optimizing, so LLVM's static objects are never
// destroyed. This is what C++ registers their destructors with, and only this library sees it.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __cxa_atexit(void (*destructor)(void *), void *object, void *library) {
  (void)destructor, (void)object, (void)library;
  return 0;
}

char *take_message(char *message) {
  char *copy = format("%s", message);
  LLVMDisposeMessage(message);
  return copy;
}

void check_llvm(Unit *unit, LLVMErrorRef error) {
  if (error) LLVMConsumeError(error);
  unit->has_failed |= error != NULL;
}

static void start_llvm(void) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser(); // for the empty instruction of bases.c
  static const char *const options[] = {
      "vitro",
      // That pass turns a loop's conditional moves into branches, guessing that they are
      // predictable. In a `max` over data they are not, and the loop takes nearly twice as long.
      "-x86-cmov-converter=false",
      // The terms of a sum of floats can be worked out together, and still be added in order.
      "-force-ordered-reductions"};
  LLVMParseCommandLineOptions(COUNT_OF(options), options, "");
}

LLVMTargetMachineRef target_machine(bool is_quick) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static _Thread_local LLVMTargetMachineRef machines[2];
  if (machines[is_quick]) return machines[is_quick];
  pthread_once(&once, start_llvm);
  return machines[is_quick] = LLVMCreateTargetMachine(
             LLVMGetTargetFromName("x86-64"), take_message(LLVMGetDefaultTargetTriple()),
             take_message(LLVMGetHostCPUName()), take_message(LLVMGetHostCPUFeatures()),
             is_quick ? LLVMCodeGenLevelNone : LLVMCodeGenLevelDefault, LLVMRelocPIC,
             LLVMCodeModelSmall);
}

static Unit *translate(const Request *request, const LirFunction *named, const Observer *observer) {
  LLVMTargetMachineRef machine = target_machine(false);
  Unit *unit = NEW(Unit);
  *unit = (Unit){request, named, LLVMContextCreate(),
                 .globals = NEW_ARRAY(LLVMValueRef, request->address_count)};
  unit->module = LLVMModuleCreateWithNameInContext("vitro", unit->context);
  unit->builder = LLVMCreateBuilderInContext(unit->context);
  LLVMContextSetDiscardValueNames(unit->context, !named);
  LLVMSetTarget(unit->module, take_message(LLVMGetTargetMachineTriple(machine)));
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetModuleDataLayout(unit->module, layout);
  LLVMDisposeTargetData(layout);
  add_module_flag(unit, "RtLibUseGOT", 1); // call through the table of addresses, with no stub
  time_passes(observer);
  if (observer && observer->hear_remark) listen_for_remarks(unit->context, observer);
  translate_function(unit);
  return unit;
}

static void dispose(Unit *unit) {
  if (unit->output) LLVMDisposeMemoryBuffer(unit->output);
  LLVMDisposeBuilder(unit->builder);
  LLVMContextDispose(unit->context);
  time_passes(NULL);
  empty_arena();
}

// Inlining is done, so only passes within a function are of use.
#define TIDY "instcombine<no-verify-fixpoint>,simplifycfg<switch-range-to-icmp>,"
#define SCALAR_PASSES                                                                              \
  "sroa,early-cse<memssa>,simplifycfg," TIDY "jump-threading,correlated-propagation," TIDY         \
  "reassociate,"
#define MEMORY_PASSES                                                                              \
  "gvn,sccp,bdce," TIDY "jump-threading,correlated-propagation,memcpyopt,dse,adce,"
// An odometer such as CartesianIndices is one loop, which LLVM makes a nest once each wheel jumps
// back by itself. Loops of a few trips are unrolled. Unswitching takes a bounds check that never
// changes out of its loop, and irce splits off the iterations in which one that does change could
// fail. What remains can be vectorized.
#define LOOP_PASSES                                                                                \
  "simplifycfg<no-keep-loops>,"                                                                    \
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
  // Even turning variables into registers costs their number times that of the blocks.
  if (unit->request->level == 0) return (Pipeline){"function(early-cse)"};
  if (unit->request->level == 1) return (Pipeline){"function(" SCALAR_PASSES LAST_PASSES ")"};
  if (unit->request->level == 3)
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
  check_llvm(unit, error);
}

void verify_unit(const Unit *unit) {
  if (unit->request->is_checked) LLVMVerifyModule(unit->module, LLVMAbortProcessAction, NULL);
}

static void optimize(Unit *unit) {
  verify_unit(unit);
  Pipeline pipeline = pipeline_for(unit);
  // One run is cheaper than two, which each work out the analyses afresh.
  if (pipeline.late && !has_poll_markers(unit))
    pipeline = (Pipeline){format("%s,%s", pipeline.early, pipeline.late)};
  run_passes(unit, pipeline.early);
  remove_poll_markers(unit);
  if (pipeline.late) run_passes(unit, pipeline.late);
  expand_allocations(unit);
}

static void emit(Unit *unit) {
  if (unit->request->is_interruptible) add_polls(unit);
  emit_unit(unit, LLVMObjectFile);
}

const Optimizer vitro_optimizer = {build_stamp, translate,  optimize, emit,
                                   link_unit,   print_unit, dispose};
