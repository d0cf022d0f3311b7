// Writing inference's findings down as typed IR.
//
// Each basic block that was reached becomes a block. A value known to be constant is replaced by
// the constant, and a branch that can go only one way by a jump. Each web of assignments to a slot
// becomes a variable, so `x = 1; x = "s"` makes an Int and a String, not a union.
#include "jit/infer/frame.h"
#include "lang/ir/liveness.h"

typedef struct {
  Builder out;
  const Code *code;
  const Analysis *analysis;
  const IrFunction *ir;
  Block **blocks;       // by block
  Op **results;         // by statement
  Variable **variables; // by web
  Variable **flags;     // by slot: whether it is set, for those that are checked
  bool *is_volatile;    // by slot
  Slots slots;
} Build;

static Variable *variable_for(Build *b, int slot) {
  Variable **variable = &b->variables[web_of(b->analysis, slot_of(b->slots, slot).source)];
  if (*variable) return *variable;
  *variable = new_variable(b->ir->slots.items[slot].name, bottom_type);
  (*variable)->is_volatile = b->is_volatile[slot];
  (*variable)->may_be_unset = b->analysis->is_checked[slot];
  return *variable;
}

// A NULL value unsets the slot.
static void set_slot(Build *b, int slot, int source, Op *value) {
  b->slots =
      with_slot(b->slots, slot, (SlotState){value ? value->fact : NULL, source, value != NULL});
  if (b->flags[slot]) append_store(&b->out, b->flags[slot], constant_op(box_bool(value)));
  if (!value) return;
  Variable *variable = variable_for(b, slot);
  variable->type = join_facts(fact_of_type(variable->type), fact_of_type(value->fact->type))->type;
  variable->is_set_in_try |=
      source < b->ir->statements.count && b->ir->statements.items[source].handler >= 0;
  append_store(&b->out, variable, value);
}

static Op *is_set(Build *b, int slot) {
  return append_load(&b->out, b->flags[slot], fact_of_type(VALUE(type_Bool)));
}

static Op *read_slot(Build *b, int slot) {
  SlotState known = slot_of(b->slots, slot);
  if (!known.is_set) {
    Op *condition = known.fact ? is_set(b, slot) : constant_op(false_value);
    append(&b->out, new_op(OP_REQUIRE, NULL, &condition, 1))->name = b->ir->slots.items[slot].name;
    b->slots = surely_set(b->slots, slot);
  }
  return known.fact ? append_load(&b->out, variable_for(b, slot), known.fact) : NULL;
}

static Op *read_global(Build *b, Binding *binding, const Fact *fact) {
  if (fact->constant) return constant_op(fact->constant);
  Op *op = append(&b->out, new_op(OP_GLOBAL, fact, NULL, 0));
  op->binding = binding;
  return op;
}

// NULL if reading it surely throws.
static Op *read_operand(Build *b, Operand operand) {
  const Analysis *analysis = b->analysis;
  switch (operand.kind) {
  case OPERAND_TEMP: return b->results[operand.index];
  case OPERAND_SLOT: return read_slot(b, operand.index);
  case OPERAND_CONSTANT: return constant_op(analysis->body->constants[operand.index]);
  case OPERAND_GLOBAL:
    return read_global(b, analysis->body->bindings[operand.index],
                       analysis->globals[operand.index]);
  case OPERAND_STATIC: break;
  }
  const Fact *fact = static_fact(analysis, operand.index);
  if (fact->constant) return constant_op(fact->constant);
  Op *op = append(&b->out, new_op(OP_UNBOUND, fact, NULL, 0));
  op->name = b->ir->statics.items[operand.index];
  return op;
}

static Op *build_is_defined(Build *b, Operand operand, const Fact *fact) {
  if (fact->constant) return constant_op(fact->constant);
  if (operand.kind == OPERAND_SLOT) return is_set(b, operand.index);
  // Code that lacks a static parameter is compiled only for calls that leave it unbound.
  if (operand.kind == OPERAND_STATIC) return constant_op(false_value);
  Op *op = append(&b->out, new_op(OP_HAS_GLOBAL, fact, NULL, 0));
  op->binding = b->analysis->body->bindings[operand.index];
  return op;
}

// apply(f, a, b) as the arguments of f(a[1], a[2], b[1], ...).
static OpList spread_arguments(Build *b, OpList args, const Fact **tuples) {
  OpList spread = {0};
  PUSH(spread, args.items[1]);
  for (int i = 2; i < args.count; i++) {
    const Fact *fact = tuples[i - 1];
    Op *tuple = fact->constant ? constant_op(fact->constant) : args.items[i];
    for (int k = 1; k <= fixed_length(fact->type); k++)
      PUSH(spread,
           append_builtin(&b->out, BUILTIN_getfield, (Op *[]){tuple, constant_op(box_int(k))}, 2));
  }
  return spread;
}

static Op *build_gathering(Build *b, OpList args, const Finding *finding) {
  Op *tuple = args.items[--args.count];
  args = spread_arguments(b, args, finding->spread);
  int first = 1;
  while (args.count < finding->gathering->inferred->arg_count - 1)
    PUSH(args, append_builtin(&b->out, BUILTIN_getfield,
                              (Op *[]){tuple, constant_op(box_int(first++))}, 2));
  Op *slice[] = {tuple, constant_op(box_int(first)),
                 constant_op(box_int(fixed_length(tuple->fact->type) - first + 1))};
  PUSH(args, append_builtin(&b->out, BUILTIN_tuple_slice, slice, 3));
  Op *call = append(&b->out, new_op(OP_DIRECT, finding->fact, args.items, args.count));
  call->callee = finding->gathering;
  return finding->fact->constant ? constant_op(finding->fact->constant) : call;
}

static Op *append_finding(Build *b, Op *op, const Finding *finding) {
  op->is_removable = finding->is_removable;
  append(&b->out, op);
  return finding->fact->constant ? constant_op(finding->fact->constant) : op;
}

void decide(const Code *code, const Origin *origin, Op *const *args, int count, const char *verdict,
            const char *reason) {
  if (code->kind != CODE_LISTING) return;
  Value **types = NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) types[i] = args[i]->fact->type;
  PUSH(code->inferred->decisions, (Decision){origin, tuple_type(types, count), verdict, reason});
}

static Op *build_call(Build *b, const Statement *statement, OpList args, const Finding *finding) {
  if (finding->fact->constant && finding->is_removable) {
    if (finding->plan)
      decide(b->code, b->out.origin, args.items, args.count, "folded", FOLDING_REASON);
    return constant_op(finding->fact->constant);
  }
  if (finding->binding) return read_global(b, finding->binding, finding->fact);
  if (finding->gathering) return build_gathering(b, args, finding);
  if (finding->spread) args = spread_arguments(b, args, finding->spread);
  if (finding->builtin == &builtins[BUILTIN_apply] && args.count > 1) {
    Op rest = {.fact = &(Fact){vararg_type(ANY, NULL)}};
    decide(b->code, b->out.origin, (Op *[]){args.items[1], &rest}, 2, "dynamic",
           "it splats a collection whose length is not known, or is over the limit tuple_unroll");
  }
  Op *op = finding->builtin ? new_op(OP_BUILTIN, finding->fact, args.items + 1, args.count - 1)
                            : new_op(OP_CALL, finding->fact, args.items, args.count);
  if (finding->builtin)
    op->builtin = finding->builtin;
  else
    op->plan = finding->plan;
  op->flags = statement->flags & ~IR_INBOUNDS;
  if (b->analysis->body->instructions[statement - b->ir->statements.items].is_inbounds)
    op->flags |= IR_INBOUNDS;
  return append_finding(b, op, finding);
}

static Op *build_closure(Build *b, const Statement *statement, OpList captured,
                         const Finding *finding) {
  if (!finding->builtin) {
    Op *op = new_op(OP_CLOSURE, finding->fact, captured.items, captured.count);
    op->closure =
        duplicate(&(ClosureSite){b->analysis->body, statement->target}, sizeof(ClosureSite));
    return append_finding(b, op, finding);
  }
  OpList args = {0};
  PUSH(args, constant_op(finding->fact->type));
  for (int i = 0; i < captured.count; i++) PUSH(args, captured.items[i]);
  return append_builtin(&b->out, BUILTIN_new_struct, args.items, args.count);
}

static Block *block_at(const Build *b, int statement) {
  return b->blocks[b->analysis->graph->block_of[statement]];
}

static void build_branch(Build *b, const BlockState *block, int at, Op *condition) {
  if (!is_subtype(condition->fact->type, VALUE(type_Bool)))
    condition =
        append(&b->out, new_op(OP_CONDITION, fact_of_type(VALUE(type_Bool)), &condition, 1));
  Block *if_true = block_at(b, at + 1);
  Block *if_false = block_at(b, b->ir->statements.items[at].target);
  if (block->falls_through && block->jumps)
    append_branch(&b->out, condition, if_true, if_false);
  else if (block->falls_through || block->jumps)
    append_jump(&b->out, block->jumps ? if_false : if_true);
  else
    append_unreachable(&b->out);
}

static void build_statement(Build *b, const BlockState *block, int at) {
  const Statement *statement = &b->ir->statements.items[at];
  const Finding *finding = &b->analysis->findings[at];
  if (statement->op == IR_IS_DEFINED) {
    b->results[at] = build_is_defined(b, statement->operands[0], finding->fact);
    return;
  }
  OpList args = {0};
  for (int i = 0; i < statement->count; i++) {
    PUSH(args, read_operand(b, statement->operands[i]));
    if (!args.items[i] || is_never(args.items[i]->fact)) return;
  }
  Op *op = NULL;
  switch (statement->op) {
  case IR_READ: b->results[at] = args.items[0]; break;
  case IR_CALL: b->results[at] = build_call(b, statement, args, finding); break;
  case IR_CLOSURE: b->results[at] = build_closure(b, statement, args, finding); break;
  case IR_BOUNDSCHECK: b->results[at] = constant_op(finding->fact->constant); break;
  case IR_ASSIGN: set_slot(b, statement->target, at, args.items[0]); break;
  case IR_UNSET: set_slot(b, statement->target, at, NULL); break;
  case IR_ASSIGN_GLOBAL:
    op = append(&b->out, new_op(OP_SET_GLOBAL, NULL, args.items, 1));
    op->binding = b->analysis->body->bindings[statement->target];
    break;
  case IR_GOTO: append_jump(&b->out, block_at(b, statement->target)); break;
  case IR_GOTO_UNLESS: build_branch(b, block, at, args.items[0]); break;
  case IR_RETURN: append(&b->out, new_op(OP_RETURN, NULL, args.items, 1)); break;
  case IR_LEAVE: append(&b->out, new_op(OP_LEAVE, NULL, NULL, 0)); break;
  case IR_ENTER:
    op = append(&b->out, new_op(OP_ENTER, NULL, NULL, 0));
    op->targets[0] = block_at(b, at + 1);
    op->targets[1] = block_at(b, statement->target);
    break;
  default: break; // definitions and changes of world; see deoptimization.h
  }
}

static void set_origin(Build *b, Location location) {
  const Origin *origin = b->out.origin;
  if (!origin || origin->location.line != location.line || origin->location.file != location.file)
    b->out.origin = new_origin(b->ir, location);
}

static void build_block(Build *b, int index) {
  const BlockState *block = &b->analysis->blocks[index];
  int end = b->analysis->graph->first[index + 1];
  b->out.block = b->blocks[index];
  b->slots = block->entry;
  for (int at = b->analysis->graph->first[index]; at < end && at <= block->stop; at++) {
    set_origin(b, b->ir->statements.items[at].location);
    build_statement(b, block, at);
  }
  Opcode last = b->ir->statements.items[end - 1].op;
  if (block->stop < end)
    append_unreachable(&b->out);
  else if (!is_jump(last) && last != IR_RETURN)
    append_jump(&b->out, block_at(b, end));
}

// Registers do not survive a longjmp, so what a try block sets for its catch block lives in memory.
static bool *find_volatile_slots(const IrFunction *ir) {
  bool *is_volatile = allocate((size_t)ir->slots.count);
  const Statement *statements = ir->statements.items;
  for (int i = 0; i < ir->statements.count; i++) {
    if (statements[i].op != IR_ASSIGN && statements[i].op != IR_UNSET) continue;
    Operand slot = {OPERAND_SLOT, statements[i].target};
    for (int h = statements[i].handler; h >= 0 && !is_volatile[slot.index];
         h = statements[h].handler)
      is_volatile[slot.index] = is_live_at(ir, statements[h].target, slot);
  }
  return is_volatile;
}

static void build_prologue(Build *b, const Code *code) {
  const Inferred *inferred = code->inferred;
  OpList args = {0};
  for (int i = 0; i < inferred->arg_count; i++) {
    Op *argument = append(&b->out, new_op(OP_ARGUMENT, inferred->args[i], NULL, 0));
    argument->index = i;
    argument->is_removable = true;
    PUSH(args, inferred->args[i]->constant ? constant_op(inferred->args[i]->constant) : argument);
  }
  b->slots = unset_slots(b->ir->slots.count);
  for (int slot = 0; slot < b->ir->slots.count; slot++) {
    if (b->analysis->is_checked[slot]) {
      b->flags[slot] = new_variable(NULL, VALUE(type_Bool));
      b->flags[slot]->is_volatile = b->is_volatile[slot];
    }
    bool gathers = b->ir->is_variadic && !inferred->takes_rest && slot == b->ir->argument_count - 1;
    Op *value = gathers
                    ? append_builtin(&b->out, BUILTIN_tuple, args.items + slot, args.count - slot)
                : slot < b->ir->argument_count ? args.items[slot]
                                               : NULL;
    set_slot(b, slot, b->ir->statements.count + slot, value);
  }
  append_jump(&b->out, b->blocks[0]);
}

// The basic blocks that control can reach by the final findings, each before those it dominates.
static void visit_blocks(Build *b) {
  const FlowGraph *graph = b->analysis->graph;
  bool *is_built = allocate((size_t)graph->block_count);
  LIST(int) pending = {0};
  PUSH(pending, 0);
  while (pending.count > 0) {
    int block = pending.items[--pending.count];
    if (is_built[block]) continue;
    is_built[block] = true;
    build_block(b, block);
    const Op *last = terminator(b->blocks[block]);
    for (int i = 0; i < target_count(last); i++) PUSH(pending, last->targets[i]->position);
  }
}

TypedFunction *build_typed(const Code *code) {
  const Analysis *analysis = code->inferred->analysis;
  const IrFunction *ir = analysis->body->ir;
  TypedFunction *function = NEW(TypedFunction);
  Build b = {.out = {function, add_block(function), NULL},
             .code = code,
             .analysis = analysis,
             .ir = ir,
             .blocks = NEW_ARRAY(Block *, analysis->graph->block_count),
             .results = NEW_ARRAY(Op *, ir->statements.count),
             .variables = NEW_ARRAY(Variable *, ir->statements.count + ir->slots.count),
             .flags = NEW_ARRAY(Variable *, ir->slots.count),
             .is_volatile = find_volatile_slots(ir)};
  for (int block = 0; block < analysis->graph->block_count; block++) {
    b.blocks[block] = add_block(function);
    b.blocks[block]->position = block;
  }
  set_origin(&b, ir->location);
  build_prologue(&b, code);
  visit_blocks(&b);
  tidy_blocks(function);
  return function;
}

TypedFunction *unoptimized_ir(const Code *code) {
  int decided = code->inferred->decisions.count;
  TypedFunction *function = build_typed(code);
  code->inferred->decisions.count = decided;
  return function;
}
