// Builtins that build types and answer questions about them.
#include "runtime/builtins/builtins.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/orphans.h"

static DataType *expect_datatype(Value *value, const char *who) {
  return (DataType *)expect(value, type_DataType, who);
}

static Value *expect_bound(Value *value, const char *who) {
  return is_type_var(value) ? value : expect_type(value, who);
}

DEFINE_BUILTIN(subtype) {
  return box_bool(is_subtype(expect_bound(args[0], "<:"), expect_bound(args[1], "<:")));
}

DEFINE_BUILTIN(apply_type) {
  purge_if_due();
  return apply_type(args[0], args + 1, count - 1);
}

DEFINE_BUILTIN(type_var) {
  return VALUE(new_type_var((Symbol *)expect(args[0], type_Symbol, "TypeVar"),
                            expect_bound(args[1], "TypeVar"), expect_bound(args[2], "TypeVar")));
}

DEFINE_BUILTIN(union_all) {
  return union_all((TypeVar *)expect(args[0], type_TypeVar, "UnionAll"), args[1]);
}

static Value *declared_field_type(Value *type, Value *selector) {
  Value *body = unwrap(type);
  if (is_union(body)) {
    Value *sides[] = {declared_field_type(rewrap(((UnionType *)body)->a, type), selector),
                      declared_field_type(rewrap(((UnionType *)body)->b, type), selector)};
    return union_type(sides, 2);
  }
  DataType *nominal = expect_datatype(body, "fieldtype");
  if (nominal->name == name_Tuple && is_variadic(nominal) && selector->type == type_Int64 &&
      unbox_int(selector) >= 1) {
    int64_t i = unbox_int(selector) - 1;
    Value *element = parameter(nominal, i < nominal->count ? (int)i : nominal->count - 1);
    if (is_vararg(element)) element = ((Vararg *)element)->element;
    return element ? rewrap(element, type) : ANY;
  }
  int i = select_field(nominal, selector);
  if (i >= 0) return rewrap(field_type(nominal, i), type);
  if (selector->type == type_Symbol) throw_new("FieldError", 2, nominal, selector);
  throw_new("BoundsError", 2, type, selector);
}

DEFINE_BUILTIN(fieldtype) {
  return declared_field_type(expect_type(args[0], "fieldtype"), args[1]);
}

DEFINE_BUILTIN(type_parameters) {
  DataType *type = expect_datatype(args[0], "type_parameters");
  Value **parameters = NEW_ARRAY(Value *, type->count);
  for (int i = 0; i < type->count; i++) parameters[i] = parameter(type, i);
  return new_tuple(parameters, type->count);
}

DEFINE_BUILTIN(type_super) { return VALUE(supertype(expect_datatype(args[0], "supertype"))); }

DEFINE_BUILTIN(type_field_names) {
  DataType *type = expect_datatype(args[0], "fieldnames");
  ValueList names = {0};
  for (int i = 0; i < field_count(type); i++)
    PUSH(names, type->name == name_Tuple ? box_int(i + 1) : VALUE(field_name(type, i)));
  return new_tuple(names.items, names.count);
}

DEFINE_BUILTIN(type_field_count) {
  return box_int(field_count(expect_datatype(args[0], "fieldcount")));
}

DEFINE_BUILTIN(type_is) {
  Symbol *property = (Symbol *)expect(args[1], type_Symbol, "type_is");
  if (!is_datatype(args[0])) return false_value;
  DataType *type = (DataType *)args[0];
  if (property == SYM("concrete")) return box_bool(type->is_concrete);
  if (property == SYM("abstract")) return box_bool(type->name->kind == NAME_ABSTRACT);
  if (property == SYM("mutable")) return box_bool(is_mutable(type));
  if (property == SYM("primitive")) return box_bool(type->name->kind == NAME_PRIMITIVE);
  if (property == SYM("bits")) return box_bool(is_plain_bits(type));
  if (property == SYM("singleton")) return box_bool(type->is_concrete && only_value(args[0]));
  throw_argument_error("type_is: unknown property %s", property->text);
}

DEFINE_BUILTIN(type_size) {
  if (!is_concrete(args[0]) || ((DataType *)args[0])->name->kind == NAME_OPAQUE)
    throw_error("the type does not have a definite size");
  return box_int((int64_t)layout_of((DataType *)args[0])->size);
}

DEFINE_BUILTIN(element_size) {
  Value *type = expect_type(args[0], "element_size");
  const Layout *tagged = tagged_layout(type); // Julia does not count the tags
  size_t size = tagged ? round_up(tag_offset(tagged), tagged->alignment) : stored_size(type);
  return box_int((int64_t)size);
}

DEFINE_BUILTIN(type_join) {
  return type_join(expect_bound(args[0], "typejoin"), expect_bound(args[1], "typejoin"));
}

DEFINE_BUILTIN(type_intersect) {
  return within_declared_bounds(
      intersect(expect_type(args[0], "typeintersect"), expect_type(args[1], "typeintersect")));
}
