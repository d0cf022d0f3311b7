// Desugaring of docstrings: finding what each belongs to, and recording it under that name.
#include "lang/lower/desugar.h"

static bool is_qualified_name(const Node *node) {
  return IS_FORM(node, ".") && node->args.count == 2 && ARG(node, 1)->kind == NODE_QUOTED &&
         ARG(node, 1)->quoted->kind == NODE_NAME;
}

static bool is_path(const Node *node) {
  return node->kind == NODE_NAME || node->kind == NODE_GLOBAL || is_qualified_name(node);
}

// The `x` of `@__doc__ x`, or NULL. In a `toplevel` form, that macro has not been expanded yet.
static Node *marked_definition(const Node *node) {
  if (IS_FORM(node, "macrocall") && node->args.count == 3)
    return last_name(ARG(node, 0)) == SYM("@__doc__") ? ARG(node, 2) : NULL;
  if (!IS_FORM(node, "block") || node->args.count != 2) return NULL;
  const Node *meta = ARG(node, 0);
  bool is_mark = IS_FORM(meta, "meta") && meta->args.count && is_name(ARG(meta, 0), SYM("doc"));
  return is_mark ? ARG(node, 1) : NULL;
}

// `node` with `text` before each marked definition in it; `node` itself if there is none.
static Node *with_marks_documented(Lowering *l, Node *node, Node *text) {
  check_nesting(l);
  if (node->kind != NODE_FORM || IS_FORM(node, "quote")) return node;
  Node *definition = marked_definition(node);
  if (definition) return FORM("documented", text, definition);
  Node *result = node;
  for (int i = 0; i < node->args.count; i++) {
    Node *child = with_marks_documented(l, ARG(node, i), text);
    if (child == ARG(node, i)) continue;
    if (result == node) result = form_node(node->head, node->args.items, node->args.count);
    ARG(result, i) = child;
  }
  return result;
}

// The name, perhaps qualified, that a docstring before `node` belongs to; or NULL.
static Node *documented_path(Lowering *l, Node *node) {
  check_nesting(l);
  if (is_path(node)) return node;
  if (node->kind != NODE_FORM || !node->args.count) return NULL;
  Symbol *head = node->head;
  if (head == SYM("block")) {
    Node *path = NULL;
    for (int i = 0; i < node->args.count && !path; i++) path = documented_path(l, ARG(node, i));
    return path;
  }
  bool has_flag = head == SYM("struct") || head == SYM("module");
  if (has_flag || head == SYM("abstract") || head == SYM("primitive")) {
    Node *name = documented_path(l, ARG(node, has_flag));
    return name && name->kind == NODE_NAME ? name_node(name->name) : name;
  }
  // A method of `(f::T)(x)` is documented under T.
  if (head == SYM("call") && IS_FORM(ARG(node, 0), "::"))
    return documented_path(l, ARG(ARG(node, 0), ARG(node, 0)->args.count - 1));
  bool leads_to_name = head == SYM("function") || head == SYM("macro") || head == SYM("=") ||
                       head == SYM("const") || head == SYM("global") || head == SYM("call") ||
                       head == SYM("where") || head == SYM("curly") || head == SYM("<:") ||
                       (head == SYM("::") && node->args.count == 2);
  Node *path = leads_to_name ? documented_path(l, ARG(node, 0)) : NULL;
  return path && head == SYM("macro") ? macro_function_name(l, path) : path;
}

static Term *record_docstring(Lowering *l, Node *path, Node *text) {
  if (is_qualified_name(path))
    return CALL(l, CORE(l, "document"), desugar(l, ARG(path, 0)), desugar(l, ARG(path, 1)),
                desugar(l, text));
  Term *record = declaration(l, CORE(l, "document"), path);
  record->flags |= TERM_IS_OPTIONAL;
  PUSH(record->parts, desugar(l, text));
  return record;
}

Term *desugar_documented(Lowering *l, Node *form) {
  Node *text = ARG(form, 0), *subject = ARG(form, 1);
  Node *passed_on = with_marks_documented(l, subject, text);
  if (passed_on != subject) return desugar(l, passed_on);
  if (IS_FORM(subject, "tuple")) { // `"text" f, g`
    Node *each = EMPTY_FORM("block");
    for (int i = 0; i < subject->args.count; i++)
      PUSH(each->args, FORM("documented", text, ARG(subject, i)));
    return desugar(l, each);
  }
  Node *path = documented_path(l, subject);
  bool only_names = is_path(subject) || callee_of(subject);
  Term *result = once_term(l, only_names ? nothing_term(l) : desugar(l, subject));
  if (!path || is_placeholder(path) || l->around.lambda->name) return result;
  // What a module's docstring interpolates is found inside the module.
  if (IS_FORM(subject, "module") && IS_FORM(text, "string"))
    text = FORM("call", CORE_NODE(l, "eval_in"), path, quoted_node(text));
  return BLOCK(l, result, record_docstring(l, path, text), result);
}
