// C signatures: how each declared type crosses to C, worked out once for each signature.
#pragma once

#include "runtime/object/upcalls.h"
#include "runtime/types/types.h"

#include <ffi.h>

// How a value of a declared type crosses to C.
typedef enum {
  PASS_NOTHING, // void
  PASS_BOX,     // the pointer to its box
  PASS_SIGNED,
  PASS_UNSIGNED, // pointers too
  PASS_FLOAT,
  PASS_STRUCT,
} Passing;
Passing passing_of(Value *declared);
// A script's mutable struct crosses by value, as an immutable one does.
bool is_mutable_c_struct(Value *type);
// The type of the values that stand for a declared one: a Ref{T} is given as a Ptr{T}.
Value *passed_type(Value *declared);

typedef struct {
  Value *type; // as passed_type() gives it
  Passing passing;
  size_t size; // in C
} Crossing;

// A machine word that holds a scalar of this crossing, widened as C widens it.
uint64_t widened(Crossing crossing, const void *scalar);

struct Signature {
  Value *declared_result, *declared_args;
  int fixed_count; // of the arguments before the variadic ones, or -1
  int count;
  Crossing result, *args;
  bool has_floats, has_structs;
  ffi_cif cif;
  int split;         // the argument that a call passes as two, or -1; see registers.h
  ffi_cif split_cif; // for such a call
};

// `args` is a tuple type. Throws if C has no such signature. Never freed, as types are not.
Signature *c_signature(Value *result, Value *args, int fixed_count);
// Empties its cache.
void forget_c_signatures(void);
