// Finds where each token starts and ends; see lexer.h. numbers.c gives a number its value.
#include "lang/parse/lexer.h"

#include "lang/parse/characters.h"

#include <stdlib.h>
#include <string.h>

const char invalid_utf8_message[] = "invalid UTF-8; save the source as UTF-8";

typedef struct {
  char text[12];
  TokenKind kind;
} Keyword;

// In alphabetical order. Words such as `mutable` and `where` are names that the parser looks for.
static const Keyword keywords[] = {
    {"baremodule", TOKEN_BAREMODULE},
    {"begin", TOKEN_BEGIN},
    {"break", TOKEN_BREAK},
    {"catch", TOKEN_CATCH},
    {"const", TOKEN_CONST},
    {"continue", TOKEN_CONTINUE},
    {"do", TOKEN_DO},
    {"else", TOKEN_ELSE},
    {"elseif", TOKEN_ELSEIF},
    {"end", TOKEN_END},
    {"export", TOKEN_EXPORT},
    {"false", TOKEN_FALSE},
    {"finally", TOKEN_FINALLY},
    {"for", TOKEN_FOR},
    {"function", TOKEN_FUNCTION},
    {"global", TOKEN_GLOBAL},
    {"if", TOKEN_IF},
    {"import", TOKEN_IMPORT},
    {"let", TOKEN_LET},
    {"local", TOKEN_LOCAL},
    {"macro", TOKEN_MACRO},
    {"module", TOKEN_MODULE},
    {"quote", TOKEN_QUOTE},
    {"return", TOKEN_RETURN},
    {"struct", TOKEN_STRUCT},
    {"true", TOKEN_TRUE},
    {"try", TOKEN_TRY},
    {"using", TOKEN_USING},
    {"while", TOKEN_WHILE},
};

static const TokenKind punctuation[256] = {
    ['\n'] = TOKEN_NEWLINE,    ['"'] = TOKEN_DOUBLE_QUOTE, ['`'] = TOKEN_BACKQUOTE,
    ['@'] = TOKEN_AT,          ['('] = TOKEN_OPEN_PAREN,   [')'] = TOKEN_CLOSE_PAREN,
    ['['] = TOKEN_OPEN_SQUARE, [']'] = TOKEN_CLOSE_SQUARE, ['{'] = TOKEN_OPEN_CURLY,
    ['}'] = TOKEN_CLOSE_CURLY, [','] = TOKEN_COMMA,        [';'] = TOKEN_SEMICOLON,
};

static int byte_at(const char *at, const char *end) { return at < end ? (unsigned char)*at : 0; }

static bool reject(Token *token, const char *message) {
  token->kind = TOKEN_MISTAKE;
  token->name = NULL;
  token->precedence = PREC_NONE;
  token->flags = 0;
  token->mistake = message;
  return false;
}

// comment = "#" to the end of the line | "#=" (text | comment)* "=#"
static bool skip_comment(Token *token, const char *end) {
  const char *at = token->start;
  int line = token->line;
  int depth = byte_at(at + 1, end) == '=';
  bool is_block = depth > 0;
  at += 1 + depth;
  while (at < end && (is_block ? depth > 0 : *at != '\n')) {
    int32_t code = 0;
    int length = decode_character(at, end, &code);
    if (!length) {
      token->start = token->end = at;
      token->line = line;
      return reject(token, invalid_utf8_message);
    }
    int next = byte_at(at + 1, end);
    if (is_block && ((code == '#' && next == '=') || (code == '=' && next == '#'))) {
      depth += code == '#' ? 1 : -1;
      length = 2;
    }
    line += code == '\n';
    at += length;
  }
  if (depth > 0) {
    token->end = end;
    return reject(token, "unterminated comment: `#=` has no `=#`");
  }
  token->start = at;
  token->line = line;
  return true;
}

static bool skip_space(Token *token, const char *end) {
  for (;; token->follows_space = true) {
    int32_t code = byte_at(token->start, end);
    int length = code < 0x80 ? 1 : decode_character(token->start, end, &code);
    if (code == '#') {
      if (!skip_comment(token, end)) return false;
    } else if (code == ' ' || is_blank(code)) {
      token->start += length;
    } else {
      return true;
    }
  }
}

static int compare_keyword(const void *text, const void *keyword) {
  return strcmp(text, ((const Keyword *)keyword)->text);
}

// The `!` of `a!=b` belongs to the operator.
static void lex_word(Token *token, const char *end) {
  const char *at = token->start;
  for (;;) {
    int32_t code = 0;
    int length = decode_character(at, end, &code);
    if (!continues_name(code) || (code == '!' && byte_at(at + 1, end) == '=')) break;
    at += length;
  }
  Symbol *name = intern_normalized(token->start, (size_t)(at - token->start));
  const Keyword *keyword = name->length < 2 ? NULL
                                            : bsearch(name->text, keywords, COUNT_OF(keywords),
                                                      sizeof(Keyword), compare_keyword);
  token->kind = keyword ? keyword->kind : TOKEN_NAME;
  token->name = name;
  token->end = at;
  if (name == SYM("in") || name == SYM("isa")) token->precedence = PREC_COMPARISON;
}

// digits = digit ("_"? digit)*
static const char *skip_digits(const char *at, const char *end, int base) {
  while (digit_value(byte_at(at, end)) < base) {
    at++;
    if (byte_at(at, end) == '_' && digit_value(byte_at(at + 1, end)) < base) at++;
  }
  return at;
}

// exponent = marker ("+" | "-")? digit+
static const char *skip_exponent(const char *at, const char *end, const char *markers) {
  if (!byte_at(at, end) || !strchr(markers, *at)) return at;
  const char *digits = at + 1;
  if (byte_at(digits, end) == '+' || byte_at(digits, end) == '-') digits++;
  if (!is_digit(byte_at(digits, end))) return at;
  while (is_digit(byte_at(digits, end))) digits++;
  return digits;
}

static bool at_decimal_point(const char *at, const char *end) {
  return byte_at(at, end) == '.' && byte_at(at + 1, end) != '.';
}

// number = ("0b" | "0o" | "0x") digits | "0x" digits ("." digits?)? exponent
//        | digits? ("." digits?)? exponent?
static void lex_number(Token *token, const char *end) {
  int marker = *token->start == '0' ? byte_at(token->start + 1, end) : 0;
  int base = marker == 'x' ? 16 : marker == 'o' ? 8 : marker == 'b' ? 2 : 10;
  const char *first = token->start + (base == 10 ? 0 : 2);
  const char *at = skip_digits(first, end, base);
  bool has_point = base >= 10 && at_decimal_point(at, end);
  if (has_point) at = skip_digits(at + 1, end, base);
  token->kind = TOKEN_NUMBER;
  token->end = base < 10 ? at : skip_exponent(at, end, base == 16 ? "pP" : "eEf");
  int32_t next = 0;
  decode_character(token->end, end, &next);
  if (at == first || (at_decimal_point(token->end, end) && is_digit(byte_at(token->end + 1, end))))
    reject(token, "invalid number");
  else if (base != 10 && (is_digit(next) || starts_name(next)))
    reject(token, format("invalid digit in a number of base %d", base));
  else if (base == 16 && has_point && token->end == at)
    reject(token, "a hexadecimal float needs an exponent, as in `0x1.8p0`");
  else if (token->end[-1] == '.' && (starts_name(next) || next == '('))
    reject(token, "a number that ends in `.` cannot be juxtaposed; write `1.0x` or `1x`");
  else if (token->end[-1] == '.' && match_operator(token->end - 1, end).flags & OPERATOR_DOTTED)
    reject(token, "ambiguous `.` between a number and an operator; add a space");
}

// Most stray characters come from pasting code out of a document or a terminal.
static const char *unexpected_character_message(int32_t code) {
  if (!code) return "unexpected NUL byte; if the source is UTF-16, save it as UTF-8";
  const char *advice = "";
  if (code == 0x1b) advice = ", which starts a terminal's colour code";
  if (code == 0x2013 || code == 0x2014) advice = ", a dash; write `-`";
  if (code == 0x2018 || code == 0x2019) advice = ", a curly quote; write `'`";
  if (code == 0x201c || code == 0x201d) advice = ", a curly quote; write `\"`";
  if (code >= 0x200b && code <= 0x200f) advice = ", which is invisible";
  return format("unexpected character U+%04X%s", (unsigned)code, advice);
}

static void lex_operator(Token *token, const char *end, int32_t code) {
  Operator op = match_operator(token->start, end);
  if (!op.length) {
    reject(token, unexpected_character_message(code));
    return;
  }
  token->kind = TOKEN_OPERATOR;
  token->end = token->start + op.length;
  token->name = intern_normalized(token->start, (size_t)op.length);
  token->precedence = op.precedence;
  token->flags = (uint16_t)op.flags;
  if (token->name == SYM("*") && byte_at(token->end, end) == '*')
    reject(token, "`**` is not an operator; write `x^y` for a power");
  if (token->name == SYM("-") && byte_at(token->end, end) == '-')
    reject(token, "`--` is not an operator");
}

Token next_token(const char *at, const char *end, int line) {
  Token token = {.start = at, .line = line};
  if (!skip_space(&token, end)) return token;
  token.end = at = token.start;
  if (at == end) return token;
  int32_t code = 0;
  TokenKind kind = punctuation[(unsigned char)*at];
  if (kind) {
    token.kind = kind;
    token.end++;
  } else if (!decode_character(at, end, &code)) {
    reject(&token, invalid_utf8_message);
  } else if (starts_name(code)) {
    lex_word(&token, end);
  } else if (is_digit(code) || (code == '.' && is_digit(byte_at(at + 1, end)))) {
    lex_number(&token, end);
  } else {
    lex_operator(&token, end, code);
  }
  return token;
}
