// Emitting a unit's machine code and linking it into the process, through ORC.
#include "jit/orc/unit.h"

#include "runtime/interp/jit.h"
#include "runtime/object/error.h"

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
  return LLVMOrcCreateRTDyldObjectLinkingLayerWithMCJITMemoryManagerLikeCallbacks(
      session, context, same_context, ignore_context, allocate_code, allocate_constants,
      finish_memory, ignore_context);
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

static LLVMMemoryBufferRef emit_object(const Unit *unit, bool is_quick) {
  LLVMMemoryBufferRef object = NULL;
  char *error = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(target_machine(is_quick), unit->module, LLVMObjectFile,
                                          &error, &object))
    throw_error("the JIT failed: %s", error);
  return object;
}

Entries link_unit(Unit *unit, bool is_large) {
  Phase outer = enter_phase(PHASE_LLVM_EMIT);
  LLVMMemoryBufferRef object = emit_object(unit, is_large || jit_options.optimization == 0);
  enter_phase(PHASE_LINK);
  Text line_table = line_table_of(object);
  check_llvm(LLVMOrcLLJITAddObjectFile(the_jit(), LLVMOrcLLJITGetMainJITDylib(the_jit()), object));
  Entries entries = {address_of(unit->name), address_of(unit->boxed_name)};
  remember_unit(unit, (uintptr_t)entries.unboxed, line_table);
  enter_phase(outer);
  return entries;
}
