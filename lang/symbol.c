// The symbol table: open addressing on the hash of the text.
#include "lang/symbol.h"

#include <string.h>

const void *symbol_type_word;

static Symbol **table;
static size_t count, capacity;

static Symbol **probe(Symbol **entries, size_t size, uint64_t hash, const char *text,
                      size_t length) {
  for (size_t i = hash & (size - 1);; i = (i + 1) & (size - 1)) {
    Symbol *symbol = entries[i];
    if (!symbol ||
        (symbol->hash == hash && symbol->length == length && !memcmp(symbol->text, text, length)))
      return &entries[i];
  }
}

static void grow(void) {
  size_t larger = capacity ? 2 * capacity : 4096;
  Symbol **entries = NEW_ARRAY(Symbol *, larger);
  for (size_t i = 0; i < capacity; i++) {
    Symbol *symbol = table[i];
    if (symbol) *probe(entries, larger, symbol->hash, symbol->text, symbol->length) = symbol;
  }
  table = entries;
  capacity = larger;
}

Symbol *intern_bytes(const char *text, size_t length) {
  if (2 * count >= capacity) grow();
  uint64_t hash = hash_bytes(text, length);
  Symbol **entry = probe(table, capacity, hash, text, length);
  if (*entry) return *entry;
  Symbol *symbol = allocate_bytes(sizeof *symbol + length + 1);
  *symbol = (Symbol){symbol_type_word, hash, length};
  memcpy(symbol->text, text, length);
  symbol->text[length] = '\0';
  count++;
  return *entry = symbol;
}

Symbol *intern(const char *text) { return intern_bytes(text, strlen(text)); }

Symbol *gensym(const char *hint) {
  static unsigned long counter;
  return intern(format("##%s%s%lu", hint, *hint ? "#" : "", ++counter));
}
