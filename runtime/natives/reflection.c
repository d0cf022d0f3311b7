// What stdlib/base/reflection needs to know about types and cannot learn from the builtins.
#include "runtime/load/library.h"
#include "runtime/natives/table.h"
#include "runtime/object/layout.h"
#include "runtime/object/module.h"
#include "runtime/object/vector.h"
#include "runtime/types/types.h"

bool vitrolib_has_free_vars(Value *type) { return has_free_vars(type); }

bool vitrolib_mentions_var(Value *type, TypeVar *var) { return mentions_var(type, var); }

// To a program, a module's fields are its globals, so these two need a way of their own.
Symbol *vitrolib_module_name(Module *module) { return module->name; }
Module *vitrolib_parent_module(Module *module) { return module->parent; }

// The type of the function `f` is named `#f`.
Symbol *vitrolib_function_name(DataType *type) {
  Symbol *name = type->name->name;
  return name->text[0] == '#' ? intern_bytes(name->text + 1, name->length - 1) : name;
}

// Fields count from 1.
bool vitrolib_is_const_field(DataType *type, int64_t field) {
  const TypeName *name = type->name;
  if (name->kind != NAME_MUTABLE || field < 1 || field > name->field_count) return true;
  return name->const_fields && name->const_fields[field - 1];
}

// The type is concrete, and has that field.
int64_t vitrolib_field_offset(DataType *type, int64_t field) {
  return (int64_t)field_of(type, (int)field - 1).offset;
}

bool vitrolib_is_exported(Module *module, Symbol *name) {
  if (module->is_library) return library_exports(module, name);
  return name == module->name || binding_of(module, name)->is_exported;
}

// A Vector{Any} of the declarations that name `type`'s declaration as their supertype.
Value *vitrolib_declared_subtypes(DataType *type) {
  ValueList wrappers = {0};
  for (int i = 0; i < type->name->subtypes.count; i++) {
    const TypeName *name = type->name->subtypes.items[i]->name;
    if (!name->is_function) PUSH(wrappers, name->wrapper);
  }
  return vector_of(wrappers);
}

// Whether a constant says more than the name of some declaration does.
static bool is_alias(const Binding *binding) {
  if (binding->kind != BINDING_CONSTANT || !binding->value || !is_type(binding->value))
    return false;
  Value *body = unwrap(binding->value);
  return !is_datatype(body) || !types_identical(binding->value, ((DataType *)body)->name->wrapper);
}

// The names that a program's module gives to types and shows to others, as a Vector{Any}. Most
// modules have none, and then the result is `nothing`, which spares loading the array library.
Value *vitrolib_type_aliases(Module *module) {
  ValueList names = {0};
  for (int i = 0; !module->is_library && i < module->bindings.capacity; i++) {
    const Binding *binding = module->bindings.entries[i].value;
    if (binding && (binding->is_exported || module == main_module) && is_alias(binding))
      PUSH(names, VALUE(binding->name));
  }
  return names.count ? vector_of(names) : nothing_value;
}

bool vitrolib_is_more_specific(Value *a, Value *b) { return is_more_specific(a, b); }
