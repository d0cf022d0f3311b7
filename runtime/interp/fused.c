// Running superinstructions; see fused.h.
#include "runtime/interp/fused.h"

#include "runtime/builtins/builtins.h"
#include "runtime/builtins/compute.h"
#include "runtime/object/collector.h"
#include "runtime/object/layout.h"

#include <string.h>

typedef uint64_t (*Native)(uint64_t, uint64_t, uint64_t, uint64_t);

static Superinstruction *newest;

void forget_fused(void) {
  for (Superinstruction *older = NULL; newest; newest = older) {
    older = newest->older;
    *newest = (Superinstruction){.world = LAST_WORLD};
  }
}

// Those from before a definition are of no more use, and would keep what it has replaced.
void add_fused(CallSite *site, Superinstruction *fused) {
  if (newest && newest->latest_world != latest_world) forget_fused();
  fused->older = newest;
  newest = fused;
  // A site keeps those that have been of most use lately, and tries them in that order.
  enum { MOST_KEPT = 4 };
  Superinstruction *rest = site->fused;
  site->fused = NULL;
  Superinstruction **end = &site->fused;
  for (int kept = 0; kept < MOST_KEPT && rest; kept++) {
    Superinstruction **best = &rest;
    for (Superinstruction **link = best; *link; link = &(*link)->next)
      if ((*link)->uses > (*best)->uses) best = link;
    *end = *best;
    *best = (*end)->next;
    (*end)->uses = 0;
    end = &(*end)->next;
  }
  *end = fused;
}

static inline uint64_t load_narrow(const void *address, int bytes) {
  typedef uint16_t Unaligned16 __attribute__((aligned(1)));
  typedef uint32_t Unaligned32 __attribute__((aligned(1)));
  return bytes == 1   ? *(const uint8_t *)address
         : bytes == 2 ? *(const Unaligned16 *)address
                      : *(const Unaligned32 *)address;
}

static inline void store(void *address, uint64_t word, int bytes) {
  if (bytes == sizeof word)
    memcpy(address, &word, sizeof word);
  else if (bytes == 1)
    *(uint8_t *)address = (uint8_t)word;
  else
    memcpy(address, &word, (size_t)bytes);
}

static uint64_t narrow_intrinsic(const Step *step, const uint64_t *words) {
  Bits operands[] = {words[step->a], words[step->b], words[step->c]};
  intrinsic_on_bits((unsigned)step->index)((uint8_t)(step->number >> 8), (uint8_t)step->number,
                                           operands);
  return (uint64_t)operands[0];
}

// Returns the step that it left by. Each step jumps straight to the next one's code, which the
// processor predicts better than one shared `switch`.
static const Step *run_steps(const Superinstruction *fused, Frame *frame) {
#define LABEL_OF_INTRINSIC(name, ...) [STEP_INTRINSIC + BUILTIN_##name] = &&name,
  static const void *const labels[] = {[STEP_REGISTER] = &&read_register,
                                       [STEP_GUARD] = &&guard,
                                       [STEP_GUARD_NOT] = &&guard_not,
                                       [STEP_GUARD_TYPE] = &&guard_type,
                                       [STEP_JUMP] = &&jump,
                                       [STEP_MOVE] = &&move,
                                       [STEP_STORE] = &&store,
                                       [STEP_SET_REGISTER] = &&set_register,
                                       [STEP_EXIT] = &&exit,
                                       [STEP_LINE] = &&line,
                                       [STEP_LOAD] = &&load,
                                       [STEP_LOAD_NARROW] = &&load_narrow,
                                       [STEP_ELEMENT] = &&element,
                                       [STEP_SELECT] = &&select,
                                       [STEP_BOX_INT] = &&box_int,
                                       [STEP_BOX_FLOAT] = &&box_float,
                                       [STEP_NEW] = &&new,
                                       [STEP_CALL] = &&call,
                                       [STEP_NEW_BUFFER] = &&new_buffer,
                                       [STEP_NEW_STRING] = &&new_string,
                                       [STEP_NARROW_INTRINSIC] = &&narrow,
                                       INTRINSICS(LABEL_OF_INTRINSIC)};
  Value **registers = frame->registers;
  uint64_t words[MOST_WORDS];
  for (int i = 0; i < fused->constant_count; i += 4) memcpy(words + i, fused->constants + i, 32);
  const Step *step = fused->steps;
  goto *labels[step->kind];

// clang-format off
#define A words[step->a]
#define B words[step->b]
#define C words[step->c]
#define NEXT goto *labels[(++step)->kind]
#define SET(value) words[step->to] = (uint64_t)(value); NEXT
#define GUARD(holds) if (__builtin_expect(holds, true)) NEXT; goto jump
#define IS_TYPED(box) ((box) && ((Value *)(box))->type == (DataType *)step->number)
read_register: words[step->to] = (uint64_t)registers[step->index]; GUARD(IS_TYPED(words[step->to]));
guard:         GUARD(A == (uint64_t)step->number);
guard_not:     GUARD(A != (uint64_t)step->number);
guard_type:    GUARD(IS_TYPED(A));
jump:          step = fused->steps + step->exit; goto *labels[step->kind];
move:          memmove((void *)A, (void *)B, C); NEXT;
store:         store((char *)A + step->number, B, step->index); NEXT;
set_register:  registers[step->index] = (Value *)A; NEXT;
exit:          frame->fused_pc = 0; return step;
line:          *(volatile int *)&frame->fused_pc = step->index; NEXT;
load:          memcpy(&words[step->to], (char *)A + step->number, sizeof *words); NEXT;
load_narrow:   SET(load_narrow((char *)A + step->number, step->index));
element:       SET(A + (B - 1) * (uint64_t)step->number);
select:        SET(A ? B : C);
box_int:       SET(box_int((int64_t)A));
box_float:     SET(box_float(real_of(A, 64)));
new:           SET(new_box((DataType *)step->number));
new_buffer:    SET(allocate_data(A * (uint64_t)step->number, (Contents)step->index));
new_string:    SET(new_string(NULL, A));
call:          SET(((Native)step->number)(A, B, C, words[step->index]));
narrow:        SET(narrow_intrinsic(step, words));
#define RUN_INTRINSIC(name, ...) name: SET(compute_##name(64, 64, A, B, C));
  INTRINSICS(RUN_INTRINSIC)
  // clang-format on
}

int run_fused(CallSite *site, Frame *frame) {
  // Most of run_steps()'s words are never set. In a loop that allocates only there, what other
  // calls left in them would be seen by every collection.
  if (__builtin_expect(has_unwiped_frame, false)) {
    has_unwiped_frame = false;
    wipe_stack();
  }
  for (Superinstruction *fused = site->fused; fused; fused = fused->next) {
    if (fused->world != state.world || fused->latest_world != latest_world) {
      *site = (CallSite){site->cache, .calls = -CALLS_BEFORE_RECORDING};
      return 0;
    }
    const Step *exit = run_steps(fused, frame);
    if (exit->index == frame->pc) continue;
    fused->uses++;
    frame->pc = exit->index;
    return (int)exit->number;
  }
  return 0;
}
