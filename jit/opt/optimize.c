// The order of the passes, and the loop over operations that they share.
//
// Each pass makes work for the next: splitting leaves calls with one method, which can be inlined;
// inlining brings constants to their uses, and shows which objects never escape.
#include "jit/opt/passes.h"
#include "runtime/object/log.h"

#include <string.h>

void rewrite_ops(TypedFunction *function, void (*rewrite)(Builder *out, Op *op, void *context),
                 void *context) {
  for (int b = 0, count = function->blocks.count; b < count; b++) {
    Block *block = function->blocks.items[b];
    Builder out = {function, block, NULL, block->is_in_loop};
    OpList ops = out.block->ops;
    out.block->ops = (OpList){NEW_ARRAY(Op *, ops.count), 0, ops.count};
    for (int i = 0; i < ops.count; i++) {
      resolve_args(ops.items[i]);
      out.origin = ops.items[i]->origin;
      rewrite(&out, ops.items[i], context);
    }
  }
}

// `trail` may be NULL.
static void end_pass(TypedFunction *function, Trail *trail, const char *pass) {
  verify_typed(function, pass);
  if (trail)
    PUSH(trail->snapshots, (Snapshot){pass, list_typed(function, &trail->numbering, false)});
}

// A folded branch can leave a variable with one store, which lets more fold.
static void simplify(TypedFunction *function, Trail *trail) {
  enum { MOST_ROUNDS = 4 };
  bool changed_flow = true;
  for (int round = 0; round < MOST_ROUNDS && changed_flow; round++) {
    forward_stores(function);
    end_pass(function, trail, "forwarding");
    changed_flow = fold_operations(function);
    if (changed_flow) tidy_blocks(function);
    end_pass(function, trail, "folding");
  }
  remove_dead_code(function);
  tidy_blocks(function);
  end_pass(function, trail, "dead_code");
}

// It may be kept for long, so it must not point to the operations that passes have dropped.
static void forget_scratch(TypedFunction *function) {
  FOR_EACH_OP(op, function) {
    resolve_args(op);
    op->copy = NULL;
    if (op->kind != OP_LOAD && op->kind != OP_STORE) continue;
    op->variable->known = op->variable->last_store = NULL;
    op->variable->known_in = NULL;
  }
  BlockList *blocks = &function->blocks;
  blocks->items = duplicate(blocks->items, (size_t)blocks->count * sizeof(Block *));
  blocks->capacity = blocks->count;
  for (int b = 0; b < blocks->count; b++) {
    OpList *ops = &blocks->items[b]->ops;
    memset(ops->items + ops->count, 0, (size_t)(ops->capacity - ops->count) * sizeof(Op *));
    blocks->items[b]->loop = NULL;
  }
}

static void summarize(Code *code, const TypedFunction *function) {
  Inferred *inferred = code->inferred;
  inferred->size = function_size(function);
  inferred->inline_cost = inline_cost(function);
  inferred->dispatches = dispatch_count(function);
  inferred->callees = (CodeList){0};
  FOR_EACH_OP(op, function) {
    bool is_in_loop = function->blocks.items[block_]->is_in_loop;
    inferred->has_loop |= is_in_loop;
    code->mixes_numbers |= is_in_loop && op->kind == OP_STORE && mixes_numbers(op->variable->type);
    if (op->kind == OP_DIRECT) PUSH(inferred->callees, op->callee);
  }
  inferred->is_summarized = true;
}

static TypedFunction *run_passes(Code *code, Trail *trail) {
  code->inferred->decisions.count = 0;
  TypedFunction *function = build_typed(code);
  end_pass(function, trail, "typed");
  split_calls(function, code);
  end_pass(function, trail, "splitting");
  inline_calls(function, code);
  end_pass(function, trail, "inlining");
  simplify(function, trail);
  bool has_replaced = replace_scalars(function);
  end_pass(function, trail, "scalars");
  if (has_replaced) simplify(function, trail);
  hoist_reads(function);
  end_pass(function, trail, "hoisting");
  forget_scratch(function);
  return function;
}

static TypedFunction *optimize(Code *code, Trail *trail) {
  TypedFunction *function = run_passes(code, trail);
  if (!code->inferred->is_recursive || !is_worth_unrolling(function, code)) return function;
  unroll_recursion(function, run_passes(code, NULL), code);
  end_pass(function, trail, "unrolling");
  simplify(function, trail);
  forget_scratch(function);
  return function;
}

const Trail *trail_of_passes(Code *code) {
  Trail *trail = NEW(Trail);
  optimize(code, trail);
  return trail;
}

TypedFunction *optimized_ir(Code *code) {
  Inferred *inferred = code->inferred;
  if (inferred->optimized) return inferred->optimized;
  if (!inferred->analysis) infer_again(code);
  Phase outer = enter_phase(PHASE_OPTIMIZE);
  int span = begin_span((Event){SYM("optimize"), .instance = code->instance});
  TypedFunction *function = optimize(code, NULL);
  summarize(code, function);
  inferred->optimized = function;
  // A listing may be asked for again without optimization.
  if (code->kind != CODE_LISTING) inferred->analysis = NULL;
  keep_in_span(span, function, NULL);
  end_span(span);
  enter_phase(outer);
  return function;
}
