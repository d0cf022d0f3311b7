// Quoting: `:(f($x))` becomes `make_expr(:call, :f, x)`.
//
// A `$` belongs to the innermost quote around it, so `depth` counts the quotes that have been
// entered within ours, and only a `$` at depth zero is evaluated.
#include "lang/lower/expand.h"

static void push_quoted(Lowering *l, Node *call, Node *tree, int depth) {
  check_nesting(l);
  if (tree->kind == NODE_QUOTED && tree->quoted->kind == NODE_FORM) { // as in `a.$b`
    Node *inner = FORM("call", BASE_NODE(l, "QuoteNode"));
    push_quoted(l, inner, tree->quoted, depth);
    PUSH(call->args, inner);
  } else if (tree->kind != NODE_FORM) {
    PUSH(call->args, quoted_node(tree));
  } else if (tree->head == SYM("$") && depth == 0) {
    for (int i = 0; i < tree->args.count; i++) {
      Node *value = tree->args.items[i];
      // In an argument list these would be taken for keywords.
      bool needs_block =
          IS_FORM(value, "=") || IS_FORM(value, "kw") || IS_FORM(value, "parameters");
      PUSH(call->args, needs_block ? FORM("block", value) : value);
    }
  } else {
    Node *inner = FORM("call", CORE_NODE(l, "make_expr"), quoted_node(name_node(tree->head)));
    depth += (tree->head == SYM("quote")) - (tree->head == SYM("$"));
    for (int i = 0; i < tree->args.count; i++) push_quoted(l, inner, tree->args.items[i], depth);
    PUSH(call->args, inner);
  }
}

Node *quasiquote(Lowering *l, Node *tree) {
  Node *holder = EMPTY_FORM("tuple");
  push_quoted(l, holder, tree, 0);
  if (holder->args.count != 1 || IS_FORM(holder->args.items[0], "..."))
    reject(l, "\"...\" expression outside call");
  return holder->args.items[0];
}
