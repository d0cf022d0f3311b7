// Emitting a unit's machine code, and linking it into an image with ORC.
//
// The code is position-independent: it reaches its own constants by their distance, and anything
// else through a table of pointers that the linker adds. ORC links it in a scratch buffer, and is
// told that each outside symbol is at a made-up address, a *marker*. The markers are then found in
// the table, and become the image's fixups.
#include "jit/orc/unit.h"

#include "jit/orc/scrub.h"

#include <assert.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcEE.h>
#include <stdio.h>
#include <stdlib.h>

// A marker has this bit, and below it the position of its symbol, in the upper half of the word.
static const uint64_t MARKED = (uint64_t)1 << 62;

typedef struct {
  uint8_t *start, *end;
} Section;

typedef struct {
  Section buffer;
  uint8_t *filled;
  LIST(Section) pointers; // the sections that hold nothing else
  LIST(const char *) symbols;
} Linking;

static _Thread_local LLVMOrcLLJITRef linker;
static _Thread_local Linking linking;

static void *same_context(void *context) { return context; }
static void ignore_context(void *context) { (void)context; }

static uint8_t *allocate_code(void *context, uintptr_t size, unsigned alignment, unsigned id,
                              const char *name) {
  (void)context, (void)id, (void)name;
  uint8_t *start = (uint8_t *)round_up((uintptr_t)linking.filled, alignment ? alignment : 1);
  assert(alignment <= IMAGE_ALIGNMENT && start + size <= linking.buffer.end);
  linking.filled = start + size;
  return start;
}

// Compiled code has no variables of its own, so all of its data can be as read-only as it is.
static uint8_t *allocate_data(void *context, uintptr_t size, unsigned alignment, unsigned id,
                              const char *name, LLVMBool is_read_only) {
  uint8_t *start = allocate_code(context, size, alignment, id, name);
  // An object file marks a section as writable for the linker's sake.
  if (!is_read_only) PUSH(linking.pointers, (Section){start, start + size});
  return start;
}

static LLVMBool finish_memory(void *context, char **error) {
  (void)context, (void)error;
  return false;
}

static LLVMOrcObjectLayerRef create_layer(void *context, LLVMOrcExecutionSessionRef session,
                                          const char *triple) {
  (void)triple;
  return LLVMOrcCreateRTDyldObjectLinkingLayerWithMCJITMemoryManagerLikeCallbacks(
      session, context, same_context, ignore_context, allocate_code, allocate_data, finish_memory,
      ignore_context);
}

static LLVMErrorRef define_markers(LLVMOrcDefinitionGeneratorRef generator, void *context,
                                   LLVMOrcLookupStateRef *lookup, LLVMOrcLookupKind kind,
                                   LLVMOrcJITDylibRef library, LLVMOrcJITDylibLookupFlags flags,
                                   LLVMOrcCLookupSet wanted, size_t count) {
  (void)generator, (void)context, (void)lookup, (void)kind, (void)flags;
  LLVMOrcCSymbolMapPair *pairs = NEW_ARRAY(LLVMOrcCSymbolMapPair, count);
  for (size_t i = 0; i < count; i++) {
    LLVMOrcRetainSymbolStringPoolEntry(wanted[i].Name);
    uint64_t marker = MARKED | (uint64_t)linking.symbols.count << 32;
    pairs[i] =
        (LLVMOrcCSymbolMapPair){wanted[i].Name, {marker, {LLVMJITSymbolGenericFlagsExported}}};
    PUSH(linking.symbols, format("%s", LLVMOrcSymbolStringPoolEntryStr(wanted[i].Name)));
  }
  return LLVMOrcJITDylibDefine(library, LLVMOrcAbsoluteSymbols(pairs, count));
}

static void start_linker(Unit *unit) {
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_layer, NULL);
  check_llvm(unit, LLVMOrcCreateLLJIT(&linker, builder));
  if (linker)
    LLVMOrcJITDylibAddGenerator(
        LLVMOrcLLJITGetMainJITDylib(linker),
        LLVMOrcCreateCustomCAPIDefinitionGenerator(define_markers, NULL, NULL));
}

void emit_unit(Unit *unit, LLVMCodeGenFileType type) {
  keep_bases_alive(unit);
  verify_unit(unit);
  bool is_quick = unit->request->emits_quickly || unit->request->level == 0;
  unit->output = emit_scrubbed(target_machine(is_quick), unit->module, type);
  assert(unit->output); // LLVM can write both kinds of file for x86-64
}

// ORC links an object file when it is first asked for a symbol, and afterwards need remember none.
static uint8_t *load_object(Unit *unit) {
  LLVMOrcJITDylibRef library = LLVMOrcLLJITGetMainJITDylib(linker);
  LLVMOrcExecutorAddress entry = 0;
  check_llvm(unit, LLVMOrcLLJITAddObjectFile(linker, library, unit->output));
  unit->output = NULL;
  size_t length = 0;
  check_llvm(unit, LLVMOrcLLJITLookup(linker, &entry, LLVMGetValueName2(unit->function, &length)));
  check_llvm(unit, LLVMOrcJITDylibClear(library));
  LLVMOrcExecutionSessionRef session = LLVMOrcLLJITGetExecutionSession(linker);
  LLVMOrcSymbolStringPoolClearDeadEntries(LLVMOrcExecutionSessionGetSymbolStringPool(session));
  return (uint8_t *)(uintptr_t)entry;
}

// Leaves in the word only what is to be added to the target.
static Fixup fixup_for(uint64_t *word) {
  Fixup fixup = {(int32_t)((uint8_t *)word - linking.buffer.start), TARGET_IMAGE};
  if (*word < MARKED / 2) {
    *word -= (uintptr_t)linking.buffer.start;
    return fixup;
  }
  int32_t addend = (int32_t)*word;
  const char *symbol = linking.symbols.items[(*word - (uint64_t)addend - MARKED) >> 32];
  *word = (uint64_t)addend;
  fixup.target = address_number(symbol) < 0 ? TARGET_NAMED : address_number(symbol);
  if (fixup.target == TARGET_NAMED) snprintf(fixup.name, sizeof fixup.name, "%s", symbol);
  return fixup;
}

Image *link_unit(Unit *unit) {
  if (!linker) start_linker(unit);
  if (unit->has_failed) return NULL;
  LineList lines = lines_of(unit->output);
  // The file's own headers take more room than all that the linker adds.
  size_t size = LLVMGetBufferSize(unit->output);
  uint8_t *start =
      (uint8_t *)round_up((uintptr_t)allocate(size + IMAGE_ALIGNMENT), IMAGE_ALIGNMENT);
  linking = (Linking){{start, start + size}, start};
  int32_t entry = (int32_t)(load_object(unit) - start);
  if (unit->has_failed) return NULL;
  for (int i = 0; i < lines.count; i++) lines.items[i].offset += entry;
  LIST(Fixup) fixups = {0};
  for (int i = 0; i < linking.pointers.count; i++) {
    Section section = linking.pointers.items[i];
    for (uint64_t *word = (uint64_t *)section.start; word + 1 <= (uint64_t *)section.end; word++)
      if (*word) PUSH(fixups, fixup_for(word));
  }
  Image header = {entry, lines.count, fixups.count, (int32_t)(linking.filled - start)};
  return new_image(malloc, &header, lines.items, fixups.items, start);
}
