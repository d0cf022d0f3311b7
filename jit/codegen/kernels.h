// What the rest of code generation does differently for a kernel; see kernels.c.
#pragma once

#include "jit/codegen/generator.h"
#include "runtime/ffi/signature.h"

typedef struct KernelState {
  Reg thread; // its HostThread
  // In a function of a version:
  KernelVersion *version;
  KernelFunction *function;
  const TypedFunction *body;
  Map doomed, cut;    // blocks, as keys
  const Block *block; // being translated
  int guards;         // that have begun and not ended
  // In a gate:
  void *gate_entry;
  Reg before;
  Crossing result;
} KernelState;

// Each throws a KernelError if the function needs the runtime. The first comes after the
// parameters.
void begin_kernel_body(Generator *g, const TypedFunction *body);
void end_kernel_body(Generator *g, const TypedFunction *body);

// Comes before each instruction that needs the runtime, and returns flags for it.
int avoid_runtime(Generator *g);
// For a C function that does not.
Reg emit_harmless_call(Generator *g, Reg callee, Leaf result, const Reg *args, int count);
// Whether the target of a `ccall` is such a function. It is NULL unless it is a constant.
bool may_kernel_call(const Generator *g, Value *target);
// Whether the object that is being made can do without the heap.
bool may_live_in_frame(const Generator *g);

// Around a direct call. The first returns the address of the word that holds the callee's entry.
Reg begin_kernel_call(Generator *g, Code *callee);
void end_kernel_call(Generator *g);
// With a `result` of 0, it returns zero.
void leave_gate(Generator *g, Reg result);

// trampoline.c
Leaf c_leaf(Crossing crossing);
Reg widened_for_c(Generator *g, Crossing crossing, Reg result);
