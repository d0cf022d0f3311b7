// Matching fields by name; see fields.h.
#include "runtime/natives/fields.h"

#include "runtime/load/library.h"
#include "runtime/object/error.h"

#include <assert.h>

static int require_field(DataType *type, Symbol *name) {
  int index = field_index(type, name);
  if (index < 0)
    throw_error("the library's %s has no field `%s`", type->name->name->text, name->text);
  return index;
}

Value *library_struct(Symbol *module, Symbol *name, const NamedValue *fields, int count) {
  DataType *type = (DataType *)require_binding_value(binding_of(library_module(module), name));
  if (count != field_count(type))
    throw_error("the library's %s has %d fields, not %d", name->text, field_count(type), count);
  Value **values = NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) {
    int index = require_field(type, fields[i].name);
    assert(!values[index] && value_isa(fields[i].value, field_type(type, index)));
    values[index] = fields[i].value;
  }
  return new_struct(type, values, count);
}

Value *named_tuple_of(const NamedValue *fields, int count) {
  Value **names = NEW_ARRAY(Value *, count);
  Value **types = NEW_ARRAY(Value *, count);
  Value **values = NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) {
    names[i] = VALUE(fields[i].name);
    types[i] = VALUE(fields[i].value->type);
    values[i] = fields[i].value;
  }
  Value *parameters[] = {new_tuple(names, count), tuple_type(types, count)};
  Value *type = apply_type(name_NamedTuple->wrapper, parameters, COUNT_OF(parameters));
  return new_struct((DataType *)type, values, count);
}

Value *field_named(Value *object, Symbol *name) {
  return get_field(object, require_field(object->type, name));
}

bool has_field_at(DataType *type, const char *name, size_t offset, size_t size) {
  int index = field_index(type, intern(name));
  if (index < 0) return false;
  Field field = field_of(type, index);
  return field.offset == offset &&
         size == (field.is_inline ? stored_size(field.type) : sizeof(Value *));
}
