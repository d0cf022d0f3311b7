// What the JIT tells @snoop about a compilation, beyond how long it took.
#pragma once

#include "jit/infer/infer.h"
#include "runtime/object/log.h"

// A span in the event log, during which state.compiling is set.
typedef struct {
  Instance *outer;
  int span;
  // To be filled in before its end:
  Tier tier;
  bool is_cached;
  Interval background;
} Compilation;
// Each notes what triggered it.
Compilation begin_compilation(Instance *instance);
Compilation begin_tier_up(const Code *code);
void end_compilation(Compilation compilation);

// Notes what in the code's optimized IR is known to be slow to compile.
void note_symptoms(const Code *code);
