// Following an entry's nesting; see syntax.h.
#include "runtime/cli/syntax.h"

#include "runtime/cli/finish.h"

#include <stdlib.h>
#include <string.h>
#include <wctype.h>

// Each word has a space on both sides.
static const wchar_t OPENERS[] =
    L" baremodule begin do for function if let macro module quote struct try while ";
static const wchar_t DIVIDERS[] = L" catch else elseif finally ";
static const wchar_t OTHER_KEYWORDS[] = L" abstract break const continue export global import in "
                                        L"isa local mutable primitive return using where ";
static const wchar_t CONSTANTS[] = L" false missing nothing true ";

// Something that is open.
typedef struct {
  enum { TOP_LEVEL, BLOCK, BRACKET, STRING } kind;
  const wchar_t *start;
  int quotes;  // how many end a string
  bool is_raw; // `$` means nothing in the string
} Nest;

typedef struct {
  const wchar_t *text, *at, *end, *cursor;
  Style *styles;
  Nest *outermost, *nest;
  bool follows_operand;        // so `for` belongs to a generator, and `'` is an adjoint
  const wchar_t *pair[2];      // the brackets to mark
  const wchar_t *closer;       // the last word or bracket that closed or divided something,
  const wchar_t *closer_end;   // where it ends,
  const wchar_t *closed_start; // and where that thing starts
} Scanner;

static bool is_name_part(wchar_t c) { return iswalnum(c) || c == L'_' || (c && wcschr(L"!′", c)); }
static bool is_name_start(wchar_t c) { return iswalpha(c) || c == L'_'; }

static wchar_t peek(const Scanner *s, int offset) {
  bool is_inside = offset < s->end - s->at && offset >= s->text - s->at;
  return is_inside ? s->at[offset] : L'\0';
}

static void take(Scanner *s, int count, Style style) {
  for (; count > 0 && s->at < s->end; count--) s->styles[s->at++ - s->text] = style;
}

static int name_end(const Scanner *s, int offset) {
  while (is_name_part(peek(s, offset))) offset++;
  return offset;
}

static bool is_word_in(const Scanner *s, int length, const wchar_t *words) {
  for (const wchar_t *space = words; space[1]; space = wcschr(space + 1, L' '))
    if (!wcsncmp(space + 1, s->at, (size_t)length) && space[length + 1] == L' ') return true;
  return false;
}

static bool follows(const Scanner *s, const wchar_t *text) {
  size_t length = wcslen(text);
  return (size_t)(s->at - s->text) >= length && !wmemcmp(s->at - length, text, length);
}

static void note_closer(Scanner *s, int length) {
  s->closer = s->at;
  s->closer_end = s->at + length;
  s->closed_start = s->nest->start;
}

static bool is_in_index(const Scanner *s) {
  for (const Nest *nest = s->nest; nest->kind == BRACKET; nest--)
    if (*nest->start == L'[') return true;
  return false;
}

static bool opens_block(const Scanner *s, int length) {
  if (is_word_in(s, length, L" type "))
    return follows(s, L"abstract ") || follows(s, L"primitive ");
  if (is_word_in(s, length, L" for if ")) return s->nest->kind != BRACKET || !s->follows_operand;
  if (is_word_in(s, length, L" begin ")) return !is_in_index(s);
  return is_word_in(s, length, OPENERS);
}

static void scan_word(Scanner *s) {
  int length = name_end(s, 0);
  bool is_end = is_word_in(s, length, L" end ");
  Style style = STYLE_KEYWORD;
  if (peek(s, -1) == L'.') {
    style = STYLE_PLAIN;
  } else if (opens_block(s, length)) {
    *++s->nest = (Nest){BLOCK, s->at};
  } else if (s->nest->kind == BLOCK && (is_end || is_word_in(s, length, DIVIDERS))) {
    note_closer(s, length);
    s->nest -= is_end;
  } else if (!is_end && !is_word_in(s, length, OPENERS) && !is_word_in(s, length, OTHER_KEYWORDS)) {
    style = is_word_in(s, length, CONSTANTS) ? STYLE_CONSTANT : STYLE_PLAIN;
  }
  s->follows_operand = style != STYLE_KEYWORD || is_end;
  take(s, length, style);
}

// Of `2x`, only the 2.
static int number_length(const Scanner *s) {
  bool has_base =
      peek(s, 0) == L'0' && peek(s, 1) && wcschr(L"xob", peek(s, 1)) && iswxdigit(peek(s, 2));
  if (has_base) return name_end(s, 0);
  for (int length = 1;; length++) {
    wchar_t c = peek(s, length);
    bool is_exponent = c && wcschr(L"eEf", c);
    int sign = is_exponent && (peek(s, length + 1) == L'-' || peek(s, length + 1) == L'+');
    if ((is_exponent || c == L'.' || c == L'_') && iswdigit(peek(s, length + 1 + sign)))
      length += sign;
    else if (!iswdigit(c))
      return length;
  }
}

static int comment_length(const Scanner *s) {
  int length = 1;
  if (peek(s, 1) != L'=') {
    while (peek(s, length) && peek(s, length) != L'\n') length++;
    return length;
  }
  length++;
  for (int depth = 1; depth > 0 && peek(s, length);) {
    wchar_t c = peek(s, length);
    wchar_t next = peek(s, length + 1);
    int change = (c == L'#' && next == L'=') - (c == L'=' && next == L'#');
    depth += change;
    length += change ? 2 : 1;
  }
  return length;
}

static int character_length(const Scanner *s) {
  int length = peek(s, 1) == L'\\' ? 3 : 2;
  while (iswxdigit(peek(s, length))) length++;
  return peek(s, length) == L'\'' ? length + 1 : 1;
}

static int quotes_ahead(const Scanner *s) {
  return peek(s, 1) == *s->at && peek(s, 2) == *s->at ? 3 : 1;
}

static void close_bracket(Scanner *s) {
  wchar_t opening = *s->at == L')' ? L'(' : *s->at == L']' ? L'[' : L'{';
  Nest *nest = s->nest;
  while (nest->kind == BLOCK) nest--;
  if (nest->kind != BRACKET || *nest->start != opening) {
    take(s, 1, STYLE_UNPAIRED);
    return;
  }
  s->nest = nest;
  note_closer(s, 1);
  bool is_at_cursor = s->at + 1 == s->cursor || s->at == s->cursor || nest->start == s->cursor;
  if (is_at_cursor && !s->pair[0]) {
    s->pair[0] = nest->start;
    s->pair[1] = s->at;
  }
  s->nest--;
  take(s, 1, STYLE_PLAIN);
}

static void scan_in_string(Scanner *s) {
  const Nest *string = s->nest;
  bool interpolates = *s->at == L'$' && !string->is_raw;
  if (*s->at == *string->start && quotes_ahead(s) >= string->quotes) {
    take(s, string->quotes, STYLE_STRING);
    s->nest--;
    s->follows_operand = true;
  } else if (interpolates && peek(s, 1) == L'(') {
    *++s->nest = (Nest){BRACKET, s->at + 1};
    s->follows_operand = false;
    take(s, 2, STYLE_PLAIN);
  } else if (interpolates) {
    take(s, name_end(s, 1), STYLE_PLAIN);
  } else {
    take(s, *s->at == L'\\' ? 2 : 1, STYLE_STRING);
  }
}

static void scan_in_code(Scanner *s) {
  wchar_t c = *s->at;
  bool touches_operand = s->follows_operand && !iswspace(peek(s, -1));
  bool is_operand = true;
  if (is_name_start(c)) {
    scan_word(s);
    return;
  }
  if (iswspace(c) || c == L'#') {
    take(s, c == L'#' ? comment_length(s) : 1, c == L'#' ? STYLE_COMMENT : STYLE_PLAIN);
    return;
  }
  if (iswdigit(c)) {
    take(s, number_length(s), STYLE_CONSTANT);
  } else if (c == L'"' || c == L'`') {
    *++s->nest = (Nest){STRING, s->at, quotes_ahead(s), is_name_part(peek(s, -1))};
    take(s, s->nest->quotes, STYLE_STRING);
  } else if (c == L'\'') {
    take(s, touches_operand ? 1 : character_length(s),
         touches_operand ? STYLE_PLAIN : STYLE_STRING);
  } else if (c == L':' && !touches_operand && is_name_start(peek(s, 1)) && !follows(s, L":") &&
             !follows(s, L"<") && !follows(s, L">")) {
    take(s, name_end(s, 1), STYLE_CONSTANT);
  } else if (wcschr(L")]}", c)) {
    close_bracket(s);
  } else {
    is_operand = false;
    if (wcschr(L"([{", c)) *++s->nest = (Nest){BRACKET, s->at};
    take(s, c == L'@' ? name_end(s, 1) : 1, c == L'@' ? STYLE_MACRO : STYLE_PLAIN);
  }
  s->follows_operand = is_operand;
}

// What a scan leaves.
typedef struct {
  Scanner scanner; // its nests are gone
  Nest innermost;
} Scan;

static Scan scan(const wchar_t *text, const wchar_t *cursor, const wchar_t *end) {
  size_t most = (size_t)(end - text) + 1; // a nest takes a character at least
  Scanner s = {text, text, end, cursor, checked(calloc(most, sizeof(Style)))};
  s.nest = s.outermost = checked(malloc(most * sizeof(Nest)));
  *s.nest = (Nest){TOP_LEVEL, text};
  while (s.at < end) (s.nest->kind == STRING ? scan_in_string : scan_in_code)(&s);
  Nest innermost = *s.nest;
  free(s.outermost);
  return (Scan){s, innermost};
}

Style *styles_of(const wchar_t *text, const wchar_t *cursor, const wchar_t *end) {
  Scanner s = scan(text, cursor, end).scanner;
  if (s.pair[0]) s.styles[s.pair[0] - text] = s.styles[s.pair[1] - text] = STYLE_PAIRED;
  return s.styles;
}

static const wchar_t *start_of_line(const wchar_t *text, const wchar_t *at) {
  while (at > text && at[-1] != L'\n') at--;
  return at;
}

// Of the line that holds `at`, and no further than that.
static int indentation_at(const wchar_t *text, const wchar_t *at) {
  const wchar_t *start = start_of_line(text, at);
  int count = 0;
  for (; start < at && (*start == L' ' || *start == L'\t'); start++)
    count += *start == L' ' ? 1 : INDENT;
  return count;
}

int indentation_after(const wchar_t *text, const wchar_t *end) {
  Scan found = scan(text, NULL, end);
  free(found.scanner.styles);
  Nest nest = found.innermost;
  if (nest.kind == TOP_LEVEL) return 0;
  if (nest.kind == STRING) return indentation_at(text, end);
  // Items line up under a first one that shares the bracket's line.
  if (nest.kind == BRACKET && nest.start + 1 < end && !iswspace(nest.start[1]))
    return (int)(nest.start + 1 - start_of_line(text, nest.start));
  return indentation_at(text, nest.start) + INDENT;
}

int indentation_of_closer(const wchar_t *text, const wchar_t *end) {
  const wchar_t *first = start_of_line(text, end);
  while (first < end && *first == L' ') first++;
  if (end - first > (int)wcslen(L"finally")) return -1; // which spares most keys the scan
  Scanner s = scan(text, NULL, end).scanner;
  free(s.styles);
  return s.closer == first && s.closer_end == end ? indentation_at(text, s.closed_start) : -1;
}
