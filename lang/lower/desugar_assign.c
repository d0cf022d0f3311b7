// Desugaring of assignments: to variables, elements and properties, through patterns, with an
// operator (`+=`, `.=`), and under `local`, `global` or `const`.
#include "lang/lower/desugar.h"

static Term *assign(Lowering *l, Node *target, Term *value, bool is_const);

void note_assignment(Lowering *l, Node *name) {
  if (name->kind != NODE_NAME) return;
  PUSH(l->around.scope->assigned, name);
  PUSH(l->assigned, name);
}

void collect_names(Lowering *l, Node *target, NodeList *names) {
  check_nesting(l);
  if (target->kind == NODE_NAME && !is_placeholder(target)) PUSH(*names, target);
  if (IS_FORM(target, "...") || (IS_FORM(target, "::") && target->args.count == 2))
    collect_names(l, ARG(target, 0), names);
  if (IS_FORM(target, "tuple") || IS_FORM(target, "parameters"))
    for (int i = 0; i < target->args.count; i++) collect_names(l, ARG(target, i), names);
}

static bool is_variable(const Node *node) {
  return node->kind == NODE_NAME || node->kind == NODE_GLOBAL;
}

static Term *variable_to_assign(Lowering *l, Node *name) {
  Term *term = desugar(l, name);
  if (term->kind != TERM_NAME && term->kind != TERM_GLOBAL)
    REJECT(l, "invalid assignment location %s", describe_node(name));
  return term;
}

Term *declaration(Lowering *l, Term *builtin, Node *name) {
  return TERM(l, TERM_DECLARE, builtin, variable_to_assign(l, name));
}

Term *constant_definition(Lowering *l, Node *name, Term *value) {
  if (l->around.lambda->name) reject(l, "unsupported `const` declaration on local variable");
  note_assignment(l, name);
  value = once_term(l, value);
  Term *definition = declaration(l, CORE(l, "declare_const"), name);
  PUSH(definition->parts, value);
  return BLOCK(l, definition, LEAF(l, TERM_LATEST_WORLD), value);
}

// `name::Type`. A local's type takes effect in resolve.c; a global's, when this term runs.
static Term *type_declaration(Lowering *l, Node *form) {
  if (ARG(form, 0)->kind == NODE_NAME) PUSH(l->around.scope->typed, form);
  Term *term = declaration(l, CORE(l, "declare_global"), ARG(form, 0));
  term->flags |= TERM_IS_OPTIONAL;
  PUSH(term->parts, desugar(l, ARG(form, 1)));
  return term;
}

static Term *field_of(Lowering *l, Term *tuple, int index) {
  Term *field = CALL(l, CORE(l, "getfield"), tuple, int_term(l, index));
  field->flags |= TERM_IS_OPTIONAL;
  return field;
}

// The two blocks that destructuring fills. In `v[2], v[1] = v`, a store would change what is still
// to be read. So only plain variables are assigned `early`, as their values arrive, and the other
// stores wait in `late`.
typedef struct {
  Term *early, *late;
  bool is_const;
} Unpacking;

static void store_item(Lowering *l, Unpacking *unpacking, Node *target, Term *item) {
  if (is_variable(target)) {
    PUSH(unpacking->early->parts, assign(l, target, item, unpacking->is_const));
  } else {
    PUSH(unpacking->early->parts, item = once_term(l, item));
    PUSH(unpacking->late->parts, assign(l, target, item, unpacking->is_const));
  }
}

static void unpack_items(Lowering *l, Unpacking *unpacking, NodeList targets, Term *source) {
  Term *previous = NULL;
  for (int i = 0; i < targets.count; i++) {
    Node *target = targets.items[i];
    bool is_splat = IS_FORM(target, "...");
    int after = targets.count - i - 1;
    Term *step = !is_splat ? CALL(l, BASE(l, "indexed_iterate"), source, int_term(l, i + 1))
                 : after   ? CALL(l, BASE(l, "split_rest"), source, int_term(l, after))
                           : CALL(l, BASE(l, "rest"), source);
    if (previous) PUSH(step->parts, field_of(l, previous, 2));
    PUSH(unpacking->early->parts, previous = once_term(l, step));
    Term *item = is_splat && !after ? previous : field_of(l, previous, 1);
    store_item(l, unpacking, is_splat ? ARG(target, 0) : target, item);
    if (is_splat) {
      NodeList rest = {targets.items + i + 1, after, 0};
      if (after) unpack_items(l, unpacking, rest, once_term(l, field_of(l, previous, 2)));
      return;
    }
  }
}

static void unpack_properties(Lowering *l, Unpacking *unpacking, Node *parameters, Term *source) {
  for (int i = 0; i < parameters->args.count; i++) {
    Node *target = ARG(parameters, i);
    Node *name = IS_FORM(target, "::") && target->args.count == 2 ? ARG(target, 0) : target;
    if (name->kind != NODE_NAME) REJECT(l, "invalid assignment location %s", describe_node(name));
    if (name->expansion) map_put(&name->expansion->verbatim, name->name, name);
    Term *item = CALL(l, BASE(l, "getproperty"), source, symbol_term(l, name->name));
    store_item(l, unpacking, target, item);
  }
}

static int count_forms(const Node *tuple, const Symbol *head) {
  int count = 0;
  for (int i = 0; i < tuple->args.count; i++) count += is_form(ARG(tuple, i), head);
  return count;
}

static Term *unpack(Lowering *l, Node *pattern, Term *value, bool is_const) {
  Term *source = once_term(l, value);
  Unpacking unpacking = {BLOCK(l, source), LEAF(l, TERM_BLOCK), is_const};
  if (count_forms(pattern, SYM("...")) > 1) reject(l, "multiple \"...\" on lhs of assignment");
  if (pattern->args.count == 1 && IS_FORM(ARG(pattern, 0), "parameters"))
    unpack_properties(l, &unpacking, ARG(pattern, 0), source);
  else
    unpack_items(l, &unpacking, pattern->args, source);
  return BLOCK(l, unpacking.early, unpacking.late, source);
}

static Term *assign_element(Lowering *l, Node *target, Term *value) {
  Term *block = LEAF(l, TERM_BLOCK);
  Node *ref = shared_ref(l, target, block);
  value = once_term(l, value);
  Term *store = CALL(l, BASE(l, "setindex!"), desugar(l, ARG(ref, 0)), value);
  return BLOCK(l, block, value, call_with(l, store, args_from(ref, 1)), value);
}

static bool is_property(const Node *node) {
  return IS_FORM(node, ".") && node->args.count == 2 && !IS_FORM(ARG(node, 1), "tuple");
}

static Term *assign_property(Lowering *l, Node *target, Term *value) {
  Term *block = LEAF(l, TERM_BLOCK);
  Node *object = evaluated(l, block, ARG(target, 0));
  PUSH(block->parts, value = once_term(l, value));
  Term *setter = l->options->is_library ? BASE(l, "set_own_property!") : BASE(l, "setproperty!");
  PUSH(block->parts, CALL(l, setter, desugar(l, object), desugar(l, ARG(target, 1)), value));
  PUSH(block->parts, value);
  return block;
}

static Term *assign_typed(Lowering *l, Node *target, Term *value, bool is_const) {
  Node *inner = ARG(target, 0), *type = ARG(target, 1);
  if (is_const || is_placeholder(inner)) {
    value = once_term(l, value);
    return BLOCK(l, assign(l, inner, converted_term(l, value, desugar(l, type)), is_const), value);
  }
  if (is_variable(inner))
    return BLOCK(l, type_declaration(l, target), assign(l, inner, value, false));
  Term *check = desugar(l, target); // `a[i]::T = x` asserts the type of what is there
  return BLOCK(l, check, assign(l, inner, value, false));
}

static Term *assign(Lowering *l, Node *target, Term *value, bool is_const) {
  check_nesting(l);
  if (is_placeholder(target)) return value;
  if (is_variable(target)) {
    if (is_const) return constant_definition(l, target, value);
    note_assignment(l, target);
    return TERM(l, TERM_ASSIGN, variable_to_assign(l, target), value);
  }
  if (IS_FORM(target, "tuple")) return unpack(l, target, value, is_const);
  if (IS_FORM(target, "::") && target->args.count == 2)
    return assign_typed(l, target, value, is_const);
  if (!is_const && IS_FORM(target, "ref")) return assign_element(l, target, value);
  if (!is_const && is_property(target)) return assign_property(l, target, value);
  REJECT(l, "invalid assignment location %s", describe_node(target));
}

Term *assign_to(Lowering *l, Node *target, Term *value) { return assign(l, target, value, false); }

static bool is_plain_tuple(const Node *node) {
  return IS_FORM(node, "tuple") && !count_forms(node, SYM("...")) &&
         !count_forms(node, SYM("parameters")) && !count_forms(node, SYM("=")) &&
         !count_forms(node, SYM("kw"));
}

// For each pair in `a, b = x, y`, whether Julia assigns it before evaluating the later values. It
// does if the target is a variable that neither this value nor a later one mentions, and the value
// is a literal or a variable that no target mentions.
static bool *early_pairs(Lowering *l, Node *targets, Node *values) {
  bool *is_early = NEW_ARRAY(bool, targets->args.count + 1);
  Map in_later_values = {0}, in_targets = {0};
  collect_mentions(l, targets, &in_targets);
  for (int i = targets->args.count - 1; i >= 0; i--) {
    Node *target = ARG(targets, i), *value = ARG(values, i);
    collect_mentions(l, value, &in_later_values);
    bool is_steady = value->kind == NODE_NAME ? !map_get(&in_targets, name_identity(value))
                                              : value->kind != NODE_FORM;
    is_early[i] =
        is_steady && target->kind == NODE_NAME && !map_get(&in_later_values, name_identity(target));
  }
  return is_early;
}

// `a, b = x, y` needs no tuple.
static Term *assign_pairwise(Lowering *l, Node *targets, Node *values, bool is_const) {
  Term *early = LEAF(l, TERM_BLOCK), *late = LEAF(l, TERM_BLOCK);
  Term *tuple = CALL(l, CORE(l, "tuple"));
  tuple->flags |= TERM_IS_OPTIONAL;
  bool *is_early = early_pairs(l, targets, values);
  for (int i = 0; i < values->args.count; i++) {
    Term *value = once_term(l, desugar(l, ARG(values, i)));
    PUSH(tuple->parts, value);
    PUSH(early->parts, value);
    PUSH((is_early[i] ? early : late)->parts, assign(l, ARG(targets, i), value, is_const));
  }
  return BLOCK(l, early, late, tuple);
}

// In an @simd loop, `s = s + x` may add in any order.
static Term *mark_accumulation(Lowering *l, Node *target, Node *source, Term *value) {
  if (!l->around.in_simd || target->kind != NODE_NAME || !IS_FORM(source, "call") ||
      source->args.count < 3 || value->kind != TERM_CALL)
    return value;
  Node *op = ARG(source, 0), *first = ARG(source, 1);
  if ((is_name(op, SYM("+")) || is_name(op, SYM("-")) || is_name(op, SYM("*"))) &&
      first->kind == NODE_NAME && name_identity(first) == name_identity(target))
    value->flags |= IR_REASSOCIATE;
  return value;
}

static bool is_chain_link(const Node *node) {
  return IS_FORM(node, "=") && !is_method_definition(node) && !IS_FORM(ARG(node, 0), "curly");
}

// `a = b = x` evaluates `x` before any part of a target, then assigns from right to left.
static Term *assign_chain(Lowering *l, Node *chain, bool is_const) {
  NodeList targets = {0};
  for (; is_chain_link(chain); chain = ARG(chain, 1)) PUSH(targets, ARG(chain, 0));
  Term *value = once_term(l, desugar(l, chain)), *block = BLOCK(l, value);
  for (int i = targets.count - 1; i >= 0; i--)
    PUSH(block->parts, assign(l, targets.items[i], value, is_const && i == 0));
  return block;
}

static Term *assignment(Lowering *l, Node *form, bool is_const) {
  Node *target = ARG(form, 0), *source = ARG(form, 1);
  if (is_method_definition(form)) return desugar_function(l, form);
  if (IS_FORM(target, "curly")) { // an alias: `A{T} = B` is `const A = B where T`
    Node *where = form_node(SYM("where"), target->args.items, target->args.count);
    ARG(where, 0) = source;
    bool is_global = !l->around.lambda->name && l->around.scope == l->around.lambda->body->scope;
    return assign(l, ARG(target, 0), desugar_type(l, where), is_const || is_global);
  }
  if (is_chain_link(source)) return assign_chain(l, form, is_const);
  if (is_plain_tuple(target) && is_plain_tuple(source) && target->args.count == source->args.count)
    return assign_pairwise(l, target, source, is_const);
  bool is_type = is_const && (IS_FORM(source, "curly") || IS_FORM(source, "where"));
  Term *value = is_type ? desugar_type(l, source) : desugar(l, source);
  return assign(l, target, mark_accumulation(l, target, source, value), is_const);
}

Term *desugar_assignment(Lowering *l, Node *form) { return assignment(l, form, false); }

// The target of `+=` with its parts shared(), so that reading and writing it evaluates them once.
static Node *shared_target(Lowering *l, Node *target, Term *first) {
  check_nesting(l);
  if (IS_FORM(target, "ref")) return shared_ref(l, target, first);
  if (is_property(target)) return FORM(".", shared(l, ARG(target, 0)), shared(l, ARG(target, 1)));
  if (!IS_FORM(target, "tuple")) return target;
  Node *copy = EMPTY_FORM("tuple");
  for (int i = 0; i < target->args.count; i++)
    PUSH(copy->args, shared_target(l, ARG(target, i), first));
  return copy;
}

// `target .= source`, or with an operator `target .= operator(target, source)`.
static Term *update_elements(Lowering *l, Node *target, Node *op, Node *source) {
  Term *first = LEAF(l, TERM_BLOCK);
  target = IS_FORM(target, "ref") ? shared_ref(l, target, first) : shared(l, target);
  Term *destination = IS_FORM(target, "ref")
                          ? call_with(l, CALL(l, BASE(l, "dotview")), target->args)
                          : desugar(l, target);
  return after(l, first,
               broadcast_into(l, destination, op ? FORM("call", op, target, source) : source));
}

Term *desugar_update(Lowering *l, Node *form) {
  Node *target = ARG(form, 0), *source = ARG(form, 1);
  Node *op = name_node(intern_bytes(form->head->text, form->head->length - 1));
  if (form->head->text[0] == '.')
    return update_elements(l, target, form->head == SYM(".=") ? NULL : op, source);
  bool is_typed = IS_FORM(target, "::") && target->args.count == 2;
  Term *first = LEAF(l, TERM_BLOCK);
  Node *place = shared_target(l, is_typed ? ARG(target, 0) : target, first);
  Node *current = is_typed ? FORM("::", place, ARG(target, 1)) : place;
  Node *result = FORM("call", op, current, source);
  Term *value = once_term(l, mark_accumulation(l, place, result, desugar(l, result)));
  if (is_variable(place)) return assign_to(l, place, value->parts.items[0]);
  return BLOCK(l, first, value, assign_to(l, place, value));
}

static bool is_assignment(const Node *node) {
  return node->kind == NODE_FORM && node->args.count == 2 && node->head->length &&
         node->head->text[node->head->length - 1] == '=';
}

// `global x` in a macro's result is not hygienic: it declares the caller's `x` global too.
static Node *declare_global_names(Lowering *l, Node *target) {
  check_nesting(l);
  if (target->kind == NODE_NAME && target->expansion) {
    PUSH(l->around.scope->globals, name_node(target->name));
    return name_node(target->name);
  }
  if (IS_FORM(target, "::") && target->args.count == 2)
    return FORM("::", declare_global_names(l, ARG(target, 0)), ARG(target, 1));
  return target;
}

// Only at top level does `global x` do anything when it runs.
static Term *global_declaration(Lowering *l, Node *name) {
  if (l->around.lambda->name || is_placeholder(name)) return nothing_term(l);
  return BLOCK(l, declaration(l, CORE(l, "declare_global"), name), nothing_term(l));
}

static Term *declare(Lowering *l, Node *item, bool is_global, bool is_const) {
  check_nesting(l);
  if (IS_FORM(item, "const")) return declare(l, ARG(item, 0), is_global, true);
  if (is_const && !is_global) reject(l, "unsupported `const` declaration on local variable");
  NodeList *names = is_global ? &l->around.scope->globals : &l->around.scope->locals;
  if (is_method_definition(item) || IS_FORM(item, "function")) {
    Node *callee = callee_of(ARG(item, 0));
    collect_names(l, callee ? callee : ARG(item, 0), names);
    return desugar(l, item);
  }
  if (is_assignment(item)) {
    Node *target = ARG(item, 0);
    collect_names(l, IS_FORM(target, "curly") ? ARG(target, 0) : target, names);
    bool is_plain = IS_FORM(item, "=");
    if (is_global && is_plain) target = declare_global_names(l, target);
    Term *store =
        is_plain ? assignment(l, FORM("=", target, ARG(item, 1)), is_const) : desugar(l, item);
    bool declares_first = is_global && !is_const && target->kind == NODE_NAME;
    return declares_first ? BLOCK(l, global_declaration(l, target), store) : store;
  }
  if (is_const) reject(l, "expected assignment after \"const\"");
  if (IS_FORM(item, "tuple")) {
    Term *block = LEAF(l, TERM_BLOCK);
    for (int i = 0; i < item->args.count; i++)
      PUSH(block->parts, declare(l, ARG(item, i), is_global, false));
    return block;
  }
  bool is_typed = IS_FORM(item, "::") && item->args.count == 2;
  Node *name = is_typed ? ARG(item, 0) : item;
  if (name->kind != NODE_NAME && !(is_global && name->kind == NODE_GLOBAL))
    REJECT(l, "invalid syntax in \"%s\" declaration", is_global ? "global" : "local");
  if (is_placeholder(name)) return nothing_term(l);
  collect_names(l, name, names);
  if (is_global) item = declare_global_names(l, item);
  if (is_typed) return BLOCK(l, type_declaration(l, item), nothing_term(l));
  return is_global ? global_declaration(l, item) : nothing_term(l);
}

Term *desugar_declaration(Lowering *l, Node *form) {
  Term *block = LEAF(l, TERM_BLOCK);
  for (int i = 0; i < form->args.count; i++)
    PUSH(block->parts, declare(l, ARG(form, i), IS_FORM(form, "global"), false));
  return block;
}

Term *desugar_const(Lowering *l, Node *form) {
  Node *item = ARG(form, 0);
  if ((IS_FORM(item, "global") || IS_FORM(item, "local")) && item->args.count == 1)
    return declare(l, ARG(item, 0), IS_FORM(item, "global"), true);
  if (!IS_FORM(item, "=")) reject(l, "expected assignment after \"const\"");
  return assignment(l, item, true);
}
