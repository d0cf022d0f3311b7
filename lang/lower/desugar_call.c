// Desugaring of calls: splats, keywords, named tuples, `do` and properties.
#include "lang/lower/desugar.h"

Term *singleton(Lowering *l, Term *wrapper, Term *parameter) {
  return CALL(l, CORE(l, "new_struct"), CALL(l, CORE(l, "apply_type"), wrapper, parameter));
}

Term *call_with(Lowering *l, Term *call, NodeList args) {
  Term *apply = NULL, *run = call; // `run` takes the arguments up to the next splat
  for (int i = 0; i < args.count; i++) {
    Node *arg = args.items[i];
    if (!IS_FORM(arg, "...")) {
      if (!run) PUSH(apply->parts, run = CALL(l, CORE(l, "tuple")));
      PUSH(run->parts, desugar(l, arg));
      continue;
    }
    if (!apply) {
      apply = CALL(l, CORE(l, "apply"), call->parts.items[0]);
      call->parts.items[0] = CORE(l, "tuple");
      if (call->parts.count > 1) PUSH(apply->parts, call);
    }
    run = NULL;
    Node *items = ARG(arg, 0);
    if (IS_FORM(items, "...")) // `xs......` splats each of the xs
      items = FORM("call", CORE_NODE(l, "apply"), CORE_NODE(l, "tuple"), items);
    PUSH(apply->parts, desugar(l, items));
  }
  return apply ? apply : call;
}

// A named tuple under construction: `merged` so far, then a run of entries with literal names.
typedef struct {
  Term *merged, *names, *values;
  Map seen;
  bool may_be_empty;
  const char *entry_kind;
} Entries;

static void merge_into(Lowering *l, Entries *entries, Term *more) {
  entries->merged = entries->merged ? CALL(l, BASE(l, "merge"), entries->merged, more) : more;
}

static void start_run(Lowering *l, Entries *entries) {
  entries->names = CALL(l, CORE(l, "tuple"));
  entries->values = CALL(l, CORE(l, "tuple"));
}

static Term *finish_run(Lowering *l, Entries *entries) {
  if (!entries->names && !entries->merged) start_run(l, entries);
  if (entries->names)
    merge_into(l, entries, CALL(l, CORE(l, "named_tuple"), entries->names, entries->values));
  entries->names = NULL;
  return entries->merged;
}

// The name in `name = x`, or the one that `name` or `a.name` implies. NULL if there is none.
static Symbol *entry_name(Node *entry) {
  if (IS_FORM(entry, "kw") || IS_FORM(entry, "=")) {
    entry = ARG(entry, 0);
  } else if (IS_FORM(entry, ".") && entry->args.count == 2 && ARG(entry, 1)->kind == NODE_QUOTED) {
    entry = ARG(entry, 1)->quoted;
  } else if (entry->kind == NODE_NAME && entry->expansion) {
    map_put(&entry->expansion->verbatim, entry->name, entry);
  }
  return entry->kind == NODE_NAME || entry->kind == NODE_GLOBAL ? entry->name : NULL;
}

static void add_entry(Lowering *l, Entries *entries, Node *entry) {
  bool has_value = IS_FORM(entry, "kw") || IS_FORM(entry, "=");
  Symbol *name = entry_name(entry);
  if (name) {
    if (map_get(&entries->seen, name))
      REJECT(l, "%s \"%s\" is repeated", entries->entry_kind, name->text);
    map_put(&entries->seen, name, entry);
    if (!entries->names) start_run(l, entries);
    PUSH(entries->names->parts, symbol_term(l, name));
    PUSH(entries->values->parts, desugar(l, has_value ? ARG(entry, 1) : entry));
  } else if (IS_FORM(entry, "...")) {
    finish_run(l, entries);
    merge_into(l, entries, desugar(l, ARG(entry, 0)));
    return;
  } else if (IS_FORM(entry, "call") && entry->args.count == 3 &&
             entry_name(ARG(entry, 0)) == SYM("=>")) {
    if (entries->names) finish_run(l, entries);
    start_run(l, entries);
    PUSH(entries->names->parts, desugar(l, ARG(entry, 1)));
    PUSH(entries->values->parts, desugar(l, ARG(entry, 2)));
    finish_run(l, entries);
  } else if (IS_FORM(entry, "parameters")) {
    reject(l, "more than one semicolon in argument list");
  } else {
    REJECT(l, "invalid %s %s", entries->entry_kind,
           describe_node(has_value ? ARG(entry, 0) : entry));
  }
  entries->may_be_empty = false;
}

static bool starts_with_parameters(NodeList args) {
  return args.count && IS_FORM(args.items[0], "parameters");
}

Term *desugar_tuple(Lowering *l, Node *form) {
  NodeList items = form->args;
  if (starts_with_parameters(items)) {
    if (items.count > 1) reject(l, "unexpected semicolon in tuple");
    items = ARG(form, 0)->args;
  } else if (!has_form(items, SYM("=")) && !has_form(items, SYM("kw"))) {
    return call_with(l, CALL(l, CORE(l, "tuple")), items);
  }
  Entries entries = {.entry_kind = "named tuple field"};
  for (int i = 0; i < items.count; i++) add_entry(l, &entries, items.items[i]);
  return finish_run(l, &entries);
}

// Arguments before the semicolon are evaluated in the order written, and then those after it.
static Term *keyword_call(Lowering *l, Node *callee, NodeList args) {
  Term *block = LEAF(l, TERM_BLOCK);
  callee = evaluated(l, block, callee);
  Entries entries = {.may_be_empty = true, .entry_kind = "keyword argument"};
  NodeList positional = {0}, after = {0};
  for (int i = 0; i < args.count; i++) {
    Node *arg = args.items[i];
    if (IS_FORM(arg, "parameters"))
      for (int j = 0; j < arg->args.count; j++) PUSH(after, ARG(arg, j));
    else if (IS_FORM(arg, "kw"))
      add_entry(l, &entries, FORM("kw", ARG(arg, 0), evaluated(l, block, ARG(arg, 1))));
    else
      PUSH(positional, evaluated(l, block, arg));
  }
  for (int i = 0; i < after.count; i++) add_entry(l, &entries, after.items[i]);
  Term *keywords = once_term(l, finish_run(l, &entries));
  PUSH(block->parts, keywords);
  Term *call = call_with(l, CALL(l, CORE(l, "kwcall"), keywords, desugar(l, callee)), positional);
  if (entries.may_be_empty) { // then the function need not take keywords at all
    Term *is_empty = CALL(l, CORE(l, "==="), CALL(l, CORE(l, "nfields"), keywords), int_term(l, 0));
    Term *plain = call_with(l, CALL(l, desugar(l, callee)), positional);
    call = TERM(l, TERM_IF, is_empty, plain, call);
  }
  PUSH(block->parts, call);
  return block;
}

bool has_keywords(NodeList args) {
  return has_form(args, SYM("parameters")) || has_form(args, SYM("kw"));
}

bool is_literal_power(const Node *callee, NodeList args) {
  if ((callee->kind != NODE_NAME && callee->kind != NODE_GLOBAL) || callee->name != SYM("^") ||
      args.count != 2 || IS_FORM(args.items[0], "..."))
    return false;
  const Node *power = args.items[1];
  return power->kind == NODE_INTEGER && power->integer.is_signed && power->integer.bits == 64;
}

Term *power_as_type(Lowering *l, Node *power) {
  return singleton(l, BASE(l, "Val"), constant_term(l, power));
}

Term *desugar_call(Lowering *l, Node *form) {
  Node *callee = ARG(form, 0);
  NodeList args = args_from(form, 1);
  if (undotted(callee)) return desugar_broadcast(l, form);
  if (is_name(callee, SYM("ccall"))) return desugar_ccall(l, form);
  if (l->around.structure &&
      is_name(IS_FORM(callee, "curly") ? ARG(callee, 0) : callee, SYM("new")))
    return desugar_new(l, form);
  if (has_keywords(args)) return keyword_call(l, callee, args);
  // As in Julia, top-level code sees at once what a call spelled `include` has defined.
  if (is_name(callee, SYM("include")) && !l->around.lambda->name) {
    Term *result = once_term(l, call_with(l, CALL(l, desugar(l, callee)), args));
    return BLOCK(l, result, LEAF(l, TERM_LATEST_WORLD), result);
  }
  if (is_literal_power(callee, args))
    return CALL(l, BASE(l, "literal_pow"), desugar(l, callee), desugar(l, args.items[0]),
                power_as_type(l, args.items[1]));
  return call_with(l, CALL(l, desugar(l, callee)), args);
}

Term *desugar_do(Lowering *l, Node *form) {
  Node *written = ARG(form, 0);
  if (!IS_FORM(written, "call")) reject(l, "`do` must follow a call");
  Node *call = FORM("call", ARG(written, 0), ARG(form, 1));
  for (int i = 1; i < written->args.count; i++) PUSH(call->args, ARG(written, i));
  return desugar_call(l, call);
}

Term *desugar_dot(Lowering *l, Node *form) {
  if (form->args.count == 1) return CALL(l, BASE(l, "BroadcastFunction"), desugar(l, ARG(form, 0)));
  if (IS_FORM(ARG(form, 1), "tuple")) return desugar_broadcast(l, form);
  if (ARG(form, 1)->kind == NODE_QUOTED && ARG(form, 1)->quoted->kind == NODE_FORM)
    reject(l, "expected a field's name after `.`");
  Term *get = l->around.in_type ? CORE(l, "getfield") : BASE(l, "getproperty");
  return CALL(l, get, desugar(l, ARG(form, 0)), desugar(l, ARG(form, 1)));
}
