// Constructors for terms, the identity of names, and how lowering reports a mistake.
#include "lang/lower/term.h"

#include <string.h>

void reject(Lowering *l, const char *message) {
  *l->error = (SyntaxError){.message = message, .location = l->location};
  longjmp(l->on_error, 1);
}

void reject_unsupported(Lowering *l, const char *feature) {
  REJECT(l, "%s is outside the subset of Julia that Vitro runs", feature);
}

const char *describe_node(const Node *node) {
  if (node->kind == NODE_FORM) return format("`%s` expression", node->head->text);
  if (node->kind == NODE_QUOTED) return "quoted value";
  if (node->kind == NODE_VALUE) return "interpolated value";
  if (node->kind == NODE_NAME || node->kind == NODE_GLOBAL)
    return format("\"%s\"", node->name->text);
  Text text = {0};
  print_node(&text, node);
  return node->kind == NODE_STRING ? text.bytes : format("\"%s\"", text.bytes);
}

const void *name_identity(const Node *name) {
  if (!name->expansion) return name->name;
  if (is_made_up(name)) return name->expansion;
  void *identity = map_get(&name->expansion->identities, name->name);
  if (!identity) map_put(&name->expansion->identities, name->name, identity = allocate(1));
  return identity;
}

Node *made_up_name(void) {
  Node *name = name_node(SYM("#"));
  name->expansion = NEW(Expansion);
  return name;
}

bool is_placeholder(const Node *node) {
  return node->kind == NODE_NAME && node->name->text[0] == '_' &&
         strspn(node->name->text, "_") == node->name->length;
}

Node *respelled(const Node *name, Symbol *spelling) {
  Node *copy = duplicate(name, sizeof *name);
  copy->name = spelling;
  return copy;
}

Node *stand_in(Term *term) {
  Node *name = made_up_name();
  name->expansion->meaning = term;
  return name;
}

Term *new_term(Lowering *l, TermKind kind, Term *const *parts, int count) {
  Term *term = NEW(Term);
  term->kind = kind;
  term->flags = kind == TERM_CALL ? l->around.call_flags : 0;
  term->location = l->location;
  if (count)
    term->parts = (TermList){duplicate(parts, (size_t)count * sizeof *parts), count, count};
  return term;
}

Term *constant_term(Lowering *l, Node *value) {
  Term *term = LEAF(l, TERM_CONSTANT);
  term->node = value;
  return term;
}

Term *nothing_term(Lowering *l) { return constant_term(l, new_node(NODE_NOTHING)); }
Term *int_term(Lowering *l, int64_t value) { return constant_term(l, int_node(value)); }
Term *bool_term(Lowering *l, bool value) { return constant_term(l, bool_node(value)); }
Term *symbol_term(Lowering *l, Symbol *name) { return constant_term(l, name_node(name)); }

Term *global_term(Lowering *l, void *module, Symbol *name) {
  Term *term = LEAF(l, TERM_GLOBAL);
  term->global = (GlobalName){module ? module : l->options->host->core, name};
  return term;
}

Term *variable_term(Lowering *l, Variable *variable) {
  Term *term = LEAF(l, TERM_VARIABLE);
  term->variable = variable;
  return term;
}

Term *once_term(Lowering *l, Term *value) {
  Term *term = TERM(l, TERM_ONCE, value);
  term->variable = NEW(Variable);
  term->variable->kind = VARIABLE_TEMPORARY;
  return term;
}

Term *converted_term(Lowering *l, Term *value, Term *type) {
  value = once_term(l, value);
  type = once_term(l, type);
  Term *either = TERM(l, TERM_IF, CALL(l, CORE(l, "isa"), value, type), value,
                      CALL(l, BASE(l, "convert"), type, value));
  return CALL(l, CORE(l, "typeassert"), either, type);
}
