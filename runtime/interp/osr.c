// On-stack replacement (OSR): moving a call to compiled code while it is running.
//
// When a loop gets hot, the rest of the call becomes a function of its own, an *OSR entry*:
//
//     function total(n)                  function entry(n, sum, i)
//         sum = 0; i = 1                     @goto header
//         while i <= n                       sum = 0; i = 1
//             sum += i; i += 1               @label header
//         end                                while i <= n ... end
//         return sum                         return sum
//     end                                end
//
// Its arguments are the registers that are live at the loop header. Its IR is the original's,
// behind a prologue that puts the arguments back in their variables, pushes the handlers that were
// active, and jumps to the header. From there on it is a method like any other: specialized on the
// types of its arguments, inferred, compiled and invalidated. The interpreted frame waits, and
// returns what the entry returns.
#include "lang/ir/liveness.h"
#include "runtime/interp/deoptimization.h"
#include "runtime/interp/tier.h"

#include <assert.h>
#include <string.h>

typedef LIST(Operand) OperandList;

// An instance has one for each loop header, and for each set of registers that have values there.
typedef struct OsrEntry {
  int header;
  OperandList used;  // by some statement that can be reached from the header
  OperandList given; // those of them that have values
  OperandList live;  // and those of these that can be read before they are set again
  Method *method;
  struct OsrEntry *next;
  const Speculation *speculation; // or NULL
  bool has_failed;                // a guard has failed, so this entry is not used again
} OsrEntry;

bool can_osr_at(const Body *body, int header) {
  const IrFunction *ir = body->ir;
  if (ir->flags & FUNCTION_GENERATED) return false;
  if (can_speculate(body)) return true;
  // Without guards, compiled code has no way to change worlds.
  const bool *reachable = reachable_from(ir, header);
  for (int i = 0; i < ir->statements.count; i++) {
    Opcode op = ir->statements.items[i].op;
    if (reachable[i] && (op == IR_METHOD || op == IR_LATEST_WORLD)) return false;
  }
  return true;
}

static OperandList used_registers(const IrFunction *ir, int header) {
  int count = ir->statements.count;
  const bool *reachable = reachable_from(ir, header);
  bool *is_used[] = {
      [OPERAND_TEMP] = allocate((size_t)count), [OPERAND_SLOT] = allocate((size_t)ir->slots.count)};
  OperandList used = {0};
  for (int i = 0; i < count; i++) {
    const Statement *user = &ir->statements.items[i];
    for (int k = 0; reachable[i] && k < user->count; k++) {
      Operand operand = user->operands[k];
      // A temporary is set before its uses, so it can be live only if it is set before the header.
      bool may_be_live =
          operand.kind == OPERAND_SLOT || (operand.kind == OPERAND_TEMP && operand.index < header);
      if (!may_be_live || is_used[operand.kind][operand.index]) continue;
      is_used[operand.kind][operand.index] = true;
      if (operand.kind == OPERAND_SLOT || is_live_at(ir, header, operand)) PUSH(used, operand);
    }
  }
  return used;
}

// How the original's registers and statements are numbered in the OSR entry.
typedef struct {
  IrFunction *ir;
  int first_slot;
  int *slot_of_temp; // 0 unless live: such a temporary now has two sources, so it needs a slot
  int *position;
} Renumbering;

static Operand renumber(const Renumbering *to, Operand operand) {
  if (operand.kind == OPERAND_SLOT) return (Operand){OPERAND_SLOT, to->first_slot + operand.index};
  if (operand.kind != OPERAND_TEMP) return operand;
  int slot = to->slot_of_temp[operand.index];
  return slot ? (Operand){OPERAND_SLOT, slot}
              : (Operand){OPERAND_TEMP, to->position[operand.index]};
}

static void append_assign(IrFunction *ir, int slot, Operand value, int handler, Location location) {
  Operand *operands = duplicate(&value, sizeof value);
  PUSH(ir->statements, (Statement){IR_ASSIGN, 0, slot, handler, 1, operands, location});
}

static void append_copy(const Renumbering *to, Statement statement, int index) {
  statement.operands = duplicate(statement.operands, (size_t)statement.count * sizeof(Operand));
  for (int k = 0; k < statement.count; k++)
    statement.operands[k] = renumber(to, statement.operands[k]);
  if (statement.handler >= 0) statement.handler = to->position[statement.handler];
  if (is_jump(statement.op)) statement.target = to->position[statement.target];
  if (statement.op == IR_ASSIGN || statement.op == IR_UNSET) statement.target += to->first_slot;
  PUSH(to->ir->statements, statement);
  if (to->slot_of_temp[index])
    append_assign(to->ir, to->slot_of_temp[index], (Operand){OPERAND_TEMP, to->position[index]},
                  statement.handler, statement.location);
}

// Outermost first. Returns the innermost IR_ENTER that it appended, or -1.
static int append_handlers(const Renumbering *to, const IrFunction *original, int handler) {
  if (handler < 0) return -1;
  Statement enter = original->statements.items[handler];
  enter.handler = append_handlers(to, original, enter.handler);
  enter.target = to->position[enter.target];
  PUSH(to->ir->statements, enter);
  return to->ir->statements.count - 1;
}

static IrFunction *entry_ir(const IrFunction *original, int start, OperandList live) {
  const Statement *header = &original->statements.items[start];
  int count = original->statements.count;
  IrFunction *ir = duplicate(original, sizeof *original);
  memset(&ir->slots, 0, sizeof ir->slots);
  memset(&ir->statements, 0, sizeof ir->statements);
  ir->is_variadic = false;
  ir->location = header->location;

  PUSH(ir->slots, (Slot){0});
  for (int i = 0; i < live.count; i++) PUSH(ir->slots, (Slot){0});
  ir->argument_count = ir->slots.count;
  Renumbering to = {ir, ir->slots.count, NEW_ARRAY(int, count), NEW_ARRAY(int, count)};
  for (int i = 0; i < original->slots.count; i++) PUSH(ir->slots, original->slots.items[i]);
  for (int i = 0; i < live.count; i++) {
    if (live.items[i].kind != OPERAND_TEMP) continue;
    to.slot_of_temp[live.items[i].index] = ir->slots.count;
    PUSH(ir->slots, (Slot){0});
  }

  int position = ir->argument_count; // an assignment per argument but the first, and the jump
  for (int h = header->handler; h >= 0; h = original->statements.items[h].handler) position++;
  for (int i = 0; i < count; i++) {
    to.position[i] = position;
    position += to.slot_of_temp[i] ? 2 : 1;
  }

  for (int i = 0; i < live.count; i++)
    append_assign(ir, renumber(&to, live.items[i]).index, (Operand){OPERAND_SLOT, 1 + i}, -1,
                  header->location);
  int handler = append_handlers(&to, original, header->handler);
  PUSH(ir->statements,
       (Statement){IR_GOTO, 0, to.position[start], handler, 0, NULL, header->location});
  for (int i = 0; i < count; i++) append_copy(&to, original->statements.items[i], i);
  return ir;
}

static IrFunction *ir_for(const Body *body, const OsrEntry *entry) {
  const Speculation *guarded = entry->speculation;
  if (!guarded) return entry_ir(body->ir, entry->header, entry->live);
  OperandList live = {0};
  for (int i = 0; i < entry->live.count; i++) {
    Operand reg = entry->live.items[i];
    if (reg.kind == OPERAND_TEMP) reg.index = guarded->result[reg.index];
    PUSH(live, reg);
  }
  return entry_ir(guarded->ir, guarded->start[entry->header], live);
}

static Value *register_value(const Body *body, Value *const *registers, Operand reg) {
  return registers[reg.kind == OPERAND_SLOT ? reg.index : body->instructions[reg.index].result];
}

static bool are_same(OperandList a, OperandList b) {
  return a.count == b.count &&
         (a.count == 0 || !memcmp(a.items, b.items, (size_t)a.count * sizeof(Operand)));
}

static OsrEntry *find_entry(Instance *instance, int header, Value *const *registers) {
  const Body *body = instance->body;
  OsrEntry *entry = instance->osr_entries;
  while (entry && entry->header != header) entry = entry->next;
  OperandList used = entry ? entry->used : used_registers(body->ir, header);
  OperandList given = {0};
  for (int i = 0; i < used.count; i++)
    if (register_value(body, registers, used.items[i])) PUSH(given, used.items[i]);
  for (; entry; entry = entry->next)
    if (entry->header == header && !entry->has_failed && are_same(entry->given, given))
      return entry;

  entry = NEW(OsrEntry);
  *entry = (OsrEntry){
      header, used, given, .method = NEW(Method), instance->osr_entries, speculate(body, header)};
  for (int i = 0; i < given.count; i++)
    if (is_live_at(body->ir, header, given.items[i])) PUSH(entry->live, given.items[i]);
  *entry->method = (Method){.signature = name_Tuple->wrapper,
                            .is_osr_entry = true,
                            .part_of = instance->method,
                            .worlds = {body->world, LAST_WORLD},
                            .ir = ir_for(body, entry),
                            .captured = instance->statics + body->ir->type_var_count};
  return instance->osr_entries = entry;
}

const OsrTransfer *prepare_osr(Instance *instance, int header, Value *const *registers) {
  OsrEntry *entry = find_entry(instance, header, registers);
  ValueList args = {0};
  PUSH(args, nothing_value);
  for (int i = 0; i < entry->live.count; i++)
    PUSH(args, register_value(instance->body, registers, entry->live.items[i]));
  Instance *rest =
      instance_for(entry->method, VALUE(signature_of(args.items, args.count)), instance->statics);
  rest->native = jit_compile(rest);
  return rest->native ? duplicate(&(OsrTransfer){entry, rest->native, args}, sizeof(OsrTransfer))
                      : NULL;
}

Value *run_osr(Instance *instance, const OsrTransfer *transfer, Value **registers,
               const Resumption **resumption) {
  const Body *body = instance->body;
  const Speculation *speculation = transfer->entry->speculation;
  assert(holds_in(transfer->code->worlds, state.world));
  // The frame waits for as long as the loop runs, so it must not hold on to where the loop began.
  for (int reg = 0; reg < body->register_count + body->most_operands; reg++)
    if (!speculation || !speculation->is_left_to_frame[reg]) registers[reg] = NULL;
  Value *result = transfer->code->boxed(transfer->args.items, transfer->args.count, transfer->code);
  *resumption = speculation ? deoptimize(speculation, body, result, registers) : NULL;
  if (!*resumption) return result;
  transfer->entry->has_failed |= (*resumption)->has_wrong_type;
  if (!(*resumption)->is_planned) instance->hotness = 0; // another compilation has to be earned
  return NULL;
}

const Speculation *newest_speculation(const Instance *instance) {
  return instance->osr_entries ? instance->osr_entries->speculation : NULL;
}

bool has_speculated(const Instance *instance) {
  const Speculation *newest = newest_speculation(instance);
  for (int i = 0; newest && i < newest->exits.count; i++)
    if (!newest->exits.items[i].is_planned) return true;
  return false;
}

void retire_osr_entries(Instance *toplevel) {
  for (OsrEntry *entry = toplevel->osr_entries; entry; entry = entry->next)
    entry->method->has_returned = true;
}
