// String, command and character literals, read straight from the text.
//
// A string is read in two passes, because the indentation to remove from a triple-quoted one is
// known only at its end. The first finds the pieces of text and parses the interpolations between
// them; the second decodes the pieces.
#include "lang/parse/parser.h"

#include "lang/parse/characters.h"

#include <string.h>
#include <utf8proc.h>

typedef struct {
  const char *start, *end;
  int line;
  Node *interpolation; // what follows the text; NULL in the last piece
} Piece;

typedef struct {
  Token opener;
  char quote; // `"`, or a backquote for a command
  bool is_raw, is_triple;
  const char *indentation; // common to the lines seen so far; NULL before the first
  size_t indentation_length;
  LIST(Piece) pieces;
} Literal;

static _Noreturn void fail_inside(Parser *p, const char *at, int line, const char *message) {
  fail_at(p, &(Token){at < p->end ? TOKEN_NAME : TOKEN_EOF, line, .start = at}, message);
}

static int character_length(Parser *p, const char *at, int line) {
  int32_t code = 0;
  int length = decode_character(at, p->end, &code);
  if (!length) fail_inside(p, at, line, invalid_utf8_message);
  return length;
}

// The length of the line break at `at`, or 0.
static int newline_length(const char *at, const char *end) {
  if (at >= end || (*at != '\n' && *at != '\r')) return 0;
  return *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
}

static const char *skip_indentation(const char *at, const char *end) {
  while (at < end && (*at == ' ' || *at == '\t')) at++;
  return at;
}

// Reads up to `most` digits, of which there must be one.
static uint32_t read_code(Parser *p, const char **at, int line, int base, int most) {
  const char *first = *at;
  uint32_t code = 0;
  for (; *at < p->end && *at - first < most && digit_value(**at) < base; ++*at)
    code = code * (uint32_t)base + (uint32_t)digit_value(**at);
  if (*at == first) fail_inside(p, first, line, "this escape needs hexadecimal digits");
  return code;
}

// escape = "\" (letter | punctuation | octal{1,3} | "x" hex{1,2} | "u" hex{1,4} | "U" hex{1,8})
// Appends the bytes of the escape at `start`, and returns its end.
static const char *decode_escape(Parser *p, const char *start, int line, Text *out) {
  static const char letters[] = "abefnrtv\\\"'$`";
  static const char meanings[] = "\a\b\033\f\n\r\t\v\\\"'$`";
  const char *at = start + 1;
  if (at == p->end) fail_inside(p, at, line, "unfinished escape");
  const char *letter = memchr(letters, *at, sizeof letters - 1);
  if (letter) {
    text_append(out, &meanings[letter - letters], 1);
    return at + 1;
  }
  if (*at == 'u' || *at == 'U') {
    int most = *at++ == 'u' ? 4 : 8;
    uint32_t code = read_code(p, &at, line, 16, most);
    if (code > 0x10ffff) fail_inside(p, start, line, "no character is above \\U10ffff");
    uint8_t bytes[4];
    text_append(out, (const char *)bytes, (size_t)utf8proc_encode_char((int32_t)code, bytes));
    return at;
  }
  bool is_hex = *at == 'x';
  if (!is_hex && digit_value(*at) >= 8)
    fail_inside(p, start, line, "invalid escape; write `\\\\` for a backslash");
  at += is_hex;
  uint32_t code = read_code(p, &at, line, is_hex ? 16 : 8, is_hex ? 2 : 3);
  if (code > 0xff) fail_inside(p, start, line, "no byte is above \\377");
  text_append(out, &(char){(char)code}, 1);
  return at;
}

// character = "'" (escape+ | any character) "'"
Node *parse_character(Parser *p) {
  Token opener = p->token;
  const char *at = opener.start + 1;
  int line = opener.line;
  Text bytes = {0};
  while (at < p->end && (*at != '\'' || (!bytes.length && at + 1 < p->end && at[1] == '\''))) {
    if (*at == '\\') {
      at = decode_escape(p, at, line, &bytes);
    } else {
      if (*at == '\n' && bytes.length) break;
      int length = character_length(p, at, line);
      text_append(&bytes, at, (size_t)length);
      line += *at == '\n';
      at += length;
    }
  }
  if (at == p->end) fail_unclosed(p, &opener, "'");
  const uint8_t *data = (const uint8_t *)bytes.bytes;
  size_t longest = !bytes.length || data[0] < 0xc0 ? 1
                   : data[0] < 0xe0                ? 2
                   : data[0] < 0xf0                ? 3
                                                   : 4;
  if (*at != '\'' || !bytes.length || bytes.length > longest)
    fail_at(p, &opener, "single quotes hold one character; a string takes double quotes");
  Node *node = new_node(NODE_CHAR);
  for (size_t i = 0; i < bytes.length; i++) node->character |= (uint32_t)data[i] << (24 - 8 * i);
  resume_at(p, at + 1, line);
  return node;
}

// Narrows the common indentation to that of the line at `at`, unless the line is empty.
static void measure_indentation(Literal *literal, const char *at, const char *end) {
  if (newline_length(at, end)) return;
  size_t length = (size_t)(skip_indentation(at, end) - at);
  if (!literal->indentation) {
    literal->indentation = at;
    literal->indentation_length = length;
  }
  size_t common = 0;
  while (common < length && common < literal->indentation_length &&
         at[common] == literal->indentation[common])
    common++;
  literal->indentation_length = common;
}

static bool at_closing_quotes(const Parser *p, const Literal *literal, const char *at) {
  return *at == literal->quote &&
         (!literal->is_triple || (p->end - at >= 3 && at[1] == *at && at[2] == *at));
}

// Finds the `$` or the closing quotes that end a piece of text, and counts lines on the way.
static const char *scan_piece(Parser *p, Literal *literal, const char *at, int *line) {
  for (;;) {
    if (at == p->end)
      fail_unclosed(p, &literal->opener,
                    format("%.*s", literal->is_triple ? 3 : 1, literal->opener.start));
    if (at_closing_quotes(p, literal, at) || (*at == '$' && !literal->is_raw)) return at;
    if (*at == '\\' && at + 1 < p->end &&
        (at[1] == '\\' || at[1] == literal->quote || at[1] == '$')) {
      at += 2;
    } else if (*at == '\\' && !literal->is_raw && newline_length(at + 1, p->end)) {
      at += 1 + newline_length(at + 1, p->end);
      ++*line;
    } else if (*at == '\n') {
      ++*line;
      at++;
      if (literal->is_triple) measure_indentation(literal, at, p->end);
    } else {
      at += character_length(p, at, *line);
    }
  }
}

// interpolation = "$" name | "$(" item ")"
// Returns the place where the string goes on.
static const char *parse_interpolation(Parser *p, Piece *piece, int *line) {
  resume_at(p, piece->end + 1, *line);
  Token first = p->token;
  if (first.follows_space || (first.kind != TOKEN_NAME && first.kind != TOKEN_OPEN_PAREN))
    fail_inside(p, first.kind == TOKEN_EOF ? first.start : piece->end, *line,
                "expected a name or `(` after `$`; write `\\$` for a dollar sign");
  if (first.kind == TOKEN_NAME) {
    piece->interpolation = name_node(first.name);
    return first.end;
  }
  Group group = parse_group(p);
  if (group.items.count != 1 || group.has_comma || group.parameters)
    fail_at(p, &first, "`$(...)` takes one expression");
  Node *value = group.items.items[0];
  piece->interpolation = value->kind == NODE_STRING ? FORM("string", value) : value;
  *line = group.line_after;
  return group.after;
}

// In a raw string, backslashes are halved before a quote and kept elsewhere.
static const char *decode_raw_backslashes(const char *at, char quote, Text *out) {
  const char *first = at;
  while (*at == '\\') at++;
  size_t count = (size_t)(at - first);
  text_append(out, first, *at == quote ? count / 2 : count);
  return at;
}

static Node *decode_piece(Parser *p, const Literal *literal, const Piece *piece) {
  Text out = {0};
  text_append(&out, "", 0);
  int line = piece->line;
  for (const char *at = piece->start; at < piece->end;) {
    const char *plain = at;
    while (at < piece->end && *at != '\\' && *at != '\n' && *at != '\r') at++;
    text_append(&out, plain, (size_t)(at - plain));
    if (at == piece->end) break;
    if (*at != '\\') {
      if (!literal->is_triple || at != literal->opener.end) text_append(&out, "\n", 1);
      at += newline_length(at, piece->end);
      if (at[-1] != '\n') continue;
      line++;
      if (!newline_length(at, piece->end)) at += literal->indentation_length;
    } else if (literal->is_raw) {
      at = decode_raw_backslashes(at, literal->quote, &out);
    } else if (newline_length(at + 1, piece->end)) {
      at = skip_indentation(at + 1 + newline_length(at + 1, piece->end), piece->end);
      line++;
    } else {
      at = decode_escape(p, at, line, &out);
    }
  }
  return string_node(out.bytes, out.length);
}

// string = quotes (text | interpolation)* quotes
Node *parse_string(Parser *p, bool is_raw) {
  Literal literal = {.opener = p->token, .quote = *p->token.start, .is_raw = is_raw};
  const char *at = literal.opener.end;
  literal.is_triple = p->end - at >= 2 && at[0] == literal.quote && at[1] == literal.quote;
  if (literal.is_triple) at = literal.opener.end += 2;
  int line = literal.opener.line;
  for (bool is_last = false; !is_last;) {
    Piece piece = {.start = at, .line = line};
    at = piece.end = scan_piece(p, &literal, at, &line);
    is_last = *at == literal.quote;
    if (!is_last) at = parse_interpolation(p, &piece, &line);
    PUSH(literal.pieces, piece);
  }
  resume_at(p, at + (literal.is_triple ? 3 : 1), line);
  p->previous = TOKEN_DOUBLE_QUOTE;
  if (literal.pieces.count == 1) return decode_piece(p, &literal, &literal.pieces.items[0]);
  Node *form = EMPTY_FORM("string");
  for (int i = 0; i < literal.pieces.count; i++) {
    const Piece *piece = &literal.pieces.items[i];
    Node *text = decode_piece(p, &literal, piece);
    if (text->string.length) PUSH(form->args, text);
    if (piece->interpolation) PUSH(form->args, piece->interpolation);
  }
  return form;
}
