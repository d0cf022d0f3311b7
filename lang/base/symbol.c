// The symbol table; see symbol.h.
#include "lang/base/symbol.h"

#include <string.h>

const void *symbol_type_word;

Map symbol_table;

typedef struct {
  const char *text;
  size_t length;
} Spelling;

static bool is_spelled(const void *symbol, const void *spelling) {
  const Symbol *known = symbol;
  const Spelling *wanted = spelling;
  return known->length == wanted->length && !memcmp(known->text, wanted->text, wanted->length);
}

Symbol *intern_bytes(const char *text, size_t length) {
  uint64_t hash = hash_bytes(text, length);
  Symbol *symbol = map_find(&symbol_table, hash, is_spelled, &(Spelling){text, length});
  if (symbol) return symbol;
  symbol = allocate_bytes(sizeof *symbol + length + 1);
  *symbol = (Symbol){symbol_type_word, hash, length};
  memcpy(symbol->text, text, length);
  symbol->text[length] = '\0';
  map_add(&symbol_table, hash, symbol);
  return symbol;
}

Symbol *intern(const char *text) { return intern_bytes(text, strlen(text)); }

Symbol *gensym(const char *hint) {
  static unsigned long counter;
  return intern(format("##%s%s%lu", hint, *hint ? "#" : "", ++counter));
}
