// Builtins that compiled code does inline, when the types are known well enough. Otherwise it calls
// the interpreter's version; and so it does when a check fails, to throw the same error.
#include "jit/codegen/generator.h"
#include "jit/ir/builtin_facts.h"
#include "runtime/builtins/memory.h"
#include "runtime/object/error.h"

// A builtin being translated.
typedef struct {
  const Op *op;
  const Val *args;
} Use;
static const Val NOT_INLINE = {0};

static void fail_unless(Generator *g, const Use *use, Reg condition) {
  if (is_constant(g, condition, true)) return;
  Guard guard = begin_guard(g, condition);
  emit_builtin_call(g, use->op->builtin, use->args, use->op->count);
  end_guard(g, guard);
}

static bool has_type(Val value, DataType *type) { return value.rep->type == VALUE(type); }

static const Fact *fact_of(Val value) {
  return value.constant ? fact_of_value(value.constant) : fact_of_type(value.rep->type);
}

static Value *known_type(Val value) { return constant_type(fact_of(value)); }

static Reg from_zero(Generator *g, Val index) {
  return COMPUTE(sub_int, scalar(g, index), int_constant(g, 1));
}

// For an element that is read or written here. Its index has been checked, or else the program has
// promised with @inbounds; so the address is inside the object that `first` points into.
static Reg element_address(Generator *g, Value *type, Reg first, Reg index) {
  return index_by(g, first, index, stored_size(type), true);
}

// For raw pointers, and addresses that are only worked out. Either end may be anywhere.
static Reg any_address(Generator *g, Value *type, Reg first, Reg index) {
  return index_by(g, first, index, stored_size(type), false);
}

// Fields.

static Val read_field(Generator *g, const Use *use, Val object, int i) {
  if (object.rep->kind == REP_RECORD) return part_of(object, i);
  DataType *type = (DataType *)object.rep->type;
  Field field = field_of(type, i);
  Reg address = payload_address(g, object_pointer(g, object), field.offset);
  if (!is_always_set(type, i))
    fail_unless(g, use, test_stored(g, field.type, address, field_class(type, i)));
  return load_value(g, field.type, address, field_class(type, i));
}

static bool has_known_layout(Val object) {
  return object.rep->kind == REP_RECORD || is_concrete(object.rep->type);
}

static Val index_uniform_tuple(Generator *g, Val tuple, Reg index) {
  Value *type = tuple.rep->type;
  Value *element = parameter((DataType *)type, 0);
  if (tuple.rep->kind != REP_RECORD) {
    Reg first = payload_address(g, object_pointer(g, tuple), 0);
    return load_value(g, element, element_address(g, element, first, index), IMMUTABLE_CLASS);
  }
  Reg copy = stack_space(g, stored_size(type));
  store_value(g, type, tuple, copy, element_class(element));
  return load_value(g, element, element_address(g, element, copy, index), element_class(element));
}

// t[i], for an `i` that is known only at run time.
static Val index_fields(Generator *g, const Use *use, Val object) {
  enum { MOST_SELECTED = 4, MOST_CASES = 64 };
  DataType *type = (DataType *)object.rep->type;
  int count = field_count(type);
  bool is_array = type->name == name_Tuple && type->is_concrete && type->is_uniform &&
                  (count > MOST_SELECTED || object.rep->kind != REP_RECORD);
  if (count == 0 || (count > MOST_CASES && !is_array)) return NOT_INLINE;
  Reg index = from_zero(g, use->args[1]);
  fail_unless(g, use, COMPUTE(ult_int, index, int_constant(g, count)));
  if (is_array) return index_uniform_tuple(g, object, index);
  Merge merge = begin_merge(g, rep_of(use->op->fact->type));
  for (int i = 0; i < count - 1; i++) {
    Label otherwise = begin_if(g, COMPUTE(eq_int, index, int_constant(g, i)));
    merge_value(g, &merge, read_field(g, use, object, i));
    continue_in(g, otherwise);
  }
  merge_value(g, &merge, read_field(g, use, object, count - 1));
  return end_merge(g, &merge);
}

// The element type of a Tuple{Vararg{T}} whose layout is known but for its length; or NULL.
static Value *repeated_element(Value *type) {
  if (!has_name(type, name_Tuple) || ((DataType *)type)->count != 1) return NULL;
  Value *rest = parameter((DataType *)type, 0);
  Value *element = is_vararg(rest) ? ((Vararg *)rest)->element : NULL;
  return element && is_concrete(element) ? element : NULL;
}

static Val emit_nfields(Generator *g, Val tuple) {
  if (!has_name(unwrap(tuple.rep->type), name_Tuple)) return NOT_INLINE;
  Reg count = offset_by(g, type_word(g, box(g, tuple)), offsetof(DataType, count));
  return leaf_val(rep_of(VALUE(type_Int64)),
                  CAST(zext_int, LEAF_I64, load_leaf(g, LEAF_I32, count, IMMUTABLE_CLASS)));
}

static Val index_open_tuple(Generator *g, const Use *use, Val tuple) {
  Value *element = repeated_element(tuple.rep->type);
  Reg index = from_zero(g, use->args[1]);
  fail_unless(g, use, COMPUTE(ult_int, index, emit_nfields(g, tuple).leaves[0]));
  Reg first = payload_address(g, box(g, tuple), 0);
  return load_value(g, element, element_address(g, element, first, index), IMMUTABLE_CLASS);
}

static Val getfield_of(Generator *g, Val object, const void *context) {
  const Use *use = context;
  Val value = NOT_INLINE;
  if (repeated_element(object.rep->type) && has_type(use->args[1], type_Int64))
    return index_open_tuple(g, use, object);
  if (has_known_layout(object) && object.rep->kind != REP_GHOST) {
    int i = known_field(fact_of_type(object.rep->type), fact_of(use->args[1]));
    if (i >= 0) value = read_field(g, use, object, i);
    if (!use->args[1].constant && has_type(use->args[1], type_Int64))
      value = index_fields(g, use, object);
  }
  return value.rep ? value
                   : emit_builtin_call(g, use->op->builtin, (Val[]){object, use->args[1]}, 2);
}

static Val emit_getfield(Generator *g, const Use *use) {
  if (use->args[0].rep->kind != REP_UNION) return getfield_of(g, use->args[0], use);
  return for_each_member(g, use->args[0], rep_of(use->op->fact->type), getfield_of, use);
}

static Val emit_setfield(Generator *g, const Builtin *builtin, const Val *args) {
  int i = written_field(builtin,
                        (const Fact *[]){fact_of(args[0]), fact_of(args[1]), fact_of(args[2])}, 3);
  if (i < 0) return NOT_INLINE;
  DataType *type = (DataType *)args[0].rep->type;
  Field field = field_of(type, i);
  store_value(g, field.type, args[2], payload_address(g, box(g, args[0]), field.offset),
              field_class(type, i));
  return args[2];
}

static Val emit_isdefined(Generator *g, const Val *args) {
  DataType *type = (DataType *)args[0].rep->type;
  int i = is_concrete(VALUE(type)) ? known_field(fact_of_type(VALUE(type)), fact_of(args[1])) : -1;
  if (i < 0) return NOT_INLINE;
  Field field = field_of(type, i);
  Reg address = payload_address(g, box(g, args[0]), field.offset);
  return bool_val(test_stored(g, field.type, address, field_class(type, i)));
}

// Values.

// Only where inference has seen that the fields fit.
static Val emit_record(Generator *g, const Op *op, const Val *fields, int count) {
  Value *type = op->fact->type;
  if (!op->is_removable || (!is_concrete(type) && rep_of(type)->kind != REP_RECORD))
    return NOT_INLINE;
  return build_record(g, type, fields, count);
}

// A named tuple made from the fields of a tuple or, by name, of another named tuple.
static Val emit_named_tuple(Generator *g, const Use *use, Val source) {
  DataType *type = (DataType *)use->op->fact->type;
  if (!use->op->is_removable || !is_concrete(VALUE(type)) || !is_concrete(source.rep->type))
    return NOT_INLINE;
  DataType *from = (DataType *)source.rep->type;
  Val *fields = NEW_ARRAY(Val, field_count(type));
  for (int i = 0; i < field_count(type); i++) {
    if (!is_concrete(field_type(type, i))) return NOT_INLINE;
    int k = from->name == name_Tuple ? i : field_index(from, field_name(type, i));
    fields[i] = source.constant ? constant_val(get_field(source.constant, k))
                                : read_field(g, use, source, k);
  }
  return build_record(g, VALUE(type), fields, field_count(type));
}

static Val type_of(Generator *g, Val value, const void *context) {
  const Rep *rep = box_rep(VALUE(type_DataType));
  if (value.constant) return constant_val(VALUE(value.constant->type));
  if (is_concrete(value.rep->type)) return constant_val(value.rep->type);
  if (value.rep->kind == REP_UNION) return for_each_member(g, value, rep, type_of, context);
  return leaf_val(rep, type_word(g, box(g, value)));
}

static Val emit_select(Generator *g, const Op *op, const Val *args) {
  if (!has_type(args[0], type_Bool)) return NOT_INLINE;
  const Rep *rep = rep_of(op->fact->type);
  Reg condition = scalar(g, args[0]);
  Val a = convert(g, args[1], rep);
  Val b = convert(g, args[2], rep);
  Reg *leaves = NEW_PLAIN_ARRAY(Reg, rep->leaves.count);
  for (int i = 0; i < rep->leaves.count; i++)
    leaves[i] = select_leaf(g, condition, a.leaves[i], b.leaves[i]);
  return leaves_val(rep, leaves);
}

static Val emit_keep_alive(Generator *g, Val value) {
  for (int i = 0; !value.constant && i < value.rep->leaves.count; i++)
    if (value.rep->leaves.items[i] == LEAF_POINTER)
      emit(g, (Lir){LIR_KEEP, LEAF_NONE}, &value.leaves[i], 1);
  return constant_val(nothing_value);
}

// Each leaf takes a trip through volatile memory, which LLVM can neither skip nor see through.
static Val emit_opaque(Generator *g, Val value) {
  value = convert(g, value, value.constant ? rep_of(value.rep->type) : value.rep);
  Reg *leaves = NEW_PLAIN_ARRAY(Reg, value.rep->leaves.count);
  for (int i = 0; i < value.rep->leaves.count; i++) {
    Reg variable = new_lir_variable(g, value.rep->leaves.items[i], true);
    set_variable(g, variable, value.leaves[i]);
    leaves[i] = get_variable(g, variable);
  }
  return leaves_val(value.rep, leaves);
}

// Memory.

typedef struct {
  Value *type; // NULL if the arguments' types do not say
  Reg address;
  AliasClass aliases;
} Element;

static Element element_of(Generator *g, TypeName *family, Val pointer, Val index) {
  if (!has_name(pointer.rep->type, family) || !is_concrete(pointer.rep->type) ||
      !has_type(index, type_Int64))
    return (Element){0};
  Value *type = parameter((DataType *)pointer.rep->type, 0);
  if (!is_type(type)) return (Element){0};
  Reg first = scalar(g, pointer);
  if (family == name_Buffer)
    return (Element){type, element_address(g, type, first, from_zero(g, index)),
                     element_class(type)};
  first = CAST(bitcast, LEAF_POINTER, first);
  return (Element){type, any_address(g, type, first, from_zero(g, index)), NULL};
}

static Val emit_load(Generator *g, const Use *use, TypeName *family) {
  Element element = element_of(g, family, use->args[0], use->args[1]);
  if (!element.type) return NOT_INLINE;
  fail_unless(g, use, test_stored(g, element.type, element.address, element.aliases));
  return load_value(g, element.type, element.address, element.aliases);
}

static Val emit_store(Generator *g, const Use *use, TypeName *family) {
  Element element = element_of(g, family, use->args[0], use->args[1]);
  if (!element.type) return NOT_INLINE;
  fail_unless(g, use, test_type(g, use->args[2], element.type));
  store_value(g, element.type, use->args[2], element.address, element.aliases);
  return use->args[2];
}

static Reg byte_count(Generator *g, Value *type, Val count) {
  return COMPUTE(mul_int, scalar(g, count), int_constant(g, (int64_t)stored_size(type)));
}

static Val emit_buffer_new(Generator *g, const Val *args) {
  if (!known_type(args[0]) || !has_type(args[1], type_Int64)) return NOT_INLINE;
  DataType *buffer = pointer_type(name_Buffer, known_type(args[0]));
  Value *type = parameter(buffer, 0);
  uint64_t count = args[1].constant ? (uint64_t)unbox_int(args[1].constant) : UINT64_MAX;
  // With a byte to spare, as in allocate_data().
  if (count < LARGEST_SMALL_OBJECT && count * stored_size(type) < LARGEST_SMALL_OBJECT &&
      !g->is_cold)
    return leaf_val(rep_of(VALUE(buffer)), allocate_inline(g, count * stored_size(type) + 1));
  Reg data =
      CALL_C(LEAF_POINTER, allocate_elements, scalar(g, args[1]),
             int_constant(g, (int64_t)stored_size(type)), int32_constant(g, stored_contents(type)));
  // Nothing points to memory that the collector hands out.
  instruction_of(g, data)->flags = LIR_FRESH;
  return leaf_val(rep_of(VALUE(buffer)), data);
}

static Val emit_buffer_builtin(Generator *g, BuiltinId id, const Val *args) {
  Element element = element_of(g, name_Buffer, args[0], args[1]);
  if (!element.type) return NOT_INLINE;
  if (id == BUILTIN_buffer_isassigned)
    return bool_val(test_stored(g, element.type, element.address, element.aliases));
  if (id == BUILTIN_buffer_offset)
    return leaf_val(rep_of(args[0].rep->type),
                    any_address(g, element.type, scalar(g, args[0]), scalar(g, args[1])));
  Val count = args[id == BUILTIN_buffer_clear ? 2 : 4];
  if (!has_type(count, type_Int64)) return NOT_INLINE;
  Reg bytes = byte_count(g, element.type, count);
  if (id == BUILTIN_buffer_clear) {
    clear_bytes(g, element.address, bytes);
  } else {
    Element from = element_of(g, name_Buffer, args[2], args[3]);
    if (from.type != element.type) return NOT_INLINE;
    copy_bytes(g, element.address, from.address, bytes);
  }
  return constant_val(nothing_value);
}

static Val pointer_val(Generator *g, const Op *op, Reg address) {
  return leaf_val(rep_of(op->fact->type), CAST(bitcast, LEAF_I64, address));
}

static Val emit_string_builtin(Generator *g, const Op *op, const Val *args) {
  if (!has_type(args[0], type_String) || (op->count > 1 && !has_type(args[1], type_Int64)))
    return NOT_INLINE;
  Reg string = box(g, args[0]);
  if (op->builtin->id == BUILTIN_string_length)
    return load_value(g, VALUE(type_Int64), offset_by(g, string, offsetof(String, length)),
                      IMMUTABLE_CLASS);
  Reg bytes = offset_by(g, string, offsetof(String, bytes));
  if (op->builtin->id == BUILTIN_string_pointer) return pointer_val(g, op, bytes);
  Value *byte = VALUE(type_UInt8);
  return load_value(g, byte, element_address(g, byte, bytes, from_zero(g, args[1])),
                    element_class(byte));
}

// The builtin has to run if there is code to discard.
static Val emit_object_address(Generator *g, const Op *op, Val object) {
  const DataType *type = (DataType *)object.rep->type;
  if (!is_concrete(VALUE(type)) || !is_mutable(type) || !type->name->is_exposed ||
      type->name->is_assumed_private)
    return NOT_INLINE;
  return pointer_val(g, op, payload_address(g, box(g, object), 0));
}

static Val emit_inline(Generator *g, const Op *op, const Val *args) {
  const Use use = {op, args};
  Value *type = op->count == 2 ? known_type(args[1]) : NULL;
  Val result = NOT_INLINE;
  switch (op->builtin->id) {
  case BUILTIN_identical: return bool_val(test_identical(g, args[0], args[1]));
  case BUILTIN_isa: return type ? bool_val(test_type(g, args[0], type)) : NOT_INLINE;
  case BUILTIN_typeassert:
    if (type) fail_unless(g, &use, test_type(g, args[0], type));
    return type ? args[0] : NOT_INLINE;
  case BUILTIN_throw:
    return leaf_val(box_rep(ANY), CALL_C(LEAF_POINTER, throw_value, box(g, args[0])));
  case BUILTIN_type_of: return type_of(g, args[0], NULL);
  case BUILTIN_select: return emit_select(g, op, args);
  case BUILTIN_object_hash:
    return leaf_val(rep_of(VALUE(type_UInt64)), emit_object_hash(g, args[0]));
  case BUILTIN_tuple: return emit_record(g, op, args, op->count);
  case BUILTIN_apply:
  case BUILTIN_tuple_slice:
  case BUILTIN_tuple_buffer:
  case BUILTIN_tuple_from_buffer: return emit_tuple_builtin(g, op, args);
  case BUILTIN_nfields: return emit_nfields(g, args[0]);
  case BUILTIN_new_struct: return emit_record(g, op, args + 1, op->count - 1);
  case BUILTIN_named_tuple: return emit_named_tuple(g, &use, args[1]);
  case BUILTIN_without_keys: return emit_named_tuple(g, &use, args[0]);
  case BUILTIN_getfield: return emit_getfield(g, &use);
  case BUILTIN_box_get:
    return has_type(args[0], type_Box) ? read_field(g, &use, args[0], 0) : NOT_INLINE;
  case BUILTIN_setfield:
  case BUILTIN_unsafe_setfield: return emit_setfield(g, op->builtin, args);
  case BUILTIN_isdefined: return emit_isdefined(g, args);
  case BUILTIN_keep_alive: return emit_keep_alive(g, args[0]);
  case BUILTIN_opaque: return emit_opaque(g, args[0]);
  case BUILTIN_buffer_new: return emit_buffer_new(g, args);
  case BUILTIN_buffer_get: return emit_load(g, &use, name_Buffer);
  case BUILTIN_buffer_set: return emit_store(g, &use, name_Buffer);
  case BUILTIN_pointer_load: return emit_load(g, &use, name_Ptr);
  case BUILTIN_pointer_store: return emit_store(g, &use, name_Ptr);
  case BUILTIN_buffer_isassigned:
  case BUILTIN_buffer_offset:
  case BUILTIN_buffer_clear:
  case BUILTIN_buffer_move: return emit_buffer_builtin(g, op->builtin->id, args);
  case BUILTIN_string_new:
    if (!has_type(args[0], type_Int64)) break;
    return leaf_val(box_rep(VALUE(type_String)),
                    CALL_C(LEAF_POINTER, allocate_string, scalar(g, args[0])));
  case BUILTIN_string_length:
  case BUILTIN_string_byte:
  case BUILTIN_string_pointer: return emit_string_builtin(g, op, args);
  case BUILTIN_object_address: return emit_object_address(g, op, args[0]);
  case BUILTIN_foreign_call: emit_foreign_call(g, args, op->count, &result); break;
  default: break;
  }
  return result;
}

Val emit_builtin(Generator *g, const Op *op, const Val *args) {
  if (!op->builtin->result) return emit_intrinsic(g, op, args);
  Val result = accepts_arguments(op->builtin, op->count) ? emit_inline(g, op, args) : NOT_INLINE;
  if (!result.rep && op->builtin->id == BUILTIN_apply && op->flags & IR_INBOUNDS)
    return emit_splat_inbounds(g, args, op->count);
  return result.rep ? result : emit_builtin_call(g, op->builtin, args, op->count);
}
