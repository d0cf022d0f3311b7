// Estimating and choosing what LLVM spends; see effort.h.
#include "jit/effort.h"

#include "jit/opt/optimize.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/limits.h"
#include "runtime/interp/tier.h"
#include "runtime/object/clock.h"

static bool has_loop(Code *code) {
  const BlockList *blocks = &optimized_ir(code)->blocks;
  for (int b = 0; b < blocks->count; b++)
    if (blocks->items[b]->is_in_loop) return true;
  return false;
}

// Compiled callers inline a small library method, so its own machine code serves only dynamic
// calls, whose dispatch and boxing cost more than it does.
static bool is_minor(Code *code) {
  return !has_loop(code) && code->kind == CODE_GENERAL && code->instance->method->is_library &&
         !code->instance->method->is_osr_entry && !code->inferred->is_recursive &&
         !(code->instance->body->ir->flags & FUNCTION_NOINLINE) &&
         code->inferred->inline_cost <= limits[LIMIT_inline_cost];
}

static bool is_large(Code *code, int64_t instructions) {
  return instructions > limits[LIMIT_function_size] * (has_loop(code) ? LOOP_ALLOWANCE : 1);
}

// These are half of what was measured, since code that has got this far tends to go on.
int jit_compile_cost(Instance *instance) {
  enum { INSTRUCTIONS_PER_SIZE = 2 };
  Code *code = infer_instance(instance, CODE_GENERAL);
  int fixed = is_minor(code) ? 4 : has_loop(code) ? 16 : 10;
  int size = code->inferred->size;
  if (is_large(code, (int64_t)size * INSTRUCTIONS_PER_SIZE)) return fixed + size / 40;
  return fixed + size / (is_minor(code) ? 8 : 4);
}

bool plan_effort(Unit *unit, Code *code) {
  bool stays_quick = !code->inferred->tier_up && is_large(code, count_instructions(unit));
  if (stays_quick)
    note_limit(LIMIT_function_size, code->instance, code->instance->body->ir->location);
  set_effort(unit,
             stays_quick      ? EFFORT_LINEAR
             : is_minor(code) ? EFFORT_QUICK_EMISSION
                              : EFFORT_FULL,
             has_loop(code));
  return stays_quick && settings.optimization > 0;
}

// In nanoseconds. Several of LLVM's passes are quadratic.
static int64_t time_to_optimize(int64_t instructions) {
  enum { EACH = 30000, TWICE_AS_DEAR_AT = 10000 };
  return instructions * EACH * (1 + instructions / TWICE_AS_DEAR_AT);
}

TierUp *new_tier_up(const Unit *unit, Code *code) {
  int64_t instructions = count_instructions(unit);
  TierUp tier_up = {code, instructions,
                    .earliest = monotonic_now() + time_to_optimize(instructions)};
  return duplicate(&tier_up, sizeof tier_up);
}

// An instruction takes about a nanosecond, but a call may skip most of them. So the counts tell
// only that the code is in use, and the clock makes sure that the wait is no longer than the run so
// far.
bool is_due_for_tier_up(TierUp *tier_up) {
  enum { INSTRUCTIONS_PER_TRIP = 50 };
  int64_t most_time =
      ++tier_up->calls * tier_up->instructions + tier_up->trips * INSTRUCTIONS_PER_TRIP;
  return most_time >= time_to_optimize(tier_up->instructions) &&
         monotonic_now() >= tier_up->earliest && may_compile();
}
