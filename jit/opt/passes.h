// The optimizer's passes, one to a file.
//
// A *pass* rewrites a function's typed IR into a quicker one that means the same. Vitro's do what
// LLVM cannot, for lack of types and methods. Each takes a function whose blocks are *tidy*, that
// is reachable and in order, so one that changes control flow ends with tidy_blocks().
#pragma once

#include "jit/opt/optimize.h"

// split.c: turns a call that may run several methods into tests and a call for each.
void split_calls(TypedFunction *function, const Code *code);
// inline.c: replaces each call whose method is known by that method's body, or by a direct call.
void inline_calls(TypedFunction *function, const Code *code);
// A small function that calls itself spends most of its time on the calls. Inlining `body`, which
// is a copy of it, halves their depth.
bool is_worth_unrolling(TypedFunction *function, const Code *code);
void unroll_recursion(TypedFunction *function, const TypedFunction *body, const Code *code);
// What inlining the function would add to a caller; INT32_MAX if it cannot be inlined.
int inline_cost(const TypedFunction *function);
// How many dynamic calls it has, other than on the way to a throw.
int dispatch_count(const TypedFunction *function);
// A measure of how much work the function is for LLVM, in which a plain operation is 1.
int function_size(const TypedFunction *function);
// forward.c: replaces a load by the value that was stored, where only one can have been.
void forward_stores(TypedFunction *function);
// fold.c: works out what has become known: constants, branches, and fields of new immutables.
bool fold_operations(TypedFunction *function);
// scalars.c: replaces a mutable object that never escapes by a variable for each field.
bool replace_scalars(TypedFunction *function);
// hoist.c: reads the fields that a loop does not change once, in front of it.
void hoist_reads(TypedFunction *function);
// dead.c: removes what nothing uses.
void remove_dead_code(TypedFunction *function);

// Empties each block and hands its operations to `rewrite`, which appends what should stand for
// each one, and may continue in a new block.
void rewrite_ops(TypedFunction *function, void (*rewrite)(Builder *out, Op *op, void *context),
                 void *context);
