// The types that exist before the library does.
//
// They mention each other in circles: DataType is a DataType, its name is a TypeName, and that
// holds a Symbol. So those three are allocated empty first, and filled in once they can be
// declared.
#include "runtime/types/internal.h"

#define DEFINE_TYPE(name) DataType *type_##name;
#define DEFINE_FAMILY(name) TypeName *name_##name;
CORE_TYPES(DEFINE_TYPE)
CORE_FAMILIES(DEFINE_FAMILY)
Value *bottom_type, *bare_vararg;

static DataType *declare_plain(Module *core, const char *name, NameKind kind) {
  return declare_type(core, intern(name), kind, NULL, 0)->generic;
}

// Declares a type at an address that is already in use.
static void declare_in_place(DataType *place, Module *core, const char *name) {
  *place = *declare_plain(core, name, NAME_OPAQUE);
  place->name->generic = place;
  place->name->wrapper = VALUE(place);
}

static DataType *fieldless(Module *core, const char *name, NameKind kind, DataType *super) {
  DataType *type = declare_plain(core, name, kind);
  complete_type(type->name, super, NULL);
  return type;
}

static DataType *primitive(Module *core, const char *name, int size, DataType *super) {
  DataType *type = fieldless(core, name, NAME_PRIMITIVE, super);
  type->name->primitive_size = size;
  return type;
}

typedef struct {
  const char *name;
  DataType *type;
} Field;

static void complete_with(DataType *type, DataType *super, const Field *fields, int count) {
  TypeName *name = type->name;
  Value **types = NEW_ARRAY(Value *, count);
  name->field_count = name->initialized_count = count;
  name->field_names = NEW_ARRAY(Symbol *, count);
  for (int i = 0; i < count; i++) {
    name->field_names[i] = intern(fields[i].name);
    types[i] = VALUE(fields[i].type);
  }
  complete_type(name, super, types);
}
#define COMPLETE(type, super, ...)                                                                 \
  complete_with(type, super, (Field[]){__VA_ARGS__}, COUNT_OF(((Field[]){__VA_ARGS__})))

static TypeName *family(Module *core, const char *name, NameKind kind, const char *var_name) {
  TypeVar *var = new_type_var(intern(var_name), bottom_type, ANY);
  return declare_type(core, intern(name), kind, &var, 1);
}

static void create_kinds(Module *core) {
  type_DataType = NEW(DataType);
  type_TypeName = NEW(DataType);
  symbol_type_word = type_Symbol = NEW(DataType);
  declare_in_place(type_DataType, core, "DataType");
  declare_in_place(type_TypeName, core, "TypeName");
  declare_in_place(type_Symbol, core, "Symbol");
  type_Any = declare_plain(core, "Any", NAME_ABSTRACT);
  type_Any->super = type_Any;
  type_Any->name->is_complete = true;
  type_Union = declare_plain(core, "Union", NAME_OPAQUE);
  type_UnionAll = declare_plain(core, "UnionAll", NAME_OPAQUE);
  type_TypeVar = declare_plain(core, "TypeVar", NAME_OPAQUE);
  type_TypeofVararg = declare_plain(core, "TypeofVararg", NAME_OPAQUE);
  type_TypeofBottom = declare_plain(core, "TypeofBottom", NAME_OPAQUE);
  type_Module = declare_plain(core, "Module", NAME_OPAQUE);
  bottom_type = NEW(Value);
  bottom_type->type = type_TypeofBottom;
  bare_vararg = VALUE(NEW(Vararg));
  bare_vararg->type = type_TypeofVararg;

  name_Type = family(core, "Type", NAME_ABSTRACT, "T");
  complete_type(name_Type, type_Any, NULL);
  DataType *some_type = name_Type->generic;
  COMPLETE(type_DataType, some_type, {"name", type_TypeName});
  COMPLETE(type_Union, some_type, {"a", type_Any}, {"b", type_Any});
  COMPLETE(type_UnionAll, some_type, {"var", type_TypeVar}, {"body", type_Any});
  complete_type(type_TypeofBottom->name, type_of_type(bottom_type), NULL);
  COMPLETE(type_TypeVar, type_Any, {"name", type_Symbol}, {"lb", type_Any}, {"ub", type_Any});
  COMPLETE(type_TypeofVararg, type_Any, {"T", type_Any}, {"N", type_Any});
  type_TypeofVararg->name->initialized_count = 0;
  COMPLETE(type_TypeName, type_Any, {"name", type_Symbol}, {"module", type_Module},
           {"wrapper", type_Any});
  COMPLETE(type_Module, type_Any, {"name", type_Symbol}, {"parent", type_Module});
  complete_type(type_Symbol->name, type_Any, NULL);
}

static void create_numbers(Module *core) {
  type_Number = fieldless(core, "Number", NAME_ABSTRACT, type_Any);
  type_Real = fieldless(core, "Real", NAME_ABSTRACT, type_Number);
  type_AbstractFloat = fieldless(core, "AbstractFloat", NAME_ABSTRACT, type_Real);
  type_Integer = fieldless(core, "Integer", NAME_ABSTRACT, type_Real);
  type_Signed = fieldless(core, "Signed", NAME_ABSTRACT, type_Integer);
  type_Unsigned = fieldless(core, "Unsigned", NAME_ABSTRACT, type_Integer);
  type_Bool = primitive(core, "Bool", 1, type_Integer);
  type_Int8 = primitive(core, "Int8", 1, type_Signed);
  type_Int16 = primitive(core, "Int16", 2, type_Signed);
  type_Int32 = primitive(core, "Int32", 4, type_Signed);
  type_Int64 = primitive(core, "Int64", 8, type_Signed);
  type_Int128 = primitive(core, "Int128", 16, type_Signed);
  type_UInt8 = primitive(core, "UInt8", 1, type_Unsigned);
  type_UInt16 = primitive(core, "UInt16", 2, type_Unsigned);
  type_UInt32 = primitive(core, "UInt32", 4, type_Unsigned);
  type_UInt64 = primitive(core, "UInt64", 8, type_Unsigned);
  type_UInt128 = primitive(core, "UInt128", 16, type_Unsigned);
  type_Float32 = primitive(core, "Float32", 4, type_AbstractFloat);
  type_Float64 = primitive(core, "Float64", 8, type_AbstractFloat);
}

static void create_tuples(Module *core) {
  name_Tuple = declare_type(core, intern("Tuple"), NAME_IMMUTABLE, NULL, 0);
  Value *anything = vararg_type(ANY, NULL);
  name_Tuple->wrapper = tuple_type(&anything, 1);
  name_Tuple->generic = AS_DATATYPE(name_Tuple->wrapper);
  complete_type(name_Tuple, type_Any, NULL);

  TypeVar *vars[] = {new_type_var(intern("names"), bottom_type, ANY),
                     new_type_var(intern("T"), bottom_type, name_Tuple->wrapper)};
  name_NamedTuple = declare_type(core, intern("NamedTuple"), NAME_IMMUTABLE, vars, 2);
  complete_type(name_NamedTuple, type_Any, NULL);
}

static void create_pointers(Module *core) {
  name_Ref = family(core, "Ref", NAME_ABSTRACT, "T");
  complete_type(name_Ref, type_Any, NULL);
  name_Ptr = family(core, "Ptr", NAME_PRIMITIVE, "T");
  complete_type(name_Ptr, instantiate(name_Ref, name_Ptr->generic->parameters, 1, false), NULL);
  name_Buffer = family(core, "Buffer", NAME_PRIMITIVE, "T");
  complete_type(name_Buffer, type_Any, NULL);
  name_Ptr->primitive_size = name_Buffer->primitive_size = sizeof(void *);
}

void create_core_types(Module *core) {
  create_kinds(core);
  create_numbers(core);
  create_tuples(core);
  create_pointers(core);
  type_Nothing = fieldless(core, "Nothing", NAME_IMMUTABLE, type_Any);
  type_Function = fieldless(core, "Function", NAME_ABSTRACT, type_Any);
  type_Builtin = fieldless(core, "Builtin", NAME_ABSTRACT, type_Function);
  type_AbstractChar = fieldless(core, "AbstractChar", NAME_ABSTRACT, type_Any);
  type_Char = primitive(core, "Char", 4, type_AbstractChar);
  type_AbstractString = fieldless(core, "AbstractString", NAME_ABSTRACT, type_Any);
  type_String = fieldless(core, "String", NAME_OPAQUE, type_AbstractString);
  type_Box = declare_plain(core, "Box", NAME_MUTABLE);
  COMPLETE(type_Box, type_Any, {"contents", type_Any});
  type_Box->name->initialized_count = 0;
  type_KeywordBody = fieldless(core, "KeywordBody", NAME_ABSTRACT, type_Any);
}
