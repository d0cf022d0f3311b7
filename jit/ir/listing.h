// Typed IR as text.
#pragma once

#include "jit/ir/typed.h"
#include "runtime/natives/listing.h"

// Listings that share one give an operation, variable or block the same number. It starts as
// zeroes.
typedef struct {
  Map numbers;
  intptr_t ops, variables, blocks;
} Numbering;

Listing *list_typed(const TypedFunction *function, Numbering *numbering, bool marks_unstable);
// The named variables, with their types.
Listing *list_variables(const TypedFunction *function);
// `after`, with the rows of `before` that it has lost, and the change of each row.
Listing *compare_listings(const Listing *before, const Listing *after);
