// What the files of the parser share. Other layers use parse.h.
//
// The parser descends recursively and never backtracks. Reading order: parse.c (statements),
// precedence.c, calls.c, brackets.c, keywords.c, imports.c, strings.c and numbers.c. Above a
// function stands its rule of the grammar. A mistake jumps straight back to parse_statement().
#pragma once

#include "lang/parse/lexer.h"
#include "lang/parse/parse.h"

#include <setjmp.h>

// The same tokens mean different things in different surroundings. A rule that changes the mode
// restores it when done.
enum {
  MODE_SKIP_NEWLINES = 1, // in parentheses
  MODE_SPACED = 2,        // a space separates items, as in `[a -b]` and `@m a (b)`
  MODE_NO_RANGE = 4,      // `:` belongs to an enclosing `?`
  MODE_NO_WHERE = 8,      // `where` belongs to an enclosing rule
  MODE_INDEX = 16,        // `begin` and `end` are names
  MODE_GENERATOR = 32,    // `for` starts a generator's loop, so it ends an expression
};

typedef struct {
  const Source *source;
  const char *end;
  Token token;        // the next one, not yet consumed
  TokenKind previous; // the kind of the last one consumed
  int mode;
  int depth;
  SyntaxError *error;
  jmp_buf on_mistake;
} Parser;

// parse.c

_Noreturn void fail_at(Parser *p, const Token *token, const char *message);
// Fails at the next token: "expected `what`, found ...".
_Noreturn void fail_expecting(Parser *p, const char *what);
// Fails because the text ended inside the construct that `opener` began.
_Noreturn void fail_unclosed(Parser *p, const Token *opener, const char *closer);
// Consumes the token that closes `opener`.
void expect_closer(Parser *p, const Token *opener, TokenKind kind, const char *closer);
// Every cycle of rules passes through descend(), and decrements `depth` on the way out.
void descend(Parser *p);

// Continues reading tokens from `at`, which is on `line`.
static inline void resume_at(Parser *p, const char *at, int line) {
  p->previous = p->token.kind;
  p->token = next_token(at, p->end, line);
}
static inline void advance(Parser *p) {
  resume_at(p, p->token.end, p->token.line + (p->token.kind == TOKEN_NEWLINE));
}
void skip_newlines(Parser *p);
static inline const Token *peek(Parser *p) {
  if (p->token.kind == TOKEN_NEWLINE && p->mode & MODE_SKIP_NEWLINES) skip_newlines(p);
  return &p->token;
}
// The token after `token`.
Token peek_after(const Parser *p, const Token *token);
static inline bool accept(Parser *p, TokenKind kind) {
  if (peek(p)->kind != kind) return false;
  advance(p);
  return true;
}
// Whether the next token is this word or operator.
#define AT(p, literal) (peek(p)->name == SYM(literal))
#define ACCEPT(p, literal) (AT(p, literal) && (advance(p), true))

// Whether no expression can start at this token.
bool is_closer(const Parser *p, const Token *token);
static inline bool is_closer_or_newline(const Parser *p, const Token *token) {
  return token->kind == TOKEN_NEWLINE || is_closer(p, token);
}

typedef Node *Rule(Parser *p);
// Applies a rule with the mode bits in `set` on and those in `clear` off.
Node *parse_in_mode(Parser *p, Rule *rule, int set, int clear);

static inline bool is_string(const Node *node) {
  return node->kind == NODE_STRING || IS_FORM(node, "string");
}
Node *line_at(const Parser *p, int line);
// A form that takes over the list.
Node *form_of(Symbol *head, NodeList args);
void prepend(Node *form, Node *arg);
Node *parse_documented(Parser *p);
Node *parse_module_statement(Parser *p);
Node *parse_block(Parser *p, Rule *statement);

// precedence.c

Node *parse_expression(Parser *p); // `a, b` is a tuple
Node *parse_item(Parser *p);       // a comma ends it
Node *parse_comma_list(Parser *p);
// Operators that bind at least as tightly as `lowest`.
Node *parse_binary(Parser *p, Precedence lowest);
Node *parse_where_clauses(Parser *p, Node *body);
Node *parse_prefixed(Parser *p);

// calls.c

Node *parse_call(Parser *p);
Node *parse_suffixes(Parser *p, Node *callee);
Node *parse_atom(Parser *p);
// The name after `@`, with the `@`.
Node *parse_macro_name(Parser *p);

// brackets.c

// What stood between parentheses or braces, before it is known whose they are.
typedef struct {
  NodeList items;   // those before any semicolon
  Node *parameters; // those after it, nested once per further semicolon; or NULL
  Node *block;      // all of them as statements, if there is a semicolon
  bool has_comma;
  const char *after; // the text after the closer, for a string that goes on from there
  int line_after;
} Group;
// Reads from an opening bracket through its closer.
Group parse_group(Parser *p);
// The same, for those that follow no callee. In `(@simd for ... end; s)`, the loop is the macro's.
Group parse_parentheses(Parser *p);
// Whether parentheses around this group make a tuple, rather than only grouping.
bool is_tuple_group(const Group *group);
// The meaning of the group in parentheses of its own.
Node *group_value(const Group *group);
// Appends the group as arguments. `a = 1` becomes a `kw` form if `has_keywords`, and after a
// semicolon in parentheses.
Node *with_arguments(Node *form, const Group *group, bool has_keywords);
// `[...]` or `{...}`.
Node *parse_array(Parser *p);
Node *parse_index(Parser *p, Node *indexed);
Node *parse_iteration(Parser *p);

// keywords.c

bool at_keyword_form(Parser *p);
Node *parse_keyword_form(Parser *p);
Node *parse_do(Parser *p, Node *call);

// imports.c

// Each starts after its keyword.
Node *parse_import(Parser *p, Symbol *head);
Node *parse_name_list(Parser *p, Symbol *head);

// strings.c and numbers.c

// A raw string has no interpolation, and no escapes but those of its quotes.
Node *parse_string(Parser *p, bool is_raw);
Node *parse_character(Parser *p);
Node *parse_number(Parser *p, bool is_negative);
