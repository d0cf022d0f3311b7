// Atoms, and what may follow one with no space between: arguments, indices, fields and strings.
// Macro calls are here too, since a macro's name may be the last field of a path.
#include "lang/parse/parser.h"

#include <string.h>

static Node *take_name(Parser *p) {
  Node *name = name_node(p->token.name);
  advance(p);
  return name;
}

// name = identifier | "var" string
static Node *parse_name(Parser *p) {
  Node *name = take_name(p);
  if (name->name != SYM("var") || p->token.kind != TOKEN_DOUBLE_QUOTE || p->token.follows_space)
    return name;
  Token quote = p->token;
  Node *text = parse_string(p, true);
  if (memchr(text->string.bytes, 0, text->string.length))
    fail_at(p, &quote, "a name cannot contain a NUL");
  return name_node(intern_bytes(text->string.bytes, text->string.length));
}

// Any word or operator may be quoted, bare or in parentheses: `:end`, `:(=)`.
static Node *parse_quotable(Parser *p) {
  const Token *token = &p->token;
  if (token->kind == TOKEN_OPEN_PAREN) {
    Token inner = peek_after(p, token);
    bool is_reserved = inner.flags & (OPERATOR_SYNTAX | OPERATOR_HEAD);
    if (is_reserved && peek_after(p, &inner).kind == TOKEN_CLOSE_PAREN) {
      advance(p);
      skip_newlines(p);
      Node *name = take_name(p);
      skip_newlines(p);
      advance(p);
      return name;
    }
  }
  bool is_keyword = is_word(token) && token->kind > TOKEN_FALSE;
  if (is_keyword || (token->kind == TOKEN_OPERATOR && *token->start != '\'')) return take_name(p);
  return parse_in_mode(p, parse_atom, 0, MODE_INDEX);
}

static Node *quotation(Node *quoted) {
  return quoted->kind == NODE_FORM || quoted->kind == NODE_QUOTED || quoted->kind == NODE_BOOL
             ? FORM("quote", quoted)
             : quoted_node(quoted);
}

// colon = ":" quotable | ":"
static Node *parse_colon(Parser *p) {
  Token next = peek_after(p, &p->token);
  if (is_closer_or_newline(p, &next) && (!is_word(&next) || next.follows_space))
    return take_name(p);
  if (next.follows_space) fail_at(p, &p->token, "a quoting `:` has no space after it");
  advance(p);
  return quotation(parse_quotable(p));
}

static Node *macro_named(const Symbol *name) {
  return name_node(name == SYM(".") ? SYM("@__dot__") : intern(format("@%s", name->text)));
}

Node *parse_macro_name(Parser *p) {
  advance(p);
  if (p->token.follows_space || !p->token.name) fail_expecting(p, "a macro's name after `@`");
  return macro_named(parse_name(p)->name);
}

static Node *field_form(Node *owner, Node *field) { return FORM(".", owner, quoted_node(field)); }

// `@A.B.m` means `A.B.@m`.
static Node *parse_macro_path(Parser *p) {
  Node *name = parse_macro_name(p);
  Node *owner = NULL;
  while (p->token.name == SYM(".") && !p->token.follows_space) {
    Node *module = name_node(intern(name->name->text + 1));
    owner = owner ? field_form(owner, module) : module;
    name = parse_macro_name(p);
  }
  return owner ? field_form(owner, name) : name;
}

static bool names_doc_macro(const Node *path) {
  if (IS_FORM(path, ".")) path = path->args.items[1]->quoted;
  return path->name == SYM("@doc");
}

// macro_call = path group do? | path array | path expression*
static Node *parse_macro_call(Parser *p, Node *path, int line) {
  Node *call = FORM("macrocall", path, line_at(p, line));
  TokenKind attached = p->token.follows_space ? TOKEN_EOF : p->token.kind;
  if (attached == TOKEN_OPEN_PAREN) {
    Group group = parse_group(p);
    return parse_do(p, with_arguments(call, &group, false));
  }
  if (attached == TOKEN_OPEN_SQUARE || attached == TOKEN_OPEN_CURLY) {
    PUSH(call->args, parse_array(p));
    return call;
  }
  int outer = p->mode;
  p->mode = (outer | MODE_SPACED) & ~MODE_SKIP_NEWLINES;
  bool in_brackets = outer & MODE_GENERATOR;
  while (!is_closer_or_newline(p, &p->token) && !(in_brackets && p->token.kind == TOKEN_FOR))
    PUSH(call->args, parse_expression(p));
  if (call->args.count == 3 && p->token.kind == TOKEN_NEWLINE && names_doc_macro(path)) {
    Token next = peek_after(p, &p->token);
    if (!is_closer_or_newline(p, &next)) {
      advance(p);
      PUSH(call->args, parse_expression(p));
    }
  }
  p->mode = outer;
  return call;
}

// atom = name | literal | operator | colon | macro_call | "(" group ")" | array
Node *parse_atom(Parser *p) {
  const Token *token = peek(p);
  switch (token->kind) {
  case TOKEN_NAME: return parse_name(p);
  case TOKEN_NUMBER: return parse_number(p, false);
  case TOKEN_DOUBLE_QUOTE: return parse_string(p, false);
  case TOKEN_BACKQUOTE: {
    Node *line = line_at(p, token->line);
    return FORM("macrocall", global_node(NULL, SYM("@cmd")), line, parse_string(p, true));
  }
  case TOKEN_OPEN_SQUARE:
  case TOKEN_OPEN_CURLY: return parse_array(p);
  case TOKEN_TRUE:
  case TOKEN_FALSE: advance(p); return bool_node(p->previous == TOKEN_TRUE);
  case TOKEN_OPEN_PAREN: {
    Group group = parse_parentheses(p);
    return group_value(&group);
  }
  case TOKEN_AT: {
    int line = token->line;
    return parse_macro_call(p, parse_macro_path(p), line);
  }
  case TOKEN_OPERATOR:
    if (*token->start == '\'') return parse_character(p);
    if (token->name == SYM(":")) return parse_colon(p);
    if (token->flags & OPERATOR_SYNTAX) break;
    if (token->flags & OPERATOR_DOTTED) {
      Node *dotted = take_name(p);
      bool is_called = p->token.kind == TOKEN_OPEN_PAREN && !p->token.follows_space;
      return is_called ? dotted : FORM(".", name_node(intern(dotted->name->text + 1)));
    }
    return take_name(p);
  case TOKEN_BEGIN:
  case TOKEN_END:
    if (p->mode & MODE_INDEX) return take_name(p);
    break;
  default: break;
  }
  fail_expecting(p, "an expression");
}

// field = "." (group | ":" quotable | "$" atom | macro_call | word | string | brackets | "?")
static Node *parse_field(Parser *p, Node *owner, int line) {
  advance(p);
  skip_newlines(p);
  const Token *token = &p->token;
  if (token->kind == TOKEN_OPEN_PAREN) {
    Group group = parse_group(p);
    return FORM(".", owner, with_arguments(EMPTY_FORM("tuple"), &group, true));
  }
  if (token->kind == TOKEN_AT)
    return parse_macro_call(p, field_form(owner, parse_macro_name(p)), line);
  if (ACCEPT(p, ":")) return FORM(".", owner, quotation(parse_quotable(p)));
  if (ACCEPT(p, "$")) return field_form(owner, FORM("$", parse_atom(p)));
  if (token->kind == TOKEN_DOUBLE_QUOTE) return field_form(owner, parse_string(p, false));
  // These mean something only to a macro.
  if (token->kind == TOKEN_OPEN_SQUARE || token->kind == TOKEN_OPEN_CURLY)
    return FORM(".", owner, quoted_node(parse_atom(p)));
  if (ACCEPT(p, "?")) return field_form(owner, name_node(SYM("?")));
  if (!is_word(token)) fail_expecting(p, "a field's name after `.`");
  return field_form(owner, parse_name(p));
}

// The macro that makes `name"..."` or `A.name"..."`; NULL if `prefix` is neither.
static Node *string_macro_path(const Node *prefix, const char *suffix) {
  if (prefix->kind == NODE_NAME)
    return name_node(intern(format("@%s_%s", prefix->name->text, suffix)));
  if (!IS_FORM(prefix, ".") || prefix->args.count != 2) return NULL;
  const Node *field = prefix->args.items[1];
  if (field->kind != NODE_QUOTED || field->quoted->kind != NODE_NAME) return NULL;
  return field_form(prefix->args.items[0], string_macro_path(field->quoted, suffix));
}

// string_macro = path string (word | number)?
static Node *parse_string_macro(Parser *p, Node *path) {
  Node *call = FORM("macrocall", path, line_at(p, p->token.line));
  PUSH(call->args, parse_string(p, true));
  if (p->token.follows_space) return call;
  if (p->token.kind == TOKEN_NUMBER) {
    PUSH(call->args, parse_number(p, false));
  } else if (is_word(&p->token)) {
    Symbol *flags = take_name(p)->name;
    PUSH(call->args, string_node(flags->text, flags->length));
  }
  return call;
}

static Node *parse_arguments(Parser *p, Node *callee) {
  Group group = parse_group(p);
  return parse_do(p, with_arguments(FORM("call", callee), &group, true));
}

// suffixes = (group do? | index | braces | field | "'" | string)*
Node *parse_suffixes(Parser *p, Node *callee) {
  for (int line = p->token.line;;) {
    const Token *token = peek(p);
    if (token->follows_space) {
      bool is_opener = token->kind >= TOKEN_OPEN_PAREN && token->kind <= TOKEN_OPEN_CURLY;
      if (is_opener && !(p->mode & MODE_SPACED))
        fail_at(p, token,
                format("unexpected `%c` after a space; a call or an index has no space, "
                       "and list items need commas",
                       *token->start));
      return callee;
    }
    if (token->kind == TOKEN_OPEN_PAREN) {
      if (p->previous == TOKEN_NUMBER) return callee;
      callee = parse_arguments(p, callee);
    } else if (token->kind == TOKEN_OPEN_SQUARE) {
      callee = parse_index(p, callee);
    } else if (token->kind == TOKEN_OPEN_CURLY) {
      Group group = parse_group(p);
      callee = with_arguments(FORM("curly", callee), &group, false);
    } else if (token->precedence == PREC_DOT) {
      callee = parse_field(p, callee, line);
    } else if (token->kind == TOKEN_OPERATOR && *token->start == '\'') {
      Node *op = take_name(p);
      callee = op->name == SYM("'") ? FORM("'", callee) : FORM("call", op, callee);
      p->previous = TOKEN_CLOSE_PAREN; // it ends an operand, unlike other operators: `x'y`
    } else {
      bool is_command = token->kind == TOKEN_BACKQUOTE;
      bool is_prefix =
          (is_command || token->kind == TOKEN_DOUBLE_QUOTE) && p->previous == TOKEN_NAME;
      Node *path = is_prefix ? string_macro_path(callee, is_command ? "cmd" : "str") : NULL;
      if (!path) return callee;
      callee = parse_string_macro(p, path);
    }
  }
}

// call = keyword_form | prefixed suffixes
Node *parse_call(Parser *p) {
  return at_keyword_form(p) ? parse_keyword_form(p) : parse_suffixes(p, parse_prefixed(p));
}
