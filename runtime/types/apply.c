// Type application: `Head{parameters...}` as a program writes it, with all of Julia's checks.
//
// `Array` is short for `Array{T,N} where N where T`. Applying it to Int peels off the outer `where`
// and substitutes, which leaves `Array{Int,N} where N`. Tuple, Union and Vararg take any number of
// parameters or have no `where`, so each has a case of its own. Start reading at apply_type().
#include "runtime/object/layout.h"
#include "runtime/types/internal.h"

#include <string.h>

// Whether values of this type may be parameters. They must be unable to change.
static bool is_parameter_type(DataType *type) {
  if (type == type_Symbol || type == type_Module || is_plain_bits(type)) return true;
  if (type->name != name_Tuple) return false;
  check_stack();
  for (int i = 0; i < stored_count(type); i++)
    if (!is_parameter_type(AS_DATATYPE(type->parameters[i]))) return false;
  return true;
}

static void check_is_parameter(const char *head, Value *value) {
  if (!is_type_or_var(value) && !is_parameter_type(value->type))
    throw_type_error(head, name_Type->wrapper, value);
}

bool is_name_tuple(const Value *value) {
  const DataType *type = value->type;
  if (type->name != name_Tuple) return false;
  return type->count == 0 || (stored_count(type) == 1 && parameter(type, 0) == VALUE(type_Symbol));
}

// Whether `values[i]` is within the bounds of `vars[i]`, which may mention the variables before it.
// What still has free variables gets the benefit of the doubt.
static bool is_within_bounds(TypeVar **vars, Value **values, int i) {
  if (!has_bounds(vars[i]) || is_open(values[i])) return true;
  Value *lower = substitute(vars[i]->lb, vars, values, i);
  Value *upper = substitute(vars[i]->ub, vars, values, i);
  if (!is_type(values[i])) return lower == bottom_type && (upper == ANY || is_open(upper));
  return (is_open(lower) || is_subtype(lower, values[i])) &&
         (is_open(upper) || is_subtype(values[i], upper));
}

static void check_bounds(const char *head, TypeVar **vars, Value **values, int count) {
  for (int i = 0; i < count; i++)
    if (!is_within_bounds(vars, values, i)) throw_type_error(head, VALUE(vars[i]), values[i]);
}

// The first item of the tuple `names` that is no symbol or is a repeat. NULL if there is none.
static Value *first_bad_name(Value *names) {
  Map seen = {0};
  for (int i = 0; i < names->type->count; i++) {
    Value *name = get_field(names, i);
    if (name->type != type_Symbol || map_get(&seen, name)) return name;
    map_put(&seen, name, name);
  }
  return NULL;
}

static bool suits_named_tuple(Value *names, Value *types) {
  if (is_open(names) || is_open(types) || !is_tuple_type(types)) return true;
  return names->type->name == name_Tuple && !first_bad_name(names) &&
         field_count(AS_DATATYPE(types)) == names->type->count;
}

static void check_named_tuple(Value *names, Value *types) {
  if (suits_named_tuple(names, types)) return;
  if (names->type->name != name_Tuple) throw_type_error("NamedTuple", name_Tuple->wrapper, names);
  Value *name = first_bad_name(names);
  if (!name) throw_error("NamedTuple names and field types must have matching lengths");
  if (name->type != type_Symbol) throw_type_error("NamedTuple", VALUE(type_Symbol), name);
  throw_error("duplicate field name in NamedTuple: \"%s\" is not unique", ((Symbol *)name)->text);
}

bool parameters_suit(const TypeName *name, Value **parameters) {
  for (int i = 0; i < name->generic->count; i++)
    if (!is_within_bounds((TypeVar **)name->generic->parameters, parameters, i)) return false;
  return name != name_NamedTuple || suits_named_tuple(parameters[0], parameters[1]);
}

void check_parameters(TypeName *name, Value **parameters) {
  const DataType *generic = name->generic;
  check_bounds(name->name->text, (TypeVar **)generic->parameters, parameters, generic->count);
  if (name == name_NamedTuple) check_named_tuple(parameters[0], parameters[1]);
}

static Value *apply_tuple(Value **elements, int count) {
  for (int i = 0; i < count; i++)
    if (i < count - 1 || !is_vararg(elements[i])) check_is_parameter("Tuple", elements[i]);
  Value *tuple = tuple_type(elements, count);
  if (tuple == bottom_type) throw_error("Tuple field type cannot be Union{}");
  return tuple;
}

static Value *apply_vararg(const Vararg *head, Value **parameters, int count) {
  Value *parts[2] = {head->element, head->length};
  int given = (head->element != NULL) + (head->length != NULL);
  if (given + count > 2) throw_argument_error("too many parameters for Vararg");
  for (int i = 0; i < count; i++) parts[given + i] = parameters[i];
  if (parts[0]) check_is_parameter("Vararg", parts[0]);
  return vararg_type(parts[0], parts[1]);
}

static Value *apply_where(Value *head, Value **parameters, int count) {
  Value *core = unwrap(head);
  const char *name = is_datatype(core) ? AS_DATATYPE(core)->name->name->text : "Union";
  TypeVar *few[8];
  TypeVar **vars = count <= COUNT_OF(few) ? few : NEW_ARRAY(TypeVar *, count);
  Value *body = head;
  for (int i = 0; i < count; i++) {
    if (!is_union_all(body)) throw_error("too many parameters for type %s", name);
    check_is_parameter("Type", parameters[i]);
    vars[i] = AS_UNION_ALL(body)->var;
    body = AS_UNION_ALL(body)->body;
  }
  check_bounds(name, vars, parameters, count);
  return substitute_checked(body, vars, parameters, count);
}

// Code that is not inferred applies the same few types again and again.
enum { MOST_REMEMBERED = 4 };
typedef struct {
  Value *head, *parameters[MOST_REMEMBERED], *result;
} Application;
static Application recent[256];

void forget_applications(void) { memset(recent, 0, sizeof recent); }

static Value *apply_recent(Value *head, Value **parameters, int count) {
  Application wanted = {head};
  uintptr_t sum = (uintptr_t)head;
  for (int i = 0; i < count; i++) sum = 3 * sum + (uintptr_t)(wanted.parameters[i] = parameters[i]);
  Application *entry = &recent[hash_mix(0, sum) % COUNT_OF(recent)];
  bool is_known = entry->head == head;
  for (int i = 0; i < MOST_REMEMBERED; i++)
    is_known &= entry->parameters[i] == wanted.parameters[i];
  if (is_known) return entry->result;
  wanted.result = apply_where(head, parameters, count);
  if (is_concrete(wanted.result)) *entry = wanted;
  return wanted.result;
}

Value *apply_type(Value *head, Value **parameters, int count) {
  if (head == name_Tuple->wrapper) return apply_tuple(parameters, count);
  if (head == VALUE(type_Union)) return union_type(parameters, count);
  if (is_vararg(head)) return apply_vararg(AS_VARARG(head), parameters, count);
  if (!is_union_all(head)) throw_type_error("Type{...} expression", VALUE(type_UnionAll), head);
  return (count <= MOST_REMEMBERED ? apply_recent : apply_where)(head, parameters, count);
}
