// The lexer: a pure function from a place in the text to the token there.
//
// It never reads inside quotes, because what a quote means depends on the grammar: the parser reads
// strings and characters itself, then asks for the token after them. A mistake is a token too, so
// looking ahead into the next statement cannot fail this one.
#pragma once

#include "lang/base/symbol.h"
#include "lang/parse/operators.h"

typedef enum {
  TOKEN_EOF,
  TOKEN_NEWLINE,
  TOKEN_MISTAKE,
  TOKEN_NUMBER,
  TOKEN_DOUBLE_QUOTE,
  TOKEN_BACKQUOTE,
  TOKEN_AT,
  TOKEN_OPEN_PAREN,
  TOKEN_OPEN_SQUARE,
  TOKEN_OPEN_CURLY,
  TOKEN_OPERATOR,
  TOKEN_NAME,
  TOKEN_TRUE,
  TOKEN_FALSE,
  TOKEN_DO,
  // Keywords that begin a form:
  TOKEN_BAREMODULE,
  TOKEN_BEGIN,
  TOKEN_BREAK,
  TOKEN_CONST,
  TOKEN_CONTINUE,
  TOKEN_EXPORT,
  TOKEN_FOR,
  TOKEN_FUNCTION,
  TOKEN_GLOBAL,
  TOKEN_IF,
  TOKEN_IMPORT,
  TOKEN_LET,
  TOKEN_LOCAL,
  TOKEN_MACRO,
  TOKEN_MODULE,
  TOKEN_QUOTE,
  TOKEN_RETURN,
  TOKEN_STRUCT,
  TOKEN_TRY,
  TOKEN_USING,
  TOKEN_WHILE,
  // Keywords that end a block:
  TOKEN_CATCH,
  TOKEN_ELSE,
  TOKEN_ELSEIF,
  TOKEN_END,
  TOKEN_FINALLY,
  // Punctuation that ends an expression:
  TOKEN_COMMA,
  TOKEN_SEMICOLON,
  TOKEN_CLOSE_PAREN,
  TOKEN_CLOSE_SQUARE,
  TOKEN_CLOSE_CURLY,
} TokenKind;

typedef struct {
  TokenKind kind;
  int line;
  const char *start, *end;
  Symbol *name;          // of a name, keyword or operator
  const char *mistake;   // the message of a TOKEN_MISTAKE
  Precedence precedence; // of an operator, and of the names `in` and `isa`
  uint16_t flags;        // of an operator
  bool follows_space;    // or a comment
} Token;

// The first token at or after `at`, which is on `line`. The text stops at `end`.
Token next_token(const char *at, const char *end, int line);

extern const char invalid_utf8_message[];

// Names and keywords alike.
static inline bool is_word(const Token *token) {
  return token->kind >= TOKEN_NAME && token->kind <= TOKEN_FINALLY;
}
