// All that the runtime asks of the JIT. jit/ implements it.
#pragma once

#include "runtime/dispatch/method.h"
#include "runtime/ffi/signature.h"
#include "runtime/object/trace.h"

typedef enum { BOUNDS_AUTO, BOUNDS_ALWAYS, BOUNDS_NEVER } BoundsChecks;

typedef struct {
  int optimization; // 0 to 3
  BoundsChecks bounds_checks;
  bool is_interruptible; // compiled loops check for interrupts
  bool is_refused;       // see jit_compile()
} JitOptions;
extern JitOptions jit_options;

// Makes sure that the instance has machine code for the current world, and returns that version.
// Returns NULL if the system does not let the process make code; from then on `is_refused` is set.
Code *jit_compile(Instance *instance);
// The same, and for everything that its code calls directly.
void jit_precompile(Instance *instance);
// Infers the instance, and says about how long the rest of compiling it would take, in multiples of
// the time to interpret as many statements as the default hot threshold.
int jit_price(Instance *instance);

// A type that holds every result of a call that fits `signature`. It depends only on the methods
// and constants of the current world, not on the limits or on what has been compiled.
Value *jit_return_type(Value *signature);

typedef enum {
  LISTING_INFERRED, // typed IR
  LISTING_UNSTABLE, // the same, with the values of imprecise type marked
  LISTING_OPTIMIZED,
  LISTING_LLVM_RAW,
  LISTING_LLVM,
  LISTING_ASSEMBLY,
} ListingKind;

// These look at the instance in the current world, and leave its state as it is.
const char *jit_listing(Instance *instance, ListingKind kind);
Value *jit_inferred_type(Instance *instance);
// A vector of [verdict, file, line, signature, reason], one for each call in the instance; then one
// with the verdict :loop and no signature for each thing that LLVM says of a loop.
Value *jit_decisions(Instance *instance);

// A C function with a signature of scalars, which calls `handler` with a place for its result, the
// address of each argument, and `context`. NULL if the system refuses.
typedef void (*TrampolineHandler)(void *result, void **addresses, void *context);
void *jit_trampoline(const Signature *signature, TrampolineHandler handler, void *context);

// Whether a return address is in compiled code, and if so the source that made the call when
// `totals.compiled` had this value. That is NULL if the code has been freed since.
bool jit_owns(uintptr_t address);
const Origin *jit_origin(uintptr_t return_address, int64_t compiled);

// For a purge: before it, for the JIT's own tables and for each code version; and after it.
void jit_weaken(void);
void jit_weaken_code(Code *code);
void jit_free_unreached(void);
