// Making DataTypes. One table holds every DataType that has parameters and no free variables, so
// asking twice for Vector{Int} gives one pointer. Types with free variables are only scaffolding
// inside a `where`; they stay out of the table, and the collector frees them.
#include "runtime/types/internal.h"

Map interned_types;

int interned_type_count(void) { return interned_types.count; }

Depth type_depth(Value *type) {
  if (is_datatype(type)) return AS_DATATYPE(type)->depth;
  if (is_union(type)) return AS_UNION(type)->depth;
  if (is_union_all(type)) return AS_UNION_ALL(type)->depth;
  if (is_vararg(type) && AS_VARARG(type)->element) return type_depth(AS_VARARG(type)->element);
  return (Depth){0};
}

// A run of equal parameters counts once, so the hash does not depend on how a tuple is stored.
static uint64_t hash_parameters(const DataType *type) {
  uint64_t hash = hash_mix(type->name->hash, (uint64_t)type->count);
  uint64_t previous = 0;
  for (int i = 0; i < stored_count(type); i++) {
    uint64_t next = parameter_hash(type->parameters[i]);
    if (next != previous) hash = hash_mix(hash + (uint64_t)i, next);
    previous = next;
  }
  return hash;
}

// Lowering names the variable of Vector{<:Real}, with a name that starts with `#` and never prints.
static bool have_same_var_names(Value *a, Value *b) {
  for (; is_union_all(a); a = AS_UNION_ALL(a)->body, b = AS_UNION_ALL(b)->body) {
    const Symbol *x = AS_UNION_ALL(a)->var->name;
    const Symbol *y = AS_UNION_ALL(b)->var->name;
    if (x != y && (x->text[0] != '#' || y->text[0] != '#')) return false;
  }
  return true;
}

static bool same_instance(const void *known, const void *wanted) {
  const DataType *a = known;
  const DataType *b = wanted;
  assert(!a->has_free_vars && !b->has_free_vars);
  if (a->name != b->name || a->count != b->count) return false;
  // Equal types can print differently and be of different kinds, and Type{X} stands for X itself.
  if (a->name == name_Type)
    return types_identical(a->parameters[0], b->parameters[0]) &&
           have_same_var_names(a->parameters[0], b->parameters[0]);
  int count = max_int(stored_count(a), stored_count(b));
  for (int i = 0; i < count; i++)
    if (parameter(a, i) != parameter(b, i) && !parameters_equal(parameter(a, i), parameter(b, i)))
      return false;
  return true;
}

static bool has_fixed_fields(const DataType *named_tuple) {
  Value *names = named_tuple->parameters[0];
  Value *types = named_tuple->parameters[1];
  return is_name_tuple(names) && is_tuple_type(types) && !is_variadic(AS_DATATYPE(types)) &&
         AS_DATATYPE(types)->count == names->type->count;
}

// Fills in the facts that follow from the parameters.
static void summarize(DataType *type) {
  type->is_concrete = !type->has_free_vars && type->name->kind != NAME_ABSTRACT;
  for (int i = 0; i < stored_count(type); i++) {
    Value *item = type->parameters[i];
    type->depth = deeper(type->depth, type_depth(item));
    if (type->name != name_Tuple) continue;
    type->is_concrete &= is_concrete(item);
    type->holds_types |= may_hold_types(item);
    type->is_loose |= is_union(item) || is_union_all(item) || is_vararg(item) ||
                      (is_datatype(item) && AS_DATATYPE(item)->is_loose);
  }
  if (type->name == name_Tuple) type->shape = tuple_shape(type);
  if (type->name == name_NamedTuple) type->is_concrete &= has_fixed_fields(type);
  if (++type->depth.parameters > MAX_TYPE_DEPTH)
    throw_error("a type cannot be nested more than %d deep", MAX_TYPE_DEPTH);
}

DataType *instantiate(TypeName *name, Value **parameters, int count, bool is_uniform) {
  DataType key = {.header = {type_DataType},
                  .name = name,
                  .parameters = parameters,
                  .count = count,
                  .is_uniform = is_uniform && count > 1};
  for (int i = 0; i < stored_count(&key); i++) key.has_free_vars |= is_open(parameters[i]);
  key.hash = hash_parameters(&key);
  DataType *type =
      key.has_free_vars ? NULL : map_find(&interned_types, key.hash, same_instance, &key);
  if (type) return type;
  summarize(&key);
  key.parameters = duplicate(parameters, sizeof(Value *) * (size_t)stored_count(&key));
  type = duplicate(&key, sizeof key);
  if (!type->has_free_vars) map_add(&interned_types, type->hash, type);
  return type;
}

static int checked_length(int64_t length) {
  if (length > MAX_TUPLE_LENGTH)
    throw_error("a tuple type cannot have more than %d elements", MAX_TUPLE_LENGTH);
  return (int)length;
}

Value *uniform_tuple_type(Value *element, int count) {
  if (element == bottom_type && count > 0) return bottom_type;
  element = drop_needless_vars(element);
  return VALUE(instantiate(name_Tuple, &element, checked_length(count), true));
}

// The tuple of `count` elements and then `extra` copies of `last`.
static Value *extended_tuple(Value **elements, int count, Value *last, int64_t extra) {
  int total = checked_length(count + (int64_t)checked_length(extra));
  int same = 0;
  while (same < count && elements[same] == last) same++;
  if (same == count && !is_vararg(last)) return uniform_tuple_type(last, total);
  Value **all = NEW_ARRAY(Value *, total);
  for (int i = 0; i < total; i++) all[i] = i < count ? elements[i] : last;
  return tuple_type(all, total);
}

Value *tuple_type(Value **elements, int count) {
  if (count > 0 && is_vararg(elements[count - 1])) {
    Vararg *tail = AS_VARARG(elements[count - 1]);
    if (!tail->element) return extended_tuple(elements, count - 1, vararg_type(ANY, NULL), 1);
    if (tail->length && !is_type_var(tail->length))
      return extended_tuple(elements, count - 1, tail->element, unbox_int(tail->length));
    if (tail->element == bottom_type && !tail->length) count--;
  }
  bool is_uniform = true;
  Value **given = elements;
  for (int i = 0; i < count; i++) {
    if (is_union_all(given[i])) {
      Value *simpler = drop_needless_vars(given[i]);
      if (simpler != given[i] && elements == given)
        elements = duplicate(given, sizeof(Value *) * (size_t)count);
      if (simpler != given[i]) elements[i] = simpler;
    }
    if (elements[i] == bottom_type) return bottom_type;
    is_uniform &= elements[i] == elements[0];
  }
  return VALUE(instantiate(name_Tuple, elements, checked_length(count), is_uniform));
}

Value *vararg_type(Value *element, Value *length) {
  if (!element) return bare_vararg;
  if (length && !is_type_var(length)) {
    if (length->type != type_Int64) throw_type_error("Vararg", VALUE(type_Int64), length);
    if (unbox_int(length) < 0)
      throw_error("Vararg length is negative: %lld", (long long)unbox_int(length));
  }
  Vararg *vararg = NEW(Vararg);
  *vararg = (Vararg){{type_TypeofVararg}, drop_needless_vars(element), length};
  return VALUE(vararg);
}

DataType *type_of_type(Value *type) {
  DataType *unkept = NULL;
  DataType **kept = is_datatype(type)    ? &AS_DATATYPE(type)->as_type
                    : is_union(type)     ? &AS_UNION(type)->as_type
                    : is_union_all(type) ? &AS_UNION_ALL(type)->as_type
                                         : &unkept;
  if (!*kept) *kept = instantiate(name_Type, &type, 1, false);
  return *kept;
}
