// Statements, blocks and docstrings, and the plumbing of the parser: tokens in, mistakes out.
#include "lang/parse/parser.h"

#include <string.h>

// Keeps the parser within an ordinary 8 MB stack even when no stack limit is set.
enum { MAX_DEPTH = 6000 };

void fail_at(Parser *p, const Token *token, const char *message) {
  const char *first = token->start;
  const char *last = token->start;
  while (first > p->source->text && first[-1] != '\n') first--;
  while (last < p->end && *last != '\n' && *last != '\r') last++;
  if (token->start - first >= 3 && !memcmp(first, "\xef\xbb\xbf", 3)) first += 3;
  int column = 1;
  for (const char *at = first; at < token->start; at++) column += (*at & 0xc0) != 0x80;
  bool is_mistake = token->kind == TOKEN_MISTAKE;
  bool is_open_comment = is_mistake && *token->start == '#';
  *p->error = (SyntaxError){
      .message = is_mistake ? token->mistake : message,
      .location = {p->source->file, token->line},
      .column = column,
      .source_line = format("%.*s", (int)(last - first), first),
      .is_incomplete = token->kind == TOKEN_EOF || is_open_comment,
  };
  longjmp(p->on_mistake, 1);
}

static const char *describe(const Token *token) {
  if (token->kind == TOKEN_EOF) return "the end of the input";
  if (token->kind == TOKEN_NEWLINE) return "the end of the line";
  if (token->kind == TOKEN_MISTAKE) return token->mistake;
  return format("`%.*s`", (int)(token->end - token->start), token->start);
}

// What someone who knows another language meant by a token that does not belong.
static const char *advice_for(const Token *token) {
  if (token->name == SYM("and")) return "; write `&&`";
  if (token->name == SYM("or")) return "; write `||`";
  return token->name == SYM("=") ? "; to compare, write `==`" : "";
}

void fail_expecting(Parser *p, const char *what) {
  fail_at(p, &p->token,
          format("expected %s, found %s%s", what, describe(&p->token), advice_for(&p->token)));
}

void fail_unclosed(Parser *p, const Token *opener, const char *closer) {
  Token place = *opener;
  place.kind = TOKEN_EOF;
  fail_at(p, &place, format("this %s has no closing `%s`", describe(opener), closer));
}

void expect_closer(Parser *p, const Token *opener, TokenKind kind, const char *closer) {
  if (accept(p, kind)) return;
  if (p->token.kind == TOKEN_EOF) fail_unclosed(p, opener, closer);
  fail_expecting(p,
                 format("`%s` to close the %s on line %d", closer, describe(opener), opener->line));
}

void descend(Parser *p) {
  if (++p->depth > MAX_DEPTH || stack_is_exhausted())
    fail_at(p, &p->token, "the expression is nested too deeply");
}

void skip_newlines(Parser *p) {
  while (p->token.kind == TOKEN_NEWLINE) {
    p->token = next_token(p->token.end, p->end, p->token.line + 1);
    p->token.follows_space = true;
  }
}

Token peek_after(const Parser *p, const Token *token) {
  Token next = next_token(token->end, p->end, token->line + (token->kind == TOKEN_NEWLINE));
  while (next.kind == TOKEN_NEWLINE && p->mode & MODE_SKIP_NEWLINES) {
    next = next_token(next.end, p->end, next.line + 1);
    next.follows_space = true;
  }
  return next;
}

bool is_closer(const Parser *p, const Token *token) {
  if (token->kind == TOKEN_END) return !(p->mode & MODE_INDEX);
  return token->kind == TOKEN_EOF || token->kind >= TOKEN_CATCH;
}

Node *parse_in_mode(Parser *p, Rule *rule, int set, int clear) {
  int outer = p->mode;
  p->mode = (outer & ~clear) | set;
  Node *node = rule(p);
  p->mode = outer;
  return node;
}

Node *line_at(const Parser *p, int line) { return line_node((Location){p->source->file, line}); }

Node *form_of(Symbol *head, NodeList args) {
  Node *form = new_node(NODE_FORM);
  form->head = head;
  form->args = args;
  return form;
}

void prepend(Node *form, Node *arg) {
  PUSH(form->args, arg);
  Node **items = form->args.items;
  memmove(items + 1, items, (size_t)(form->args.count - 1) * sizeof(Node *));
  items[0] = arg;
}

// documented = (string newline?)? expression
Node *parse_documented(Parser *p) {
  int line = peek(p)->line;
  Node *text = parse_expression(p);
  if (!is_string(text)) return text;
  Token next = peek(p)->kind == TOKEN_NEWLINE ? peek_after(p, &p->token) : p->token;
  if (is_closer_or_newline(p, &next)) return text;
  skip_newlines(p);
  if (!p->token.follows_space) fail_expecting(p, "an operator after the string, such as `*`");
  Node *documented = parse_expression(p);
  return FORM("macrocall", global_node(NULL, SYM("@doc")), line_at(p, line), text, documented);
}

// module_statement = "public" names | documented
Node *parse_module_statement(Parser *p) {
  if (AT(p, "public")) {
    Token next = peek_after(p, &p->token);
    if (next.kind == TOKEN_NAME || next.kind == TOKEN_AT) {
      advance(p);
      return parse_name_list(p, SYM("public"));
    }
  }
  return parse_documented(p);
}

// block = (statement | newline | ";")*
Node *parse_block(Parser *p, Rule *statement) {
  Node *block = EMPTY_FORM("block");
  int first_line = p->token.line;
  for (;;) {
    while (p->token.kind == TOKEN_NEWLINE || p->token.kind == TOKEN_SEMICOLON) advance(p);
    if (is_closer(p, &p->token)) break;
    PUSH(block->args, line_at(p, p->token.line));
    PUSH(block->args, statement(p));
    if (!is_closer_or_newline(p, &p->token)) fail_expecting(p, "the end of the statement");
  }
  if (!block->args.count) PUSH(block->args, line_at(p, first_line));
  return block;
}

static bool at_end_of_line(const Parser *p) {
  return p->token.kind == TOKEN_NEWLINE || p->token.kind == TOKEN_EOF;
}

// line = module_statement (";" module_statement?)*
static Node *parse_line(Parser *p, Source *source) {
  Node *statement = parse_module_statement(p);
  if (p->token.kind == TOKEN_SEMICOLON) statement = FORM("toplevel", statement);
  source->ended_in_semicolon = false;
  while (accept(p, TOKEN_SEMICOLON)) {
    source->ended_in_semicolon = at_end_of_line(p);
    if (!at_end_of_line(p) && p->token.kind != TOKEN_SEMICOLON)
      PUSH(statement->args, parse_module_statement(p));
  }
  if (!at_end_of_line(p)) fail_expecting(p, "the end of the statement");
  return statement;
}

// UTF-16 shows in a byte order mark, or in the zero half of its first character.
static bool is_utf16(const Source *source) {
  const char *text = source->text;
  return source->length >= 2 &&
         (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2) || !text[0] != !text[1]);
}

// A file whose lines end in a bare CR reads as one long line, so a comment at its top would
// silently swallow the program.
static bool has_only_carriage_returns(const Source *source) {
  return source->length > 1 && !memchr(source->text, '\n', source->length) &&
         memchr(source->text, '\r', source->length - 1);
}

static Node *parse_next(Parser *p, Source *source, Location *start) {
  if (source->offset == 0 && is_utf16(source))
    fail_at(p, &(Token){TOKEN_NAME, source->line, .start = source->text},
            "the source is UTF-16; save it as UTF-8");
  if (source->offset == 0 && has_only_carriage_returns(source))
    fail_at(p, &(Token){TOKEN_NAME, source->line, .start = source->text},
            "lines end in a bare carriage return; save the source with LF or CRLF line ends");
  resume_at(p, source->text + source->offset, source->line);
  while (p->token.kind == TOKEN_NEWLINE || p->token.kind == TOKEN_SEMICOLON) advance(p);
  *start = (Location){source->file, p->token.line};
  Node *statement = p->token.kind == TOKEN_EOF ? NULL : parse_line(p, source);
  source->offset = (size_t)(p->token.end - source->text);
  source->line = p->token.line + (p->token.kind == TOKEN_NEWLINE);
  return statement;
}

Node *parse_statement(Source *source, Location *start, SyntaxError *error) {
  Parser p = {.source = source, .end = source->text + source->length, .error = error};
  *error = (SyntaxError){0};
  if (setjmp(p.on_mistake)) return NULL;
  return parse_next(&p, source, start);
}
