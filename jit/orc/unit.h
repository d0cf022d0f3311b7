// A unit as codegen fills it and the rest of jit/orc consumes it.
#pragma once

#include "jit/orc/orc.h"

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>

struct Unit {
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  const char *name, *boxed_name; // of the two entries
  Map roots;                     // what the code points to, as keys; the collector cannot see code
  LIST(const Origin *) origins;  // the main function's calls are on "line" 1 + an index in here
  LLVMMemoryBufferRef output;    // the object file or assembly, until ORC takes it; or NULL
  RemarkList remarks;
  Effort effort;
  bool has_loop;
};

typedef struct {
  uintptr_t start, end;
} Extent;

// The mutable state of this folder. Only the thread that compiles touches it.
typedef struct {
  LLVMTargetMachineRef machines[2];  // see target_machine()
  struct LLVMOrcOpaqueLLJIT *linker; // NULL until needed
  unsigned long units_made;
  LIST(Linked *) linked;
  // Of code_memory.c:
  Extent reserved;
  LIST(Extent) gaps;
  Extent *room;     // the gap for the unit being linked,
  uintptr_t filled; // which has used it up to here
} Backend;
extern Backend backend;

// The host's processor. The quick one emits worse code in linear time.
LLVMTargetMachineRef target_machine(bool is_quick);
// Throws if LLVM reported an error.
void check_llvm(LLVMErrorRef error);
// Moves one of LLVM's strings to collected memory.
const char *take_message(char *message);
// In the checking build, aborts if the IR is malformed.
void verify_unit(const Unit *unit);

// Runs the statement that follows for each instruction of the main function, in order.
#define FOR_EACH_INSTRUCTION(instruction, unit)                                                    \
  for (LLVMBasicBlockRef block_ =                                                                  \
           LLVMGetFirstBasicBlock(LLVMGetNamedFunction((unit)->module, (unit)->name));             \
       block_; block_ = LLVMGetNextBasicBlock(block_))                                             \
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block_); instruction;                  \
         instruction = LLVMGetNextInstruction(instruction))

// graph.c
typedef LIST(LLVMBasicBlockRef) BasicBlockList;
typedef struct {
  LLVMBasicBlockRef latch, header;
} BackEdge;
typedef LIST(BackEdge) BackEdgeList;
BasicBlockList predecessors_of(LLVMBasicBlockRef block);
BackEdgeList back_edges_of(LLVMValueRef function);
BasicBlockList loop_headers(LLVMValueRef function);
// The blocks of the loop that an edge closes, which also become the keys of `members`.
BasicBlockList loop_blocks(BackEdge edge, Map *members);

// bases.c
// Builds an empty instruction that needs the pointer in a register, where the collector sees it.
void require_in_register(Unit *unit, LLVMValueRef pointer);
// The last change to the IR before it becomes machine code.
void keep_bases_alive(Unit *unit);

// polls.c
// What each loop of interruptible code calls while it is optimized.
LLVMValueRef poll_marker(Unit *unit);
bool has_poll_markers(const Unit *unit);
void remove_poll_markers(Unit *unit);

// edit.c
// A value of the attribute `memory`, in the encoding of llvm/Support/ModRef.h: the function may
// read anything, and writes only memory that the module cannot reach.
enum { READS_ALL_AND_KEEPS_STATE = 3 << 2 | 1 << 4 };
unsigned attribute_kind(const char *name);
LLVMAttributeRef attribute(const Unit *unit, const char *name, uint64_t value);
LLVMValueRef fixed_address(const Unit *unit, const volatile void *object);
// Moves what precedes the instruction in its block, and the jumps to that block, to a new one. The
// builder is left at its end.
LLVMBasicBlockRef split_before(Unit *unit, LLVMValueRef instruction);

// allocations.c
// What the main function calls with a constant size, at most LARGEST_SMALL_OBJECT, for zeroed
// memory. LLVM is told that much only if the memory `is_fresh`; see generator.h.
LLVMValueRef allocator(Unit *unit, bool is_fresh);
// Replaces those calls with real code.
void expand_allocations(Unit *unit);

// origins.c
// Has LLVM emit a line table for the function. Returns the scope for its lines.
LLVMMetadataRef describe_function(Unit *unit, LLVMValueRef function);
// The line table in an object file, copied.
Text line_table_of(LLVMMemoryBufferRef object);
// Keeps the table, the origins and the roots of a unit whose main function is now at `entry`.
Linked *remember_unit(const Unit *unit, const void *owner, Extent memory, uintptr_t entry,
                      Text line_table);

// names.c
bool names_code(void);
void name_for_perf(const Unit *unit, Extent memory);

// code_memory.c: where RuntimeDyld puts code.
// Finds room for up to `bytes`, or throws; LLVM would abort if a section did not fit.
void begin_sections(size_t bytes);
uint8_t *allocate_section(uintptr_t size, unsigned alignment);
// Makes the sections executable, and gives the pages that they took; or none, if the system
// refuses.
Extent end_sections(void);
// Frees all pages but these, which are in order.
void keep_only_sections(const Extent *kept, int count);
