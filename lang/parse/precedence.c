// Operators, from the loosest to the tightest. The levels from `=>` to `<<` share one loop that
// climbs precedences; those around them each have a rule, since each has a quirk.
#include "lang/parse/parser.h"

// Consumes an operator, after which a line may break.
static Symbol *take_operator(Parser *p) {
  Symbol *name = p->token.name;
  advance(p);
  skip_newlines(p);
  return name;
}

static Node *binary_form(Symbol *name, int flags, Node *left, Node *right) {
  if (flags & OPERATOR_HEAD) return form_node(name, (Node *[]){left, right}, 2);
  return FORM("call", name_node(name), left, right);
}

// In `[a -b]` and `@m a :b`, the operator starts a new item.
static bool starts_item(Parser *p) {
  const Token *op = &p->token;
  if (!(p->mode & MODE_SPACED) || !op->follows_space) return false;
  bool is_prefix = op->flags & (OPERATOR_UNARY | OPERATOR_PREFIX) || op->name == SYM(":");
  if (!is_prefix || op->precedence == PREC_COMPARISON) return false;
  Token next = peek_after(p, op);
  return !next.follows_space && next.kind != TOKEN_NEWLINE;
}

// The body of a short or anonymous function is a block that starts with its line.
static Node *function_body(const Parser *p, Node *body, int line) {
  if (!IS_FORM(body, "block")) return FORM("block", line_at(p, line), body);
  prepend(body, line_at(p, line));
  return body;
}

// assignment = side (("=" | "+=" | "~" | ...) assignment)?
static Node *parse_assignment(Parser *p, Rule *side) {
  int line = peek(p)->line;
  Node *left = side(p);
  if (peek(p)->precedence != PREC_ASSIGNMENT || starts_item(p)) return left;
  int flags = p->token.flags;
  Symbol *name = take_operator(p);
  descend(p);
  Node *right = parse_assignment(p, side);
  p->depth--;
  if (name == SYM("=") && callee_of(left)) right = function_body(p, right, line);
  return binary_form(name, flags, left, right);
}

static Node *parse_pair(Parser *p) { return parse_binary(p, PREC_PAIR); }

// comma_list = binary ("," binary)* ","?
Node *parse_comma_list(Parser *p) {
  Node *first = parse_pair(p);
  if (peek(p)->kind != TOKEN_COMMA) return first;
  Node *tuple = FORM("tuple", first);
  while (accept(p, TOKEN_COMMA)) {
    skip_newlines(p);
    if (AT(p, "=")) break;
    PUSH(tuple->args, parse_pair(p));
  }
  return tuple;
}

Node *parse_expression(Parser *p) { return parse_assignment(p, parse_comma_list); }
Node *parse_item(Parser *p) { return parse_assignment(p, parse_pair); }

static void take_spaced_operator(Parser *p) {
  Token op = p->token;
  advance(p);
  skip_newlines(p);
  if (!op.follows_space || (!p->token.follows_space && p->token.kind != TOKEN_EOF))
    fail_at(p, &op, format("`%s` needs a space on each side in `a ? b : c`", op.name->text));
}

// conditional = binary "?" item ":" item
static Node *parse_conditional(Parser *p, Node *condition) {
  take_spaced_operator(p);
  Node *chosen = parse_in_mode(p, parse_item, MODE_NO_RANGE, 0);
  if (!AT(p, ":")) fail_expecting(p, "the `:` of `a ? b : c`");
  take_spaced_operator(p);
  return FORM("if", condition, chosen, parse_item(p));
}

// comparison = binary (("<" | "==" | "in" | ...) binary)+
static Node *parse_comparison(Parser *p, Node *left) {
  int flags = p->token.flags;
  Symbol *name = take_operator(p);
  Node *right = parse_binary(p, PREC_COMPARISON + 1);
  if (peek(p)->precedence != PREC_COMPARISON) return binary_form(name, flags, left, right);
  Node *chain = FORM("comparison", left, name_node(name), right);
  while (peek(p)->precedence == PREC_COMPARISON) {
    PUSH(chain->args, name_node(take_operator(p)));
    PUSH(chain->args, parse_binary(p, PREC_COMPARISON + 1));
  }
  return chain;
}

static bool at_range_colon(Parser *p) {
  return AT(p, ":") && !(p->mode & MODE_NO_RANGE) && !starts_item(p);
}

static Node *parse_range_part(Parser *p) {
  advance(p);
  if (is_closer_or_newline(p, peek(p))) fail_expecting(p, "the rest of the range after `:`");
  return parse_binary(p, PREC_RANGE + 1);
}

// range = binary ":" binary (":" binary)?
static Node *parse_range(Parser *p, Node *first) {
  Node *range = FORM("call", name_node(SYM(":")), first, parse_range_part(p));
  if (at_range_colon(p)) PUSH(range->args, parse_range_part(p));
  return range;
}

static bool is_right_associative(Precedence level) {
  return level <= PREC_AND || level == PREC_PIPE_LEFT;
}

// infix = binary operator binary, where a run of `+`, `++` or `*` is one call
static Node *parse_infix(Parser *p, Node *left) {
  int flags = p->token.flags;
  Precedence level = p->token.precedence;
  Precedence operand_level = is_right_associative(level) ? level : level + 1;
  Symbol *name = take_operator(p);
  Node *form = binary_form(name, flags, left, parse_binary(p, operand_level));
  while (flags & OPERATOR_CHAINS && peek(p)->name == name && !starts_item(p)) {
    take_operator(p);
    PUSH(form->args, parse_binary(p, operand_level));
  }
  return form;
}

static Node *parse_subtype(Parser *p);

// binary = subtype | conditional | comparison | range | infix | binary "..."
Node *parse_binary(Parser *p, Precedence lowest) {
  descend(p);
  Node *left = parse_subtype(p);
  for (;;) {
    Precedence level = peek(p)->precedence;
    if (AT(p, ":") && !at_range_colon(p)) level = PREC_NONE;
    if (lowest <= PREC_RANGE && ACCEPT(p, "..."))
      left = FORM("...", left);
    else if (level < lowest || level > PREC_SHIFT || starts_item(p))
      break;
    else if (level == PREC_CONDITIONAL)
      left = parse_conditional(p, left);
    else if (level == PREC_COMPARISON)
      left = parse_comparison(p, left);
    else if (AT(p, ":"))
      left = parse_range(p, left);
    else
      left = parse_infix(p, left);
  }
  p->depth--;
  return left;
}

static Node *parse_type_bound(Parser *p) { return parse_binary(p, PREC_COMPARISON); }

// where_clauses = ("where" (braces | comparison))*
Node *parse_where_clauses(Parser *p, Node *body) {
  while (!(p->mode & MODE_NO_WHERE) && AT(p, "where")) {
    take_operator(p);
    bool has_braces = p->token.kind == TOKEN_OPEN_CURLY;
    Node *variables =
        has_braces ? parse_array(p) : parse_in_mode(p, parse_type_bound, MODE_NO_WHERE, 0);
    if (has_braces && IS_FORM(variables, "braces")) {
      body = FORM("where", body);
      for (int i = 0; i < variables->args.count; i++) PUSH(body->args, variables->args.items[i]);
    } else {
      body = FORM("where", body, variables);
    }
  }
  return body;
}

// Whether the operator before `next` is a value, as in `map(-, xs)`.
static bool leaves_operator_alone(const Parser *p, const Token *next) {
  return is_closer_or_newline(p, next) || next->name == SYM("=");
}

static Node *parse_juxtaposition(Parser *p);

// subtype = ("<:" | ">:")? juxtaposition where_clauses
static Node *parse_subtype(Parser *p) {
  if (AT(p, "<:") || AT(p, ">:")) {
    Token next = peek_after(p, &p->token);
    if (!leaves_operator_alone(p, &next) && next.kind != TOKEN_OPEN_PAREN &&
        next.kind != TOKEN_OPEN_CURLY) {
      Symbol *head = take_operator(p);
      return form_node(head, (Node *[]){parse_where_clauses(p, parse_juxtaposition(p))}, 1);
    }
  }
  return parse_where_clauses(p, parse_juxtaposition(p));
}

static Node *parse_unary(Parser *p);
static Node *parse_power(Parser *p, Node *base);

static bool at_juxtaposed(Parser *p) {
  const Token *next = peek(p);
  if (next->follows_space || p->previous == TOKEN_OPERATOR) return false;
  if (p->previous == TOKEN_DOUBLE_QUOTE || (p->previous == TOKEN_END && !(p->mode & MODE_INDEX)))
    return false;
  switch (next->kind) {
  case TOKEN_NAME: return !next->precedence && next->name != SYM("where");
  case TOKEN_OPERATOR: return next->flags & OPERATOR_RADICAL;
  case TOKEN_OPEN_PAREN:
  case TOKEN_AT: return p->previous == TOKEN_NUMBER;
  case TOKEN_BEGIN:
  case TOKEN_END: return p->mode & MODE_INDEX;
  default: return false;
  }
}

// juxtaposition = unary+, with no space between, as in `2x` and `(a + b)c`
static Node *parse_juxtaposition(Parser *p) {
  Node *first = parse_unary(p);
  if (!at_juxtaposed(p)) return first;
  Node *product = FORM("call", name_node(SYM("*")), first);
  while (at_juxtaposed(p)) PUSH(product->args, parse_unary(p));
  return product;
}

// A sign is part of a number, except in `-2^x` and before an unsigned literal.
static bool is_sign_of(const Parser *p, const Token *op, const Token *number) {
  if (number->kind != TOKEN_NUMBER || number->follows_space) return false;
  if (op->name != SYM("-") && op->name != SYM("+")) return false;
  int marker = number->end - number->start > 2 ? number->start[1] : 0;
  bool is_unsigned = marker == 'x' || marker == 'o' || marker == 'b';
  for (const char *at = number->start; at < number->end; at++)
    if ((*at | 0x20) == 'p') is_unsigned = false;
  if (is_unsigned && op->name == SYM("-")) return false;
  Token next = peek_after(p, number);
  return next.precedence != PREC_POWER &&
         (next.follows_space || (next.kind != TOKEN_OPEN_SQUARE && next.kind != TOKEN_OPEN_CURLY));
}

static Node *prefix_call(const Token *op) {
  return op->flags & OPERATOR_HEAD ? form_node(op->name, NULL, 0)
                                   : FORM("call", name_node(op->name));
}

// `-(a, b)^2` calls `-` and then squares, but `-(a)^2` negates the square.
static Node *parse_unary_with_parentheses(Parser *p, const Token *op) {
  Token opener = *peek(p);
  Group group = parse_group(p);
  Node *call = prefix_call(op);
  bool is_splat = group.items.count == 1 && IS_FORM(group.items.items[0], "...");
  if (!is_tuple_group(&group) && !is_splat) {
    PUSH(call->args, parse_power(p, parse_suffixes(p, group_value(&group))));
    return call;
  }
  if (opener.follows_space) fail_at(p, &opener, "a call has no space before its `(`");
  return parse_power(p, parse_suffixes(p, with_arguments(call, &group, true)));
}

static Node *parse_unary_operator(Parser *p) {
  Token op = p->token;
  Token next = peek_after(p, &op);
  if (is_sign_of(p, &op, &next)) {
    advance(p);
    return parse_number(p, op.name == SYM("-"));
  }
  if (leaves_operator_alone(p, &next)) return parse_atom(p);
  bool is_unary = op.flags & OPERATOR_UNARY;
  if (next.kind == TOKEN_OPEN_CURLY || (next.kind == TOKEN_OPEN_PAREN && !is_unary))
    return parse_power(p, parse_call(p));
  if (!is_unary) fail_at(p, &op, format("`%s` needs an operand on its left", op.name->text));
  advance(p);
  if (next.kind == TOKEN_OPEN_PAREN) return parse_unary_with_parentheses(p, &op);
  Node *call = prefix_call(&op);
  PUSH(call->args, parse_unary(p));
  return call;
}

// unary = ("-" | "!" | "√" | ...) unary | operator | call power
static Node *parse_unary(Parser *p) {
  descend(p);
  bool is_operator = peek(p)->kind == TOKEN_OPERATOR && !AT(p, ":") && *p->token.start != '\'' &&
                     !(p->token.flags & (OPERATOR_PREFIX | OPERATOR_SYNTAX));
  Node *node = is_operator ? parse_unary_operator(p) : parse_power(p, parse_call(p));
  p->depth--;
  return node;
}

// power = ("::" call where_clauses)* ("->" item)? ("^" juxtaposition)?
static Node *parse_power(Parser *p, Node *base) {
  if (peek(p)->kind != TOKEN_OPERATOR) return base;
  while (AT(p, "::")) {
    take_operator(p);
    base = FORM("::", base, parse_where_clauses(p, parse_call(p)));
  }
  if (AT(p, "->")) {
    int line = p->token.line;
    take_operator(p);
    base = FORM("->", base, function_body(p, parse_item(p), line));
  }
  if (peek(p)->precedence != PREC_POWER) return base;
  Symbol *name = take_operator(p);
  return binary_form(name, 0, base, parse_juxtaposition(p));
}

// prefixed = "$" prefixed | ("&" | "::") call where_clauses | atom
Node *parse_prefixed(Parser *p) {
  if (!(peek(p)->flags & OPERATOR_PREFIX)) return parse_atom(p);
  Token next = peek_after(p, &p->token);
  if (!AT(p, "::") && is_closer_or_newline(p, &next)) return parse_atom(p);
  Symbol *head = take_operator(p);
  descend(p);
  Node *operand = head == SYM("$") ? parse_prefixed(p) : parse_where_clauses(p, parse_call(p));
  p->depth--;
  return form_node(head, &operand, 1);
}
