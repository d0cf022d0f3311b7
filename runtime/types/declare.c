// Declarations, and what an instance takes from its declaration: a supertype and fields.
//
// `struct Box{T} <: Shape{T}; side::T; end` makes one TypeName, whose supertype and field types
// mention T. Those of the instance Box{Int} come from substituting Int for T.
//
// Both are worked out when first asked for. Otherwise a type whose field mentions a larger instance
// of itself would never finish, and none could be used before its declaration is complete.
#include "runtime/object/layout.h"
#include "runtime/types/internal.h"

TypeName *declare_type(Module *module, Symbol *name, NameKind kind, TypeVar **vars, int count) {
  static uint64_t declarations;
  TypeName *declared = NEW(TypeName);
  *declared = (TypeName){.header = {type_TypeName},
                         .name = name,
                         .module = module,
                         .hash = hash_mix(name->hash, ++declarations),
                         .kind = kind};
  if (count > 0) {
    declared->generic = instantiate(declared, (Value **)vars, count, false);
  } else {
    declared->generic = NEW(DataType);
    *declared->generic = (DataType){.header = {type_DataType},
                                    .name = declared,
                                    .is_concrete = kind != NAME_ABSTRACT,
                                    .depth = {.parameters = 1},
                                    .hash = declared->hash};
  }
  declared->wrapper = VALUE(declared->generic);
  for (int i = count - 1; i >= 0; i--) declared->wrapper = union_all(vars[i], declared->wrapper);
  return declared;
}

// Whether some values of its free variables could make `type` ill formed.
static bool may_be_forbidden(Value *type) {
  if (!is_open(type) || is_type_var(type)) return false;
  if (!is_datatype(type)) return true;
  check_stack();
  const TypeName *name = AS_DATATYPE(type)->name;
  if (name->super_has_bounds || name == name_NamedTuple) return true;
  for (int i = 0; i < stored_count(AS_DATATYPE(type)); i++) {
    if (name != name_Tuple && has_bounds(AS_VAR(parameter(name->generic, i)))) return true;
    if (may_be_forbidden(parameter(AS_DATATYPE(type), i))) return true;
  }
  return false;
}

void set_supertype(TypeName *name, DataType *super) {
  name->generic->super = super;
  name->super_has_bounds = may_be_forbidden(VALUE(super));
  forget_answers();
}

void complete_type(TypeName *name, DataType *super, Value **field_types) {
  set_supertype(name, super);
  if (name->field_count > 0)
    name->generic->field_types = duplicate(field_types, sizeof(Value *) * name->field_count);
  PUSH(super->name->subtypes, name->generic);
  name->is_complete = true;
}

// The variables in which the declaration of `type` writes its supertype and fields.
static TypeVar **declared_vars(const DataType *type) {
  return (TypeVar **)type->name->generic->parameters;
}

DataType *supertype(DataType *type) {
  if (type->super) return type->super;
  DataType *declared = type->name->generic->super;
  if (!declared) return type_Any; // for now: the declaration is under way
  type->super =
      AS_DATATYPE(substitute(VALUE(declared), declared_vars(type), type->parameters, type->count));
  return type->super;
}

bool inherits(const TypeName *name, const TypeName *ancestor) {
  if (name == ancestor) return true;
  if (ancestor->kind != NAME_ABSTRACT) return false;
  for (DataType *up = name->generic->super; up && up != type_Any; up = up->name->generic->super)
    if (up->name == ancestor) return true;
  return ancestor == type_Any->name;
}

DataType *ancestor_named(DataType *type, const TypeName *ancestor) {
  assert(inherits(type->name, ancestor));
  while (type->name != ancestor) type = supertype(type);
  return type;
}

int field_count(DataType *type) {
  if (type->name == name_Tuple) return is_variadic(type) ? -1 : type->count;
  if (type->name != name_NamedTuple) return type->name->field_count;
  if (is_name_tuple(parameter(type, 0))) return parameter(type, 0)->type->count;
  Value *types = parameter(type, 1);
  return is_tuple_type(types) ? field_count(AS_DATATYPE(types)) : -1;
}

static Value *tuple_field_type(Value *tuple, int i) {
  if (!is_tuple_type(tuple)) return ANY;
  Elements elements = elements_of(AS_DATATYPE(tuple));
  Value *element = element_at(&elements, i);
  return element ? element : bottom_type;
}

Value *field_type(DataType *type, int i) {
  TypeName *name = type->name;
  if (name == name_Tuple) return tuple_field_type(VALUE(type), i);
  if (name == name_NamedTuple) return tuple_field_type(parameter(type, 1), i);
  if (!name->is_complete) return ANY;
  assert(0 <= i && i < name->field_count);
  if (!type->field_types) type->field_types = NEW_ARRAY(Value *, name->field_count);
  if (!type->field_types[i]) {
    // A field can hold nothing if it is `x::Complex{T}` and T is String, or `x::T` and T is 3.
    Value *field = substitute_or_bottom(name->generic->field_types[i], declared_vars(type),
                                        type->parameters, type->count);
    type->field_types[i] = is_type_or_var(field) ? field : bottom_type;
  }
  return type->field_types[i];
}

Symbol *field_name(DataType *type, int i) {
  if (type->name == name_Tuple) return NULL;
  if (type->name != name_NamedTuple) return type->name->field_names[i];
  Value *names = parameter(type, 0);
  return is_name_tuple(names) ? (Symbol *)get_field(names, i) : NULL;
}

int field_index(DataType *type, Symbol *name) {
  Symbol *const *names = type->name->field_names;
  int count = type->name == name_Tuple ? 0 : type->name->field_count;
  if (type->name == name_NamedTuple) {
    names = payload(parameter(type, 0));
    count = is_name_tuple(parameter(type, 0)) ? field_count(type) : 0;
  }
  for (int i = 0; i < count; i++)
    if (names[i] == name) return i;
  return -1;
}
