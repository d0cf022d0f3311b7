// Lowering's entry points: each runs the passes that term.h describes, and catches their errors.
#include "lang/lower/desugar.h"
#include "lang/lower/expand.h"

static Lowering *new_lowering(const LoweringOptions *options, SyntaxError *error) {
  Lowering *l = NEW(Lowering);
  l->options = options;
  l->error = error;
  l->location = options->location;
  *error = (SyntaxError){0};
  return l;
}

static Lambda *toplevel_lambda(const Lowering *l) {
  Lambda *lambda = NEW(Lambda);
  lambda->location = l->location;
  return lambda;
}

static IrFunction *lower_lambda(Lowering *l, Lambda *lambda, Node *prologue, Node *body) {
  if (setjmp(l->on_error)) return NULL;
  desugar_body(l, lambda, prologue, NULL, expand_macros(l, body));
  resolve_names(l, lambda);
  IrFunction *function = emit_lambda(l, lambda);
  if (VITRO_CHECKED) verify_lowered(function);
  return function;
}

IrFunction *lower_toplevel(const LoweringOptions *options, Node *statement, SyntaxError *error) {
  Lowering *l = new_lowering(options, error);
  return lower_lambda(l, toplevel_lambda(l), NULL, statement);
}

IrFunction *lower_generated(const LoweringOptions *options, const IrFunction *generator, Node *body,
                            SyntaxError *error) {
  Lambda *lambda = NEW(Lambda);
  *lambda = (Lambda){.name = generator->name,
                     .location = generator->location,
                     .flags = generator->flags & ~FUNCTION_GENERATED,
                     .is_variadic = generator->is_variadic};
  for (int i = 0; i < generator->statics.count; i++)
    PUSH(lambda->static_names, name_node(generator->statics.items[i]));
  Node *prologue = EMPTY_FORM("block");
  for (int i = 0; i < generator->argument_count; i++) {
    Slot slot = generator->slots.items[i];
    Node *name = slot.name ? name_node(slot.name) : made_up_name();
    PUSH(lambda->arguments, (Argument){.name = name, .nospecialize = slot.nospecialize});
    if (slot.pattern) PUSH(prologue->args, FORM("local", FORM("=", slot.pattern, name)));
  }
  Lowering *l = new_lowering(options, error);
  l->location = generator->location;
  IrFunction *function = lower_lambda(l, lambda, prologue, body);
  if (function) function->type_var_count = generator->type_var_count;
  return function;
}

// Only scope resolution can tell a macro's locals from its globals. A tree need not be valid code
// to be expanded, so a mistake just leaves the remaining names as they are spelled.
static void find_spellings(const Lowering *outer, Node *expanded) {
  Lowering *l = duplicate(outer, sizeof *outer);
  l->error = NEW(SyntaxError);
  if (setjmp(l->on_error)) return;
  Lambda *lambda = toplevel_lambda(l);
  desugar_body(l, lambda, NULL, NULL, expanded);
  resolve_names(l, lambda);
}

Node *expand_to_syntax(const LoweringOptions *options, Node *tree, SyntaxError *error) {
  Lowering *l = new_lowering(options, error);
  if (setjmp(l->on_error)) return NULL;
  l->keeps_escapes = true;
  Node *expanded = expand_macros(l, tree);
  if (!l->expansion_count) return expanded;
  l->spellings = NEW(Map);
  find_spellings(l, expanded);
  return spell_out(l, expanded);
}
