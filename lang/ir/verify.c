// The invariants of lowered IR, on which the interpreter and inference rely without checking.
//
// A statement *dominates* another if every path from the entry to that other passes through it. A
// temporary is surely set where its statement dominates the use. A loop jumps back to a header
// that dominates it, so one pass in order finds the dominators. A `@goto` may jump back to any
// statement, but no temporary is live there, so that changes nothing for them.
#undef NDEBUG // only the checking build calls this file, but every build compiles all of it
#include "lang/ir/ir.h"
#include "lang/ir/liveness.h"

#include <assert.h>

typedef struct {
  bool is_reached; // from an earlier statement
  int nearest;     // its immediate dominator; -1 for the entry
  int run_start;   // all statements from there to here dominate it, so a search can skip them
} Dominators;

static bool dominates(const Dominators *of, int earlier, int later) {
  while (later >= earlier && of[later].run_start > earlier) later = of[of[later].run_start].nearest;
  return later >= earlier;
}

static int common_dominator(const Dominators *of, int a, int b) {
  while (a != b) {
    if (a > b)
      a = of[a].nearest;
    else
      b = of[b].nearest;
  }
  return a;
}

static void add_edge(Dominators *of, int from, int to) {
  if (to <= from) return;
  of[to].nearest = of[to].is_reached ? common_dominator(of, of[to].nearest, from) : from;
  of[to].is_reached = true;
}

static bool is_in_range(const IrFunction *function, Operand operand) {
  const int counts[] = {[OPERAND_TEMP] = function->statements.count,
                        [OPERAND_SLOT] = function->slots.count,
                        [OPERAND_STATIC] = function->statics.count,
                        [OPERAND_CONSTANT] = function->constants.count,
                        [OPERAND_GLOBAL] = function->globals.count};
  return operand.index >= 0 && operand.index < counts[operand.kind];
}

static bool is_set_at(const IrFunction *function, const Dominators *of, int temp, int use) {
  return temp < use && has_result(function->statements.items[temp].op) && dominates(of, temp, use);
}

static bool has_live_temporary(const IrFunction *function, int statement) {
  for (Operand temp = {OPERAND_TEMP, 0}; temp.index < statement; temp.index++)
    if (is_live_at(function, statement, temp)) return true;
  return false;
}

// The handler that is innermost when control goes on from a statement to the next.
static int handler_after(const Statement *statements, int i) {
  if (statements[i].op == IR_ENTER) return i;
  int handler = statements[i].handler;
  return statements[i].op == IR_LEAVE ? statements[handler].handler : handler;
}

static void assert_invariants(const IrFunction *function) {
  const Statement *statements = function->statements.items;
  int count = function->statements.count;
  assert(count > 0 && statements[0].handler == -1);
  Dominators *of = NEW_ARRAY(Dominators, count);
  of[0] = (Dominators){.is_reached = true, .nearest = -1};
  const bool *is_reachable = reachable_from(function, 0);
  for (int i = 0; i < count; i++) {
    const Statement *s = &statements[i];
    assert(is_reachable[i]);
    if (!of[i].is_reached) of[i].nearest = -1;
    of[i].run_start = i > 0 && of[i].nearest == i - 1 ? of[i - 1].run_start : i;

    // A temporary is set before its uses.
    for (int k = 0; k < s->count; k++) {
      assert(is_in_range(function, s->operands[k]));
      assert(s->operands[k].kind != OPERAND_TEMP ||
             is_set_at(function, of, s->operands[k].index, i));
    }

    // Handlers nest: each is left before the one around it, and all of them before a return.
    assert(s->op != IR_LEAVE || s->handler >= 0);
    assert(s->op != IR_RETURN || s->handler == -1);

    // A jump stays inside the function, and neither enters nor leaves a handler.
    if (is_jump(s->op)) {
      assert(s->target >= 0 && s->target < count);
      assert(s->target > i || dominates(of, s->target, i) ||
             !has_live_temporary(function, s->target));
      assert(statements[s->target].handler == s->handler);
      add_edge(of, i, s->target);
    }

    // Control never runs off the end.
    if (s->op != IR_GOTO && s->op != IR_RETURN) {
      assert(i + 1 < count);
      assert(statements[i + 1].handler == handler_after(statements, i));
      add_edge(of, i, i + 1);
    }
  }
}

void verify_lowered(const IrFunction *function) {
  assert_invariants(function);
  for (int i = 0; i < function->methods.count; i++) verify_lowered(function->methods.items[i]);
  for (int i = 0; i < function->closures.count; i++) {
    const IrClosure *closure = function->closures.items[i];
    for (int k = 0; k < closure->methods.count; k++) {
      verify_lowered(closure->methods.items[k].signature);
      verify_lowered(closure->methods.items[k].body);
    }
  }
}
