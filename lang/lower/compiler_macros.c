// The macros that speak to the compiler. Each becomes a form that desugaring knows. The library
// declares them, in base/code/compiler_macros.jl, so that they are imported like any others.
#include "lang/lower/desugar.h"
#include "lang/lower/expand.h"

#include <limits.h>
#include <string.h>

// Puts `meta` at the start of the function that `code` defines. Returns NULL if it defines none.
static Node *with_meta(Lowering *l, Node *code, Node *meta) {
  check_nesting(l);
  if (code->kind != NODE_FORM || !code->args.count) return NULL;
  Node *copy = form_node(code->head, code->args.items, code->args.count);
  Node **last = &copy->args.items[copy->args.count - 1];
  if (is_method_definition(code) || IS_FORM(code, "->")) {
    Node *body = IS_FORM(*last, "block") ? *last : FORM("block", *last);
    *last = FORM("block", meta);
    for (int i = 0; i < body->args.count; i++) PUSH((*last)->args, body->args.items[i]);
    return copy;
  }
  bool may_wrap = IS_FORM(code, "block") || IS_FORM(code, "global") || IS_FORM(code, "local");
  return may_wrap && (*last = with_meta(l, *last, meta)) ? copy : NULL;
}

static Node *meta_for(Symbol *macro) { return FORM("meta", name_node(intern(macro->text + 1))); }

// Before anything but a definition, such as a call, a hint is accepted and does nothing.
static Node *hint(Lowering *l, Symbol *name, NodeList args) {
  if (!args.count) return meta_for(name);
  Node *marked = with_meta(l, args.items[0], meta_for(name));
  return marked ? marked : args.items[0];
}

// `if @generated` may take either branch, and takes the ordinary one.
static Node *generated(Lowering *l, Symbol *name, NodeList args) {
  if (!args.count) return bool_node(false);
  Node *marked = with_meta(l, args.items[0], meta_for(name));
  if (!marked) reject(l, "@generated must be used with a function definition");
  return marked;
}

static Node *nospecialize(Lowering *l, Symbol *name, NodeList args) {
  (void)l;
  Node *meta = meta_for(name);
  for (int i = 0; i < args.count; i++) PUSH(meta->args, args.items[i]);
  return meta;
}

static Node *simd(Lowering *l, Symbol *name, NodeList args) {
  Node *loop = args.items[args.count - 1];
  if (!IS_FORM(loop, "for") || (args.count == 2 && !is_name(args.items[0], SYM("ivdep"))))
    REJECT(l, "%s must be followed by a `for` loop", name->text);
  return FORM("simd_loop", loop);
}

static Node *boundscheck(Lowering *l, Symbol *name, NodeList args) {
  (void)l, (void)name;
  return FORM("if", EMPTY_FORM("boundscheck"), args.items[0]);
}

static Node *unchanged(Lowering *l, Symbol *name, NodeList args) {
  (void)l, (void)name;
  return args.items[args.count - 1];
}

// Marks the definition that gets the docstring of the macro call around it; see desugar_docs.c.
static Node *doc_target(Lowering *l, Symbol *name, NodeList args) {
  (void)l, (void)name;
  return FORM("block", FORM("meta", name_node(SYM("doc"))), args.items[0]);
}

typedef struct {
  const char *name;
  int least, most; // arguments
  Node *(*expand)(Lowering *l, Symbol *name, NodeList args);
  const char *head; // without `expand`: the macro's arguments under this head
} CompilerMacro;

static const CompilerMacro macros[] = {
    {"@inline", 0, 1, hint, NULL},
    {"@noinline", 0, 1, hint, NULL},
    {"@propagate_inbounds", 1, 1, hint, NULL},
    {"@generated", 0, 1, generated, NULL},
    {"@nospecialize", 0, INT_MAX, nospecialize, NULL},
    {"@simd", 1, 2, simd, NULL},
    {"@boundscheck", 1, 1, boundscheck, NULL},
    {"@fastmath", 1, 1, unchanged, NULL},
    {"@pure", 1, 1, unchanged, NULL},
    {"@assume_effects", 1, INT_MAX, unchanged, NULL},
    {"@constprop", 1, 2, unchanged, NULL},
    {"@__doc__", 1, 1, doc_target, NULL},
    {"@inbounds", 1, 1, NULL, "inbounds_block"},
    {"@isdefined", 1, 1, NULL, "isdefined"},
    {"@goto", 1, 1, NULL, "symbolicgoto"},
    {"@label", 1, 1, NULL, "symboliclabel"},
    {"@doc", 2, 2, NULL, "documented"},
    {"@preserve", 1, INT_MAX, NULL, "preserve"},
};

static const CompilerMacro *find_compiler_macro(const Symbol *name) {
  for (int i = 0; i < COUNT_OF(macros); i++)
    if (!strcmp(macros[i].name, name->text)) return &macros[i];
  return NULL;
}

bool is_compiler_macro(const Symbol *name) { return find_compiler_macro(name); }

Node *expand_compiler_macro(Lowering *l, Symbol *name, NodeList args) {
  const CompilerMacro *macro = find_compiler_macro(name);
  if (args.count < macro->least || args.count > macro->most)
    REJECT(l, "wrong number of arguments to %s", name->text);
  if (macro->expand) return macro->expand(l, name, args);
  return form_node(intern(macro->head), args.items, args.count);
}
