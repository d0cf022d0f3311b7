// Desugaring of control flow: blocks, branches, loops, `let` and `try`.
#include "lang/lower/desugar.h"

Term *desugar_block(Lowering *l, Node *form) {
  Location outside = l->location;
  Term *block = LEAF(l, TERM_BLOCK);
  for (int i = 0; i < form->args.count; i++) {
    Node *statement = ARG(form, i);
    if (statement->kind == NODE_LINE)
      l->location = statement->location;
    else
      PUSH(block->parts, desugar(l, statement));
  }
  l->location = outside;
  return block;
}

Term *desugar_if(Lowering *l, Node *form) {
  Term *condition = desugar(l, ARG(form, 0));
  Term *consequent = desugar(l, ARG(form, 1));
  Term *alternative = form->args.count == 3 ? desugar(l, ARG(form, 2)) : nothing_term(l);
  return TERM(l, TERM_IF, condition, consequent, alternative);
}

Term *desugar_short_circuit(Lowering *l, Node *form) {
  bool is_and = IS_FORM(form, "&&");
  if (!form->args.count) return bool_term(l, is_and);
  Term *rest = desugar(l, ARG(form, form->args.count - 1));
  for (int i = form->args.count - 2; i >= 0; i--) {
    Term *first = desugar(l, ARG(form, i)), *decided = bool_term(l, !is_and);
    rest = is_and ? TERM(l, TERM_IF, first, rest, decided) : TERM(l, TERM_IF, first, decided, rest);
  }
  return rest;
}

static Term *exit_from(Lowering *l, Term *labeled) {
  Term *term = LEAF(l, TERM_EXIT);
  term->labeled = labeled;
  return term;
}

// `body` in a scope of its own.
static Term *soft_scope_of(Lowering *l, Node *body) {
  Scope *outside = l->around.scope;
  Term *scope = open_scope(l, true);
  PUSH(scope->parts, desugar(l, body));
  l->around.scope = outside;
  return scope;
}

Term *desugar_while(Lowering *l, Node *form) {
  Surroundings outside = l->around;
  Term *whole = l->around.break_to = LEAF(l, TERM_LABELED);
  Term *test = TERM(l, TERM_IF, desugar(l, ARG(form, 0)), nothing_term(l), exit_from(l, whole));
  Term *turn = l->around.continue_to = LEAF(l, TERM_LABELED);
  PUSH(turn->parts, soft_scope_of(l, ARG(form, 1)));
  PUSH(whole->parts, TERM(l, TERM_LOOP, BLOCK(l, test, turn)));
  l->around = outside;
  return whole;
}

// `next = iterate(...)`, leaving `loop` if there is no item.
static Term *advance(Lowering *l, Variable *next, Term *iterate, Term *loop) {
  Term *is_done = CALL(l, CORE(l, "==="), variable_term(l, next), nothing_term(l));
  return BLOCK(l, TERM(l, TERM_ASSIGN, variable_term(l, next), iterate),
               TERM(l, TERM_IF, is_done, exit_from(l, loop), nothing_term(l)));
}

// The body of `for i in a, j in b`, in which assigning to `i` lasts for one iteration only.
static Term *innermost_body(Lowering *l, Node *body, NodeList outer_names) {
  int first_assignment = l->assigned.count;
  Term *scope = soft_scope_of(l, body), *block = LEAF(l, TERM_BLOCK);
  Map assigned = {0};
  for (int i = first_assignment; i < l->assigned.count; i++)
    map_put(&assigned, name_identity(l->assigned.items[i]), scope);
  Surroundings outside = l->around;
  l->around.scope = scope->scope;
  Term *copies = LEAF(l, TERM_BLOCK);
  for (int i = 0; i < outer_names.count; i++) {
    Node *name = outer_names.items[i];
    if (!map_get(&assigned, name_identity(name))) continue;
    Term *value = once_term(l, desugar(l, name));
    PUSH(block->parts, value);
    PUSH(scope->scope->locals, name);
    PUSH(copies->parts, assign_to(l, name, value));
  }
  l->around = outside;
  scope->parts.items[0] = BLOCK(l, copies, scope->parts.items[0]);
  PUSH(block->parts, scope);
  return block;
}

// A loop over the first of `ranges`, around loops over the others.
static Term *for_loop(Lowering *l, NodeList ranges, Node *body, NodeList outer_names) {
  check_nesting(l);
  Node *range = ranges.items[0];
  if (!IS_FORM(range, "=")) reject(l, "invalid iteration specification");
  Term *loop = LEAF(l, TERM_LABELED);
  if (!l->around.break_to) l->around.break_to = loop;
  Term *source = once_term(l, desugar(l, ARG(range, 1)));
  Variable *next = NEW(Variable);
  Term *state = once_term(l, CALL(l, CORE(l, "getfield"), variable_term(l, next), int_term(l, 2)));
  Term *item = CALL(l, CORE(l, "getfield"), variable_term(l, next), int_term(l, 1));
  item->flags |= TERM_IS_OPTIONAL;

  Surroundings outside = l->around;
  Term *scope = open_scope(l, true);
  Node *target = ARG(range, 0);
  if (IS_FORM(target, "outer"))
    collect_names(l, target = ARG(target, 0), &scope->scope->outer);
  else
    collect_names(l, target, &scope->scope->locals);
  PUSH(scope->parts, assign_to(l, target, item));
  PUSH(scope->parts, state);
  if (ranges.count > 1) {
    NodeList own = scope->scope->locals;
    for (int i = 0; i < own.count; i++) PUSH(outer_names, own.items[i]);
    NodeList rest = {ranges.items + 1, ranges.count - 1, 0};
    PUSH(scope->parts, for_loop(l, rest, body, outer_names));
  } else {
    Term *turn = l->around.continue_to = LEAF(l, TERM_LABELED);
    PUSH(turn->parts, outer_names.count ? innermost_body(l, body, outer_names) : desugar(l, body));
    PUSH(scope->parts, turn);
  }
  l->around = outside;

  Term *first = advance(l, next, CALL(l, BASE(l, "iterate"), source), loop);
  Term *again = advance(l, next, CALL(l, BASE(l, "iterate"), source, state), loop);
  PUSH(loop->parts, BLOCK(l, first, TERM(l, TERM_LOOP, BLOCK(l, scope, again))));
  return loop;
}

// The items of a header that is either one item or a block of them.
static NodeList header_items(Node *header) {
  NodeList items = {0};
  if (!IS_FORM(header, "block")) header = FORM("block", header);
  for (int i = 0; i < header->args.count; i++)
    if (ARG(header, i)->kind != NODE_LINE) PUSH(items, ARG(header, i));
  return items;
}

Term *desugar_for(Lowering *l, Node *form) {
  NodeList ranges = header_items(ARG(form, 0));
  if (!ranges.count) reject(l, "invalid iteration specification");
  Surroundings outside = l->around;
  l->around.break_to = NULL; // the outermost loop claims it
  Term *loop = for_loop(l, ranges, ARG(form, 1), (NodeList){0});
  l->around = outside;
  return loop;
}

Term *desugar_jump(Lowering *l, Node *form) {
  Term *labeled = IS_FORM(form, "break") ? l->around.break_to : l->around.continue_to;
  if (labeled) return exit_from(l, labeled);
  if (!l->spellings) reject(l, "break or continue outside loop");
  return nothing_term(l); // `macroexpand` may be shown just the inside of a loop
}

Term *desugar_goto_or_label(Lowering *l, Node *form) {
  Node *name = ARG(form, 0);
  if (name->kind != NODE_NAME) REJECT(l, "a label must be a name, not %s", describe_node(name));
  Term *term = LEAF(l, IS_FORM(form, "symbolicgoto") ? TERM_GOTO : TERM_LABEL);
  term->jump = duplicate(&(Jump){name}, sizeof(Jump));
  if (term->kind == TERM_GOTO) return term;
  Map *labels = &l->around.lambda->labels;
  if (map_get(labels, name_identity(name)))
    REJECT(l, "label \"%s\" defined multiple times", name->name->text);
  map_put(labels, name_identity(name), term->jump);
  return term;
}

Term *desugar_return(Lowering *l, Node *form) {
  if (l->around.in_generator) reject(l, "\"return\" not allowed inside comprehension or generator");
  Term *value = form->args.count ? desugar(l, ARG(form, 0)) : nothing_term(l);
  if (!l->around.return_type) return TERM(l, TERM_RETURN, value);
  if (!l->around.in_try)
    return TERM(l, TERM_RETURN, converted_term(l, value, l->around.return_type));
  return BLOCK(l, TERM(l, TERM_ASSIGN, variable_term(l, l->around.result), value),
               exit_from(l, l->around.body));
}

// Each clause of a `let` opens a scope inside the previous one, once its value is known.
Term *desugar_let(Lowering *l, Node *form) {
  Surroundings outside = l->around;
  NodeList clauses = header_items(ARG(form, 0));
  Term *whole = LEAF(l, TERM_BLOCK), *innermost = whole;
  if (!clauses.count) PUSH(whole->parts, innermost = open_scope(l, false));
  for (int i = 0; i < clauses.count; i++) {
    Node *clause = clauses.items[i];
    bool is_function = is_method_definition(clause);
    Term *value = NULL;
    if (IS_FORM(clause, "=") && !is_function)
      PUSH(innermost->parts, value = once_term(l, desugar(l, ARG(clause, 1))));
    else if (!is_function && clause->kind != NODE_NAME && !IS_FORM(clause, "::"))
      reject(l, "invalid let syntax");
    Term *scope = open_scope(l, false);
    PUSH(innermost->parts, scope);
    innermost = scope;
    if (value) {
      collect_names(l, ARG(clause, 0), &scope->scope->locals);
      PUSH(scope->parts, assign_to(l, ARG(clause, 0), value));
    } else {
      PUSH(scope->parts, desugar(l, FORM("local", clause)));
    }
  }
  PUSH(innermost->parts, desugar(l, ARG(form, 1)));
  l->around = outside;
  return whole;
}

static bool is_absent(const Node *node) { return node->kind == NODE_BOOL && !node->boolean; }

// The `e` of `catch e` is assigned like any variable, so it may be a local of an enclosing scope.
static Term *catch_block(Lowering *l, Node *name, Node *body) {
  Term *exception = once_term(l, CALL(l, CORE(l, "current_exception")));
  Scope *outside = l->around.scope;
  Term *scope = open_scope(l, true);
  if (!is_absent(name)) {
    if (name->kind != NODE_NAME) REJECT(l, "invalid catch variable %s", describe_node(name));
    PUSH(scope->parts, assign_to(l, name, exception));
  }
  PUSH(scope->parts, desugar(l, body));
  l->around.scope = outside;
  return BLOCK(l, exception, scope);
}

// The arguments are the body, the catch variable, and the catch, finally and else blocks.
Term *desugar_try(Lowering *l, Node *form) {
  bool was_in_try = l->around.in_try;
  l->around.in_try = true;
  Term *term = soft_scope_of(l, ARG(form, 0));
  bool has_else = form->args.count == 5 && !is_absent(ARG(form, 4));
  if (!is_absent(ARG(form, 2))) {
    term = TERM(l, TERM_TRY, term, catch_block(l, ARG(form, 1), ARG(form, 2)));
    if (has_else) PUSH(term->parts, soft_scope_of(l, ARG(form, 4)));
  } else if (has_else) {
    reject(l, "`else` in a `try` block needs a `catch`");
  }
  if (form->args.count >= 4 && !is_absent(ARG(form, 3)))
    term = TERM(l, TERM_FINALLY, term, soft_scope_of(l, ARG(form, 3)));
  l->around.in_try = was_in_try;
  return term;
}

// `Expr(:tryfinally, body, cleanup)`, which opens no scope.
Term *desugar_tryfinally(Lowering *l, Node *form) {
  bool was_in_try = l->around.in_try;
  l->around.in_try = true;
  Term *term = TERM(l, TERM_FINALLY, desugar(l, ARG(form, 0)), desugar(l, ARG(form, 1)));
  l->around.in_try = was_in_try;
  return term;
}
