// The checking build, `vitro-checked`. It gives up speed to stop at the first sign of a mistake in
// Vitro itself; docs/testing.md lists its checks.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifndef VITRO_CHECKED
#define VITRO_CHECKED 0
#endif

// Fault injection, for tests: the next `to_pass` allocations or stack checks succeed, and then
// `to_fail` of them fail.
typedef struct {
  int64_t to_pass, to_fail;
} Fault;
extern Fault allocation_fault, stack_fault;

static inline bool strikes(Fault *fault) {
  return VITRO_CHECKED && fault->to_fail > 0 && fault->to_pass-- <= 0 && fault->to_fail--;
}
