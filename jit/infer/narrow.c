// Narrowing: learning from a branch. After `if x === nothing`, one side knows that x is nothing and
// the other that it is not; every `for` loop depends on this.
//
// Beyond `isa` and `===`, no function is special. Suppose that x is a Union{Nothing,Int}, and the
// branch is on `!isnothing(x)`. To see what "true" means, infer the call for each thing that its
// argument could be, and keep those for which it could be true: `!` gives true only for `false`,
// and `isnothing` gives false only for an Int.
#include "jit/infer/frame.h"

typedef struct {
  InferenceFrame *frame;
  const Analysis *analysis;
  const Statement *statements;
  Slots *slots;
  int branch; // the statement
} Narrowing;

// The slot that the operand of statement `at` read, if it is unchanged at the branch; or -1.
static int slot_behind(const Narrowing *n, int at, Operand operand) {
  if (operand.kind == OPERAND_TEMP && n->statements[operand.index].op == IR_READ) {
    at = operand.index;
    operand = n->statements[at].operands[0];
  }
  const int *block_of = n->analysis->graph->block_of;
  if (operand.kind != OPERAND_SLOT || block_of[at] != block_of[n->branch]) return -1;
  for (int i = at; i < n->branch; i++)
    if ((n->statements[i].op == IR_ASSIGN || n->statements[i].op == IR_UNSET) &&
        n->statements[i].target == operand.index)
      return -1;
  return operand.index;
}

static bool narrow_slot(const Narrowing *n, int slot, const Fact *fact) {
  SlotState known = slot_of(*n->slots, slot);
  known.fact = fact;
  *n->slots = with_slot(*n->slots, slot, known);
  return !is_never(fact);
}

// Whether the call at statement `at` could give `truth` if its argument `k` had the fact
// `supposed`.
static bool could_give(const Narrowing *n, int at, const Fact **args, int k, const Fact *supposed,
                       bool truth) {
  const Fact *actual = args[k];
  args[k] = supposed;
  const Instruction *call = &n->analysis->body->instructions[at];
  const Fact *result = infer_call(n->frame, args, call->count, call->is_inbounds).fact;
  args[k] = actual;
  return fact_includes(result, fact_of_value(box_bool(truth)));
}

static bool assume_result(const Narrowing *n, int at, bool truth);

static bool narrow_argument(const Narrowing *n, int at, const Fact **args, int k, bool truth) {
  const Statement *call = &n->statements[at];
  Operand operand = call->operands[k];
  int slot = slot_behind(n, at, operand);
  if (slot >= 0 && is_union(args[k]->type)) {
    ValueList members = members_of(args[k]->type);
    ValueList kept = {0};
    for (int i = 0; i < members.count && members.count <= LARGEST_UNION; i++)
      if (could_give(n, at, args, k, fact_of_type(members.items[i]), truth))
        PUSH(kept, members.items[i]);
    if (members.count > LARGEST_UNION || kept.count == members.count) return true;
    return narrow_slot(n, slot, fact_of_type(union_type(kept.items, kept.count)));
  }
  if (operand.kind != OPERAND_TEMP || args[k]->type != VALUE(type_Bool) || args[k]->constant)
    return true;
  bool if_true = could_give(n, at, args, k, fact_of_value(true_value), truth);
  bool if_false = could_give(n, at, args, k, fact_of_value(false_value), truth);
  return if_true == if_false || assume_result(n, operand.index, if_true);
}

// The type that a builtin test compares its argument `k` with, or NULL.
static Value *tested_type(const Builtin *builtin, const Fact **args, int k) {
  if (builtin && builtin->id == BUILTIN_isa && k == 1) return constant_type(args[2]);
  if (!builtin || builtin->id != BUILTIN_identical) return NULL;
  // `x === y` tests a type if y is the only value of its own, as `nothing` is.
  const Fact *other = k == 1 ? args[2] : args[1];
  return is_concrete(other->type) && only_value(other->type) ? other->type : NULL;
}

static bool assume_result(const Narrowing *n, int at, bool truth) {
  const Statement *call = &n->statements[at];
  const Finding *finding = &n->analysis->findings[at];
  if (call->op != IR_CALL || finding->spread || !(finding->builtin || finding->plan)) return true;
  const Fact **args = NEW_ARRAY(const Fact *, call->count);
  for (int k = 0; k < call->count; k++) {
    // The slots are as they are at the branch, which must be as the call saw them.
    if (call->operands[k].kind == OPERAND_SLOT && slot_behind(n, at, call->operands[k]) < 0)
      return true;
    args[k] = operand_fact(n->frame, *n->slots, call->operands[k]);
  }
  for (int k = 1; k < call->count; k++) {
    int slot = slot_behind(n, at, call->operands[k]);
    Value *type = slot >= 0 ? tested_type(finding->builtin, args, k) : NULL;
    const Fact *known = type ? slot_of(*n->slots, slot).fact : NULL;
    bool is_possible =
        type ? narrow_slot(n, slot, truth ? fact_within(known, type) : fact_without(known, type))
             : narrow_argument(n, at, args, k, truth);
    if (!is_possible) return false;
  }
  return true;
}

bool assume(InferenceFrame *frame, Slots *slots, int at, bool truth) {
  const Analysis *analysis = frame->code->inferred->analysis;
  Narrowing n = {frame, analysis, analysis->body->ir->statements.items, slots, at};
  Operand condition = n.statements[at].operands[0];
  return condition.kind != OPERAND_TEMP || assume_result(&n, condition.index, truth);
}
