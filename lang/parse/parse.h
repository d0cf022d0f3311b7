// Parsing: text to syntax trees. The lexer cuts the text into tokens, and the parser, which has a
// function for each rule of the grammar, finds how they nest (*recursive descent*):
//
//     text      y = 2x + 1
//     tokens    y  =  2  x  +  1
//     tree      (= y (call + (call * 2 x) 1))
//
// Only spelling matters here. Whether `x` exists, or `y` can be assigned, is decided later.
//
// The caller asks for one top-level statement at a time, and may run it before the next is read. A
// Source is only a place in the text, so parsing can also begin in the middle of a file, which is
// how a single definition of the library is loaded.
//
// parser.h leads to the grammar.
#pragma once

#include "lang/base/syntax.h"

typedef struct {
  const char *text; // UTF-8; need not end in a NUL
  size_t length;
  Symbol *file;
  size_t offset;           // where the next statement is looked for
  int line;                // the line number at `offset`
  bool ended_in_semicolon; // the statement before `offset` did, which silences it at the prompt
} Source;

// Parses the next statement, with its docstring if it has one, and moves `source` past it.
// Statements that share a line through `;` come back as one `toplevel` form. `start` receives the
// statement's location. Returns NULL at the end of the text, or on a mistake, which fills `error`.
Node *parse_statement(Source *source, Location *start, SyntaxError *error);

// How tightly a binary operator binds, on the scale of Julia's `Base.operator_precedence`;
// 0 for any other name.
int operator_precedence(const Symbol *name);
bool is_operator(const Symbol *name);
bool is_identifier(const Symbol *name);
