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

// What LLVM takes, in the units of interp/tier.h: a fixed part, and a unit for each so many
// operations. These are half of the true costs, since code that has got this far tends to go on.
enum { FIXED_IF_MINOR = 4, FIXED_WITHOUT_LOOP = 10, FIXED_WITH_LOOP = 16 };
enum { OPERATIONS_IF_LARGE = 40, OPERATIONS_IF_MINOR = 8, OPERATIONS_IN_FULL = 4 };
enum { INSTRUCTIONS_PER_OPERATION = 2 };

int jit_compile_cost(Instance *instance) {
  Code *code = infer_instance(instance, CODE_GENERAL);
  int operations = code->inferred->size;
  int fixed = has_loop(code) ? FIXED_WITH_LOOP : FIXED_WITHOUT_LOOP;
  if (is_minor(code)) fixed = FIXED_IF_MINOR;
  if (is_large(code, (int64_t)operations * INSTRUCTIONS_PER_OPERATION))
    return fixed + operations / OPERATIONS_IF_LARGE;
  return fixed + operations / (is_minor(code) ? OPERATIONS_IF_MINOR : OPERATIONS_IN_FULL);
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

// In nanoseconds. Several of LLVM's passes are quadratic, so an instruction costs more in a larger
// function.
static int64_t time_to_optimize(int64_t instructions) {
  enum { NANOSECONDS_EACH = 30000, SIZE_THAT_DOUBLES_IT = 10000 };
  return instructions * NANOSECONDS_EACH * (1 + instructions / SIZE_THAT_DOUBLES_IT);
}

TierUp *new_tier_up(const Unit *unit, Code *code) {
  int64_t instructions = count_instructions(unit);
  TierUp tier_up = {code, instructions,
                    .earliest = monotonic_now() + time_to_optimize(instructions)};
  return duplicate(&tier_up, sizeof tier_up);
}

// Code tiers up once it has run for as long as optimizing it would take. The counts give an upper
// bound on that, at a nanosecond an instruction; a call may skip most of them. The clock gives
// another, the time since it was compiled. Both must be reached.
bool is_due_for_tier_up(TierUp *tier_up) {
  enum { INSTRUCTIONS_PER_TRIP = 50 };
  int64_t most_time =
      ++tier_up->calls * tier_up->instructions + tier_up->trips * INSTRUCTIONS_PER_TRIP;
  return most_time >= time_to_optimize(tier_up->instructions) &&
         monotonic_now() >= tier_up->earliest && may_compile();
}
