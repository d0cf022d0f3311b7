// The steps for each builtin. It is first run on the samples, and so has checked their types, which
// the guards have fixed. Only what depends on the values is left to check.
#include "runtime/ffi/ccall.h"
#include "runtime/interp/recorder.h"

#include <string.h>

Value **samples_of(Known *const *values, int count) {
  Value **samples = NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) samples[i] = values[i]->sample;
  return samples;
}

static Word compute(Recorder *r, BuiltinId id, Word a, Word b) {
  return add_step(r, (Step){STEP_INTRINSIC + id, .a = a, b});
}

// The bits that a value of the type can have set.
static uint64_t mask_of(const DataType *type) {
  return type == type_Bool ? 1 : UINT64_MAX >> (64 - width_of(type));
}

static Word cut_to_type(Recorder *r, Word bits, const DataType *type) {
  if (mask_of(type) == UINT64_MAX) return bits;
  return compute(r, BUILTIN_and_int, bits, constant_word(r, mask_of(type)));
}

// Whether zeroes above the operands give zeroes above the result, and change nothing else.
static bool ignores_width(BuiltinId id) {
  return id == BUILTIN_and_int || id == BUILTIN_or_int || id == BUILTIN_xor_int ||
         id == BUILTIN_eq_int || id == BUILTIN_ult_int || id == BUILTIN_ule_int ||
         id == BUILTIN_lshr_int || id == BUILTIN_udiv_int || id == BUILTIN_urem_int;
}

// Whether they change nothing but what is above the result.
static bool is_modular(BuiltinId id) {
  return id == BUILTIN_add_int || id == BUILTIN_sub_int || id == BUILTIN_mul_int ||
         id == BUILTIN_shl_int || id == BUILTIN_not_int;
}

static void guard_divisor(Recorder *r, BuiltinId id, Known *divisor) {
  if (id == BUILTIN_sdiv_int) {
    uint64_t minus_one = mask_of(divisor->sample->type);
    if (!memcmp(payload(divisor->sample), &minus_one, width_of(divisor->sample->type) / 8))
      refuse(r);
    if (!divisor->is_constant)
      add_step(r, (Step){STEP_GUARD_NOT, .a = bits_of(r, divisor), .number = (int64_t)minus_one});
  }
  if (!divisor->is_constant) add_step(r, (Step){STEP_GUARD_NOT, .a = bits_of(r, divisor)});
}

static Known *record_intrinsic(Recorder *r, const Builtin *builtin, Known **args, Value *sample) {
  BuiltinId id = builtin->id;
  args += IS_CONVERSION(builtin->sort);
  Word words[3] = {0};
  for (int i = 0; i < ARGUMENT_COUNT(builtin->sort) - IS_CONVERSION(builtin->sort); i++)
    words[i] = bits_of(r, args[i]);
  if (!fits_word(sample->type)) refuse(r);
  if (builtin->sort == INT_DIVISION) guard_divisor(r, id, args[1]);
  const DataType *type = args[0]->sample->type;
  bool is_test = builtin->sort == INT_TEST || builtin->sort == FLOAT_TEST;
  Step step = {STEP_INTRINSIC + id, .a = words[0], words[1], words[2]};
  Word bits = words[0];
  bool may_be_wider = mask_of(type) > mask_of(sample->type);
  if (id != BUILTIN_bitcast && id != BUILTIN_zext_int) {
    bool is_on_words = width_of(type) == 64 && (is_test || width_of(sample->type) == 64);
    if (!is_on_words && !ignores_width(id) && !is_modular(id))
      step = (Step){STEP_NARROW_INTRINSIC,
                    .a = words[0],
                    words[1],
                    words[2],
                    .index = (int32_t)id,
                    width_of(sample->type) << 8 | width_of(type)};
    bits = add_step(r, step);
    may_be_wider = !is_test && !ignores_width(id);
  }
  return known_bits(sample, may_be_wider ? cut_to_type(r, bits, sample->type) : bits);
}

static Known *record_identical(Recorder *r, Known **args, Value *sample) {
  DataType *type = args[0]->sample->type;
  if (type != args[1]->sample->type) return known_constant(sample);
  if (fits_word(type))
    return known_bits(sample, compute(r, BUILTIN_eq_int, bits_of(r, args[0]), bits_of(r, args[1])));
  if (type->name->kind != NAME_MUTABLE && type != type_Symbol) refuse(r);
  return known_bits(sample, compute(r, BUILTIN_eq_int, box_of(r, args[0]), box_of(r, args[1])));
}

static Known *record_select(Recorder *r, Known **args, Value *sample) {
  DataType *type = args[1]->sample->type;
  if (args[0]->is_constant || type != args[2]->sample->type || !fits_word(type))
    return args[constant_of(r, args[0]) == true_value ? 1 : 2];
  return known_bits(sample, add_step(r, (Step){STEP_SELECT, .a = bits_of(r, args[0]),
                                               bits_of(r, args[1]), bits_of(r, args[2])}));
}

static Known *record_new(Recorder *r, Known **fields, int count, Value *sample) {
  DataType *type = sample->type;
  if (!is_mutable(type)) {
    if (count < layout_of(type)->count) refuse(r);
    return known_fields(sample, fields, count);
  }
  Word box = add_step(r, (Step){STEP_NEW, .number = (intptr_t)type});
  for (int i = 0; i < count; i++)
    record_store(r, field_of(type, i).type, fields[i], box,
                 sizeof(Value) + field_of(type, i).offset);
  return known_box(r, sample, box);
}

// The fields of the runtime's own types are not all there is to them.
static int selected_field(Recorder *r, Known *object, Known *selector) {
  DataType *type = object->sample->type;
  int i = type->name->kind == NAME_OPAQUE ? -1 : select_field(type, constant_of(r, selector));
  if (i < 0) refuse(r);
  return i;
}

typedef struct {
  Value *type;
  Word address;
  char *sample;
} Place;

static Place element_place(Recorder *r, Known **args) {
  DataType *pointer = args[0]->sample->type;
  if (!fits_word(pointer) || pointer->count != 1 || args[1]->sample->type != type_Int64) refuse(r);
  Value *type = parameter(pointer, 0);
  int64_t size = (int64_t)stored_size(type);
  return (Place){type,
                 add_step(r, (Step){STEP_ELEMENT, .a = bits_of(r, args[0]), bits_of(r, args[1]),
                                    .number = size}),
                 *(char **)payload(args[0]->sample) + (unbox_int(args[1]->sample) - 1) * size};
}

// So that it can be put back if the statement is refused.
static void note_overwritten(Recorder *r, char *address, size_t size) {
  enum { LARGEST = 4096 };
  if (size > LARGEST) refuse(r);
  PUSH(r->overwritten, (Overwritten){address, size, duplicate(address, size)});
}

// What it has overwritten is not known until it runs, so it cannot be undone then.
static Known *record_move(Recorder *r, const Builtin *builtin, Known **args) {
  Place to = element_place(r, args);
  Place from = element_place(r, args + 2);
  if (args[4]->sample->type != type_Int64) refuse(r);
  size_t size = stored_size(to.type);
  add_step(r, (Step){STEP_MOVE, .a = to.address, from.address,
                     compute(r, BUILTIN_mul_int, bits_of(r, args[4]), constant_word(r, size))});
  r->is_final = true;
  note_overwritten(r, to.sample, (size_t)unbox_int(args[4]->sample) * size);
  return known_constant(builtin->run(samples_of(args, 5), 5));
}

// Of a buffer or a string. A larger one might be refused, and is not worth hurrying.
static Word small_length(Recorder *r, Known *length) {
  enum { LONGEST = 1 << 12 };
  if (length->sample->type != type_Int64 || (uint64_t)unbox_int(length->sample) > LONGEST)
    refuse(r);
  Word is_small = compute(r, BUILTIN_ule_int, bits_of(r, length), constant_word(r, LONGEST));
  if (!length->is_constant) add_step(r, (Step){STEP_GUARD_NOT, .a = is_small});
  return bits_of(r, length);
}

static Known *record_allocation(Recorder *r, const Builtin *builtin, Known **args, int count) {
  Word length = small_length(r, args[count - 1]);
  Value *sample = builtin->run(samples_of(args, count), count);
  if (builtin->id == BUILTIN_string_new)
    return known_box(r, sample, add_step(r, (Step){STEP_NEW_STRING, .a = length}));
  Value *type = parameter(sample->type, 0);
  return known_bits(sample, add_step(r, (Step){STEP_NEW_BUFFER, .a = length,
                                               .index = (int32_t)stored_contents(type),
                                               (int64_t)stored_size(type)}));
}

static Known *record_write(Recorder *r, const Builtin *builtin, Known **args) {
  Place place = {0};
  size_t offset = 0;
  if (builtin->id == BUILTIN_setfield || builtin->id == BUILTIN_unsafe_setfield) {
    Field field = field_of(args[0]->sample->type, selected_field(r, args[0], args[1]));
    offset = sizeof(Value) + field.offset;
    place = (Place){field.type, box_of(r, args[0]), (char *)args[0]->sample + offset};
  } else {
    place = element_place(r, args);
  }
  if (!value_isa(args[2]->sample, place.type)) refuse(r);
  record_undo(r, place.type, place.address, offset);
  record_store(r, place.type, args[2], place.address, offset);
  note_overwritten(r, place.sample, stored_size(place.type));
  builtin->run(samples_of(args, 3), 3);
  return args[2];
}

static Known *record_read(Recorder *r, BuiltinId id, Known **args, int count, Value *sample) {
  Word string = args[0]->sample->type == type_String ? box_of(r, args[0]) : NO_WORD;
  switch (id) {
  case BUILTIN_identical: return record_identical(r, args, sample);
  case BUILTIN_select: return record_select(r, args, sample);
  case BUILTIN_tuple: return record_new(r, args, count, sample);
  case BUILTIN_new_struct: return record_new(r, args + 1, count - 1, sample);
  case BUILTIN_getfield: return record_field(r, args[0], selected_field(r, args[0], args[1]));
  case BUILTIN_box_get: return record_field(r, args[0], 0);
  case BUILTIN_buffer_get:
  case BUILTIN_pointer_load: {
    Place place = element_place(r, args);
    return record_load(r, place.type, sample, place.address, 0);
  }
  case BUILTIN_buffer_offset: {
    Place before = element_place(r, args);
    return known_bits(sample, compute(r, BUILTIN_add_int, before.address,
                                      constant_word(r, stored_size(before.type))));
  }
  case BUILTIN_string_length:
    return record_load(r, VALUE(type_Int64), sample, string, offsetof(String, length));
  case BUILTIN_string_byte:
    return record_load(r, VALUE(type_UInt8), sample,
                       compute(r, BUILTIN_add_int, string, bits_of(r, args[1])),
                       offsetof(String, bytes) - 1);
  case BUILTIN_string_pointer:
    return known_bits(
        sample, compute(r, BUILTIN_add_int, string, constant_word(r, offsetof(String, bytes))));
  case BUILTIN_typeassert: return args[0];
  default: return known_constant(sample); // it depends only on types
  }
}

static bool are_constants(Known *const *args, int count) {
  for (int i = 0; i < count; i++)
    if (!args[i]->is_constant) return false;
  return true;
}

// It may be called again if a later guard fails, so it must have no effects.
static Known *record_native(Recorder *r, const Builtin *builtin, Known **args, int count) {
  Word words[4] = {0};
  if (!are_constants(args, FOREIGN_ARGUMENTS) || count - FOREIGN_ARGUMENTS > COUNT_OF(words))
    refuse(r);
  const void *function = foreign_address(args[FOREIGN_TARGET]->sample);
  if (!is_pure_native(function)) refuse(r);
  for (int i = FOREIGN_ARGUMENTS; i < count; i++)
    words[i - FOREIGN_ARGUMENTS] = bits_of(r, args[i]);
  Value *sample = builtin->run(samples_of(args, count), count);
  Word result = add_step(r, (Step){STEP_CALL, .a = words[0], words[1], words[2], .index = words[3],
                                   (intptr_t)function});
  if (sample->type == type_String) return known_box(r, sample, result);
  if (!fits_word(sample->type) || is_float_type(sample->type)) refuse(r);
  return known_bits(sample, cut_to_type(r, result, sample->type));
}

Known *record_builtin(Recorder *r, const Builtin *builtin, Known **args, int count) {
  if (!accepts_arguments(builtin, count) || builtin->id == BUILTIN_throw) refuse(r);
  if (builtin->effect == EFFECT_NONE && are_constants(args, count))
    return known_constant(builtin->run(samples_of(args, count), count));
  if (!builtin->result)
    return record_intrinsic(r, builtin, args, builtin->run(samples_of(args, count), count));
  switch (builtin->id) {
  case BUILTIN_keep_alive: return known_constant(nothing_value); // the words are on the stack
  case BUILTIN_foreign_call: return record_native(r, builtin, args, count);
  case BUILTIN_buffer_new:
  case BUILTIN_string_new: return record_allocation(r, builtin, args, count);
  case BUILTIN_buffer_move: return record_move(r, builtin, args);
  case BUILTIN_setfield:
  case BUILTIN_unsafe_setfield:
  case BUILTIN_buffer_set:
  case BUILTIN_pointer_store: return record_write(r, builtin, args);
  case BUILTIN_identical:
  case BUILTIN_select:
  case BUILTIN_tuple:
  case BUILTIN_new_struct:
  case BUILTIN_getfield:
  case BUILTIN_box_get:
  case BUILTIN_buffer_get:
  case BUILTIN_pointer_load:
  case BUILTIN_buffer_offset:
  case BUILTIN_string_length:
  case BUILTIN_string_byte:
  case BUILTIN_string_pointer:
  case BUILTIN_typeassert:
  case BUILTIN_isa:
  case BUILTIN_type_of:
  case BUILTIN_dispatch_type:
  case BUILTIN_exact_type:
  case BUILTIN_nfields:
    return record_read(r, builtin->id, args, count, builtin->run(samples_of(args, count), count));
  default: refuse(r);
  }
}
