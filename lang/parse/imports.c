// `using`, `import`, `export` and `public`, which hold names and paths rather than expressions.
#include "lang/parse/parser.h"

// listed_name = name | operator | "@" name | "$" atom | "(" operator ")" | ":" quotable
static Node *parse_listed_name(Parser *p) {
  skip_newlines(p);
  Token first = *peek(p);
  if (first.kind == TOKEN_AT) return parse_macro_name(p);
  if (first.kind == TOKEN_OPERATOR && first.name != SYM("$") && first.name != SYM(":")) {
    advance(p);
    return name_node(first.name);
  }
  Node *name = parse_prefixed(p);
  if (name->kind == NODE_QUOTED) name = name->quoted;
  if (name->kind != NODE_NAME && !IS_FORM(name, "$")) fail_at(p, &first, "expected a name");
  return name;
}

// name_list = listed_name ("," listed_name)*
Node *parse_name_list(Parser *p, Symbol *head) {
  NodeList names = {0};
  do PUSH(names, parse_listed_name(p));
  while (accept(p, TOKEN_COMMA));
  return form_of(head, names);
}

// Consumes one dot, even if the lexer took it as part of `..` or `.+`.
static bool accept_dot(Parser *p) {
  if (p->token.kind != TOKEN_OPERATOR || *p->token.start != '.') return false;
  resume_at(p, p->token.start + 1, p->token.line);
  return true;
}

// path = "."* listed_name ("." listed_name)* ("as" listed_name)?
static Node *parse_path(Parser *p) {
  skip_newlines(p);
  Node *path = EMPTY_FORM(".");
  while (accept_dot(p)) PUSH(path->args, name_node(SYM(".")));
  do PUSH(path->args, parse_listed_name(p));
  while (!p->token.follows_space && accept_dot(p));
  return ACCEPT(p, "as") ? FORM("as", path, parse_listed_name(p)) : path;
}

// import = path ("," path)* | path ":" path ("," path)*
Node *parse_import(Parser *p, Symbol *head) {
  Node *first = parse_path(p);
  Node *form = form_node(head, &first, 1);
  Node *list = form;
  if (p->token.kind == TOKEN_OPERATOR && *p->token.start == ':') {
    if (IS_FORM(first, "as")) fail_at(p, &p->token, "`as` cannot come before `:`");
    resume_at(p, p->token.start + 1, p->token.line);
    list = form->args.items[0] = FORM(":", first, parse_path(p));
  }
  while (accept(p, TOKEN_COMMA)) PUSH(list->args, parse_path(p));
  return form;
}
