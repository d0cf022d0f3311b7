// Emitting a unit's machine code and linking it into the process, through ORC.
#include "jit/orc/unit.h"

#include "jit/orc/scrub.h"
#include "runtime/builtins/own_function.h"
#include "runtime/dispatch/settings.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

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

// LLVM would print a failure, so link_unit() does this step itself.
static LLVMBool finish_memory(void *context, char **error) {
  (void)context, (void)error;
  return false;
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

// LLVM may call functions such as memmove and __modti3. ORC would look only among the global
// symbols, which lack them if a host has loaded libvitro with dlopen(), and may have the host's
// own.
static LLVMErrorRef find_symbols(LLVMOrcDefinitionGeneratorRef generator, void *context,
                                 LLVMOrcLookupStateRef *lookup, LLVMOrcLookupKind kind,
                                 LLVMOrcJITDylibRef library, LLVMOrcJITDylibLookupFlags flags,
                                 LLVMOrcCLookupSet wanted, size_t count) {
  (void)generator, (void)context, (void)lookup, (void)kind, (void)flags;
  LLVMErrorRef error = NULL;
  for (size_t i = 0; i < count && !error; i++) {
    void *address = own_function(LLVMOrcSymbolStringPoolEntryStr(wanted[i].Name));
    if (!address) continue;
    LLVMOrcRetainSymbolStringPoolEntry(wanted[i].Name);
    LLVMOrcCSymbolMapPair found = {wanted[i].Name,
                                   {(uintptr_t)address, {LLVMJITSymbolGenericFlagsExported}}};
    error = LLVMOrcJITDylibDefine(library, LLVMOrcAbsoluteSymbols(&found, 1));
  }
  return error;
}

static LLVMOrcLLJITRef the_jit(void) {
  if (backend.linker) return backend.linker;
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_linker, NULL);
  check_llvm(LLVMOrcCreateLLJIT(&backend.linker, builder));
  LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(backend.linker),
                              LLVMOrcCreateCustomCAPIDefinitionGenerator(find_symbols, NULL, NULL));
  return backend.linker;
}

static void emit(Unit *unit, LLVMCodeGenFileType type) {
  Stage stage = begin_stage(PHASE_LLVM_EMIT, SYM("llvm_emit"));
  keep_bases_alive(unit);
  verify_unit(unit);
  LLVMTargetMachineRef machine =
      target_machine(unit->effort != EFFORT_FULL || settings.optimization == 0);
  unit->output = emit_scrubbed(machine, unit->module, type);
  if (!unit->output) throw_error("the JIT failed: LLVM cannot make code for this processor");
  end_stage(stage);
}

const char *print_assembly(Unit *unit) {
  LLVMStripModuleDebugInfo(unit->module);
  emit(unit, LLVMAssemblyFile);
  char *text =
      format("%.*s", (int)LLVMGetBufferSize(unit->output), LLVMGetBufferStart(unit->output));
  // The main function comes first; the rest is plumbing.
  char *end = strstr(text, ".Lfunc_end0:");
  if (end) *end = '\0';
  return text;
}

// Code refers to other code by address, and its memory is ours, so ORC need remember nothing.
static void forget_symbols(LLVMOrcLLJITRef jit, LLVMOrcResourceTrackerRef tracker) {
  LLVMConsumeError(LLVMOrcResourceTrackerRemove(tracker));
  LLVMOrcReleaseResourceTracker(tracker);
  LLVMOrcExecutionSessionRef session = LLVMOrcLLJITGetExecutionSession(jit);
  LLVMOrcSymbolStringPoolClearDeadEntries(LLVMOrcExecutionSessionGetSymbolStringPool(session));
}

// Hands the object file to ORC, which links it when it is first asked for a symbol.
static Entries load_object(Unit *unit) {
  LLVMOrcLLJITRef jit = the_jit();
  LLVMOrcResourceTrackerRef tracker =
      LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(jit));
  LLVMOrcExecutorAddress unboxed = 0;
  LLVMOrcExecutorAddress boxed = 0;
  LLVMErrorRef error = LLVMOrcLLJITAddObjectFileWithRT(jit, tracker, unit->output);
  unit->output = NULL;
  if (!error) error = LLVMOrcLLJITLookup(jit, &unboxed, unit->name);
  if (!error) error = LLVMOrcLLJITLookup(jit, &boxed, unit->boxed_name);
  if (!names_code()) forget_symbols(jit, tracker);
  check_llvm(error);
  return (Entries){(void *)(uintptr_t)unboxed, (void *)(uintptr_t)boxed};
}

Entries link_unit(Unit *unit, const void *owner) {
  emit(unit, LLVMObjectFile);
  Stage stage = begin_stage(PHASE_LINK, SYM("link"));
  Text line_table = line_table_of(unit->output);
  begin_sections(LLVMGetBufferSize(unit->output));
  Entries entries = load_object(unit);
  Extent memory = end_sections();
  if (memory.start) {
    entries.linked = remember_unit(unit, owner, memory, (uintptr_t)entries.unboxed, line_table);
    if (names_code()) name_for_perf(unit, memory);
  }
  end_stage(stage);
  return memory.start ? entries : (Entries){0};
}
