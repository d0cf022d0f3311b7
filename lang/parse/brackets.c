// What stands in brackets: tuples, argument lists, generators, and arrays of any rank.
#include "lang/parse/parser.h"

static void expect_bracket(Parser *p, const Token *opener) {
  switch (opener->kind) {
  case TOKEN_OPEN_PAREN: expect_closer(p, opener, TOKEN_CLOSE_PAREN, ")"); break;
  case TOKEN_OPEN_SQUARE: expect_closer(p, opener, TOKEN_CLOSE_SQUARE, "]"); break;
  default: expect_closer(p, opener, TOKEN_CLOSE_CURLY, "}"); break;
  }
}

// iteration = "outer"? binary ("=" | "in" | "∈") binary
Node *parse_iteration(Parser *p) {
  skip_newlines(p);
  bool is_outer = false;
  if (AT(p, "outer")) {
    Token next = peek_after(p, &p->token);
    is_outer = next.follows_space && !next.precedence;
    if (is_outer) advance(p);
  }
  Node *target = parse_binary(p, PREC_PIPE_LEFT);
  if (!ACCEPT(p, "=") && !ACCEPT(p, "in") && !ACCEPT(p, "∈"))
    fail_expecting(p, "`in` or `=` after the loop's variable");
  skip_newlines(p);
  return FORM("=", is_outer ? FORM("outer", target) : target, parse_binary(p, PREC_PIPE_LEFT));
}

// generator = item ("for" iteration ("," iteration)* ("if" binary)?)+
static Node *parse_generator(Parser *p, Node *body) {
  descend(p);
  advance(p);
  Node *generator = FORM("generator", body);
  do PUSH(generator->args, parse_iteration(p));
  while (accept(p, TOKEN_COMMA));
  if (accept(p, TOKEN_IF)) {
    Node *filter = form_of(SYM("filter"), generator->args);
    filter->args.items[0] = parse_binary(p, PREC_CONDITIONAL);
    generator = FORM("generator", body, filter);
  }
  if (peek(p)->kind == TOKEN_FOR) {
    generator->args.items[0] = parse_generator(p, body);
    generator = FORM("flatten", generator);
  }
  p->depth--;
  return generator;
}

static Node *as_keyword(Node *item) {
  return IS_FORM(item, "=") ? form_of(SYM("kw"), item->args) : item;
}

// Reads the rest of a group, of which `group` may hold the first item already.
// group = items (";" items)*        items = ((item | generator) ","?)*
static void parse_group_items(Parser *p, Group *group) {
  Node *innermost = NULL;
  for (bool needs_separator = group->items.count > 0;;) {
    if (accept(p, TOKEN_SEMICOLON)) {
      Node *parameters = EMPTY_FORM("parameters");
      if (innermost) {
        prepend(innermost, parameters);
      } else {
        group->parameters = parameters;
        group->block = form_node(SYM("block"), group->items.items, group->items.count);
      }
      innermost = parameters;
      needs_separator = false;
    } else if (needs_separator) {
      if (!accept(p, TOKEN_COMMA)) return;
      group->has_comma = true;
      needs_separator = false;
    } else if (is_closer(p, &p->token)) {
      return;
    } else {
      int line = p->token.line;
      Node *item = parse_item(p);
      if (peek(p)->kind == TOKEN_FOR) item = parse_generator(p, item);
      if (innermost) {
        PUSH(innermost->args, item);
        if (group->block->args.count) PUSH(group->block->args, line_at(p, line));
        PUSH(group->block->args, item);
      } else {
        PUSH(group->items, item);
      }
      needs_separator = true;
    }
  }
}

static Group parse_group_in(Parser *p, int mode) {
  Token opener = p->token;
  int outer = p->mode;
  p->mode = (outer & MODE_INDEX) | MODE_SKIP_NEWLINES | mode;
  advance(p);
  Group group = {0};
  parse_group_items(p, &group);
  group.after = p->token.end;
  group.line_after = p->token.line;
  expect_bracket(p, &opener);
  p->mode = outer;
  return group;
}

Group parse_group(Parser *p) { return parse_group_in(p, MODE_GENERATOR); }

Group parse_parentheses(Parser *p) { return parse_group_in(p, p->mode & MODE_GENERATOR); }

bool is_tuple_group(const Group *group) {
  if (group->has_comma) return true;
  if (!group->parameters) return group->items.count == 0;
  if (group->items.count) return IS_FORM(group->items.items[0], "...");
  return group->block->args.count > 0 || group->parameters->args.count == 0;
}

static void mark_keywords(Node *parameters) {
  for (int i = 0; i < parameters->args.count; i++)
    parameters->args.items[i] = as_keyword(parameters->args.items[i]);
}

Node *with_arguments(Node *form, const Group *group, bool has_keywords) {
  if (group->parameters) PUSH(form->args, group->parameters);
  if (!IS_FORM(form, "vect") && !IS_FORM(form, "curly"))
    for (Node *list = group->parameters; list && IS_FORM(list, "parameters");
         list = list->args.count ? list->args.items[0] : NULL)
      mark_keywords(list);
  for (int i = 0; i < group->items.count; i++)
    PUSH(form->args, has_keywords ? as_keyword(group->items.items[i]) : group->items.items[i]);
  return form;
}

Node *group_value(const Group *group) {
  if (is_tuple_group(group)) return with_arguments(EMPTY_FORM("tuple"), group, false);
  return group->block ? group->block : group->items.items[0];
}

// An item of a concatenation, and the separator after it.
typedef struct {
  Node *item;
  int dimension; // 0 for a space, 1 for a newline, else the number of semicolons
} Cell;

enum { NO_SEPARATOR = -1 };

static int count_semicolons(Parser *p) {
  int count = 0;
  for (; p->token.kind == TOKEN_SEMICOLON; count++, advance(p))
    if (count && p->token.follows_space) fail_at(p, &p->token, "`;;` has no space inside it");
  return count;
}

// separator = space | newline+ | newline* ";"+ newline*
// In an array whose rows use spaces, `;;` at the end of a line continues the row.
static int parse_separator(Parser *p, bool has_rows) {
  bool has_newline = p->token.kind == TOKEN_NEWLINE;
  skip_newlines(p);
  int semicolons = count_semicolons(p);
  if (semicolons == 2 && has_rows && p->token.kind == TOKEN_NEWLINE) {
    skip_newlines(p);
    return 0;
  }
  skip_newlines(p);
  if (semicolons) return semicolons;
  if (is_closer(p, &p->token) || !p->token.follows_space) return NO_SEPARATOR;
  return has_newline;
}

// Splits the cells at their highest separator, and each part in turn. The separator after the last
// cell counts only if it is the highest there is, as in `[a;;]`.
static Node *concatenation(Parser *p, const Cell *cells, int count, bool is_outermost) {
  int highest = is_outermost ? cells[count - 1].dimension : NO_SEPARATOR;
  for (int i = 0; i < count - 1; i++)
    if (cells[i].dimension > highest) highest = cells[i].dimension;
  if (highest == NO_SEPARATOR) return cells[0].item;
  descend(p);
  Node *form = NULL;
  if (highest == 0)
    form = is_outermost ? EMPTY_FORM("hcat") : EMPTY_FORM("row");
  else if (!is_outermost)
    form = FORM("nrow", int_node(highest));
  else
    form = highest == 1 ? EMPTY_FORM("vcat") : FORM("ncat", int_node(highest));
  for (int first = 0, i = 0; i < count; i++) {
    if (cells[i].dimension != highest && i < count - 1) continue;
    PUSH(form->args, concatenation(p, cells + first, i + 1 - first, false));
    first = i + 1;
  }
  p->depth--;
  return form;
}

// concatenation = item (separator item)* separator?
static Node *parse_concatenation(Parser *p, Node *item) {
  LIST(Cell) cells = {0};
  bool has_rows = false;
  bool has_columns = false;
  for (;; item = parse_item(p)) {
    Token separator = p->token;
    int dimension = parse_separator(p, has_rows);
    has_rows |= dimension == 0;
    has_columns |= dimension == 2;
    if (has_rows && has_columns) fail_at(p, &separator, "an array cannot mix spaces with `;;`");
    PUSH(cells, (Cell){item, dimension});
    if (dimension == NO_SEPARATOR || is_closer(p, &p->token)) break;
  }
  if (p->token.kind == TOKEN_COMMA)
    fail_at(p, &p->token, "an array cannot mix commas with spaces, newlines or `;`");
  return concatenation(p, cells.items, cells.count, true);
}

// elements = ";"* | generator | group | concatenation
static Node *parse_elements(Parser *p) {
  skip_newlines(p);
  if (p->token.kind == TOKEN_SEMICOLON) {
    Node *empty = FORM("ncat", int_node(count_semicolons(p)));
    skip_newlines(p);
    return empty;
  }
  if (is_closer(p, &p->token)) return EMPTY_FORM("vect");
  Node *first = parse_item(p);
  Token next = p->token;
  while (next.kind == TOKEN_NEWLINE) next = peek_after(p, &next);
  if (next.kind != TOKEN_FOR && (next.kind == TOKEN_SEMICOLON || !is_closer(p, &next)))
    return parse_concatenation(p, first);
  p->mode = (p->mode | MODE_SKIP_NEWLINES) & ~MODE_SPACED;
  if (peek(p)->kind == TOKEN_FOR) return FORM("comprehension", parse_generator(p, first));
  Group group = {0};
  PUSH(group.items, first);
  parse_group_items(p, &group);
  return with_arguments(EMPTY_FORM("vect"), &group, false);
}

static Node *parse_bracketed_elements(Parser *p, int index_mode) {
  Token opener = p->token;
  int outer = p->mode;
  p->mode = index_mode | MODE_SPACED | MODE_GENERATOR;
  advance(p);
  Node *form = parse_elements(p);
  expect_bracket(p, &opener);
  p->mode = outer;
  return form;
}

// array = "[" elements "]" | "{" elements "}"
Node *parse_array(Parser *p) {
  bool has_braces = p->token.kind == TOKEN_OPEN_CURLY;
  Node *form = parse_bracketed_elements(p, p->mode & MODE_INDEX);
  if (!has_braces) return form;
  if (IS_FORM(form, "hcat")) return FORM("bracescat", form_of(SYM("row"), form->args));
  if (IS_FORM(form, "ncat")) return FORM("bracescat", form_of(SYM("nrow"), form->args));
  return form_of(IS_FORM(form, "vcat") ? SYM("bracescat") : SYM("braces"), form->args);
}

// index = "[" elements "]"
Node *parse_index(Parser *p, Node *indexed) {
  Node *form = parse_bracketed_elements(p, MODE_INDEX);
  if (IS_FORM(form, "vect")) {
    form->head = SYM("ref");
    for (int i = 0; i < form->args.count; i++)
      form->args.items[i] = as_keyword(form->args.items[i]);
  } else {
    form->head = intern(format("typed_%s", form->head->text));
  }
  prepend(form, indexed);
  return form;
}
