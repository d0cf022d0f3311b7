// What the editor sees of an entry's syntax: colours, pairs of brackets, and indentation.
//
// This runs at every key, on text that is seldom valid. So it is no parser: it only follows how
// brackets, blocks, strings and comments nest, and passes over mistakes.
#pragma once

#include <stdbool.h>
#include <wchar.h>

enum { INDENT = 4 };

typedef enum {
  STYLE_PLAIN,
  STYLE_KEYWORD,
  STYLE_STRING,
  STYLE_CONSTANT,
  STYLE_MACRO,
  STYLE_COMMENT,
  STYLE_PAIRED,   // the bracket at or before the cursor, and its partner
  STYLE_UNPAIRED, // a closing bracket that closes nothing
} Style;

// A style for each character. The cursor may be NULL. From malloc.
Style *styles_of(const wchar_t *text, const wchar_t *cursor, const wchar_t *end);

// The spaces for a new line that starts at `end`.
int indentation_after(const wchar_t *text, const wchar_t *end);
// If the last line is only a word or bracket that closes or divides a block, such as `end` or
// `else`, the indentation of the line that opened it. Otherwise -1.
int indentation_of_closer(const wchar_t *text, const wchar_t *end);
