// Which registers arguments get, by section 3.2.3 of the System V x86-64 ABI; see registers.h.
#include "runtime/ffi/registers.h"

#include "lang/base/symbol.h"

enum { WORD = 8, LARGEST_IN_REGISTERS = 2 * WORD, INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8 };

// A bit for each word that holds an integer. Any other word holds only floats.
static unsigned integer_words(const ffi_type *type, size_t offset) {
  if (type->type == FFI_TYPE_FLOAT || type->type == FFI_TYPE_DOUBLE) return 0;
  if (type->type != FFI_TYPE_STRUCT) return 1U << offset / WORD;
  unsigned words = 0;
  for (ffi_type **field = type->elements; *field; offset += (*field++)->size) {
    offset = round_up(offset, (*field)->alignment);
    words |= integer_words(*field, offset);
  }
  return words;
}

int argument_to_split(const ffi_cif *cif) {
#ifndef __x86_64__
  return -1;
#endif
  int integers = cif->rtype->size > LARGEST_IN_REGISTERS; // the address for the result
  int floats = 0;
  for (unsigned i = 0; i < cif->nargs; i++) {
    const ffi_type *type = cif->arg_types[i];
    if (type->size > LARGEST_IN_REGISTERS) continue;
    unsigned words = integer_words(type, 0);
    int own_integers = __builtin_popcount(words);
    int own_floats = (type->size > WORD ? 2 : 1) - own_integers;
    // One that does not fit whole goes on the stack.
    if (integers + own_integers > INTEGER_REGISTERS || floats + own_floats > FLOAT_REGISTERS)
      continue;
    integers += own_integers;
    floats += own_floats;
    if (integers == INTEGER_REGISTERS && words == 1 && own_floats == 1) return (int)i;
  }
  return -1;
}
