// Desugaring of broadcasting, and of comparison chains, which may mix dotted and plain operators.
//
// `f.(g.(x))` is `materialize(broadcasted(f, broadcasted(g, x)))`: only the outermost dot loops.
#include "lang/lower/desugar.h"

static bool has_dotted_operator(Node *comparison) {
  for (int i = 1; i < comparison->args.count; i += 2)
    if (undotted(ARG(comparison, i))) return true;
  return false;
}

// The function that `node` broadcasts, with its arguments; NULL if `node` has no dot.
static Node *broadcast_parts(Lowering *l, Node *node, NodeList *args) {
  if (node->kind != NODE_FORM) return NULL;
  if (node->head == SYM("call")) {
    *args = args_from(node, 1);
    return undotted(ARG(node, 0));
  }
  if (node->head == SYM(".") && node->args.count == 2 && IS_FORM(ARG(node, 1), "tuple")) {
    *args = ARG(node, 1)->args;
    return ARG(node, 0);
  }
  *args = node->args;
  if (node->head == SYM(".&&")) return BASE_NODE(l, "andand");
  if (node->head == SYM(".||")) return BASE_NODE(l, "oror");
  return NULL;
}

// In `a < b < c`, `b` is compared twice but evaluated once, so each inner operand is shared(). As
// in Julia, `b` is evaluated before `a`.
static Node *shared_chain(Lowering *l, Node *form) {
  if (form->args.count % 2 == 0) reject(l, "malformed `comparison` expression");
  Node *chain = form_node(form->head, form->args.items, form->args.count), *first = ARG(form, 0);
  for (int i = 2; i < chain->args.count - 1; i += 2) ARG(chain, i) = shared(l, ARG(form, i));
  NodeList args;
  if (ARG(chain, 2) != ARG(form, 2) && !broadcast_parts(l, first, &args))
    ARG(chain, 0) = FORM("block", ARG(chain, 2), first);
  return chain;
}

// `a .< b .< c` is `(a .< b) .& (b .< c)`, in which runs of plain comparisons still short-circuit.
static Node *dotted_chain(Lowering *l, Node *form) {
  Node *chain = shared_chain(l, form), *result = NULL;
  int last = chain->args.count - 1;
  for (int start = 0, end = 2; start < last; start = end, end += 2) {
    Node *op = ARG(chain, start + 1), *link = FORM("call", op, ARG(chain, start), ARG(chain, end));
    if (!undotted(op)) {
      while (end < last && !undotted(ARG(chain, end + 1))) end += 2;
      link = form_node(chain->head, &ARG(chain, start), end - start + 1);
      // Plain comparisons may stop before their last operand, which the next dotted one needs.
      if (end - start > 2 && end < last) link = FORM("block", ARG(chain, end), link);
    }
    result = result ? FORM("call", FORM(".", BASE_NODE(l, "&")), result, link) : link;
  }
  return result;
}

// `node` with its dotted calls left lazy, so that they fuse. NULL if it has no dot.
static Node *lazy_broadcast(Lowering *l, Node *node) {
  check_nesting(l);
  if (IS_FORM(node, "comparison") && has_dotted_operator(node)) node = dotted_chain(l, node);
  NodeList args;
  Node *function = broadcast_parts(l, node, &args);
  if (!function) return NULL;
  Node *call = FORM("call", has_keywords(args) ? BASE_NODE(l, "broadcasted_kwsyntax")
                                               : BASE_NODE(l, "broadcasted"));
  bool is_power = is_literal_power(function, args);
  if (is_power) PUSH(call->args, BASE_NODE(l, "literal_pow"));
  PUSH(call->args, function);
  for (int i = 0; i < args.count; i++) {
    Node *lazy = lazy_broadcast(l, args.items[i]);
    PUSH(call->args, lazy ? lazy : args.items[i]);
  }
  if (is_power)
    ARG(call, call->args.count - 1) = stand_in(once_term(l, power_as_type(l, args.items[1])));
  return call;
}

Term *desugar_broadcast(Lowering *l, Node *form) {
  return CALL(l, BASE(l, "materialize"), desugar(l, lazy_broadcast(l, form)));
}

Term *broadcast_into(Lowering *l, Term *destination, Node *source) {
  Node *lazy = lazy_broadcast(l, source);
  Term *values = lazy ? desugar(l, lazy)
                      : CALL(l, BASE(l, "broadcasted"), BASE(l, "identity"), desugar(l, source));
  return CALL(l, BASE(l, "materialize!"), destination, values);
}

Term *desugar_comparison(Lowering *l, Node *form) {
  if (has_dotted_operator(form)) return desugar_broadcast(l, form);
  Node *chain = shared_chain(l, form), *all = EMPTY_FORM("&&");
  for (int i = 1; i < chain->args.count; i += 2) {
    Node *op = ARG(chain, i), *operands[] = {ARG(chain, i - 1), ARG(chain, i + 1)};
    bool is_subtyping = is_name(op, SYM("<:")) || is_name(op, SYM(">:"));
    PUSH(all->args, is_subtyping ? form_node(op->name, operands, 2)
                                 : FORM("call", op, operands[0], operands[1]));
  }
  return desugar(l, all);
}
