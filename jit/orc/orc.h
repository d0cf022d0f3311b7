// From LLVM IR to running code.
//
// Codegen writes a function in LLVM's own IR, into a *unit*. LLVM optimizes that and emits an
// object file in memory, as a C compiler would on disk. ORC, which is LLVM's linker for a running
// process, loads it and gives back the function's address.
//
//   unit.c                     creates units, and runs LLVM's optimizer
//   allocations.c, polls.c     Vitro's own passes, for allocating and for Ctrl-C
//   bases.c, scrub.cpp         and those that keep the collector's rules
//   link.c, code_memory.c      emit and link, and find room for the code
//   origins.c, names.c         lead from an address back to the source
//   remarks.c, pass_times.cpp  report to @why and @snoop
//   edit.c, graph.c            helpers for the passes
#pragma once

#include "runtime/object/trace.h"

// One LLVM module, with a context of its own so that disposing of it frees everything.
typedef struct Unit Unit;

// Runs `action` on a new unit. LLVM's memory is not collected, so it is freed then, even after an
// error. `name` need not be unique. LLVM itself starts at the first call.
void with_unit(const char *name, void (*action)(Unit *unit, void *context), void *context);

// Of the main function.
int64_t count_instructions(const Unit *unit);
typedef enum {
  EFFORT_FULL,
  EFFORT_QUICK_EMISSION, // machine code in a fifth of the time, and less good
  EFFORT_LINEAR,         // that, after only the passes of linear cost
} Effort;
void set_effort(Unit *unit, Effort effort, bool has_loop);
// Runs LLVM's optimizer.
void optimize_unit(Unit *unit);
typedef struct {
  const Origin *origin;
  const char *text;
} Remark;
typedef LIST(Remark) RemarkList;
// The same, returning what LLVM says about vectorizing each loop.
RemarkList optimize_with_remarks(Unit *unit);
// Makes each loop check for an interrupt.
void add_polls(Unit *unit);
// Makes each loop count in `trips`, and each call begin with `other_entry(context)`. Unless that is
// NULL, it is a function that takes over the call.
void add_tier_up_check(Unit *unit, void *(*other_entry)(void *), void *context, int64_t *trips);
// The text of the unit's main function.
const char *print_unit(const Unit *unit);
const char *print_assembly(Unit *unit);

typedef struct Linked Linked;
typedef struct {
  void *unboxed, *boxed;
  Linked *linked;
} Entries;
// The machine code lasts while `linked` can be reached, or a frame is running it; until then it
// keeps `owner` alive. The entries are NULL if the system does not let the process make code.
Entries link_unit(Unit *unit, const void *owner);

// For before a purge, and after it.
void weaken_units(void);
void free_unreached_units(void);

// Whether an address is in linked code, and the origin of the call that returns to it, or NULL.
bool is_code_address(uintptr_t address);
const Origin *origin_at(uintptr_t return_address, int64_t compiled);
