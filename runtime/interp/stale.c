// Clearing stale registers.
//
// The collector takes whatever is on the stack to be alive. So a variable that will never be read
// again, such as the first node of a queue, would keep all that is ever linked to it. Clearing each
// register after its last use would slow every call, so it is done only when there is a collection,
// in the frames that are waiting then.
#include "lang/ir/liveness.h"
#include "runtime/dispatch/body.h"
#include "runtime/object/coroutine.h"
#include "runtime/object/trace.h"

typedef struct DeadRegisters {
  LIST(int) list;
} DeadRegisters;

static void list_dead_variables(const IrFunction *ir, int pc, DeadRegisters *dead) {
  enum { MOST_STEPS = 1 << 22 }; // each variable takes a search of the whole function
  for (int slot = 0; slot < ir->slots.count && slot < MOST_STEPS / ir->statements.count; slot++)
    if (!is_live_at(ir, pc, (Operand){OPERAND_SLOT, slot})) PUSH(dead->list, slot);
}

static void list_dead_temporaries(const Body *body, int pc, DeadRegisters *dead) {
  const int *last_use = last_uses(body->ir);
  int unused_results = body->ir->slots.count;
  PUSH(dead->list, unused_results);
  for (int i = 0; i < body->ir->statements.count; i++) {
    int result = body->instructions[i].result;
    if (result != unused_results && (pc <= i || pc > last_use[i])) PUSH(dead->list, result);
  }
}

static const DeadRegisters *dead_registers(Body *body, int pc) {
  if (!body->dead) body->dead = NEW_ARRAY(DeadRegisters *, body->ir->statements.count);
  if (body->dead[pc]) return body->dead[pc];
  DeadRegisters *dead = NEW(DeadRegisters);
  list_dead_variables(body->ir, pc, dead);
  list_dead_temporaries(body, pc, dead);
  // After the registers come the operands of this statement, and then those of earlier ones.
  const Instruction *instruction = &body->instructions[pc];
  for (int i = instruction->count - (instruction->builtin != NULL); i < body->most_operands; i++)
    PUSH(dead->list, body->register_count + i);
  return body->dead[pc] = dead;
}

static void clear_frames(const Frame *innermost) {
  for (const Frame *frame = innermost; frame; frame = frame->caller) {
    if (!frame->body) continue;
    const DeadRegisters *dead = dead_registers(frame->body, frame->pc);
    for (int i = 0; i < dead->list.count; i++) frame->registers[dead->list.items[i]] = NULL;
  }
}

void clear_dead_registers(void) {
  clear_frames(state.frame);
  for (int i = 0; i < coroutines.count; i++) {
    Coroutine *other = coroutines.items[i];
    if (!other->resume_at || !other->has_stale_frames) continue;
    clear_frames(other->state.frame);
    other->has_stale_frames = false; // this also keeps its stack, if that started a collection
  }
}
