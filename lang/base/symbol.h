// Symbols: interned names, so that equal text is one pointer.
#pragma once

#include "lang/base/map.h"
#include "lang/base/text.h"

typedef struct Symbol {
  const void *type_word; // makes a symbol a runtime value too, with no conversion
  uint64_t hash;
  size_t length;
  char text[]; // ends in a NUL
} Symbol;

// What new symbols get as their type word. The runtime sets it before interning anything.
extern const void *symbol_type_word;

extern Map symbol_table; // by the hash of the text

Symbol *intern_bytes(const char *text, size_t length);
Symbol *intern(const char *text);
// A symbol that no program can spell and that no earlier call returned: `##hint#12`.
Symbol *gensym(const char *hint);

// The symbol for a string literal, interned once per place of use.
#define SYM(literal)                                                                               \
  __extension__({                                                                                  \
    static Symbol *cached_;                                                                        \
    cached_ ? cached_ : (cached_ = intern(literal));                                               \
  })
