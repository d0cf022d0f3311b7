// Macro expansion, with hygiene.
//
// Each name in a macro's result is marked with that Expansion, and `esc` steps back out to the
// expansion around the call. Nothing is renamed: resolve.c treats equal spellings with different
// marks as different names, and looks for a marked name in the macro's module if no scope
// declares it.
//
// This pass sees every form outside quotes, so it also checks their argument counts.
#include "lang/lower/expand.h"

#include "lang/lower/desugar.h"

static Node *expand(Lowering *l, Node *node, Expansion *from);

static Expansion *new_expansion(Lowering *l, void *home, Expansion *parent) {
  Expansion *expansion = NEW(Expansion);
  *expansion = (Expansion){
      .home = home, .parent = parent, .location = l->location, .number = ++l->expansion_count};
  return expansion;
}

// The path of a macro without its escapes. `module` receives where to look its first name up.
static Node *macro_path(Lowering *l, Node *path, Expansion *from, void **module) {
  check_nesting(l);
  if (IS_FORM(path, "escape") && path->args.count == 1 && from)
    return macro_path(l, path->args.items[0], from->parent, module);
  if (IS_FORM(path, ".") && path->args.count == 2) {
    Node *last = expand(l, path->args.items[1], from);
    if (last->kind == NODE_QUOTED && last->quoted->kind == NODE_NAME)
      return FORM(".", macro_path(l, path->args.items[0], from, module), last);
  }
  if (path->kind != NODE_NAME && path->kind != NODE_GLOBAL && path->kind != NODE_VALUE)
    REJECT(l, "invalid macro name %s", describe_node(path));
  *module = from ? from->home : l->options->module;
  return path;
}

// As in Julia, a macro whose whole result is a function definition defines a global of its module.
// If only the name is escaped, into another macro's result, it is a global of that one's module.
static void expose_function_name(Node *result, const Expansion *expansion, bool is_escaped) {
  if (!is_method_definition(result) && !IS_FORM(result, "function")) return;
  Node *name = result->args.count == 1 ? ARG(result, 0) : callee_of(ARG(result, 0));
  if (!name || name->kind != NODE_NAME || !name->expansion || is_made_up(name)) return;
  if (name->expansion == expansion || !is_escaped)
    *name = *global_node(name->expansion->home, name->name);
}

static void *require_macro(Lowering *l, Node *path, void *module) {
  const LoweringHost *host = l->options->host;
  void *macro = host->find_macro(module, path);
  if (macro) return macro;
  Symbol *name = path->kind == NODE_FORM ? path->args.items[1]->quoted->name : path->name;
  if (host->throw_undefined_macro) host->throw_undefined_macro(module, name, l->location);
  REJECT(l, "macro `%s` is not defined", name->text);
}

static Node *expand_call(Lowering *l, Node *call, Expansion *from) {
  const LoweringHost *host = l->options->host;
  Location outside = l->location;
  Node *line = call->args.items[1];
  if (line->kind == NODE_LINE) l->location = expand(l, line, from)->location;
  Node **args = call->args.items + 2;
  int count = call->args.count - 2;

  void *module;
  Node *path = macro_path(l, call->args.items[0], from, &module);
  void *macro = path->kind == NODE_VALUE ? path->value : require_macro(l, path, module);
  Symbol *name = host->library_name(macro);
  Node *result;
  // With one argument, `@doc` asks for a docstring, which is the library's work.
  if (name && is_compiler_macro(name) && !(name == SYM("@doc") && count == 1)) {
    NodeList expanded = {0};
    for (int i = 0; i < count; i++) PUSH(expanded, expand(l, args[i], from));
    result = expand_compiler_macro(l, name, expanded);
  } else {
    void *home = NULL;
    Location source = line->kind == NODE_LINE ? line->location : l->location;
    result = host->call_macro(macro, l->options->module, source, args, count, &home);
    Expansion *expansion = new_expansion(l, home ? home : module, from);
    bool is_escaped = IS_FORM(result, "escape");
    l->results_entered++;
    result = expand(l, result, expansion);
    l->results_entered--;
    expose_function_name(result, expansion, is_escaped);
  }
  l->location = outside;
  return result;
}

// `@m(x) do ... end` passes the function as the macro's first argument.
static Node *call_with_do_block(Lowering *l, Node *call, Node *function) {
  check_arity(l, call);
  Node *result = FORM("macrocall", call->args.items[0], call->args.items[1], function);
  for (int i = 2; i < call->args.count; i++) PUSH(result->args, call->args.items[i]);
  return result;
}

static Node *without_escapes(Lowering *l, Node *node) {
  check_nesting(l);
  if (node->kind == NODE_GLOBAL) return name_node(node->name);
  if (node->kind != NODE_FORM) return node;
  if (node->head == SYM("escape") && node->args.count == 1)
    return without_escapes(l, node->args.items[0]);
  Node *copy = form_node(node->head, node->args.items, node->args.count);
  for (int i = 0; i < copy->args.count; i++)
    copy->args.items[i] = without_escapes(l, copy->args.items[i]);
  return copy;
}

// Statements that are lowered later take their expansions along, as `hygienic-scope` forms.
static Node *postponed(Lowering *l, Node *statements, Expansion *from) {
  Node *copy = form_node(statements->head, statements->args.items, statements->args.count);
  for (int i = 0; i < copy->args.count; i++) {
    Node **statement = &copy->args.items[i];
    Expansion *scope = from;
    for (; scope && IS_FORM(*statement, "escape"); scope = scope->parent) {
      check_arity(l, *statement);
      *statement = (*statement)->args.items[0];
    }
    for (; scope && (*statement)->kind != NODE_LINE; scope = scope->parent)
      *statement = FORM("hygienic-scope", *statement, value_node(scope->home));
  }
  return copy;
}

// The unescaped name that a top-level statement defines, or NULL.
static Symbol *defined_name(const Node *statement) {
  while ((IS_FORM(statement, "macrocall") || IS_FORM(statement, "const")) && statement->args.count)
    statement = ARG(statement, statement->args.count - 1);
  bool is_type = IS_FORM(statement, "abstract") || IS_FORM(statement, "primitive");
  bool is_struct = IS_FORM(statement, "struct");
  if (!is_type && !is_struct && !IS_FORM(statement, "=") && !IS_FORM(statement, "function"))
    return NULL;
  const Node *name = statement->args.count > is_struct ? ARG(statement, is_struct) : statement;
  while ((IS_FORM(name, "call") || IS_FORM(name, "where") || IS_FORM(name, "::") ||
          IS_FORM(name, "<:") || IS_FORM(name, "curly")) &&
         name->args.count > 0)
    name = ARG(name, 0);
  return name->kind == NODE_NAME ? name->name : NULL;
}

static Node *with_escaped(Lowering *l, Node *node, const Map *names) {
  check_nesting(l);
  if (node->kind == NODE_NAME) return map_get(names, node->name) ? FORM("escape", node) : node;
  if (node->kind != NODE_FORM || IS_FORM(node, "escape") || IS_FORM(node, "quote")) return node;
  Node *copy = form_node(node->head, node->args.items, node->args.count);
  for (int i = 0; i < copy->args.count; i++) ARG(copy, i) = with_escaped(l, ARG(copy, i), names);
  return copy;
}

// A module from a macro is hygienic too. Its statements are lowered one by one, so the names that
// they define keep their spelling, for the others to find.
static Node *module_body(Lowering *l, Node *body, Expansion *from) {
  if (!from || !IS_FORM(body, "block")) return body;
  Map defined = {0};
  for (int i = 0; i < body->args.count; i++) {
    Symbol *name = defined_name(ARG(body, i));
    if (name) map_put(&defined, name, name);
  }
  return postponed(l, with_escaped(l, body, &defined), from);
}

static Node *expand_children(Lowering *l, Node *form, Expansion *from) {
  Location outside = l->location;
  Node *result = form;
  for (int i = 0; i < form->args.count; i++) {
    Node *child = expand(l, form->args.items[i], from);
    if (child->kind == NODE_LINE) l->location = child->location;
    if (child == form->args.items[i]) continue;
    if (result == form) result = form_node(form->head, form->args.items, form->args.count);
    result->args.items[i] = child;
  }
  l->location = outside;
  return result;
}

static Node *expand_form(Lowering *l, Node *form, Expansion *from) {
  check_nesting(l);
  check_arity(l, form);
  Symbol *head = form->head;
  Node **args = form->args.items;
  if (l->options->is_shallow && l->results_entered > 0 && head == SYM("macrocall"))
    return expand_children(l, form, from);
  if (head == SYM("macrocall")) return expand_call(l, form, from);
  if (head == SYM("do") && IS_FORM(args[0], "macrocall"))
    return expand_call(l, call_with_do_block(l, args[0], args[1]), from);
  if (head == SYM("quote")) return expand(l, quasiquote(l, args[0]), from);
  if (head == SYM("inert")) return quoted_node(args[0]);
  if (head == SYM("escape")) {
    // A macro may call `macroexpand` on its argument, whose escapes are then for an outer macro.
    if (!from && l->keeps_escapes) return expand_children(l, form, from);
    if (!from) reject(l, "`esc` is used outside a macro's result");
    return expand(l, args[0], from->parent);
  }
  if (head == SYM("hygienic-scope")) {
    if (args[1]->kind != NODE_VALUE) reject(l, "malformed `hygienic-scope` expression");
    return expand(l, args[0], new_expansion(l, args[1]->value, from));
  }
  if (head == SYM("toplevel")) return from ? postponed(l, form, from) : form;
  if (head == SYM("module"))
    return FORM("module", args[0], without_escapes(l, args[1]), module_body(l, args[2], from));
  if (head == SYM("using") || head == SYM("import") || head == SYM("export") ||
      head == SYM("public"))
    return from ? without_escapes(l, form) : form;
  return expand_children(l, form, from);
}

static Node *expand(Lowering *l, Node *node, Expansion *from) {
  if (node->kind == NODE_FORM) return expand_form(l, node, from);
  if (!from) return node;
  // Code from a macro in another file is reported at the call, which is the line its user can fix.
  if (node->kind == NODE_LINE && from->location.file && node->location.file != from->location.file)
    return line_node(from->location);
  if (node->kind != NODE_NAME) return node;
  Node *marked = name_node(node->name);
  marked->expansion = from;
  return marked;
}

Node *expand_macros(Lowering *l, Node *tree) { return expand(l, tree, NULL); }

Node *spell_out(Lowering *l, Node *tree) {
  check_nesting(l);
  if (tree->kind == NODE_NAME && tree->expansion) {
    Node *spelling = map_get(l->spellings, tree);
    bool is_verbatim = map_get(&tree->expansion->verbatim, tree->name);
    if (spelling && (spelling->kind == NODE_GLOBAL || !is_verbatim)) return spelling;
    return name_node(tree->name);
  }
  if (tree->kind != NODE_FORM) return tree;
  Node *copy = form_node(tree->head, tree->args.items, tree->args.count);
  for (int i = 0; i < copy->args.count; i++)
    copy->args.items[i] = spell_out(l, copy->args.items[i]);
  return copy;
}
