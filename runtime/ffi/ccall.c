// Finding and calling C functions; see ccall.h.
#include "runtime/ffi/ccall.h"

#include "runtime/interp/builtins.h"
#include "runtime/interp/memory.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"

#include <dlfcn.h>
#include <ffi.h>
#include <string.h>

Value *passed_type(Value *declared) {
  if (!has_name(declared, name_Ref)) return declared;
  return VALUE(pointer_type(name_Ptr, parameter((DataType *)declared, 0)));
}

Passing passing_of(Value *declared) {
  declared = passed_type(declared);
  if (declared == bottom_type || declared == VALUE(type_Nothing)) return PASS_NOTHING;
  if (!is_stored_inline(declared)) return PASS_BOX;
  DataType *type = (DataType *)declared;
  // A struct of one scalar, such as Cstring, is passed as that scalar is.
  if (layout_of(type)->count == 1 && field_of(type, 0).is_inline)
    return passing_of(field_of(type, 0).type);
  if (!is_primitive_type(type) || type->name->primitive_size > 8) return PASS_STRUCT;
  if (is_float_type(type)) return PASS_FLOAT;
  return supertype(type) == type_Signed ? PASS_SIGNED : PASS_UNSIGNED;
}

static Symbol *as_symbol(Value *name) {
  if (name->type == type_String) return intern(((String *)name)->bytes);
  return (Symbol *)expect(name, type_Symbol, "ccall");
}

static void *open_library(Symbol *name) {
  static Map libraries;
  void *library = map_get(&libraries, name);
  if (!library) library = dlopen(name->text, RTLD_LAZY);
  if (!library) library = dlopen(format("%s.so", name->text), RTLD_LAZY);
  if (!library) throw_error("could not load library \"%s\": %s", name->text, dlerror());
  map_put(&libraries, name, library);
  return library;
}

void *foreign_address(Value *target) {
  static Map in_process;
  if (target->type->name == name_Ptr) {
    if (!*(void **)payload(target)) throw_new("UndefRefError", 0);
    return *(void **)payload(target);
  }
  bool has_library = target->type->name == name_Tuple && target->type->count == 2;
  Symbol *name = as_symbol(has_library ? get_field(target, 0) : target);
  void *address = has_library ? NULL : map_get(&in_process, name);
  if (address) return address;
  void *library = has_library ? open_library(as_symbol(get_field(target, 1))) : RTLD_DEFAULT;
  address = dlsym(library, name->text);
  if (!address) throw_error("could not load symbol \"%s\"", name->text);
  if (!has_library) map_put(&in_process, name, address);
  return address;
}

static ffi_type *ffi_type_of(Value *declared) {
  static ffi_type *const integers[2][4] = {
      {&ffi_type_uint8, &ffi_type_uint16, &ffi_type_uint32, &ffi_type_uint64},
      {&ffi_type_sint8, &ffi_type_sint16, &ffi_type_sint32, &ffi_type_sint64}};
  Passing passing = passing_of(declared);
  if (passing == PASS_NOTHING) return &ffi_type_void;
  if (passing == PASS_BOX) return &ffi_type_pointer;
  DataType *type = (DataType *)passed_type(declared);
  const Layout *layout = layout_of(type);
  if (passing == PASS_FLOAT) return layout->size == 4 ? &ffi_type_float : &ffi_type_double;
  if (passing != PASS_STRUCT) return integers[passing == PASS_SIGNED][__builtin_ctzl(layout->size)];
  if (layout->count == 0) throw_error("ccall: cannot pass a %s", type->name->name->text);
  ffi_type *record = NEW(ffi_type);
  *record =
      (ffi_type){.type = FFI_TYPE_STRUCT, .elements = NEW_ARRAY(ffi_type *, layout->count + 1)};
  for (int i = 0; i < layout->count; i++) record->elements[i] = ffi_type_of(field_of(type, i).type);
  return record;
}

static Value *box_result(Value *declared, const void *result) {
  if (declared == bottom_type) throw_error("ccall: a function declared not to return did return");
  switch (passing_of(declared)) {
  case PASS_NOTHING: return nothing_value;
  case PASS_BOX: return *(Value *const *)result;
  default: return box_bits((DataType *)passed_type(declared), result);
  }
}

enum { MOST_IN_REGISTERS = 6 };
typedef uint64_t Word;

static bool fits_register(Value *declared) {
  Passing passing = passing_of(declared);
  return passing != PASS_FLOAT && passing != PASS_STRUCT;
}

static Word word_of(Value *declared, Value *value) {
  Passing passing = passing_of(declared);
  if (passing == PASS_BOX) return (Word)value;
  size_t size = layout_of(value->type)->size;
  Word word = 0;
  memcpy(&word, payload(value), size);
  size_t spare = 64 - 8 * size;
  return passing == PASS_SIGNED ? (Word)((int64_t)(word << spare) >> spare) : word;
}

// Most calls take only integers and pointers. They need no libffi, so they may throw.
static Value *call_with_words(void *address, Value *result, DataType *types, Value **values) {
  Word w[MOST_IN_REGISTERS] = {0};
  for (int i = 0; i < types->count; i++) w[i] = word_of(parameter(types, i), values[i]);
  Word (*function)(Word, Word, Word, Word, Word, Word) = address;
  return box_result(result, &(Word){function(w[0], w[1], w[2], w[3], w[4], w[5])});
}

static Value *call_with_libffi(void *address, Value *result, DataType *types, int fixed_count,
                               Value **values) {
  unsigned count = (unsigned)types->count;
  ffi_type **ffi_types = NEW_ARRAY(ffi_type *, count);
  void **pointers = NEW_ARRAY(void *, count);
  for (int i = 0; i < types->count; i++) {
    ffi_types[i] = ffi_type_of(parameter(types, i));
    pointers[i] = passing_of(parameter(types, i)) == PASS_BOX ? &values[i] : payload(values[i]);
  }
  ffi_cif call;
  ffi_type *returns = ffi_type_of(result);
  ffi_status status = fixed_count < 0
                          ? ffi_prep_cif(&call, FFI_DEFAULT_ABI, count, returns, ffi_types)
                          : ffi_prep_cif_var(&call, FFI_DEFAULT_ABI, (unsigned)fixed_count, count,
                                             returns, ffi_types);
  if (status != FFI_OK) throw_error("ccall: C cannot be called with these argument types");
  void *returned = allocate(returns->size + sizeof(Word));
  ffi_call(&call, FFI_FN(address), returned, pointers);
  return box_result(result, returned);
}

DEFINE_BUILTIN(foreign_call) {
  Value *result = expect_type(args[FOREIGN_RESULT], "ccall");
  DataType *types = (DataType *)args[FOREIGN_TYPES];
  int fixed_count = (int)expect_int(args[FOREIGN_FIXED_COUNT], "ccall");
  Value **values = args + FOREIGN_ARGUMENTS;
  if (!has_name(VALUE(types), name_Tuple) || types->count != count - FOREIGN_ARGUMENTS)
    throw_error("ccall: the number of arguments does not match the number of types");
  bool all_words = fixed_count < 0 && types->count <= MOST_IN_REGISTERS && fits_register(result);
  for (int i = 0; i < types->count; i++) {
    Value *type = passed_type(expect_type(parameter(types, i), "ccall"));
    if (passing_of(type) == PASS_NOTHING) throw_error("ccall: an argument cannot be Cvoid");
    if (VALUE(values[i]->type) != type && !value_isa(values[i], type))
      throw_type_error("ccall", type, values[i]);
    all_words &= fits_register(type);
  }
  void *address = foreign_address(args[FOREIGN_TARGET]);
  if (all_words) return call_with_words(address, result, types, values);
  return call_with_libffi(address, result, types, fixed_count, values);
}

Value *box_pointer(const void *address) {
  return box_bits(pointer_type(name_Ptr, VALUE(type_Nothing)), &address);
}
