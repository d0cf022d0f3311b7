// A unit, as the files of jit/orc share it.
#pragma once

#include "jit/orc/orc.h"
#include "lang/base/map.h"
#include "lang/base/text.h"

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>

struct Unit {
  const Request *request;
  const LirFunction *named; // or NULL
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMValueRef function;
  LLVMValueRef *globals;      // by address; NULL until needed
  LLVMMemoryBufferRef output; // the object file or assembly, until ORC takes it; or NULL
  bool has_loop;
  bool has_failed;
};

// unit.c
// The host's processor. The quick one emits worse code in linear time.
LLVMTargetMachineRef target_machine(bool is_quick);
// Moves one of LLVM's strings to the arena.
char *take_message(char *message);
void check_llvm(Unit *unit, LLVMErrorRef error);
// If the request asks for it, aborts if the IR is malformed.
void verify_unit(const Unit *unit);

// arena.c
void empty_arena(void);

// translate.c
void translate_function(Unit *unit);

// intrinsics.c
// Calls the LLVM intrinsic `name`, which is overloaded on `types`.
LLVMValueRef llvm_intrinsic(const Unit *unit, const char *name, LLVMTypeRef *types,
                            size_t overloads, LLVMValueRef *args, int count);
// A test gives an i1.
LLVMValueRef translate_intrinsic(const Unit *u, const Lir *it, const LLVMValueRef *operands,
                                 LLVMTypeRef to);

// link.c
void emit_unit(Unit *unit, LLVMCodeGenFileType type);
Image *link_unit(Unit *unit);

// Runs the statement that follows for each instruction of the function, in order.
#define FOR_EACH_INSTRUCTION(instruction, unit)                                                    \
  for (LLVMBasicBlockRef block_ = LLVMGetFirstBasicBlock((unit)->function); block_;                \
       block_ = LLVMGetNextBasicBlock(block_))                                                     \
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
// Makes each loop check for an interrupt.
void add_polls(Unit *unit);

// edit.c
// A value of the attribute `memory`, in the encoding of llvm/Support/ModRef.h: the function may
// read anything, and writes only memory that the module cannot reach.
enum { READS_ALL_AND_KEEPS_STATE = 3 << 2 | 1 << 4 };
unsigned attribute_kind(const char *name);
void add_module_flag(const Unit *unit, const char *name, unsigned value);
LLVMAttributeRef attribute(const Unit *unit, const char *name, uint64_t value);
// The symbol that stands for an entry in the table of addresses, at which `extent` bytes can be
// read.
LLVMValueRef global_address(const Unit *unit, int64_t number, int32_t extent);
// The entry that a symbol stands for, or -1 if it is the name of a C function.
int address_number(const char *symbol);
#define VALUES(...)                                                                                \
  (LLVMValueRef[]){__VA_ARGS__}, (int)(sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef))
void mark_call(const Unit *unit, LLVMValueRef call, const char *name);
LLVMValueRef build_call(const Unit *unit, LLVMValueRef callee, LLVMTypeRef result,
                        LLVMValueRef *args, int count);
// Moves what precedes the instruction in its block, and the jumps to that block, to a new one. The
// builder is left at its end.
LLVMBasicBlockRef split_before(Unit *unit, LLVMValueRef instruction);

// allocations.c
// What the function calls with a constant size, at most LARGEST_SMALL_OBJECT, for zeroed memory.
// LLVM is told that much only if the memory `is_fresh`; see translate.c.
LLVMValueRef allocator(Unit *unit, bool is_fresh);
// Replaces those calls with real code.
void expand_allocations(Unit *unit);

// listing.c
PrintedLines print_unit(Unit *unit, bool as_assembly);

// lines.c
// Has LLVM emit a line table for the function. Returns the scope for its lines.
LLVMMetadataRef describe_function(const Unit *unit);
typedef LIST(Line) LineList;
// From the line table in an object file, with offsets from the start of the function.
LineList lines_of(LLVMMemoryBufferRef object);
