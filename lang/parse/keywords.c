// Forms that begin with a keyword. Each rule starts after its keyword, which it is given.
#include "lang/parse/parser.h"

static Node *parse_body(Parser *p) { return parse_block(p, parse_expression); }

static Node *finish(Parser *p, const Token *keyword, Node *form) {
  expect_closer(p, keyword, TOKEN_END, "end");
  return form;
}

static Node *parse_condition(Parser *p) {
  if (is_closer_or_newline(p, peek(p))) fail_expecting(p, "a condition");
  return parse_binary(p, PREC_CONDITIONAL);
}

// if = "if" condition block ("elseif" condition block)* ("else" block)? "end"
static Node *parse_if(Parser *p, const Token *keyword) {
  Node *whole = FORM("if", parse_condition(p));
  PUSH(whole->args, parse_body(p));
  Node *last = whole;
  while (accept(p, TOKEN_ELSEIF)) {
    Node *line = line_at(p, p->token.line);
    Node *branch = FORM("elseif", FORM("block", line, parse_condition(p)));
    PUSH(branch->args, parse_body(p));
    PUSH(last->args, branch);
    last = branch;
  }
  if (accept(p, TOKEN_ELSE)) {
    if (p->token.kind == TOKEN_IF) fail_at(p, &p->token, "write `elseif` instead of `else if`");
    PUSH(last->args, parse_body(p));
  }
  return finish(p, keyword, whole);
}

// A loop's body ends with the line of its `end`.
static Node *parse_loop(Parser *p, const Token *keyword, Node *header) {
  Node *body = parse_body(p);
  PUSH(body->args, line_at(p, p->token.line));
  return finish(p, keyword, form_node(keyword->name, (Node *[]){header, body}, 2));
}

// for = "for" iteration ("," iteration)* block "end"
static Node *parse_for(Parser *p, const Token *keyword) {
  NodeList loops = {0};
  do PUSH(loops, parse_iteration(p));
  while (accept(p, TOKEN_COMMA));
  return parse_loop(p, keyword, loops.count == 1 ? loops.items[0] : form_of(SYM("block"), loops));
}

// let = "let" (item ("," item)*)? block "end"
static Node *parse_let(Parser *p, const Token *keyword) {
  NodeList clauses = {0};
  if (!is_closer_or_newline(p, &p->token)) {
    do {
      skip_newlines(p);
      PUSH(clauses, parse_item(p));
    } while (accept(p, TOKEN_COMMA));
  }
  if (!is_closer_or_newline(p, &p->token))
    fail_expecting(p, "`;` or a new line after `let`'s variables");
  accept(p, TOKEN_NEWLINE);
  Node *header = clauses.count == 1 ? clauses.items[0] : NULL;
  if (!header || !(header->kind == NODE_NAME || IS_FORM(header, "=") || IS_FORM(header, "::")))
    header = form_of(SYM("block"), clauses);
  return finish(p, keyword, FORM("let", header, parse_body(p)));
}

// catch = "catch" name? block
static bool parse_catch(Parser *p, Node *try_form) {
  if (!accept(p, TOKEN_CATCH)) return false;
  if (!is_closer_or_newline(p, &p->token)) {
    Token first = p->token;
    Node *variable = parse_item(p);
    if (variable->kind != NODE_NAME && !IS_FORM(variable, "$"))
      fail_at(p, &first, "`catch` takes a variable's name; put `;` before a statement");
    try_form->args.items[1] = variable;
  }
  try_form->args.items[2] = parse_body(p);
  return true;
}

// try = "try" block (catch ("else" block)?)? ("finally" block catch?)? "end"
static Node *parse_try(Parser *p, const Token *keyword) {
  Node *form = FORM("try", parse_body(p), bool_node(false), bool_node(false));
  bool has_catch = parse_catch(p, form);
  Node *otherwise = has_catch && accept(p, TOKEN_ELSE) ? parse_body(p) : NULL;
  if (accept(p, TOKEN_FINALLY)) {
    PUSH(form->args, parse_body(p));
    if (!has_catch) parse_catch(p, form);
  } else if (otherwise) {
    PUSH(form->args, bool_node(false));
  } else if (!has_catch && p->token.kind != TOKEN_EOF) {
    fail_expecting(p, "`catch` or `finally`");
  }
  if (otherwise) PUSH(form->args, otherwise);
  return finish(p, keyword, form);
}

// A name that a definition introduces may be any operator, or come from `$`.
static Node *parse_defined_name(Parser *p) {
  if (at_keyword_form(p) || is_closer_or_newline(p, &p->token)) fail_expecting(p, "a name");
  return parse_prefixed(p);
}

// Parentheses after `function` hold an anonymous function's parameters, unless a call follows.
static Node *parse_callee_or_parameters(Parser *p) {
  if (p->token.kind != TOKEN_OPEN_PAREN) return parse_suffixes(p, parse_defined_name(p));
  Group group = parse_group(p);
  bool is_callee = !p->token.follows_space &&
                   (p->token.kind == TOKEN_OPEN_PAREN || p->token.kind == TOKEN_OPEN_CURLY ||
                    p->token.precedence == PREC_DOT);
  if (is_callee) return parse_suffixes(p, group_value(&group));
  Node *only = is_tuple_group(&group) || group.parameters ? NULL : group.items.items[0];
  if (only && (callee_of(only) || IS_FORM(only, "..."))) return only;
  return with_arguments(EMPTY_FORM("tuple"), &group, false);
}

// function = ("function" | "macro") (name | signature block) "end"
// signature = (call | group) ("::" call)? where_clauses
static Node *parse_function(Parser *p, const Token *keyword) {
  skip_newlines(p);
  Token first = p->token;
  Node *signature = parse_callee_or_parameters(p);
  if (!callee_of(signature) && !IS_FORM(signature, "tuple") && !IS_FORM(signature, "...")) {
    while (p->token.kind == TOKEN_NEWLINE || p->token.kind == TOKEN_SEMICOLON) advance(p);
    if (p->token.kind == TOKEN_END || p->token.kind == TOKEN_EOF)
      return finish(p, keyword, form_node(keyword->name, &signature, 1));
    if (!IS_FORM(signature, "$") && !IS_FORM(signature, "macrocall"))
      fail_at(p, &first, "expected parameters in parentheses directly after the name");
  }
  if (ACCEPT(p, "::")) {
    skip_newlines(p);
    signature = FORM("::", signature, parse_call(p));
  }
  signature = parse_where_clauses(p, signature);
  Node *body = parse_body(p);
  prepend(body, line_at(p, keyword->line));
  return finish(p, keyword, form_node(keyword->name, (Node *[]){signature, body}, 2));
}

static Node *parse_type_header(Parser *p) {
  skip_newlines(p);
  if (at_keyword_form(p) || is_closer(p, &p->token)) fail_expecting(p, "the type's name");
  return parse_binary(p, PREC_COMPARISON);
}

// field = "const"? expression | string field
// A docstring on the line of its field comes back with it, as a `documented` form.
static Node *parse_struct_field(Parser *p) {
  if (accept(p, TOKEN_CONST)) return FORM("const", parse_expression(p));
  Node *field = parse_expression(p);
  if (!is_string(field) || is_closer_or_newline(p, &p->token)) return field;
  descend(p);
  field = FORM("documented", field, parse_struct_field(p));
  p->depth--;
  return field;
}

// A field and its docstring share one line node.
static NodeList with_docstrings_joined(NodeList fields) {
  NodeList joined = {0};
  for (int i = 0; i < fields.count; i++) {
    Node *item = fields.items[i];
    for (; IS_FORM(item, "documented"); item = item->args.items[1])
      PUSH(joined, item->args.items[0]);
    PUSH(joined, item);
    if (is_string(item)) i++;
  }
  return joined;
}

// struct = "mutable"? "struct" header field* "end"
static Node *parse_struct(Parser *p, const Token *keyword, bool is_mutable) {
  Node *header = parse_type_header(p);
  Node *fields = parse_block(p, parse_struct_field);
  fields->args = with_docstrings_joined(fields->args);
  return finish(p, keyword, FORM("struct", bool_node(is_mutable), header, fields));
}

// abstract = "abstract" "type" header "end"
static Node *parse_abstract_type(Parser *p, const Token *keyword) {
  Node *header = parse_type_header(p);
  while (p->token.kind == TOKEN_NEWLINE || p->token.kind == TOKEN_SEMICOLON) advance(p);
  return finish(p, keyword, FORM("abstract", header));
}

// primitive = "primitive" "type" header binary "end"
static Node *parse_primitive_type(Parser *p, const Token *keyword) {
  p->mode = MODE_SPACED;
  Node *header = parse_type_header(p);
  if (is_closer_or_newline(p, &p->token)) fail_expecting(p, "the type's size in bits");
  Node *bits = parse_binary(p, PREC_CONDITIONAL);
  while (p->token.kind == TOKEN_NEWLINE || p->token.kind == TOKEN_SEMICOLON) advance(p);
  return finish(p, keyword, FORM("primitive", header, bits));
}

// module = ("module" | "baremodule") name module_statement* "end"
static Node *parse_module(Parser *p, const Token *keyword) {
  skip_newlines(p);
  Node *name = parse_defined_name(p);
  Node *body = parse_block(p, parse_module_statement);
  prepend(body, line_at(p, keyword->line));
  return finish(p, keyword, FORM("module", bool_node(keyword->kind == TOKEN_MODULE), name, body));
}

// declaration = ("global" | "local") "const"? expression | "const" ("global" | "local")? expression
static Node *parse_declaration(Parser *p, const Token *keyword) {
  bool is_const = keyword->kind == TOKEN_CONST || accept(p, TOKEN_CONST);
  Symbol *scope = keyword->kind == TOKEN_CONST ? NULL : keyword->name;
  if (!scope && (p->token.kind == TOKEN_GLOBAL || p->token.kind == TOKEN_LOCAL)) {
    scope = p->token.name;
    advance(p);
  }
  skip_newlines(p);
  Node *form = parse_expression(p);
  if (is_const && !IS_FORM(form, "=") && !IS_FORM(form, "$") && !IS_FORM(form, "macrocall"))
    fail_at(p, keyword, "`const` needs `=` and a value");
  if (scope)
    form = IS_FORM(form, "tuple") ? form_of(scope, form->args) : form_node(scope, &form, 1);
  return is_const ? FORM("const", form) : form;
}

// do = ("do" (binary ("," binary)*)? block "end")?
Node *parse_do(Parser *p, Node *call) {
  if (peek(p)->kind != TOKEN_DO) return call;
  Token keyword = p->token;
  int outer = p->mode;
  p->mode = 0;
  advance(p);
  Node *parameters = EMPTY_FORM("tuple");
  if (!accept(p, TOKEN_NEWLINE) && !is_closer_or_newline(p, &p->token)) {
    do {
      skip_newlines(p);
      PUSH(parameters->args, parse_binary(p, PREC_RANGE));
    } while (accept(p, TOKEN_COMMA));
  }
  Node *function = finish(p, &keyword, FORM("->", parameters, parse_body(p)));
  p->mode = outer;
  return FORM("do", call, function);
}

bool at_keyword_form(Parser *p) {
  const Token *token = peek(p);
  if (token->kind == TOKEN_BEGIN) return !(p->mode & MODE_INDEX);
  if (token->kind != TOKEN_NAME)
    return token->kind >= TOKEN_BAREMODULE && token->kind <= TOKEN_WHILE;
  if (token->name == SYM("mutable")) return peek_after(p, token).kind == TOKEN_STRUCT;
  return (token->name == SYM("abstract") || token->name == SYM("primitive")) &&
         peek_after(p, token).name == SYM("type");
}

static Node *parse_after_keyword(Parser *p, const Token *keyword) {
  switch (keyword->kind) {
  case TOKEN_BEGIN: return finish(p, keyword, parse_block(p, parse_documented));
  case TOKEN_QUOTE: return finish(p, keyword, FORM("quote", parse_block(p, parse_documented)));
  case TOKEN_IF: return parse_if(p, keyword);
  case TOKEN_WHILE: skip_newlines(p); return parse_loop(p, keyword, parse_condition(p));
  case TOKEN_FOR: return parse_for(p, keyword);
  case TOKEN_LET: return parse_let(p, keyword);
  case TOKEN_TRY: return parse_try(p, keyword);
  case TOKEN_FUNCTION:
  case TOKEN_MACRO: return parse_function(p, keyword);
  case TOKEN_STRUCT: return parse_struct(p, keyword, false);
  case TOKEN_MODULE:
  case TOKEN_BAREMODULE: return parse_module(p, keyword);
  case TOKEN_CONST:
  case TOKEN_GLOBAL:
  case TOKEN_LOCAL: return parse_declaration(p, keyword);
  case TOKEN_USING:
  case TOKEN_IMPORT: return parse_import(p, keyword->name);
  case TOKEN_EXPORT: return parse_name_list(p, keyword->name);
  case TOKEN_BREAK:
  case TOKEN_CONTINUE: return form_node(keyword->name, NULL, 0);
  case TOKEN_RETURN:
    if (is_closer_or_newline(p, &p->token)) return FORM("return", new_node(NODE_NOTHING));
    return FORM("return", parse_expression(p));
  default: // the first of two words
    advance(p);
    if (keyword->name == SYM("mutable")) return parse_struct(p, keyword, true);
    if (keyword->name == SYM("primitive")) return parse_primitive_type(p, keyword);
    return parse_abstract_type(p, keyword);
  }
}

// Inside a keyword form, the brackets around it no longer matter.
Node *parse_keyword_form(Parser *p) {
  Token keyword = p->token;
  int outer = p->mode;
  p->mode = 0;
  descend(p);
  advance(p);
  Node *form = parse_after_keyword(p, &keyword);
  p->depth--;
  p->mode = outer;
  return form;
}
