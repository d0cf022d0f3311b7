// Builtins that build values and look inside them.
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"

DEFINE_BUILTIN(identical) { return box_bool(values_identical(args[0], args[1])); }

static inline bool has_type(Value *value, Value *type) {
  return VALUE(value->type) == type || type == ANY || value_isa(value, type);
}

DEFINE_BUILTIN(isa) { return box_bool(has_type(args[0], expect_type(args[1], "isa"))); }

DEFINE_BUILTIN(type_of) { return VALUE(args[0]->type); }

DEFINE_BUILTIN(dispatch_type) { return VALUE(dispatch_type(args[0])); }

DEFINE_BUILTIN(exact_type) {
  return VALUE(is_type(args[0]) ? type_of_type(args[0]) : args[0]->type);
}

DEFINE_BUILTIN(typeassert) {
  if (!has_type(args[0], expect_type(args[1], "typeassert")))
    throw_type_error("typeassert", args[1], args[0]);
  return args[0];
}

DEFINE_BUILTIN(select) {
  return expect(args[0], type_Bool, "ifelse") == true_value ? args[1] : args[2];
}

DEFINE_BUILTIN(object_hash) { return box_bits(type_UInt64, &(uint64_t){value_hash(args[0])}); }

DEFINE_BUILTIN(tuple) { return new_tuple(args, count); }

DEFINE_BUILTIN(tuple_slice) {
  DataType *type = expect_family(args[0], name_Tuple, "tuple_slice")->type;
  int64_t first = expect_int(args[1], "tuple_slice");
  int64_t length = expect_int(args[2], "tuple_slice");
  if (first < 1 || length < 0 || length > type->count - (first - 1))
    throw_new("BoundsError", 2, args[0], args[1]);
  if (!type->is_uniform || length == 0)
    return new_tuple(tuple_elements(args[0]) + first - 1, (int)length);
  Value *shorter = uniform_tuple_type(parameter(type, 0), (int)length);
  return box_bits((DataType *)shorter,
                  (char *)payload(args[0]) + field_of(type, (int)first - 1).offset);
}

DEFINE_BUILTIN(new_struct) {
  DataType *type = (DataType *)expect(args[0], type_DataType, "new");
  NameKind kind = type->name->kind;
  if (!type->is_concrete || (kind != NAME_IMMUTABLE && kind != NAME_MUTABLE))
    throw_error("new: %s is not a concrete struct type", type->name->name->text);
  int given = count - 1;
  int fields = layout_of(type)->count;
  bool needs_all = type->name == name_Tuple || type->name == name_NamedTuple;
  if (given > fields || given < (needs_all ? fields : type->name->initialized_count))
    throw_error("new: %s has %d fields, not %d", type->name->name->text, fields, given);
  for (int i = 0; i < given; i++) {
    Value *declared = field_of(type, i).type;
    if (!has_type(args[i + 1], declared)) throw_type_error("new", declared, args[i + 1]);
  }
  return new_struct(type, args + 1, given);
}

static Value *new_named_tuple(Value *names, Value *values) {
  if (names->type->count != values->type->count)
    throw_argument_error("a named tuple needs as many names as values");
  Value *type = apply_type(name_NamedTuple->wrapper, (Value *[]){names, VALUE(values->type)}, 2);
  return new_struct((DataType *)type, tuple_elements(values), values->type->count);
}

DEFINE_BUILTIN(named_tuple) {
  return new_named_tuple(expect_family(args[0], name_Tuple, "NamedTuple"),
                         expect_family(args[1], name_Tuple, "NamedTuple"));
}

DataType *type_without_keys(DataType *type, Value *unwanted) {
  ValueList names = {0};
  ValueList types = {0};
  for (int i = 0; i < field_count(type); i++) {
    if (tuple_holds(unwanted, VALUE(field_name(type, i)))) continue;
    PUSH(names, VALUE(field_name(type, i)));
    PUSH(types, field_type(type, i));
  }
  Value *parameters[] = {new_tuple(names.items, names.count), tuple_type(types.items, types.count)};
  return (DataType *)apply_type(name_NamedTuple->wrapper, parameters, 2);
}

DEFINE_BUILTIN(without_keys) {
  DataType *type = expect_family(args[0], name_NamedTuple, "without_keys")->type;
  Value *unwanted = expect_family(args[1], name_Tuple, "without_keys");
  ValueList values = {0};
  for (int i = 0; i < field_count(type); i++)
    if (!tuple_holds(unwanted, VALUE(field_name(type, i)))) PUSH(values, get_field(args[0], i));
  return new_struct(type_without_keys(type, unwanted), values.items, values.count);
}

DEFINE_BUILTIN(nfields) { return box_int(layout_of(args[0]->type)->count); }

static int require_field(Value *object, Value *selector, const char *who) {
  int i = select_field(object->type, selector);
  if (i >= 0) return i;
  if (selector->type == type_Symbol) throw_new("FieldError", 2, object->type, selector);
  throw_new("BoundsError", 2, object, expect(selector, type_Int64, who));
}

// A name selects a module's global; NULL for anything else.
static Binding *selected_global(Value *object, Value *selector) {
  if (object->type != type_Module || selector->type != type_Symbol) return NULL;
  return binding_of((Module *)object, (Symbol *)selector);
}

DEFINE_BUILTIN(getfield) {
  Binding *global = selected_global(args[0], args[1]);
  if (global) return require_binding_value(global);
  Value *value = get_field(args[0], require_field(args[0], args[1], "getfield"));
  if (!value) throw_new("UndefRefError", 0);
  return value;
}

bool has_private_fields(const TypeName *name) {
  return name->module == base_module && name->name != SYM("Expr") && name->name != SYM("RefValue");
}

static Value *change_field(Value **args, bool is_unsafe) {
  DataType *type = args[0]->type;
  if (type->name->kind != NAME_MUTABLE)
    throw_error("setfield!: immutable struct of type %s cannot be changed", type->name->name->text);
  int i = require_field(args[0], args[1], "setfield!");
  if (!is_unsafe && has_private_fields(type->name))
    throw_error("setfield! fields of %s should not be changed", type->name->name->text);
  if (!is_unsafe && type->name->const_fields && type->name->const_fields[i])
    throw_error("setfield!: const field .%s of type %s cannot be changed",
                field_name(type, i)->text, type->name->name->text);
  Value *declared = field_of(type, i).type;
  if (!has_type(args[2], declared)) throw_type_error("setfield!", declared, args[2]);
  set_field(args[0], i, args[2]);
  return args[2];
}

DEFINE_BUILTIN(setfield) {
  Binding *global = selected_global(args[0], args[1]);
  if (!global) return change_field(args, false);
  if (global->kind < BINDING_USED)
    throw_error("the global %s.%s does not exist, and only its own module can create it",
                global->module->name->text, global->name->text);
  assign_global(global, args[2]);
  return args[2];
}

DEFINE_BUILTIN(unsafe_setfield) { return change_field(args, true); }

DEFINE_BUILTIN(isdefined) {
  Binding *global = selected_global(args[0], args[1]);
  if (global) return box_bool(binding_value(global) != NULL);
  if (args[1]->type != type_Int64) expect(args[1], type_Symbol, "isdefined");
  int i = select_field(args[0]->type, args[1]);
  return box_bool(i >= 0 && get_field(args[0], i));
}

DEFINE_BUILTIN(box_get) {
  Value *contents = *(Value **)payload(expect(args[0], type_Box, "box_get"));
  if (!contents)
    throw_undefined((Symbol *)expect(args[1], type_Symbol, "box_get"), VALUE(SYM("local")));
  return contents;
}
