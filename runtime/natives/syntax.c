// What the library asks of symbols, the lexer and the parser.
#include "lang/parse/parse.h"
#include "runtime/natives/table.h"
#include "runtime/object/value.h"

#include <string.h>

int64_t vitrolib_operator_precedence(const Symbol *name) { return operator_precedence(name); }
bool vitrolib_is_operator(const Symbol *name) { return is_operator(name); }
bool vitrolib_is_identifier(const Symbol *name) { return is_identifier(name); }
bool vitrolib_symbol_is_less(const Symbol *a, const Symbol *b) {
  return strcmp(a->text, b->text) < 0;
}
Symbol *vitrolib_gensym(const String *hint) { return gensym(hint->bytes); }

// The offset after the statement that starts at `offset`: -1 if the text ends in the middle of it,
// and the text's length after any other mistake.
int64_t vitrolib_statement_end(const String *text, int64_t offset) {
  Source source = {text->bytes, (size_t)text->length, NULL, (size_t)offset, 1};
  Location start;
  SyntaxError error;
  if (parse_statement(&source, &start, &error)) return (int64_t)source.offset;
  return error.is_incomplete ? -1 : text->length;
}
