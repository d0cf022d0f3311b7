// Values. A *box* is a word that points to a type, followed by the payload:
//
//     1.5        [Float64 | 0x3ff8000000000000]
//     (1, 2.0)   [Tuple{Int,Float64} | 1 | 2.0]
//
// The interpreter holds every value as a pointer to a box, so it can always ask for the type.
// Compiled code knows most types beforehand, and holds only payloads.
//
// A box that C must look into has a struct, here or in types.h and module.h. Programs read the
// members that are marked "visible" there as fields, under the same names.
#pragma once

#include "lang/base/symbol.h"

typedef struct DataType DataType;
typedef struct Module Module;

typedef struct Value {
  DataType *type;
} Value;
typedef LIST(Value *) ValueList;

// Every box starts with a Value, so this cast is always sound.
#define VALUE(box) ((Value *)(box))

static inline void *payload(const Value *value) { return (void *)(value + 1); }

typedef struct {
  Value header;
  int64_t length;
  char bytes[]; // followed by a NUL
} String;

extern Value *nothing_value, *true_value, *false_value;

// Int64s from SMALLEST_SHARED_INT up, SHARED_INTS of them, have one box each.
enum { SMALLEST_SHARED_INT = -512, SHARED_INTS = 2048 };
static inline bool is_shared_int(int64_t number) {
  return (uint64_t)number - (uint64_t)SMALLEST_SHARED_INT < SHARED_INTS;
}
Value *box_int(int64_t number);
Value *box_float(double number);
static inline Value *box_bool(bool truth) { return truth ? true_value : false_value; }
static inline int64_t unbox_int(const Value *value) { return *(int64_t *)payload(value); }

// A string of `length` bytes, copied from `bytes`, or left to be filled if that is NULL.
String *new_string(const char *bytes, size_t length);
Value *string_value(const char *text);

// `a === b`, and a hash that agrees with it.
bool values_identical(Value *a, Value *b);
uint64_t value_hash(Value *value);

// Makes `nothing`, the Bools and the small integers.
void create_core_values(void);
