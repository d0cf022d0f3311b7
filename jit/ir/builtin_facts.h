// What a builtin returns, given facts about its arguments. Nothing here depends on the world.
#pragma once

#include "jit/ir/facts.h"
#include "runtime/builtins/builtins.h"

enum { LONGEST_INFERRED_TUPLE = 1 << 20 };

typedef struct {
  const Fact *fact;
  bool is_removable; // it has no effect, cannot throw and ends
} Outcome;

Outcome builtin_outcome(const Builtin *builtin, const Fact **args, int count);

// Of a tuple built from these. Inference asks directly, since it may be under other limits.
const Fact *tuple_fact(const Fact **elements, int count, const int64_t *limits);

// The type that a tuple has for an element with this fact: a tuple of types does not say which.
Value *element_type(const Fact *fact);

// The field that a constant selector picks in every value of the fact's type, or -1.
int known_field(const Fact *object, const Fact *selector);
// The field that a builtin surely stores its third argument in, or -1.
int written_field(const Builtin *builtin, const Fact **args, int count);
// Whether that field has a value in every object.
bool is_always_set(const DataType *type, int field);
