// Why code is slow: where a type is first lost, as against all the places that then go without it.
//
//     total = 0.0
//     for p in particles
//         total += p.mass * scale     # `mass` is declared Real, and `scale` is a global
//     end
//
// Here `*` and `+` are dynamic calls and `total` is Any, but those are *symptoms*. The *causes* are
// the field and the global: operations that are given stable values, and give an unstable one. Each
// unstable value is marked with the causes that it comes from, by following the typed IR forwards,
// before any optimization.
//
// A callee is studied once, and summarized in terms of its arguments. A cause inside the library is
// of no use to the reader, so it is *adopted* by the user's call that led there.
//
//   causes.c    recognizes a cause, and adopts one
//   symptoms.c  follows them through functions
#pragma once

#include "jit/infer/infer.h"

#define CAUSE_KINDS(X)                                                                             \
  X(UNTYPED_GLOBAL, "untyped_global")                                                              \
  X(ABSTRACT_FIELD, "abstract_field")                                                              \
  X(ABSTRACT_ELEMENT, "abstract_element")                                                          \
  X(BOXED_CAPTURE, "boxed_capture")                                                                \
  X(UNSTABLE_VARIABLE, "unstable_variable")                                                        \
  X(UNSTABLE_RESULT, "unstable_result")                                                            \
  X(SPLAT, "splat")                                                                                \
  X(RUNTIME_PARAMETER, "runtime_parameter")                                                        \
  X(LIMIT, "limit")                                                                                \
  X(UNSPECIALIZED, "unspecialized")                                                                \
  X(NEW_ARRAY, "allocation") /* it loses no type, but is found on the same walk */                 \
  X(ARGUMENT, "argument")    /* in a summary, it stands for the causes of what is passed */        \
  X(INTENDED, "intended")    /* a declared union, say; it is never reported */

#define CAUSE_ID(id, name) CAUSE_##id,
typedef enum { CAUSE_KINDS(CAUSE_ID) } CauseKind;

typedef struct {
  CauseKind kind;
  Symbol *name;
  const Origin *origin;
  Value *type;            // that is all that is known
  const char *detail;     // for a message, or NULL; see stdlib/vitro/unstable.jl
  int argument;           // which, for CAUSE_ARGUMENT
  const Binding *binding; // of a global
  bool is_in_loop;        // of a variable
} Cause;

// Of an operation whose arguments are stable, and that is no call of a known method.
Cause cause_at(const Op *op, const Code *code);
// Of a variable, or a function's result, whose values are stable but differ. `givers` are the
// stores or the returns.
Cause cause_of_mixing(OpList givers, Value *type, Symbol *variable, const Code *code);
// What a cause in the library is to a call with these arguments. `is_result` if it comes out as the
// call's value.
Cause adopt_cause(const Cause *cause, const Op *call, bool is_result);
// Of a call that only a limit keeps dynamic; otherwise its name is NULL.
Cause cause_of_limit(const Op *call);
// Of a call that gives a new array of anything but text; otherwise its name is NULL.
Cause cause_of_allocation(const Op *call);
