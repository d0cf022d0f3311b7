// Adding guards and exits to lowered IR; see deoptimization.h.
#include "runtime/interp/deoptimization.h"

#include "lang/ir/liveness.h"
#include "runtime/builtins/builtins.h"
#include "runtime/builtins/memory.h"
#include "runtime/object/log.h"

enum { LONGEST_FUNCTION = 2000 }; // in statements; working out what to save is more than linear

typedef struct {
  const Body *body;
  const IrFunction *original;
  const bool *reachable;
  bool *is_in_loop; // by statement
  int *last_use;    // by temporary
  int outer_end;    // see end_of_outer_loop()
  Speculation *made;
  IrFunction *ir;
  Location location; // and handler, of the statements being appended
  int handler;
} Rewriter;

static void mark_loops(Rewriter *r) {
  const Statement *statements = r->original->statements.items;
  for (int i = 0; i < r->original->statements.count; i++)
    for (int k = statements[i].target; is_jump(statements[i].op) && k <= i; k++)
      r->is_in_loop[k] = true;
}

// A loop that is joined in the middle vectorizes badly, as nothing is known of its counter. So if
// an innermost loop lies in another, it exits where that one jumps back, which is returned; or 0.
// The next entry begins there, and has the inner loop whole.
static int end_of_outer_loop(const IrFunction *ir, int header) {
  bool has_ended = false;
  for (int i = header; i < ir->statements.count; i++) {
    const Statement *it = &ir->statements.items[i];
    if (!is_jump(it->op) || it->target > i) continue;
    if (it->target < header) return has_ended ? i : 0;
    if (it->target > header && !has_ended) return 0;
    has_ended = true;
  }
  return 0;
}

// The global that is operand `k` of statement `i`, if it deserves a guard.
static Binding *guarded_global(const Rewriter *r, int i, int k) {
  const Statement *user = &r->original->statements.items[i];
  if (user->op == IR_IS_DEFINED || user->operands[k].kind != OPERAND_GLOBAL || !r->is_in_loop[i] ||
      !r->reachable[i])
    return NULL;
  Binding *owner = r->body->bindings[user->operands[k].index]->owner;
  bool is_untyped = owner && owner->kind == BINDING_VARIABLE && !owner->declared_type;
  return is_untyped && owner->value && is_worth_guessing(owner) ? owner : NULL;
}

static Operand constant(Rewriter *r, Value *value) {
  PUSH(r->ir->constants, value_node(value));
  return (Operand){OPERAND_CONSTANT, r->ir->constants.count - 1};
}

static Operand append(Rewriter *r, Opcode op, int target, const Operand *operands, int count) {
  PUSH(r->ir->statements,
       (Statement){op, 0, target, r->handler, count,
                   duplicate(operands, (size_t)count * sizeof(Operand)), r->location});
  return (Operand){OPERAND_TEMP, r->ir->statements.count - 1};
}

static Operand builtin(Rewriter *r, const char *name) {
  return constant(r, binding_value(binding_of(core_module, intern(name))));
}

#define CALL_BUILTIN(r, name, ...)                                                                 \
  append(r, IR_CALL, 0, (Operand[]){builtin(r, name), __VA_ARGS__},                                \
         1 + (int)(sizeof((Operand[]){__VA_ARGS__}) / sizeof(Operand)))

// Makes a jump that was appended earlier go to the next statement.
static void land_here(Rewriter *r, int jump) {
  r->ir->statements.items[jump].target = r->ir->statements.count;
}

static void exit_unless(Rewriter *r, Operand condition, int statement, Binding *binding) {
  int jump = append(r, IR_GOTO_UNLESS, 0, &condition, 1).index;
  PUSH(r->made->exits, (Exit){new_box(type_Box), statement, jump, binding,
                              binding && binding->value ? dispatch_type(binding->value) : NULL});
}

// Returns the global's value, now of known type.
static Operand guard_type(Rewriter *r, Operand global, int statement, Binding *binding) {
  Operand value = append(r, IR_READ, 0, &global, 1);
  Operand type = constant(r, VALUE(dispatch_type(binding->value)));
  exit_unless(r, CALL_BUILTIN(r, "isa", value, type), statement, binding);
  return CALL_BUILTIN(r, "typeassert", value, type);
}

// Through a Buffer, since a Ptr is a number, and would put this address in the cached code.
static Operand load_world(Rewriter *r, const World *world) {
  Value *buffer = box_bits(pointer_type(name_Buffer, VALUE(type_UInt64)), &world);
  return CALL_BUILTIN(r, "buffer_get", constant(r, buffer), constant(r, box_int(1)));
}

// An assignment at top level starts a new world if it hides a name from another module.
static Binding *hidden_name(const Rewriter *r, const Statement *statement) {
  if (statement->op != IR_ASSIGN_GLOBAL || r->original->name) return NULL;
  Binding *binding = r->body->bindings[statement->target];
  return resolve_binding(binding) != binding ? binding : NULL;
}

static void guard_world(Rewriter *r, int statement) {
  Opcode op = r->original->statements.items[statement].op;
  Binding *hidden = hidden_name(r, &r->original->statements.items[statement]);
  if (hidden) exit_unless(r, constant(r, false_value), statement, hidden);
  if (op == IR_METHOD) exit_unless(r, constant(r, false_value), statement, NULL);
  if (op != IR_LATEST_WORLD) return;
  Operand current = load_world(r, &state.world);
  exit_unless(r, CALL_BUILTIN(r, "===", current, load_world(r, &latest_world)), statement, NULL);
}

// A jump still has its old target afterwards.
static void copy_statement(Rewriter *r, int i) {
  Statement copy = r->original->statements.items[i];
  r->location = copy.location;
  r->handler = copy.handler = copy.handler < 0 ? -1 : r->made->result[copy.handler];
  r->made->start[i] = r->ir->statements.count;
  if (r->reachable[i]) guard_world(r, i);
  if (r->outer_end && (i == r->outer_end || i == r->outer_end + 1)) {
    exit_unless(r, constant(r, false_value), i, NULL);
    r->made->exits.items[r->made->exits.count - 1].is_planned = true;
  }
  copy.operands = duplicate(copy.operands, (size_t)copy.count * sizeof(Operand));
  for (int k = 0; k < copy.count; k++) {
    Operand *operand = &copy.operands[k];
    Binding *binding = guarded_global(r, i, k);
    if (operand->kind == OPERAND_TEMP) operand->index = r->made->result[operand->index];
    if (binding) *operand = guard_type(r, *operand, i, binding);
  }
  r->made->result[i] = r->ir->statements.count;
  PUSH(r->ir->statements, copy);
}

static void leave_handlers(Rewriter *r, Exit *exit) {
  const Statement *statements = r->original->statements.items;
  int depth = 0;
  for (int h = statements[exit->statement].handler; h >= 0; h = statements[h].handler) depth++;
  if (depth == 0) return;
  exit->thrown_at_tries = NEW_ARRAY(Thrown *, depth);
  Value *buffer = box_bits(pointer_type(name_Buffer, ANY), &exit->thrown_at_tries);
  CALL_BUILTIN(r, "note_handlers", constant(r, buffer), constant(r, box_int(depth)));
  for (int i = 0; i < depth; i++) append(r, IR_LEAVE, 0, NULL, 0);
}

static void append_save(Rewriter *r, int reg, Operand value) {
  if (!r->made->saved[reg]) r->made->saved[reg] = new_box(type_Box);
  CALL_BUILTIN(r, "setfield!", constant(r, r->made->saved[reg]), constant(r, box_int(1)), value);
}

// Saves the temporaries, and returns the jump to the code that saves the variables.
static int append_exit(Rewriter *r, Exit *exit, int result_slot) {
  land_here(r, exit->jump);
  leave_handlers(r, exit);
  for (Operand temp = {OPERAND_TEMP, 0}; temp.index < exit->statement; temp.index++) {
    if (r->last_use[temp.index] < exit->statement ||
        !is_live_at(r->original, exit->statement, temp))
      continue;
    int reg = r->body->instructions[temp.index].result;
    if (r->reachable[temp.index])
      append_save(r, reg, (Operand){OPERAND_TEMP, r->made->result[temp.index]});
    else
      r->made->is_left_to_frame[reg] = true;
  }
  append(r, IR_ASSIGN, result_slot, (Operand[]){constant(r, exit->result)}, 1);
  return append(r, IR_GOTO, 0, NULL, 0).index;
}

static bool may_change(const Rewriter *r, Operand slot) {
  for (int i = 0; i < r->original->statements.count; i++) {
    const Statement *it = &r->original->statements.items[i];
    if (r->reachable[i] && (it->op == IR_ASSIGN || it->op == IR_UNSET) && it->target == slot.index)
      return true;
  }
  return false;
}

static bool is_needed_after_exit(const Rewriter *r, Operand slot) {
  for (int i = 0; i < r->made->exits.count; i++)
    if (is_live_at(r->original, r->made->exits.items[i].statement, slot)) return true;
  return false;
}

static void append_exits(Rewriter *r) {
  Operand result = {OPERAND_SLOT, r->ir->slots.count};
  PUSH(r->ir->slots, (Slot){0});
  r->handler = -1;
  LIST(int) jumps = {0};
  for (int i = 0; i < r->made->exits.count; i++)
    PUSH(jumps, append_exit(r, &r->made->exits.items[i], result.index));
  for (int i = 0; i < jumps.count; i++) land_here(r, jumps.items[i]);
  for (Operand slot = {OPERAND_SLOT, 0}; slot.index < result.index; slot.index++) {
    if (!is_needed_after_exit(r, slot)) continue;
    r->made->is_left_to_frame[slot.index] = !may_change(r, slot);
    if (r->made->is_left_to_frame[slot.index]) continue;
    Operand is_set = append(r, IR_IS_DEFINED, 0, &slot, 1);
    int skip = append(r, IR_GOTO_UNLESS, 0, &is_set, 1).index;
    append_save(r, slot.index, slot);
    land_here(r, skip);
  }
  append(r, IR_RETURN, 0, &result, 1);
}

// A copy with no statements, whose lists will not grow into the original's.
static IrFunction *empty_copy(const IrFunction *original) {
  IrFunction *ir = duplicate(original, sizeof *original);
  ir->statements.count = ir->statements.capacity = 0;
  ir->constants.capacity = ir->constants.count;
  ir->slots.capacity = ir->slots.count;
  return ir;
}

bool can_speculate(const Body *body) { return body->ir->statements.count <= LONGEST_FUNCTION; }

Speculation *speculate(const Body *body, int header) {
  const IrFunction *original = body->ir;
  int count = original->statements.count;
  if (!can_speculate(body)) return NULL;
  Speculation *made = NEW(Speculation);
  Rewriter r = {body,
                original,
                reachable_from(original, header),
                NEW_ARRAY(bool, count),
                last_uses(original),
                end_of_outer_loop(original, header),
                made,
                empty_copy(original)};
  *made = (Speculation){r.ir, NEW_ARRAY(int, count), NEW_ARRAY(int, count),
                        .saved = NEW_ARRAY(Value *, body->register_count),
                        .is_left_to_frame =
                            NEW_ARRAY(bool, body->register_count + body->most_operands)};
  mark_loops(&r);
  for (int i = 0; i < count; i++) copy_statement(&r, i);
  if (made->exits.count == 0) return NULL;
  for (int i = 0; i < count; i++) {
    Statement *copy = &r.ir->statements.items[made->result[i]];
    if (is_jump(copy->op)) copy->target = made->start[copy->target];
  }
  append_exits(&r);
  return made;
}

static const Resumption *resumption_for(const Exit *exit, const Statement *statements) {
  Resumption resumption = {exit->statement, .has_wrong_type = exit->binding != NULL,
                           exit->is_planned};
  for (int h = statements[exit->statement].handler; h >= 0; h = statements[h].handler)
    PUSH(resumption.tries,
         (OpenTry){statements[h].target, exit->thrown_at_tries[resumption.tries.count]});
  return duplicate(&resumption, sizeof resumption);
}

const Resumption *deoptimize(const Speculation *speculation, const Body *body, const Value *result,
                             Value **registers) {
  for (int i = 0; i < speculation->exits.count; i++) {
    const Exit *exit = &speculation->exits.items[i];
    if (exit->result != result) continue;
    if (exit->binding) exit->binding->failed_guards++;
    if (exit->binding)
      log_note((Event){SYM("deoptimize"), .detail = exit->binding->name,
                       body->ir->statements.items[exit->statement].location});
    for (int reg = 0; reg < body->register_count; reg++) {
      if (!speculation->saved[reg]) continue;
      registers[reg] = get_field(speculation->saved[reg], 0);
      set_field(speculation->saved[reg], 0, NULL);
    }
    return resumption_for(exit, body->ir->statements.items);
  }
  return NULL;
}
