// Calling a C function with boxed arguments; see ccall.h.
#include "runtime/ffi/ccall.h"

#include "runtime/builtins/builtins.h"
#include "runtime/builtins/memory.h"
#include "runtime/ffi/entry.h"
#include "runtime/object/layout.h"

#include <string.h>

typedef uint64_t Word;
enum { MOST_IN_REGISTERS = 6, MOST_ARGUMENTS = 127 }; // the second is what C promises

Value *box_pointer(const void *address) {
  static DataType *type;
  if (!type) type = pointer_type(name_Ptr, VALUE(type_Nothing));
  return box_bits(type, &address);
}

static Value *finish_call(Crossing result, const void *returned) {
  if (boundary.pending_failure) throw_pending_failure();
  if (result.type == bottom_type)
    throw_error("ccall: a function declared not to return did return");
  if (result.passing == PASS_NOTHING) return nothing_value;
  if (result.passing != PASS_BOX) return box_bits((DataType *)result.type, returned);
  if (!*(Value *const *)returned) throw_new("UndefRefError", 0);
  return *(Value *const *)returned;
}

static Word word_of(Crossing crossing, Value *value) {
  return crossing.passing == PASS_BOX ? (Word)value : widened(crossing, payload(value));
}

// Most calls take only integers and pointers. They need no libffi, so they may throw.
static Value *call_with_words(void *address, const Signature *signature, Value **values) {
  Word w[MOST_IN_REGISTERS] = {0};
  for (int i = 0; i < signature->count; i++) w[i] = word_of(signature->args[i], values[i]);
  Word (*function)(Word, Word, Word, Word, Word, Word) = address;
  return finish_call(signature->result, &(Word){function(w[0], w[1], w[2], w[3], w[4], w[5])});
}

static Value *call_with_libffi(void *address, Signature *signature, Value **values) {
  union {
    Word word;
    double real;
  } scalars[MOST_ARGUMENTS];
  void *pointers[MOST_ARGUMENTS + 1];
  for (int i = 0; i < signature->count; i++) {
    Crossing arg = signature->args[i];
    pointers[i] = &scalars[i];
    if (signature->cif.arg_types[i]->size == arg.size && arg.passing != PASS_BOX)
      pointers[i] = payload(values[i]);
    else if (arg.passing == PASS_FLOAT)
      scalars[i].real = *(float *)payload(values[i]);
    else
      scalars[i].word = word_of(arg, values[i]);
  }
  int split = signature->split;
  Word halves[2] = {0};
  if (split >= 0) {
    memcpy(halves, pointers[split], signature->args[split].size);
    memmove(pointers + split + 1, pointers + split,
            (size_t)(signature->count - split) * sizeof *pointers);
    pointers[split] = &halves[0];
    pointers[split + 1] = &halves[1];
  }
  _Alignas(__int128) Word few[4] = {0};
  void *returned = signature->result.size <= sizeof few ? few : allocate(signature->result.size);
  ffi_call(split < 0 ? &signature->cif : &signature->split_cif, FFI_FN(address), returned,
           pointers);
  return finish_call(signature->result, returned);
}

Value *call_foreign(Value **args, int count) {
  int fixed_count = (int)expect_int(args[FOREIGN_FIXED_COUNT], "ccall");
  Signature *signature = c_signature(args[FOREIGN_RESULT], args[FOREIGN_TYPES], fixed_count);
  Value **values = args + FOREIGN_ARGUMENTS;
  if (signature->count != count - FOREIGN_ARGUMENTS)
    throw_error("ccall: the number of arguments does not match the number of types");
  if (signature->count > MOST_ARGUMENTS) throw_error("ccall: too many arguments");
  for (int i = 0; i < signature->count; i++) {
    Value *type = signature->args[i].type;
    if (VALUE(values[i]->type) != type && !value_isa(values[i], type))
      throw_type_error("ccall", type, values[i]);
  }
  void *address = foreign_address(args[FOREIGN_TARGET]);
  bool takes_words = fixed_count < 0 && signature->count <= MOST_IN_REGISTERS &&
                     !signature->has_floats && !signature->has_structs;
  return takes_words ? call_with_words(address, signature, values)
                     : call_with_libffi(address, signature, values);
}
