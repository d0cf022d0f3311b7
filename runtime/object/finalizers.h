// What scripts may know of an object's death: finalizers and weak references.
//
// When a collection finds an object unreachable, the weak references to it are cleared. If it has
// finalizers, those become *due*, and it is kept for them. They are the script's code, so they run
// later, where any code may; see stdlib/base/memory/finalizers.jl.
#pragma once

#include "runtime/object/value.h"

typedef struct {
  Value *function, *object;
} Finalizer;
typedef LIST(Finalizer) FinalizerList;

void add_finalizer(Finalizer finalizer);
// Each removes some, and returns them, the oldest first. An `object` of NULL stands for any.
FinalizerList take_due_finalizers(void);
FinalizerList take_finalizers_of(const Value *object);
extern int due_finalizers;
// Asks the library to run them, unless the runtime is in the middle of something.
void run_due_finalizers(void);

// A cell that points to `target` for as long as something else does, and then to `nothing`.
Value **new_weak_cell(Value *target);
extern int64_t cleared_cells; // so far

// For the collector, when it has marked what is alive; and when it has marked all that it keeps.
void notice_deaths(void);
void drop_unreached_cells(void);
