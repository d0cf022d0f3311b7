// Desugaring of function definitions. One definition may make several methods:
//
//   f(a, b = 1) = body        f(a, b) = body
//                             f(a) = f(a, 1)
//
//   f(a; k = 2) = body        kwcall(::typeof(marker), f, k, a) = body
//                             f(a) = kwcall(marker, f, 2, a)
//                             kwcall(keywords::NamedTuple, f, a) =
//                               kwcall(marker, f, keywords.k or 2, a)
//
// The last one is the *sorter*: it takes each keyword from the named tuple, or else its default.
// The extra methods are written as syntax, and then desugared like any other.
#include "lang/lower/desugar_signature.h"

#include <inttypes.h>

bool is_method_definition(const Node *node) {
  return (IS_FORM(node, "=") && callee_of(ARG(node, 0))) ||
         (IS_FORM(node, "function") && node->args.count == 2);
}

Symbol *last_name(const Node *node) {
  while (IS_FORM(node, "where") || IS_FORM(node, "curly")) node = ARG(node, 0);
  if (IS_FORM(node, ".") && node->args.count == 2 && ARG(node, 1)->kind == NODE_QUOTED)
    node = ARG(node, 1)->quoted;
  return node->kind == NODE_NAME || node->kind == NODE_GLOBAL ? node->name : NULL;
}

static Term *typed_body(Lowering *l, Node *return_type, Node *body) {
  Term *type = l->around.return_type = once_term(l, desugar(l, return_type));
  Term *labeled = l->around.body = LEAF(l, TERM_LABELED);
  Variable *result = l->around.result = NEW(Variable);
  PUSH(labeled->parts, desugar_return(l, FORM("return", body)));
  return BLOCK(l, type, labeled, converted_term(l, variable_term(l, result), type));
}

void desugar_body(Lowering *l, Lambda *lambda, Node *prologue, Node *return_type, Node *body) {
  Surroundings outside = l->around;
  l->around = (Surroundings){
      .lambda = lambda, .indexing = outside.indexing, .structure = outside.structure};
  Term *scope = lambda->body = open_scope(l, false);
  if (prologue) PUSH(scope->parts, desugar(l, prologue));
  PUSH(scope->parts, return_type ? typed_body(l, return_type, body) : desugar(l, body));
  l->around = outside;
}

// A lambda with its signature but no body yet. `parameters` starts with the function called.
static Lambda *add_lambda(Lowering *l, MethodSyntax *method, NodeList type_parameters,
                          ParameterList parameters, int self) {
  Lambda *lambda = NEW(Lambda);
  *lambda = (Lambda){.name = method->name, .location = method->location, .self = self};
  for (int i = 0; i < type_parameters.count; i++) {
    Term *variable = declare_type_parameter(l, type_parameters.items[i]);
    PUSH(lambda->signature, variable);
    PUSH(lambda->static_names, variable->variable->name);
  }
  for (int i = 0; i < parameters.count; i++) {
    Parameter *parameter = &parameters.items[i];
    bool is_rest = parameter->is_keyword && parameter->is_splat;
    Term *type = parameter->type && !is_rest ? desugar_type(l, parameter->type) : CORE(l, "Any");
    if (parameter->is_splat && !is_rest)
      type = CALL(l, CORE(l, "apply_type"), CORE(l, "Vararg"), type);
    PUSH(lambda->signature, type);
    PUSH(lambda->arguments,
         (Argument){parameter->name, parameter->nospecialize, parameter->is_keyword, NULL});
    lambda->is_variadic = parameter->is_variadic;
  }
  PUSH(method->result->methods, lambda);
  return lambda;
}

// `prefix`, followed by the first `count` positional parameters.
static ParameterList with_positional(ParameterList prefix, const MethodSyntax *method, int count) {
  ParameterList all = {0};
  for (int i = 0; i < prefix.count; i++) PUSH(all, prefix.items[i]);
  for (int i = 0; i < count; i++) PUSH(all, method->positional.items[i]);
  return all;
}

static bool is_generated(const Node *body) {
  for (int i = 0; IS_FORM(body, "block") && i < body->args.count; i++) {
    const Node *meta = ARG(body, i);
    if (!IS_FORM(meta, "meta")) break;
    if (meta->args.count && is_name(ARG(meta, 0), SYM("generated"))) return true;
  }
  return false;
}

// The body of a @generated function may assign its static parameters, so it gets a copy of each.
static Node *with_static_copies(const Lambda *lambda, Node *body) {
  Node *copies = EMPTY_FORM("block");
  for (int i = 0; i < lambda->static_names.count; i++) {
    Node *name = lambda->static_names.items[i];
    if (!is_placeholder(name)) PUSH(copies->args, FORM("=", name, name));
  }
  return FORM("let", copies, body);
}

static void add_main_method(Lowering *l, MethodSyntax *method, ParameterList prefix, int self) {
  ParameterList all = with_positional(prefix, method, method->positional.count);
  Lambda *lambda = add_lambda(l, method, method->type_parameters, all, self);
  Node *prologue = NULL;
  for (int i = 0; i < all.count; i++) {
    if (!all.items[i].pattern) continue;
    if (!prologue) prologue = EMPTY_FORM("block");
    PUSH(prologue->args, FORM("local", FORM("=", all.items[i].pattern, all.items[i].name)));
  }
  if (is_generated(method->body)) {
    // Here the arguments are types, so destructuring waits for the body that is generated.
    for (int i = 0; i < all.count; i++) lambda->arguments.items[i].pattern = all.items[i].pattern;
    prologue = NULL;
    method->return_type = NULL; // Julia ignores it
    method->body = with_static_copies(lambda, method->body);
  }
  desugar_body(l, lambda, prologue, method->return_type, method->body);
  method->wrapper_flags = FUNCTION_INLINE | (lambda->flags & FUNCTION_PROPAGATE_INBOUNDS);
}

static NodeList type_parameters_for(Lowering *l, const MethodSyntax *method,
                                    ParameterList parameters) {
  Map mentioned = {0};
  for (int i = 0; method->type_parameters.count && i < parameters.count; i++)
    if (parameters.items[i].type) collect_mentions(l, parameters.items[i].type, &mentioned);
  return needed_type_parameters(l, method->type_parameters, &mentioned);
}

// Adds a method that takes `prefix` and the first `count` positional parameters, and whose `body`
// calls another. The last of `prefix` is the function that the user called.
static void add_wrapper(Lowering *l, MethodSyntax *method, ParameterList prefix, int count,
                        Node *body) {
  ParameterList all = with_positional(prefix, method, count);
  Lambda *lambda =
      add_lambda(l, method, type_parameters_for(l, method, all), all, prefix.count - 1);
  lambda->flags = method->wrapper_flags;
  desugar_body(l, lambda, NULL, NULL, body);
}

static Node *passing_on(Node *call, ParameterList parameters) {
  for (int i = 0; i < parameters.count; i++) {
    Parameter *parameter = &parameters.items[i];
    PUSH(call->args, parameter->is_variadic ? FORM("...", parameter->name) : parameter->name);
  }
  return call;
}

// Whether `names` has the parameter's name, or a `where` variable of its type.
static bool is_mentioned(Lowering *l, const MethodSyntax *method, Parameter parameter, Map *names) {
  NodeList variables = type_parameters_for(l, method, (ParameterList){&parameter, 1, 1});
  for (int i = 0; i < variables.count; i++)
    if (map_get(names, name_identity(parse_type_parameter(l, variables.items[i]).name)))
      return true;
  return map_get(names, name_identity(parameter.name)) != NULL;
}

// `f(a, b = 1, c = 2)` also defines `f(a)` and `f(a, b)`, which supply the missing defaults. If a
// default mentions another optional parameter, as in `c = b`, then `f(a)` supplies only the next
// one, and leaves the rest to `f(a, b)`.
static void add_shorter_methods(Lowering *l, MethodSyntax *method, ParameterList prefix) {
  ParameterList all = method->positional;
  bool *is_chained = NULL;
  Map mentioned = {0};
  for (int i = all.count - 1; i >= 0; i--) {
    if (!all.items[i].default_value) continue;
    if (!is_chained) is_chained = NEW_ARRAY(bool, all.count + 1);
    is_chained[i] = is_chained[i + 1] || is_mentioned(l, method, all.items[i], &mentioned);
    collect_mentions(l, all.items[i].default_value, &mentioned);
  }
  for (int count = 0; count < all.count; count++) {
    if (!all.items[count].default_value) continue;
    Node *call = passing_on(EMPTY_FORM("call"), with_positional(prefix, method, count));
    for (int i = count; i < (is_chained[count] ? count + 1 : all.count); i++) {
      Node *value = all.items[i].default_value;
      if (value) PUSH(call->args, IS_FORM(value, "...") ? value : FORM("block", value));
    }
    add_wrapper(l, method, prefix, count, call);
  }
}

static Node *quoted_name(const Node *name) { return quoted_node(name_node(name->name)); }

static Node *throwing(Lowering *l, Node *exception) {
  return FORM("call", CORE_NODE(l, "throw"), exception);
}

static Node *keyword_default(Lowering *l, const Parameter *keyword) {
  if (keyword->default_value) return keyword->default_value;
  return throwing(l, FORM("call", BASE_NODE(l, "UndefKeywordError"), quoted_name(keyword->name)));
}

// Whether the sorter can evaluate `type`: it has only the positional `where` variables.
static bool is_known_to_sorter(Lowering *l, const MethodSyntax *method, Node *type) {
  if (!method->type_parameters.count) return true;
  ParameterList known = with_positional((ParameterList){0}, method, method->positional.count);
  PUSH(known, method->function);
  int count = type_parameters_for(l, method, known).count;
  PUSH(known, (Parameter){.type = type});
  return type_parameters_for(l, method, known).count == count;
}

// A keyword's value in the sorter. A type that it cannot check is left to dispatch.
static Node *keyword_value(Lowering *l, const MethodSyntax *method, const Parameter *keyword,
                           Node *given) {
  Node *name = quoted_name(keyword->name);
  Node *value = FORM("call", CORE_NODE(l, "getfield"), given, name);
  if (keyword->type && is_known_to_sorter(l, method, keyword->type)) {
    Node *error = FORM("call", BASE_NODE(l, "TypeError"),
                       quoted_node(name_node(SYM("keyword argument"))), name, keyword->type, value);
    value = FORM("if", FORM("call", CORE_NODE(l, "isa"), value, keyword->type), value,
                 throwing(l, error));
  }
  return FORM("if", FORM("call", CORE_NODE(l, "isdefined"), given, name), value,
              keyword_default(l, keyword));
}

// The body of the sorter, whose named tuple is `given`, or of the plain method if that is NULL.
static Node *keyword_sorting(Lowering *l, const MethodSyntax *method, Node *marker, Node *given) {
  Node *clauses = EMPTY_FORM("block"), *names = EMPTY_FORM("tuple"), *body = EMPTY_FORM("block");
  Node *call = FORM("call", CORE_NODE(l, "kwcall"), marker, method->function.name);
  Node *others = given ? FORM("call", CORE_NODE(l, "without_keys"), given, names)
                       : FORM("tuple", EMPTY_FORM("parameters"));
  bool takes_others = false;
  for (int i = 0; i < method->keywords.count; i++) {
    const Parameter *keyword = &method->keywords.items[i];
    if ((takes_others = keyword->is_splat)) {
      PUSH(call->args, FORM("call", BASE_NODE(l, "pairs"), others));
      continue;
    }
    Node *value = given ? keyword_value(l, method, keyword, given) : keyword_default(l, keyword);
    PUSH(clauses->args, FORM("=", keyword->name, value));
    PUSH(names->args, quoted_name(keyword->name));
    PUSH(call->args, keyword->name);
  }
  if (given && !takes_others) {
    Node *count = FORM("call", CORE_NODE(l, "nfields"), others);
    Node *error = FORM("call", BASE_NODE(l, "keyword_error"), given, method->function.name);
    PUSH(body->args, FORM("||", FORM("call", CORE_NODE(l, "==="), count, int_node(0)),
                          passing_on(error, method->positional)));
  }
  PUSH(body->args, passing_on(call, method->positional));
  return FORM("let", clauses, body);
}

static void add_keyword_methods(Lowering *l, MethodSyntax *method, ParameterList plain) {
  Symbol *id = intern(format("#%" PRId64 "_%d", l->options->identity, ++l->hidden_count));
  Node *marker = FORM("call", CORE_NODE(l, "keyword_marker"), quoted_node(name_node(id)));
  Node *marker_type = FORM("call", CORE_NODE(l, "typeof"), marker);
  Parameter kwcall = {.name = made_up_name(),
                      .type = FORM("call", CORE_NODE(l, "Typeof"), CORE_NODE(l, "kwcall"))};
  ParameterList body = {0}, sorter = {0};
  PUSH(body, kwcall);
  PUSH(body, (Parameter){.name = made_up_name(), .type = marker_type});
  PUSH(body, method->function);
  for (int i = 0; i < method->keywords.count; i++) PUSH(body, method->keywords.items[i]);
  add_main_method(l, method, body, 2);

  int count = method->positional.count;
  add_wrapper(l, method, plain, count, keyword_sorting(l, method, marker, NULL));
  Node *given = made_up_name();
  PUSH(sorter, kwcall);
  PUSH(sorter, (Parameter){.name = given, .type = CORE_NODE(l, "NamedTuple")});
  PUSH(sorter, method->function);
  add_wrapper(l, method, sorter, count, keyword_sorting(l, method, marker, given));
  add_shorter_methods(l, method, sorter);
}

static Location first_location(const Node *body, Location otherwise) {
  for (int i = 0; IS_FORM(body, "block") && i < body->args.count; i++) {
    if (ARG(body, i)->kind == NODE_LINE) return ARG(body, i)->location;
    if (!IS_FORM(ARG(body, i), "meta")) break;
  }
  return otherwise;
}

static void add_methods(Lowering *l, Node *form, Definition *definition) {
  Surroundings outside = l->around;
  Location location = l->location;
  MethodSyntax method = {.body = ARG(form, 1), .result = definition};
  l->location = method.location = first_location(method.body, location);
  parse_signature(l, &method, ARG(form, 0), IS_FORM(form, "->"));
  ParameterList plain = {&method.function, 1, 1};
  if (method.keywords.count)
    add_keyword_methods(l, &method, plain);
  else
    add_main_method(l, &method, plain, 0);
  add_shorter_methods(l, &method, plain);
  l->around = outside;
  l->location = location;
}

Term *desugar_function(Lowering *l, Node *form) {
  Term *term = LEAF(l, TERM_DEFINE);
  Definition *definition = term->definition = NEW(Definition);
  Node *head = ARG(form, 0);
  if (form->args.count == 2)
    add_methods(l, form, definition);
  else if (head->kind == NODE_NAME || head->kind == NODE_GLOBAL) // `function f end`
    definition->name = head;
  else if (IS_FORM(head, "."))
    return desugar_type(l, head);
  else
    REJECT(l, "invalid function name %s", describe_node(head));
  if (definition->name) note_assignment(l, definition->name);
  return term;
}

Node *macro_function_name(Lowering *l, Node *name) {
  Symbol *spelling = last_name(name);
  if (!spelling || IS_FORM(name, "curly") || IS_FORM(name, "where"))
    reject(l, "invalid macro definition");
  spelling = intern(format("@%s", spelling->text));
  if (name->kind == NODE_FORM) return FORM(".", ARG(name, 0), quoted_node(name_node(spelling)));
  if (name->kind == NODE_GLOBAL) return global_node(name->module, spelling);
  return global_node(name->expansion ? name->expansion->home : l->options->module, spelling);
}

Term *desugar_macro(Lowering *l, Node *form) {
  if (l->around.lambda->name) reject(l, "macro definition not allowed inside a local scope");
  Node *head = ARG(form, 0);
  if (form->args.count == 1) return desugar(l, FORM("function", macro_function_name(l, head)));
  if (!IS_FORM(head, "call")) reject(l, "invalid macro definition");
  Node *name = ARG(head, 0);
  Node *source = name_node(SYM("__source__")), *module = name_node(SYM("__module__"));
  if (name->kind == NODE_NAME) source->expansion = module->expansion = name->expansion;
  Node *call = FORM("call", macro_function_name(l, name), source, module);
  for (int i = 1; i < head->args.count; i++) {
    if (IS_FORM(ARG(head, i), "parameters")) reject(l, "macros cannot accept keyword arguments");
    PUSH(call->args, ARG(head, i));
  }
  return desugar(l, FORM("function", call, ARG(form, 1)));
}

// `@nospecialize` as a statement marks the arguments it names, or else all of them.
static void mark_nospecialize(Lambda *lambda, NodeList names) {
  Map named = {0};
  for (int i = 0; i < names.count; i++)
    if (names.items[i]->kind == NODE_NAME) map_put(&named, name_identity(names.items[i]), lambda);
  for (int i = lambda->self + 1; i < lambda->arguments.count; i++) {
    Argument *argument = &lambda->arguments.items[i];
    argument->nospecialize |= !names.count || map_get(&named, name_identity(argument->name));
  }
}

Term *desugar_meta(Lowering *l, Node *form) {
  Lambda *lambda = l->around.lambda;
  Symbol *what = form->args.count && lambda->name ? last_name(ARG(form, 0)) : NULL;
  if (what == SYM("inline")) lambda->flags |= FUNCTION_INLINE;
  if (what == SYM("noinline")) lambda->flags |= FUNCTION_NOINLINE;
  if (what == SYM("propagate_inbounds"))
    lambda->flags |= FUNCTION_INLINE | FUNCTION_PROPAGATE_INBOUNDS;
  if (what == SYM("generated")) lambda->flags |= FUNCTION_GENERATED;
  if (what == SYM("nospecialize")) mark_nospecialize(lambda, args_from(form, 1));
  if (what == SYM("generator")) l->around.in_generator = true;
  if (lambda->flags & FUNCTION_NOINLINE) lambda->flags &= ~FUNCTION_INLINE;
  return nothing_term(l);
}
