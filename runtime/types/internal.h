// What the files of this folder share with each other and with no one else.
#pragma once

#include "runtime/object/error.h"
#include "runtime/types/types.h"

#undef NDEBUG // TEMP
#include <assert.h>

// Past each of these comes an error; docs/limits.md lists them.
enum {
  MAX_TUPLE_LENGTH = 100000000,
  MAX_TYPE_DEPTH = 100000,
  MAX_WHERE_DEPTH = 500,
  MAX_SUBTYPE_STEPS = 10000000,
};

#define AS_DATATYPE(type) ((DataType *)(type))
#define AS_UNION(type) ((UnionType *)(type))
#define AS_UNION_ALL(type) ((UnionAll *)(type))
#define AS_VAR(type) ((TypeVar *)(type))
#define AS_VARARG(type) ((Vararg *)(type))

static inline bool is_tuple_type(const Value *v) { return has_name(v, name_Tuple); }
static inline bool is_type_or_var(const Value *v) { return is_type(v) || is_type_var(v); }
static inline bool has_bounds(const TypeVar *var) {
  return var->lb != bottom_type || var->ub != ANY;
}
static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }
// How many entries `parameters` really has.
static inline int stored_count(const DataType *type) { return type->is_uniform ? 1 : type->count; }

// has_free_vars(), inline.
static inline bool is_open(const Value *v) {
  if (is_datatype(v)) return AS_DATATYPE(v)->has_free_vars;
  if (is_union_all(v)) return AS_UNION_ALL(v)->has_free_vars;
  if (is_union(v)) return AS_UNION(v)->has_free_vars;
  return is_type_var(v) || (is_vararg(v) && has_free_vars((Value *)v));
}

// A tuple type seen as some leading elements and then, perhaps, a repeated one.
typedef struct {
  DataType *tuple;
  int leading;
  Value *repeated; // NULL without a Vararg
  Value *length;   // the Vararg's N, or NULL
} Elements;

static inline Elements elements_of(DataType *tuple) {
  assert(tuple->name == name_Tuple);
  if (!is_variadic(tuple)) return (Elements){tuple, tuple->count, NULL, NULL};
  Vararg *tail = AS_VARARG(parameter(tuple, tuple->count - 1));
  assert(tail->element && (!tail->length || is_type_var(tail->length))); // see tuple_type()
  return (Elements){tuple, tuple->count - 1, tail->element, tail->length};
}
static inline Value *element_at(const Elements *elements, int i) {
  return i < elements->leading ? parameter(elements->tuple, i) : elements->repeated;
}
// The index from which all elements are the same.
static inline int steady_from(const Elements *elements) {
  return elements->tuple->is_uniform ? 0 : elements->leading;
}

// Steps through a union without allocating: `for (Value *rest = u; rest;) next_member(&rest)`.
static inline Value *next_member(Value **rest) {
  Value *whole = *rest;
  *rest = is_union(whole) ? AS_UNION(whole)->b : NULL;
  return is_union(whole) ? AS_UNION(whole)->a : whole;
}

// intern.c

extern Map interned_types; // by hash
// The type with these parameters, unchecked. A uniform tuple passes one parameter for `count`.
DataType *instantiate(TypeName *name, Value **parameters, int count, bool is_uniform);
// How deeply a type or a parameter is nested, and the greater of two such measures.
Depth type_depth(Value *type);
static inline Depth deeper(Depth a, Depth b) {
  return (Depth){max_int(a.parameters, b.parameters), max_int(a.wheres, b.wheres)};
}

// identity.c

// A hash of a parameter that is the same for types that are equal but spelled differently.
uint64_t parameter_hash(Value *parameter);
TupleShape tuple_shape(const DataType *tuple);
// Whether two parameters, which may be values or Varargs, are the same.
bool parameters_equal(Value *a, Value *b);

// declare.c

// Whether `ancestor` is `name` or the name of one of its supertypes.
bool inherits(const TypeName *name, const TypeName *ancestor);
// The supertype of `type` that has the name `ancestor`, which it must inherit.
DataType *ancestor_named(DataType *type, const TypeName *ancestor);

// unions.c

Value *union_of_two(Value *a, Value *b);

// variables.c

typedef LIST(TypeVar *) VarList;
// Appends the free variables of `type` that the list lacks.
void collect_free_vars(Value *type, VarList *vars);

// How a variable is used. A covariant use is one under nothing but tuples and unions.
typedef struct {
  int covariant; // a use in a Vararg counts twice, and one in a tuple that is a bound counts too
  bool is_invariant, is_in_bound;
} Uses;
Uses uses_of(const TypeVar *var, Value *type);
// The diagonal rule: a variable used more than once, and only covariantly, is a concrete type.
static inline bool is_diagonal(Uses uses) { return uses.covariant > 1 && !uses.is_invariant; }
// A variable need not be concrete if its declared lower bound is not.
static inline bool waives_diagonal_rule(const TypeVar *var) {
  return var->lb != bottom_type && !is_concrete(var->lb) && !has_name(var->lb, name_Type);
}
// A type that includes `type` whatever `var` stands for. It may mention the bounds of `var`.
Value *eliminate_var(Value *type, TypeVar *var);
// `type` without the `where`s that only restate a bound, as in `Tuple{T} where T<:Real`.
Value *drop_needless_vars(Value *type);
// `type` with each `where` that concerns only one element of a tuple moved into that element.
Value *narrow_scopes(Value *type);

// substitute.c

// Like substitute(), but throws if a type gets a parameter that its declaration forbids.
Value *substitute_checked(Value *type, TypeVar **vars, Value **values, int count);
// The same, but gives Union{} in place of the error.
Value *substitute_or_bottom(Value *type, TypeVar **vars, Value **values, int count);
Value *replace_var(Value *type, TypeVar *var, Value *value);

// apply.c

// Whether the declaration allows these parameters. The second throws if it does not.
bool parameters_suit(const TypeName *name, Value **parameters);
void check_parameters(TypeName *name, Value **parameters);
// Whether `value` is a tuple of symbols.
bool is_name_tuple(const Value *value);

// answers.c

typedef enum {
  ASK_SUBTYPE,
  ASK_INTERSECTION,
  ASK_UNION,
  ASK_JOIN,
  ASK_ORDER,
  QUESTION_COUNT
} Question;
// `work_out(a, b)`, which is not called if it recently was.
Value *remembered(Question question, Value *a, Value *b, Value *(*work_out)(Value *, Value *));
// A new supertype may outdate any answer.
void forget_answers(void);
void forget_applications(void);

// disjoint.c

// If these say no, the types may still be disjoint.
bool plainly_disjoint(Value *a, Value *b);
bool misses_every_member(Value *a, Value *b);

// intersect.c

// Whether `type` has a Type{X} as a member or a tuple element. If not, a value in it has its whole
// concrete type in it.
bool may_hold_types(Value *type);
