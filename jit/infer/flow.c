// Data flow within one function.
//
// Each basic block has a fact for every slot on entry. Running the block on those gives the facts
// at its end, which are joined into the entries of the blocks that follow. A block whose entry grew
// runs again. In `s = 0; while c; s += 0.5; end`, the loop first sees s as the constant 0. Then it
// sees a Union{Int,Float64}, and that trip adds nothing new.
//
// Facts only grow and cannot grow for ever, so this reaches a *fixed point*, at which they hold on
// every path.
#include "jit/infer/frame.h"
#include "jit/ir/builtin_facts.h"
#include "lang/ir/liveness.h"
#include "runtime/builtins/define.h"

// A type can grow a little on each trip round a loop. After this many it becomes Any.
enum { MOST_VISITS = 24 };

typedef struct {
  InferenceFrame *frame;
  Analysis *analysis;
  Inferred *inferred;
  const IrFunction *ir;
  const Fact *result;
  int earliest_dirty;
} Flow;

int web_of(const Analysis *analysis, int source) {
  int *webs = analysis->webs;
  while (webs[source] != source) source = webs[source] = webs[webs[source]];
  return source;
}

static void mark_dirty(Flow *flow, int block) {
  flow->analysis->blocks[block].is_dirty = true;
  if (block < flow->earliest_dirty) flow->earliest_dirty = block;
}

typedef struct {
  const Analysis *analysis;
  const BlockState *block;
} Meeting;

static SlotState merge_slot(SlotState entry, SlotState arriving, void *context) {
  const Meeting *meeting = context;
  SlotState merged = entry.fact ? entry : arriving;
  merged.is_set = entry.is_set && arriving.is_set;
  if (!entry.fact || !arriving.fact) return merged;
  meeting->analysis->webs[web_of(meeting->analysis, arriving.source)] =
      web_of(meeting->analysis, entry.source);
  merged.fact = join_facts(entry.fact, arriving.fact);
  if (merged.fact != entry.fact && meeting->block->visits > MOST_VISITS) merged.fact = ANY_FACT;
  return merged;
}

static void flow_to(Flow *flow, int statement, Slots slots) {
  int index = flow->analysis->graph->block_of[statement];
  BlockState *block = &flow->analysis->blocks[index];
  if (block->is_reached)
    slots = merge_slots(block->entry, slots, merge_slot, &(Meeting){flow->analysis, block});
  if (!block->is_reached || slots.root != block->entry.root) mark_dirty(flow, index);
  block->entry = slots;
  block->is_reached = true;
}

// A throw can reach the catch block with the slots as they are at any point of the try block.
static void flow_to_handler(Flow *flow, int at, Slots slots) {
  int handler = flow->ir->statements.items[at].handler;
  if (handler >= 0) flow_to(flow, flow->ir->statements.items[handler].target, slots);
}

const Fact *global_fact(InferenceFrame *frame, Binding *binding) {
  Binding *owner = resolve_binding(binding);
  const Binding *version = owner;
  WorldRange worlds = ALL_WORLDS;
  for (; version->since > state.world; version = version->older) worlds.last = version->since - 1;
  worlds.first = version->since;
  if (binding != owner && !binding->module->is_library) rely_on(frame, &binding->backedges, worlds);
  if (!owner->module->is_library) rely_on(frame, &owner->backedges, worlds);
  if (owner->kind == BINDING_CONSTANT) return fact_of_value(version->value);
  // The variable may be undefined, so even a type with one value is no constant.
  Value *type = owner->declared_type;
  return type && !only_value(type) ? fact_of_type(type) : ANY_FACT;
}

const Fact *static_fact(const Analysis *analysis, int index) {
  Value *value = analysis->statics[index];
  if (!is_type_var(value) || index >= analysis->body->ir->type_var_count)
    return fact_of_value(value);
  Value *bound = close_type(((TypeVar *)value)->ub);
  if (bound == ANY) return ANY_FACT; // it need not be a type
  TypeVar *var = new_type_var(SYM("T"), bottom_type, bound);
  const Fact *fact = fact_of_type(union_all(var, VALUE(type_of_type(VALUE(var)))));
  return fact->constant ? ANY_FACT : fact;
}

const Fact *operand_fact(InferenceFrame *frame, Slots slots, Operand operand) {
  Analysis *analysis = frame->code->inferred->analysis;
  switch (operand.kind) {
  case OPERAND_TEMP: return analysis->findings[operand.index].fact;
  case OPERAND_SLOT: {
    const Fact *held = slot_of(slots, operand.index).fact;
    return held ? held : NEVER_FACT;
  }
  case OPERAND_STATIC: return static_fact(analysis, operand.index);
  case OPERAND_CONSTANT: return fact_of_value(analysis->body->constants[operand.index]);
  case OPERAND_GLOBAL: break;
  }
  const Fact **fact = &analysis->globals[operand.index];
  if (!*fact) *fact = global_fact(frame, analysis->body->bindings[operand.index]);
  return *fact;
}

// Whether the operand may have no value. Notes what the typed IR will need to find out.
static bool may_be_undefined(Flow *flow, Slots slots, Operand operand, const Fact *fact) {
  if (operand.kind == OPERAND_SLOT && !slot_of(slots, operand.index).is_set)
    return flow->analysis->is_checked[operand.index] = true;
  if (operand.kind == OPERAND_STATIC && !fact->constant)
    return flow->inferred->lacks_statics = true;
  return operand.kind == OPERAND_GLOBAL && !fact->constant;
}

// NULL if reading one of the operands surely throws.
static const Fact **read_operands(Flow *flow, Slots *slots, const Statement *statement) {
  const Fact **facts = NEW_ARRAY(const Fact *, statement->count);
  for (int i = 0; i < statement->count; i++) {
    Operand operand = statement->operands[i];
    facts[i] = operand_fact(flow->frame, *slots, operand);
    bool is_checked = may_be_undefined(flow, *slots, operand, facts[i]);
    if (is_checked) flow->inferred->is_removable = false;
    if (is_never(facts[i])) return NULL;
    if (is_checked && operand.kind == OPERAND_SLOT) *slots = surely_set(*slots, operand.index);
  }
  return facts;
}

static Finding is_defined_finding(Flow *flow, Slots slots, Operand operand) {
  const Fact *fact = operand_fact(flow->frame, slots, operand);
  if (!may_be_undefined(flow, slots, operand, fact))
    return (Finding){fact_of_value(true_value), true};
  return (Finding){is_never(fact) ? fact_of_value(false_value) : fact_of_type(VALUE(type_Bool)),
                   true};
}

static void create_closure_type(void *context) {
  closure_name(((ClosureSite *)context)->body, ((ClosureSite *)context)->index);
}

static Finding closure_finding(Flow *flow, const Statement *statement, const Fact **captured) {
  const Body *body = flow->analysis->body;
  // A mistake in the closure's signature is for the running code to report.
  if (call_fails(create_closure_type, &(ClosureSite){body, statement->target}))
    return (Finding){ANY_FACT};
  Value *family = closure_name(body, statement->target)->wrapper;
  const Fact **args = NEW_ARRAY(const Fact *, statement->count + 1);
  Value **types = NEW_ARRAY(Value *, statement->count);
  for (int i = 0; i < statement->count; i++) {
    args[i + 1] = captured[i];
    types[i] = captured[i]->type;
    if (!is_exact_signature(tuple_type(&types[i], 1))) return (Finding){fact_of_type(family), true};
  }
  args[0] = fact_of_value(statement->count ? apply_type(family, types, statement->count) : family);
  const Builtin *builtin = &builtins[BUILTIN_new_struct];
  return (Finding){builtin_outcome(builtin, args, statement->count + 1).fact, true,
                   .builtin = builtin};
}

static Finding call_finding(Flow *flow, int at, const Fact **args) {
  const Builtin *builtin = constant_builtin(args[0]);
  bool is_cheap = builtin && builtin->id != BUILTIN_apply;
  if (flow->analysis->graph->is_cold[at] && !is_cheap) return (Finding){ANY_FACT};
  return infer_call(flow->frame, args, flow->ir->statements.items[at].count,
                    flow->analysis->body->instructions[at].is_inbounds);
}

static void record(Flow *flow, int at, Finding finding) {
  const FlowGraph *graph = flow->analysis->graph;
  const Fact *earlier = flow->analysis->findings[at].fact;
  flow->analysis->findings[at] = finding;
  flow->inferred->is_removable &= finding.is_removable;
  if (!graph->is_cold[at] && !is_precise(finding.fact->type)) flow->inferred->is_settled = false;
  if (!earlier || graph->last_user[at] <= graph->block_of[at] || facts_equal(earlier, finding.fact))
    return;
  for (int block = graph->block_of[at] + 1; block <= graph->last_user[at]; block++)
    if (flow->analysis->blocks[block].is_reached) mark_dirty(flow, block);
}

static void assign(Flow *flow, int at, Slots *slots, const Fact *fact) {
  *slots =
      with_slot(*slots, flow->ir->statements.items[at].target, (SlotState){fact, at, fact != NULL});
  flow_to_handler(flow, at, *slots);
}

static void jump(Flow *flow, int at, Slots slots) {
  int target = flow->ir->statements.items[at].target;
  if (target <= at) flow->inferred->is_removable = false; // a loop may never end
  flow_to(flow, target, slots);
}

static void branch(Flow *flow, BlockState *block, int at, Slots slots, const Fact *condition) {
  if (!is_subtype(condition->type, VALUE(type_Bool))) flow->inferred->is_removable = false;
  condition = fact_within(condition, VALUE(type_Bool));
  if (is_never(condition)) return;
  Slots otherwise = slots;
  block->falls_through = condition->constant ? condition->constant == true_value
                                             : assume(flow->frame, &slots, at, true);
  block->jumps = condition->constant ? condition->constant == false_value
                                     : assume(flow->frame, &otherwise, at, false);
  if (block->falls_through) flow_to(flow, at + 1, slots);
  if (block->jumps) jump(flow, at, otherwise);
}

// Returns false if the statement never completes.
static bool step(Flow *flow, BlockState *block, int at, Slots *slots) {
  const Statement *statement = &flow->ir->statements.items[at];
  flow->frame->location = statement->location;
  if (statement->op == IR_IS_DEFINED) {
    record(flow, at, is_defined_finding(flow, *slots, statement->operands[0]));
    return true;
  }
  const Fact **args = read_operands(flow, slots, statement);
  if (!args) return false;
  switch (statement->op) {
  case IR_READ: record(flow, at, (Finding){args[0], true}); break;
  case IR_BOUNDSCHECK: {
    bool is_skipped = flow->analysis->body->instructions[at].is_inbounds;
    record(flow, at, (Finding){fact_of_value(box_bool(!is_skipped)), true});
    break;
  }
  case IR_CLOSURE: record(flow, at, closure_finding(flow, statement, args)); break;
  case IR_CALL:
    record(flow, at, call_finding(flow, at, args));
    return !is_never(flow->analysis->findings[at].fact);
  case IR_ASSIGN: assign(flow, at, slots, args[0]); break;
  case IR_UNSET: assign(flow, at, slots, NULL); break;
  case IR_GOTO: jump(flow, at, *slots); break;
  case IR_GOTO_UNLESS: branch(flow, block, at, *slots, args[0]); break;
  case IR_RETURN: flow->result = join_facts(flow->result, args[0]); break;
  case IR_LEAVE: flow_to_handler(flow, at + 1, *slots); break;
  case IR_ENTER:
    flow->inferred->is_removable = false;
    flow_to(flow, statement->target, *slots);
    flow_to(flow, at + 1, *slots);
    break;
  case IR_ASSIGN_GLOBAL:
    flow->inferred->is_removable = false;
    global_fact(flow->frame, flow->analysis->body->bindings[statement->target]);
    break;
  default: break; // definitions and changes of world; see deoptimization.h
  }
  return true;
}

static void run_block(Flow *flow, int index) {
  BlockState *block = &flow->analysis->blocks[index];
  int first = flow->analysis->graph->first[index];
  int end = flow->analysis->graph->first[index + 1];
  Slots slots = block->entry;
  block->is_dirty = block->falls_through = block->jumps = false;
  block->visits++;
  flow_to_handler(flow, first, slots);
  for (block->stop = first; block->stop < end; block->stop++) {
    Slots before = slots;
    bool completes = step(flow, block, block->stop, &slots);
    if (flow->frame->steps)
      PUSH(*flow->frame->steps,
           (InferenceStep){flow->frame->rounds, index, block->visits, block->stop, before, slots,
                           flow->analysis->findings[block->stop].fact, flow->result});
    if (completes) continue;
    flow->inferred->is_removable = false;
    return;
  }
  Opcode last = flow->ir->statements.items[end - 1].op;
  if (!is_jump(last) && last != IR_RETURN) flow_to(flow, end, slots);
}

static Slots entry_state(const InferenceFrame *frame) {
  const Code *code = frame->code;
  const Inferred *inferred = code->inferred;
  const IrFunction *ir = code->instance->body->ir;
  Slots slots = unset_slots(ir->slots.count);
  for (int slot = 0; slot < ir->argument_count; slot++) {
    bool gathers = ir->is_variadic && !inferred->takes_rest && slot == ir->argument_count - 1;
    const Fact *fact =
        gathers ? tuple_fact(inferred->args + slot, inferred->arg_count - slot, frame->run->limits)
                : inferred->args[slot];
    slots = with_slot(slots, slot, (SlotState){fact, ir->statements.count + slot, true});
  }
  return slots;
}

static int64_t least_cost_of(const Run *run, const Finding *finding) {
  if (!finding->fact || is_never(finding->fact) ||
      (finding->fact->constant && finding->is_removable))
    return 0;
  if (!finding->plan) return finding->builtin && !finding->builtin->result;
  int64_t cost = finding->plan->is_exhaustive ? 0 : COST_OF_DISPATCH;
  for (int i = 0; i < finding->plan->cases.count; i++) {
    const Case *one = &finding->plan->cases.items[i];
    const Inferred *callee = (one->variant ? one->variant : one->code)->inferred;
    cost +=
        callee->least_cost <= run->limits[LIMIT_inline_cost] ? callee->least_cost : COST_OF_CALL;
  }
  return cost;
}

const Fact *analyze(InferenceFrame *frame) {
  Instance *instance = frame->code->instance;
  const IrFunction *ir = instance->body->ir;
  const FlowGraph *graph = flow_graph_of(instance->body);
  int sources = ir->statements.count + ir->slots.count;
  Analysis *analysis = NEW(Analysis);
  *analysis = (Analysis){.body = instance->body,
                         .graph = graph,
                         .statics = instance->statics,
                         .blocks = NEW_ARRAY(BlockState, graph->block_count),
                         .findings = NEW_ARRAY(Finding, ir->statements.count),
                         .globals = NEW_ARRAY(const Fact *, ir->globals.count),
                         .is_checked = allocate((size_t)ir->slots.count),
                         .webs = allocate_bytes((size_t)sources * sizeof(int))};
  for (int i = 0; i < sources; i++) analysis->webs[i] = i;
  Inferred *inferred = frame->code->inferred;
  inferred->analysis = analysis;
  inferred->is_removable = !(ir->flags & FUNCTION_NOINLINE);
  inferred->is_settled = true;

  Flow flow = {frame, analysis, inferred, ir, NEVER_FACT, graph->block_count};
  flow_to(&flow, 0, entry_state(frame));
  // Always taking the earliest block settles an inner loop before anything after it runs.
  while (flow.earliest_dirty < graph->block_count) {
    int block = flow.earliest_dirty++;
    if (analysis->blocks[block].is_dirty) run_block(&flow, block);
  }
  int64_t cost = 0;
  for (int i = 0; i < ir->statements.count; i++)
    cost += least_cost_of(frame->run, &analysis->findings[i]);
  inferred->least_cost = cost;
  return flow.result;
}
