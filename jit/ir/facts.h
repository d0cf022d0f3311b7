// Facts: what inference knows about a value.
//
// Every fact has a type. It may also know the value itself, or, for an immutable, know more about
// the fields than their declared types say. Facts form a *lattice*: each of these includes the ones
// to its left, and any two have a *join*, the least fact that includes both.
//
//     Union{}    the constant 1    Int    Union{Int,Nothing}    Any
//
// The fact Union{} describes a value that is never produced, because the code that would produce it
// throws or is not reached. A join that would be too detailed is *widened* to something simpler, so
// that no fact can grow for ever.
#pragma once

#include "runtime/object/layout.h"

typedef struct Fact {
  Value *type;                // without free variables; Type{T} if the value is the type T
  Value *constant;            // or NULL
  const struct Fact **fields; // or NULL; one for each field of `type`
} Fact;

const Fact *fact_of_type(Value *type);
const Fact *fact_of_value(Value *value);
// For an immutable of `type`, built from values with these facts.
const Fact *fact_of_fields(Value *type, const Fact **fields, int count);
// Empties the cache that saves making the fact of a type again.
void forget_facts(void);
#define ANY_FACT fact_of_type(ANY)
#define NEVER_FACT fact_of_type(bottom_type)

static inline bool is_never(const Fact *fact) { return fact->type == bottom_type; }
// Whether the fact says more than its type does.
static inline bool is_informative(const Fact *fact) {
  return fact->fields || (fact->constant && !only_value(fact->type));
}
// The type that a constant fact is, or NULL.
static inline Value *constant_type(const Fact *fact) {
  return fact->constant && is_type(fact->constant) && !has_free_vars(fact->constant)
             ? fact->constant
             : NULL;
}

// The builtin that a constant fact is, or NULL.
static inline const struct Builtin *constant_builtin(const Fact *fact) {
  return fact->constant ? fact->constant->type->name->builtin : NULL;
}

// Whether every value that `inner` allows, `outer` allows too.
bool fact_includes(const Fact *outer, const Fact *inner);
bool facts_equal(const Fact *a, const Fact *b);
uint64_t fact_hash(const Fact *fact);

// The most members that a union keeps before it is widened.
enum { LARGEST_UNION = 4 };
// A fact that includes both; `a` itself if it does.
const Fact *join_facts(const Fact *a, const Fact *b);
// What remains of a fact once the value is known to be a `type`, or known not to be.
const Fact *fact_within(const Fact *fact, Value *type);
const Fact *fact_without(const Fact *fact, Value *type);

// A loop such as `x = (x, x)` nests unions of tuples ever deeper, and comparing those is a search.
// So a tuple type with too many ways of deciding its unions forgets its undecided elements.
Value *without_many_ways(Value *type);

// Whether the type is concrete, or a union of such: enough to call without dispatch.
bool is_precise(Value *type);
// Whether it is one type, as a programmer would see it: `nothing` or `missing` in place of a value
// is how every loop and search answers, and costs nothing.
bool is_stable(Value *type);
// Whether it is a union of several types of number, as that of a sum of floats that starts at 0 is.
bool mixes_numbers(Value *type);
bool are_disjoint(Value *a, Value *b);
ValueList members_of(Value *type);
// The number of fields of a tuple or named tuple type, or -1 for any other type or an open length.
int fixed_length(Value *type);
// The fact of field `i`, which must exist, of a value whose type is not a union.
const Fact *field_fact(const Fact *object, int i);
