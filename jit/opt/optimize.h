// The optimizer: rewrites typed IR so that generic code costs no more than specific code.
#pragma once

#include "jit/infer/infer.h"
#include "jit/ir/listing.h"

// The code's optimized IR, made on first request and kept for inlining.
TypedFunction *optimized_ir(Code *code);
// Whether any caller could yet want that IR. It must have been made.
bool may_be_inlined(const Code *code);

// The IR as each pass left it, for @explore. The first is inference's.
typedef struct {
  const char *pass;
  const Listing *listing;
} Snapshot;
typedef struct {
  Numbering numbering;
  LIST(Snapshot) snapshots;
} Trail;
// Optimizes a listing's code afresh.
const Trail *trail_of_passes(Code *code);
