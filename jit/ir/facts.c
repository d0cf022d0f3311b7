// The lattice of facts; see facts.h.
#include "jit/ir/facts.h"

#include "runtime/object/module.h"

static const Fact *new_fact(Value *type, Value *constant, const Fact **fields) {
  return duplicate(&(Fact){type, constant, fields}, sizeof(Fact));
}

static Map interned;

void forget_facts(void) { map_clear(&interned); }

const Fact *fact_of_type(Value *type) {
  if (has_free_vars(type)) type = close_type(type);
  bool is_unique = is_datatype(type) || type == bottom_type;
  const Fact *fact = is_unique ? map_get(&interned, type) : NULL;
  if (fact) return fact;
  Value *only = only_value(type);
  fact = new_fact(only && is_type(only) ? VALUE(type_of_type(only)) : type, only, NULL);
  if (is_unique) map_put(&interned, type, (void *)fact);
  return fact;
}

const Fact *fact_of_value(Value *value) {
  if (is_type(value) && !has_free_vars(value)) return fact_of_type(VALUE(type_of_type(value)));
  const Fact *plain = fact_of_type(VALUE(value->type));
  return plain->constant ? plain : new_fact(plain->type, value, NULL);
}

const Fact *fact_of_fields(Value *type, const Fact **fields, int count) {
  const Fact *plain = fact_of_type(type);
  for (int i = 0; i < count && !plain->constant; i++)
    if (!fact_includes(fields[i], field_fact(plain, i)))
      return new_fact(type, NULL, duplicate(fields, (size_t)count * sizeof(Fact *)));
  return plain;
}

const Fact *field_fact(const Fact *object, int i) {
  if (object->fields) return object->fields[i];
  DataType *type = (DataType *)unwrap(object->type);
  if (object->constant) {
    type = object->constant->type;
    const TypeName *name = type->name;
    bool is_fixed = name->kind != NAME_MUTABLE || (name->const_fields && name->const_fields[i]);
    Value *value = is_fixed ? get_field(object->constant, i) : NULL;
    return value ? fact_of_value(value) : fact_of_type(field_type(type, i));
  }
  return fact_of_type(rewrap(field_type(type, i), object->type));
}

int fixed_length(Value *type) {
  if (!has_name(type, name_Tuple) && !has_name(type, name_NamedTuple)) return -1;
  return field_count((DataType *)type);
}

bool fact_includes(const Fact *outer, const Fact *inner) {
  if (outer == inner || is_never(inner)) return true;
  if (outer->constant) return inner->constant && values_identical(outer->constant, inner->constant);
  if (!is_subtype(inner->type, outer->type)) return false;
  if (!outer->fields) return true;
  if (!is_datatype(inner->type)) return false;
  for (int i = 0; i < field_count((DataType *)outer->type); i++)
    if (!fact_includes(outer->fields[i], field_fact(inner, i))) return false;
  return true;
}

bool facts_equal(const Fact *a, const Fact *b) {
  return fact_includes(a, b) && fact_includes(b, a);
}

uint64_t fact_hash(const Fact *fact) {
  enum { LARGEST_HASHED = 256 };
  if (fact->constant)
    return layout_of(fact->constant->type)->size <= LARGEST_HASHED ? value_hash(fact->constant)
                                                                   : fact->constant->type->hash;
  uint64_t hash = 0;
  for (int i = 0; fact->fields && i < field_count((DataType *)fact->type); i++)
    hash = hash_mix(hash, fact_hash(fact->fields[i]));
  return hash;
}

ValueList members_of(Value *type) {
  ValueList members = {0};
  union_members(type, &members);
  return members;
}

bool is_precise(Value *type) {
  if (is_union(type))
    return is_precise(((UnionType *)type)->a) && is_precise(((UnionType *)type)->b);
  return type == bottom_type || only_value(type) ||
         (is_concrete(type) && !is_kind((DataType *)type));
}

static bool is_stable_member(Value *type) {
  if (is_precise(type)) return true;
  if (!has_name(type, name_Tuple) || fixed_length(type) < 0) return false;
  for (int i = 0; i < fixed_length(type); i++)
    if (!is_stable(parameter((DataType *)type, i))) return false;
  return true;
}

bool is_stable(Value *type) {
  if (!is_union(type)) return is_stable_member(type);
  ValueList members = members_of(type);
  int others = 0;
  for (int i = 0; i < members.count; i++) {
    if (!is_stable_member(members.items[i])) return false;
    others += members.items[i] != VALUE(type_Nothing) && members.items[i] != base_value("Missing");
  }
  return others <= 1;
}

bool mixes_numbers(Value *type) {
  if (!is_union(type)) return false;
  ValueList members = members_of(type);
  int numbers = 0;
  for (int i = 0; i < members.count; i++)
    numbers += is_subtype(members.items[i], VALUE(type_Number));
  return numbers > 1;
}

bool are_disjoint(Value *a, Value *b) { return intersect(a, b) == bottom_type; }

static TypeName *family_of(Value *type) {
  type = unwrap(type);
  return is_datatype(type) ? ((DataType *)type)->name : type_Any->name;
}

// One type for two of the same family. Tuples of one length keep what their elements share, so
// that the state in what `iterate` returns keeps its type whatever the items are.
static Value *merge_relatives(Value *a, Value *b) {
  int length = fixed_length(a);
  if (!has_name(a, name_Tuple) || length < 0 || length != fixed_length(b))
    return family_of(a)->wrapper;
  Value **elements = NEW_ARRAY(Value *, length);
  for (int i = 0; i < length; i++) {
    Value *x = parameter((DataType *)a, i);
    Value *y = parameter((DataType *)b, i);
    elements[i] = is_subtype(x, y) ? y : is_subtype(y, x) ? x : ANY;
  }
  return tuple_type(elements, length);
}

enum { MOST_WAYS = 16 };

// In how many ways the unions in a type can be decided, counted until that passes MOST_WAYS. Each
// tuple around them doubles the count, which bounds their nesting too.
static int count_ways(Value *type) {
  if (is_union(type))
    return count_ways(((UnionType *)type)->a) + count_ways(((UnionType *)type)->b);
  if (!has_name(type, name_Tuple) || !((DataType *)type)->is_loose) return 1;
  int ways = 2;
  for (int i = 0; i < ((DataType *)type)->count && ways <= MOST_WAYS; i++)
    ways *= count_ways(parameter((DataType *)type, i));
  return ways > MOST_WAYS ? MOST_WAYS + 1 : ways;
}

Value *without_many_ways(Value *type) {
  int length = has_name(type, name_Tuple) ? fixed_length(type) : -1;
  if (length < 0 || count_ways(type) <= MOST_WAYS) return type;
  Value **elements = NEW_ARRAY(Value *, length);
  for (int i = 0; i < length; i++) {
    Value *element = parameter((DataType *)type, i);
    elements[i] = count_ways(element) > 1 ? ANY : element;
  }
  return tuple_type(elements, length);
}

static Value *join_types(Value *a, Value *b) {
  if (is_subtype(b, a)) return a;
  if (is_subtype(a, b)) return b;
  Value *both = union_type((Value *[]){without_many_ways(a), without_many_ways(b)}, 2);
  ValueList members = members_of(both);
  if (members.count <= LARGEST_UNION) return both;
  ValueList families = {0};
  for (int i = 0; i < members.count; i++) {
    int k = 0;
    while (k < families.count && family_of(families.items[k]) != family_of(members.items[i])) k++;
    if (k == families.count)
      PUSH(families, members.items[i]);
    else
      families.items[k] = merge_relatives(families.items[k], members.items[i]);
  }
  if (families.count <= LARGEST_UNION) return union_type(families.items, families.count);
  Value *common = bottom_type;
  for (int i = 0; i < families.count; i++)
    common = type_join(common, family_of(families.items[i])->wrapper);
  return common;
}

// Equal UnionAlls can be spelled differently, and a union of types would keep only one spelling.
static const Fact *without_spelling(const Fact *fact) {
  return fact->constant && is_union_all(fact->constant) ? fact_of_type(VALUE(type_UnionAll)) : fact;
}

const Fact *join_facts(const Fact *a, const Fact *b) {
  if (a != b && !is_never(a) && !is_never(b)) {
    a = without_spelling(a);
    b = without_spelling(b);
  }
  if (fact_includes(a, b)) return a;
  if (fact_includes(b, a)) return b;
  if (a->type != b->type) return fact_of_type(join_types(a->type, b->type));
  if (!(a->fields || b->fields)) return fact_of_type(a->type);
  int count = field_count((DataType *)a->type);
  const Fact **fields = NEW_ARRAY(const Fact *, count);
  for (int i = 0; i < count; i++) fields[i] = join_facts(field_fact(a, i), field_fact(b, i));
  return fact_of_fields(a->type, fields, count);
}

const Fact *fact_within(const Fact *fact, Value *type) {
  if (fact->constant) return value_isa(fact->constant, type) ? fact : NEVER_FACT;
  if (is_subtype(fact->type, type)) return fact;
  Value *common = intersect(fact->type, type);
  // The intersection may be too large; it must not lose what was known.
  return is_subtype(common, fact->type) ? fact_of_type(common) : fact;
}

const Fact *fact_without(const Fact *fact, Value *type) {
  ValueList members = members_of(fact->type);
  ValueList kept = {0};
  for (int i = 0; i < members.count; i++)
    if (!is_subtype(members.items[i], type)) PUSH(kept, members.items[i]);
  return kept.count == members.count ? fact : fact_of_type(union_type(kept.items, kept.count));
}
