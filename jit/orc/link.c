// Emitting a unit's machine code and linking it into the process, through ORC.
#include "jit/orc/unit.h"

#include "runtime/interp/jit.h"
#include "runtime/object/error.h"
#include "runtime/snoop/log.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcEE.h>
#include <string.h>

static void *same_context(void *context) { return context; }
static void ignore_context(void *context) { (void)context; }

static uint8_t *allocate_code(void *context, uintptr_t size, unsigned alignment, unsigned id,
                              const char *name) {
  (void)context, (void)id, (void)name;
  return allocate_section(size, alignment);
}

// Compiled code has no variables of its own, so its data can be as read-only as it is.
static uint8_t *allocate_constants(void *context, uintptr_t size, unsigned alignment, unsigned id,
                                   const char *name, LLVMBool is_read_only) {
  (void)is_read_only;
  return allocate_code(context, size, alignment, id, name);
}

static LLVMBool finish_memory(void *context, char **error) {
  (void)context;
  if (finish_sections()) return false;
  *error = strdup("cannot make the code executable");
  return true;
}

static LLVMOrcObjectLayerRef create_linker(void *context, LLVMOrcExecutionSessionRef session,
                                           const char *triple) {
  (void)triple;
  LLVMOrcObjectLayerRef layer =
      LLVMOrcCreateRTDyldObjectLinkingLayerWithMCJITMemoryManagerLikeCallbacks(
          session, context, same_context, ignore_context, allocate_code, allocate_constants,
          finish_memory, ignore_context);
  if (names_code())
    LLVMOrcRTDyldObjectLinkingLayerRegisterJITEventListener(layer,
                                                            LLVMCreateGDBRegistrationListener());
  return layer;
}

// By default it finds the process's own symbols, such as the memmove that LLVM may call.
static LLVMOrcLLJITRef the_jit(void) {
  static LLVMOrcLLJITRef jit;
  if (jit) return jit;
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_linker, NULL);
  check_llvm(LLVMOrcCreateLLJIT(&jit, builder));
  return jit;
}

static void *address_of(const char *name) {
  LLVMOrcExecutorAddress address = 0;
  check_llvm(LLVMOrcLLJITLookup(the_jit(), &address, name));
  return (void *)(uintptr_t)address;
}

static LLVMMemoryBufferRef emit(const Unit *unit, LLVMCodeGenFileType type) {
  Stage stage = begin_stage(PHASE_LLVM_EMIT, SYM("llvm_emit"));
  LLVMTargetMachineRef machine =
      target_machine(unit->effort != EFFORT_FULL || jit_options.optimization == 0);
  LLVMMemoryBufferRef output = NULL;
  char *error = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, unit->module, type, &error, &output))
    throw_error("the JIT failed: %s", error);
  end_stage(stage);
  return output;
}

const char *print_assembly(const Unit *unit) {
  LLVMStripModuleDebugInfo(unit->module);
  LLVMMemoryBufferRef output = emit(unit, LLVMAssemblyFile);
  char *text = format("%.*s", (int)LLVMGetBufferSize(output), LLVMGetBufferStart(output));
  LLVMDisposeMemoryBuffer(output);
  // The main function comes first; the rest is plumbing.
  char *end = strstr(text, ".Lfunc_end0:");
  if (end) *end = '\0';
  return text;
}

// Code refers to other code by address, and its memory is ours, so ORC need remember nothing.
static void forget_symbols(LLVMOrcResourceTrackerRef tracker) {
  check_llvm(LLVMOrcResourceTrackerRemove(tracker));
  LLVMOrcReleaseResourceTracker(tracker);
  LLVMOrcExecutionSessionRef session = LLVMOrcLLJITGetExecutionSession(the_jit());
  LLVMOrcSymbolStringPoolClearDeadEntries(LLVMOrcExecutionSessionGetSymbolStringPool(session));
}

Entries link_unit(Unit *unit) {
  LLVMMemoryBufferRef object = emit(unit, LLVMObjectFile);
  Stage stage = begin_stage(PHASE_LINK, SYM("link"));
  begin_sections(LLVMGetBufferSize(object));
  Text line_table = line_table_of(object);
  LLVMOrcResourceTrackerRef tracker =
      LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(the_jit()));
  check_llvm(LLVMOrcLLJITAddObjectFileWithRT(the_jit(), tracker, object));
  Entries entries = {address_of(unit->name), address_of(unit->boxed_name), NULL};
  Extent memory = end_sections();
  entries.linked = remember_unit(unit, memory, (uintptr_t)entries.unboxed, line_table);
  if (names_code())
    name_for_perf(unit, memory);
  else
    forget_symbols(tracker);
  end_stage(stage);
  return entries;
}
