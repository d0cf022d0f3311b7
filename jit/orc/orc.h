// The optimized tier: from LIR to an image, by way of LLVM.
//
// This folder is a library of its own, which is loaded when something is first optimized. It is
// given a request and nothing else, and cannot reach the runtime or the collector. So any thread
// can run it, and the same request always means the same code.
//
// The request becomes a module of LLVM's own IR, a *unit*. LLVM optimizes that and emits an object
// file in memory, as a C compiler would on disk. ORC, which is LLVM's linker for a running process,
// joins the file's sections into one image.
//
//   unit.c                       creates units, and runs LLVM's optimizer
//   translate.c, intrinsics.c    LIR to LLVM IR
//   allocations.c, polls.c       Vitro's own passes, for allocating and for Ctrl-C
//   bases.c, scrub.cpp           and those that keep the collector's rules
//   link.c, lines.c              emit and link, and lead from an address back to the source
//   listing.c                    prints the IR or the assembly
//   remarks.cpp, pass_times.cpp  report to @why and @snoop
//   edit.c, graph.c, arena.c     helpers for the passes
#pragma once

#include "jit/link/image.h"
#include "jit/lir/lir.h"
#include "jit/orc/observer.h"

// All that the code depends on, in one block of memory with no pointers.
typedef struct {
  int32_t level;            // of optimization, from 0 to 3
  int32_t emits_quickly;    // poorer machine code will do, in a fifth of the time
  int32_t is_interruptible; // loops check for an interrupt
  int32_t is_checked;       // LLVM verifies the IR
  // Other than 0, it asks for a *continuation*: a function that takes the frame of quick code that
  // is at this loop header, and finishes the call.
  Label start;
  // From the LirFunction:
  int32_t handles_pointers, label_count, address_count;
  int32_t code_count, operand_count, carried_count, data_size;
  Lir code[]; // then come the operands, what is carried into the continuation, and the data
} Request;

static inline const Reg *operands_of(const Request *request) {
  return (const Reg *)(request->code + request->code_count);
}
static inline const Carried *carried_of(const Request *request) {
  return (const Carried *)(operands_of(request) + request->operand_count);
}
static inline const char *data_of(const Request *request) {
  return (const char *)(carried_of(request) + request->carried_count);
}
static inline size_t request_size(const Request *request) {
  return sizeof *request + (size_t)request->code_count * sizeof(Lir) +
         (size_t)request->operand_count * sizeof(Reg) +
         (size_t)request->carried_count * sizeof(Carried) + (size_t)request->data_size;
}

typedef struct Unit Unit;

typedef struct {
  const char *text;
  int32_t origin; // as in Lir
} PrintedLine;
typedef LIST(PrintedLine) PrintedLines;

// The stages, in order. A thread has one unit at a time.
typedef struct {
  const char *stamp; // of the build; see build_stamp
  // The request must outlast the unit. `named` gives a listing its names; it and `observer` may be
  // NULL.
  Unit *(*translate)(const Request *request, const LirFunction *named, const Observer *observer);
  void (*optimize)(Unit *unit);
  void (*emit)(Unit *unit);
  // From malloc; NULL if LLVM has failed.
  Image *(*link)(Unit *unit);
  // The function as it is now, or its assembly in place of emit(). The text goes with the unit.
  PrintedLines (*print)(Unit *unit, bool as_assembly);
  void (*dispose)(Unit *unit);
} Optimizer;

// The one name that the library exports.
extern const Optimizer vitro_optimizer;

// The versions, and a hash of this folder and what it includes. The build puts it in both
// libraries.
extern const char build_stamp[];
