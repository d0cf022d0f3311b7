// Sameness of spelling (`===`), and the hashes that go with it and with equality.
//
// Two types are identical if they differ at most in the names of bound variables. They are equal
// (`==`) if each is a subtype of the other, as Tuple{Union{A,B}} and Union{Tuple{A},Tuple{B}} are.
// Interning must give Vector{X} one address for all equal X, so parameter_hash() has to ignore
// whatever equal types can differ in: the order of members, `where`s, and where unions stand.
#include "runtime/types/internal.h"

// Arbitrary hashes for what has no spelling of its own.
enum { HASH_OF_VARIABLE = 0x51ed, HASH_OF_BOTTOM = 0xb077 };

// Two variables that `where`s bind at the same place in the two types under comparison.
typedef struct Pairing {
  const TypeVar *a, *b;
  const struct Pairing *outer;
} Pairing;

static bool identical(Value *a, Value *b, const Pairing *pairs);

static bool identical_vars(const TypeVar *a, const TypeVar *b, const Pairing *pairs) {
  for (; pairs; pairs = pairs->outer)
    if (pairs->a == a || pairs->b == b) return pairs->a == a && pairs->b == b;
  return a == b;
}

static bool identical_datatypes(const DataType *a, const DataType *b, const Pairing *pairs) {
  if (!a->has_free_vars || !b->has_free_vars) return false; // interned, and not one pointer
  if (a->name != b->name || a->count != b->count) return false;
  for (int i = 0; i < max_int(stored_count(a), stored_count(b)); i++)
    if (!identical(parameter(a, i), parameter(b, i), pairs)) return false;
  return true;
}

static bool identical(Value *a, Value *b, const Pairing *pairs) {
  if (!a || !b) return a == b;
  if (a == b && (!pairs || !is_open(a))) return true;
  if (a->type != b->type || type_depth(a).wheres != type_depth(b).wheres) return false;
  check_stack();
  if (is_datatype(a)) return identical_datatypes(AS_DATATYPE(a), AS_DATATYPE(b), pairs);
  if (is_type_var(a)) return identical_vars(AS_VAR(a), AS_VAR(b), pairs);
  if (is_union(a))
    return identical(AS_UNION(a)->a, AS_UNION(b)->a, pairs) &&
           identical(AS_UNION(a)->b, AS_UNION(b)->b, pairs);
  if (is_vararg(a))
    return identical(AS_VARARG(a)->element, AS_VARARG(b)->element, pairs) &&
           identical(AS_VARARG(a)->length, AS_VARARG(b)->length, pairs);
  if (!is_union_all(a)) return values_identical(a, b);
  Pairing pair = {AS_UNION_ALL(a)->var, AS_UNION_ALL(b)->var, pairs};
  return identical(pair.a->lb, pair.b->lb, pairs) && identical(pair.a->ub, pair.b->ub, pairs) &&
         identical(AS_UNION_ALL(a)->body, AS_UNION_ALL(b)->body, &pair);
}

bool types_identical(Value *a, Value *b) { return identical(a, b, NULL); }

bool parameters_equal(Value *a, Value *b) {
  if (has_name(a, name_Type) && has_name(b, name_Type)) return types_identical(a, b);
  if (is_type(a) && is_type(b)) return types_equal(a, b);
  if (is_vararg(a) && is_vararg(b))
    return AS_VARARG(a)->length == AS_VARARG(b)->length &&
           parameters_equal(AS_VARARG(a)->element, AS_VARARG(b)->element);
  return types_identical(a, b);
}

// A shape is like a Bloom filter of the types in a tuple, together with its depth of nesting. Both
// unions and tuples combine shapes by `|` and maximum, and a tuple only rotates each element's bits
// by its position. So Tuple{Union{A,B}} and Union{Tuple{A},Tuple{B}} have the same shape.
static TupleShape covering(TupleShape a, TupleShape b) {
  return (TupleShape){a.bits | b.bits, max_int(a.height, b.height)};
}

static TupleShape shape_of(Value *element) {
  element = unwrap(element);
  if (is_vararg(element)) return shape_of(AS_VARARG(element)->element);
  if (is_union(element))
    return covering(shape_of(AS_UNION(element)->a), shape_of(AS_UNION(element)->b));
  if (is_tuple_type(element)) return AS_DATATYPE(element)->shape;
  uint64_t hash = hash_mix(0, parameter_hash(element));
  return (TupleShape){(uint64_t)1 << (hash % 64) | (uint64_t)1 << (hash / 64 % 64), 0};
}

TupleShape tuple_shape(const DataType *tuple) {
  enum { POSITIONS = 8 }; // later elements are left out
  TupleShape shape = {(uint64_t)1 << (tuple->count % 64), 1};
  for (int i = 0; i < tuple->count && i < POSITIONS; i++) {
    TupleShape item = shape_of(parameter(tuple, i));
    int turn = 7 * i + 1;
    shape = covering(shape,
                     (TupleShape){item.bits << turn | item.bits >> (64 - turn), item.height + 1});
  }
  return shape;
}

static uint64_t hash_shape(TupleShape shape) {
  return hash_mix((uint64_t)shape.height, shape.bits);
}

// Sums the hashes of the members that are not tuples, and gathers the shapes of those that are.
static uint64_t hash_members(Value *type, TupleShape *shape) {
  uint64_t sum = 0;
  for (Value *rest = type; rest;) {
    Value *member = unwrap(next_member(&rest));
    if (is_union(member))
      sum += hash_members(member, shape);
    else if (is_tuple_type(member))
      *shape = covering(*shape, AS_DATATYPE(member)->shape);
    else
      sum += parameter_hash(member);
  }
  return sum;
}

uint64_t parameter_hash(Value *parameter) {
  if (is_datatype(parameter)) {
    const DataType *type = AS_DATATYPE(parameter);
    if (type->is_loose) return hash_shape(type->shape);
    return type->has_free_vars ? type->name->hash : type->hash;
  }
  if (is_union(parameter) || is_union_all(parameter)) {
    TupleShape shape = {0};
    uint64_t sum = hash_members(parameter, &shape);
    return shape.height ? sum + hash_shape(shape) : sum;
  }
  if (is_type_var(parameter)) return HASH_OF_VARIABLE;
  if (parameter == bottom_type || parameter == bare_vararg) return HASH_OF_BOTTOM;
  if (is_vararg(parameter)) return hash_mix(1, parameter_hash(AS_VARARG(parameter)->element));
  return value_hash(parameter);
}

uint64_t type_hash(Value *type) {
  if (is_type_var(type)) return hash_mix(0, (uintptr_t)type);
  Value *body = unwrap(type);
  if (!is_datatype(body)) return hash_mix(0, parameter_hash(type));
  return AS_DATATYPE(body)->hash + (body != type);
}
