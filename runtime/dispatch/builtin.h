// A *builtin* is a function written in C, which has no methods. builtins/builtins.h lists them all.
#pragma once

#include "runtime/object/error.h"

typedef enum {
  EFFECT_NONE,   // the same arguments always give the same result or error, so constants fold
  EFFECT_READS,  // the result depends on memory, or is a new object
  EFFECT_WRITES, // anything
} Effect;

typedef struct Builtin {
  unsigned id; // a BuiltinId
  const char *name;
  int fewest, most; // arguments
  Effect effect;
  Value *(*run)(Value **args, int count);
  DataType *const *result; // NULL for an intrinsic, whose sort decides
  unsigned sort;           // an IntrinsicSort
  // Of `apply`, which makes a call: the function and the arguments, given its own. Otherwise NULL.
  ValueList (*spread)(Value **args, int count);
} Builtin;

static inline bool accepts_arguments(const Builtin *builtin, int count) {
  return builtin->fewest <= count && count <= builtin->most;
}

static inline Value *call_builtin(const Builtin *builtin, Value **args, int count) {
  if (!accepts_arguments(builtin, count))
    throw_argument_error("%s: too %s arguments", builtin->name,
                         count < builtin->fewest ? "few" : "many");
  return builtin->run(args, count);
}
