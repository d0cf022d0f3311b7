// Type inference, by *abstract interpretation*: running a method on facts about its arguments
// instead of on values. For `f(x) = x < 0 ? 0 : x` and the fact that x is a Float64, the test gives
// "a Bool", so both branches are followed. They give "the constant 0" and "a Float64", and the
// result is their join, a Union{Int,Float64}.
//
//   flow.c        follows one function's control flow to a fixed point
//   flow_graph.c  divides lowered IR into basic blocks
//   slots.c       the facts of all variables at one point
//   narrow.c      learns from the way a branch went
//   calls.c       finds the methods a call may run, and asks what they return
//   frames.c      infers those callees in turn: caching and recursion
//   budget.c      the limits that keep that finite
//   query.c       answers return_type()
//   build.c       writes the outcome down as typed IR
#pragma once

#include "jit/infer/slots.h"
#include "jit/ir/typed.h"

// On the scale of the limit inline_cost, where a machine instruction is 1.
enum { COST_OF_CALL = 20, COST_OF_DISPATCH = 40 };

// What became of one call, for @why.
typedef struct {
  const Origin *origin;
  Value *signature;
  const char *verdict; // folded, split, inlined, direct or dynamic
  const char *reason;
} Decision;
#define FOLDING_REASON "its result is a constant, and it has no effects and cannot throw"

// What the compiler knows about one code version.
typedef struct Inferred {
  const Fact **args; // one for each OP_ARGUMENT
  int arg_count;
  bool takes_rest; // the last of them is a tuple of the variadic arguments
  const Fact *result;
  bool is_removable;  // a call has no effect, cannot throw and ends
  bool is_recursive;  // it is part of a cycle of calls
  bool is_settled;    // knowing constant arguments would not make its types more precise
  bool is_cut;        // a limit stopped it early, so it serves only the caller it was inferred for
  bool lacks_statics; // it reads a static parameter that its signature does not decide
  int64_t least_cost; // roughly the least that its inline_cost could come to
  Map variants;       // by hash: this code inferred again for constant arguments
  struct Analysis *analysis;
  TypedFunction *optimized; // dropped once it is compiled, unless a caller might inline it
  // What is kept of that for good:
  bool is_summarized, has_loop;
  int size, inline_cost, dispatches;
  CodeList callees;         // that it calls directly
  LIST(Decision) decisions; // only in a listing
  // The machine code of its unboxed entry, its boxed entry and its stand-in; each NULL until
  // needed.
  struct Linked *linked, *boxed_entry, *stand_in;
  struct TierUp *tier_up; // while it has quick code
  struct Abi *abi;        // jit/codegen's
} Inferred;

// The instance's code version of this kind for the current world, inferred now if there is none.
Code *infer_instance(Instance *instance, CodeKind kind);

// Gives compiled code the analysis that it has dropped, as a kernel needs. Its result is unchanged.
void infer_again(Code *code);

// Answers return_type(). If `asker` is not NULL, it comes to depend on what the answer does.
Value *infer_return_type(Value *signature, Code *asker);

// Records a decision about a call with these operations as its function and arguments.
void decide(const Code *code, const Origin *origin, Op *const *args, int count, const char *verdict,
            const char *reason);

// Fresh typed IR, not yet optimized.
TypedFunction *build_typed(const Code *code);
// The same, only to be looked at. The code must be a listing's.
TypedFunction *unoptimized_ir(const Code *code);

// One statement being run on facts.
typedef struct {
  int round; // of a recursion
  int block, visit, statement;
  Slots before, after;
  const Fact *result;   // or NULL
  const Fact *returned; // by the function, so far
} InferenceStep;
typedef LIST(InferenceStep) InferenceSteps;
// Infers a listing's code afresh, and appends the steps of the instance itself.
Code *infer_stepwise(Instance *instance, InferenceSteps *steps);

// Without inference: the `E` of a function that ends in `throw(E(...))` or `E(...)`; or NULL.
Value *exception_made_by(Value *callee);
