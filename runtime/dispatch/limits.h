// Limits: the safeguards against compile-time cliffs. Each is a number. With one off, the same
// code runs up to a hard ceiling, which keeps compilation finite. docs/limits.md explains each.
#pragma once

#include "lang/base/syntax.h"

// name, default, ceiling
#define LIMITS(X)                                                                                  \
  X(tuple_unroll, 32, 8192)                                                                        \
  X(type_growth, 3, 64)                                                                            \
  X(infer_budget, 100, 1000000)                                                                    \
  X(union_split, 4, 64)                                                                            \
  X(inline_cost, 60, 1000)                                                                         \
  X(inline_growth, 800, 100000)                                                                    \
  X(constant_elements, 256, 1 << 28)                                                               \
  X(constant_size, 1024, 1 << 28)                                                                  \
  X(function_size, 4000, 1000000000)

#define LIMIT_ID(name, ...) LIMIT_##name,
typedef enum { LIMITS(LIMIT_ID) LIMIT_COUNT } Limit;

// inline_growth and function_size allow this many times more to a loop, which repays it.
enum { LOOP_ALLOWANCE = 4 };

// The values in force; one that is off is at its ceiling.
extern int64_t limits[LIMIT_COUNT];
extern const int64_t default_limits[LIMIT_COUNT];
bool is_limit_off(Limit limit);
Symbol *limit_name(Limit limit);

// Logs that the compiler stopped short while working on `instance`.
struct Instance;
void note_limit(Limit limit, struct Instance *instance, Location location);

// LIMIT_COUNT unless the value is the name of a limit.
Limit find_limit(const void *name);
// Throws if there is no such limit.
Limit limit_named(Symbol *name);
// A negative value turns the limit off. Discards all instances, which the old value shaped.
void set_limit(Limit limit, int64_t value);
