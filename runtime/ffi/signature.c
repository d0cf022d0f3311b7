// Describing C signatures, to ourselves and to libffi; see signature.h.
#include "runtime/ffi/signature.h"

#include "runtime/builtins/builtins.h"
#include "runtime/builtins/memory.h"
#include "runtime/ffi/registers.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/module.h"

#include <string.h>

Value *passed_type(Value *declared) {
  if (!has_name(declared, name_Ref)) return declared;
  return VALUE(pointer_type(name_Ptr, parameter((DataType *)declared, 0)));
}

// The library's own mutable types, like arrays, are not meant as C's structs.
bool is_mutable_c_struct(Value *type) {
  if (!is_concrete(type)) return false;
  const TypeName *name = ((DataType *)type)->name;
  return name->kind == NAME_MUTABLE && !name->module->is_library;
}

Passing passing_of(Value *declared) {
  declared = passed_type(declared);
  if (declared == bottom_type || declared == VALUE(type_Nothing)) return PASS_NOTHING;
  if (is_mutable_c_struct(declared)) return PASS_STRUCT;
  if (!is_stored_inline(declared)) return PASS_BOX;
  DataType *type = (DataType *)declared;
  // A struct of one scalar, such as Cstring, is passed as that scalar is.
  if (layout_of(type)->count == 1 && is_stored_inline(field_of(type, 0).type))
    return passing_of(field_of(type, 0).type);
  if (!is_scalar_type(type) || type->name->primitive_size > 8) return PASS_STRUCT;
  if (is_float_type(type)) return PASS_FLOAT;
  return supertype(type) == type_Signed ? PASS_SIGNED : PASS_UNSIGNED;
}

uint64_t widened(Crossing crossing, const void *scalar) {
  uint64_t word = 0;
  memcpy(&word, scalar, crossing.size);
  size_t spare = 64 - 8 * crossing.size;
  return crossing.passing == PASS_SIGNED ? (uint64_t)((int64_t)(word << spare) >> spare) : word;
}

static Crossing crossing_of(Value *declared) {
  Value *type = passed_type(expect_type(declared, "ccall"));
  Passing passing = passing_of(type);
  size_t size = passing == PASS_BOX         ? sizeof(Value *)
                : is_mutable_c_struct(type) ? layout_of((DataType *)type)->size
                                            : stored_size(type);
  return (Crossing){type, passing, passing == PASS_NOTHING ? 0 : size};
}

static ffi_type *ffi_type_of(Crossing crossing);

static ffi_type *ffi_struct_of(DataType *type) {
  static ffi_type *halves[] = {&ffi_type_uint64, &ffi_type_uint64, NULL};
  static ffi_type int128 = {sizeof(__int128), _Alignof(__int128), FFI_TYPE_STRUCT, halves};
  if (is_scalar_type(type)) return &int128;
  LIST(ffi_type *) elements = {0};
  for (int i = 0; i < layout_of(type)->count; i++) {
    if (tagged_layout(field_of(type, i).type))
      throw_error("C has no type like the union in %s", type->name->name->text);
    Crossing field =
        crossing_of(field_of(type, i).is_inline ? field_of(type, i).type : VALUE(type_Any));
    if (field.size > 0) PUSH(elements, ffi_type_of(field));
  }
  if (elements.count == 0) throw_error("C has no type like %s", type->name->name->text);
  PUSH(elements, NULL);
  return duplicate(&(ffi_type){.type = FFI_TYPE_STRUCT, .elements = elements.items},
                   sizeof(ffi_type));
}

static ffi_type *ffi_type_of(Crossing crossing) {
  static ffi_type *const integers[2][4] = {
      {&ffi_type_uint8, &ffi_type_uint16, &ffi_type_uint32, &ffi_type_uint64},
      {&ffi_type_sint8, &ffi_type_sint16, &ffi_type_sint32, &ffi_type_sint64}};
  switch (crossing.passing) {
  case PASS_NOTHING: return &ffi_type_void;
  case PASS_BOX: return &ffi_type_pointer;
  case PASS_FLOAT: return crossing.size == sizeof(float) ? &ffi_type_float : &ffi_type_double;
  case PASS_STRUCT: return ffi_struct_of((DataType *)crossing.type);
  default: return integers[crossing.passing == PASS_SIGNED][__builtin_ctzl(crossing.size)];
  }
}

// C passes no variadic number narrower than an int or a double. A struct of one number stays as it
// is.
static Crossing promoted(Crossing crossing) {
  if (crossing.passing == PASS_FLOAT && !is_float_type((DataType *)crossing.type))
    return (Crossing){crossing.type, PASS_STRUCT, crossing.size};
  if (crossing.passing == PASS_FLOAT) crossing.size = sizeof(double);
  if (crossing.passing != PASS_STRUCT && crossing.size < sizeof(int)) crossing.size = sizeof(int);
  return crossing;
}

static void note_crossing(Signature *signature, Crossing crossing) {
  signature->has_floats |= crossing.passing == PASS_FLOAT;
  signature->has_structs |= crossing.passing == PASS_STRUCT;
}

static void prepare_cif(ffi_cif *cif, ffi_type *result, ffi_type **args, int count,
                        int fixed_count) {
  ffi_status status = fixed_count < 0
                          ? ffi_prep_cif(cif, FFI_DEFAULT_ABI, (unsigned)count, result, args)
                          : ffi_prep_cif_var(cif, FFI_DEFAULT_ABI, (unsigned)fixed_count,
                                             (unsigned)count, result, args);
  if (status != FFI_OK) throw_error("C cannot be called with these argument types");
}

static void prepare_split(Signature *signature) {
  int split = signature->split = argument_to_split(&signature->cif);
  if (split < 0) return;
  ffi_type **types = NEW_ARRAY(ffi_type *, signature->count + 1);
  for (int i = 0; i < signature->count; i++) types[i + (i > split)] = signature->cif.arg_types[i];
  types[split] = &ffi_type_uint64;
  types[split + 1] = &ffi_type_double;
  prepare_cif(&signature->split_cif, signature->cif.rtype, types, signature->count + 1,
              signature->fixed_count + (split < signature->fixed_count));
}

static Signature *new_signature(Value *result, DataType *args, int fixed_count) {
  Signature *signature = NEW(Signature);
  *signature = (Signature){result,      VALUE(args),         fixed_count,
                           args->count, crossing_of(result), NEW_ARRAY(Crossing, args->count)};
  note_crossing(signature, signature->result);
  ffi_type **types = NEW_ARRAY(ffi_type *, args->count);
  for (int i = 0; i < args->count; i++) {
    Crossing arg = signature->args[i] = crossing_of(parameter(args, i));
    if (arg.passing == PASS_NOTHING) throw_error("an argument of a C function cannot be Cvoid");
    note_crossing(signature, arg);
    types[i] = ffi_type_of(fixed_count >= 0 && i >= fixed_count ? promoted(arg) : arg);
  }
  prepare_cif(&signature->cif, ffi_type_of(signature->result), types, args->count, fixed_count);
  prepare_split(signature);
  return signature;
}

static Map signatures;

void forget_c_signatures(void) { map_clear(&signatures); }

typedef struct {
  Value *result, *args;
  int fixed_count;
} Declaration;

static bool is_declared_as(const void *signature, const void *declaration) {
  const Signature *known = signature;
  const Declaration *wanted = declaration;
  return known->declared_args == wanted->args && known->fixed_count == wanted->fixed_count &&
         (known->declared_result == wanted->result ||
          (is_type(wanted->result) && types_identical(known->declared_result, wanted->result)));
}

Signature *c_signature(Value *result, Value *args, int fixed_count) {
  // The result stays out of the hash: identical unions may be at different addresses.
  uint64_t hash = (uintptr_t)args;
  Declaration declaration = {result, args, fixed_count};
  Signature *signature = map_find(&signatures, hash, is_declared_as, &declaration);
  if (signature) return signature;
  if (!has_name(args, name_Tuple) || is_variadic((DataType *)args))
    throw_error("the arguments of a C function need a type each");
  signature = new_signature(result, (DataType *)args, fixed_count);
  map_add(&signatures, hash, signature);
  return signature;
}
