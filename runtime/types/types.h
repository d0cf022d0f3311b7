// Types, which are values too. A type is a DataType, a Union, a UnionAll or Union{}; a TypeVar or a
// Vararg may stand inside one. Each type is a set of values:
//
//   Int, Real, Vector{Int}     DataType: a declared name, with a value for each parameter
//   Union{Int,Nothing}         Union: the values of any member
//   Vector{T} where T<:Real    UnionAll: the union over all values of the TypeVar T
//   Union{}                    the bottom type, which has no values
//
// DataTypes are interned, so two equal types without free variables that are both DataTypes with
// the same name and equal parameters are one pointer, and a concrete type is compared with `==`.
// The exception is Type{X}, which keeps the spelling of X.
#pragma once

#include "runtime/object/value.h"

typedef struct Layout Layout;
typedef struct MethodTable MethodTable;

typedef enum {
  NAME_ABSTRACT,
  NAME_IMMUTABLE,
  NAME_MUTABLE,
  NAME_PRIMITIVE, // plain bits, such as Int64
  NAME_OPAQUE,    // a C struct that programs cannot build or change, such as String or Module
} NameKind;

// What all the types from one declaration share: `Vector{Int}` and `Matrix` have the name `Array`.
typedef struct TypeName {
  Value header;
  Symbol *name;      // visible
  Module *module;    // visible
  Value *wrapper;    // visible: `generic` inside a UnionAll for each parameter
  DataType *generic; // the declaration itself, with its own TypeVars as parameters
  uint64_t hash;
  NameKind kind;
  int primitive_size;
  int field_count;
  int initialized_count; // how many leading fields every constructor sets
  Symbol **field_names;
  bool *const_fields; // NULL if there are none
  bool is_complete;   // complete_type() has run
  bool is_function;   // the type of a named function or a closure
  bool is_closure;
  bool is_exposed;           // the address of one of its objects has been taken, or may be
  bool is_assumed_private;   // some compiled code relies on that not being so
  bool super_has_bounds;     // its supertype may forbid parameters that its own bounds allow
  LIST(DataType *) subtypes; // the `generic` of each declaration that names this as its supertype
  const struct Builtin *builtin; // what the one value of this type does, if it is a builtin
  MethodTable *tables[4];        // owned by dispatch/
} TypeName;

// How far down a type goes: through parameters, and through `where`s.
typedef struct {
  int parameters, wheres;
} Depth;

// A hash of a tuple type that is the same however its unions are distributed; see identity.c.
typedef struct {
  uint64_t bits;
  int height;
} TupleShape;

struct DataType {
  Value header;
  TypeName *name; // visible
  // A tuple whose elements are all one type stores it once, so read them with parameter().
  Value **parameters;
  int count;
  bool is_uniform;
  bool has_free_vars;
  bool is_concrete; // some value has exactly this type
  bool is_loose;    // a tuple with a union, a `where` or a Vararg in it, so not its only spelling
  bool holds_types; // a tuple with a Type{X} among its elements, or among theirs
  uint8_t rank;     // owned by unions.c
  Depth depth;
  uint64_t hash;
  TupleShape shape;    // of a tuple
  DataType *super;     // filled on demand: use supertype()
  Value **field_types; // filled on demand: use field_type()
  DataType *as_type;   // filled on demand: use type_of_type()
  Layout *layout;      // owned by object/layout.c
};

// Unions are flat and in a canonical order, no member includes another, and `a` is never a union.
typedef struct {
  Value header;
  Value *a, *b; // visible
  bool has_free_vars;
  Depth depth;
  DataType *as_type;
} UnionType;

typedef struct {
  Value header;
  Symbol *name;   // visible
  Value *lb, *ub; // visible: the lower and upper bounds
} TypeVar;

typedef struct {
  Value header;
  TypeVar *var; // visible
  Value *body;  // visible
  bool has_free_vars;
  Depth depth;
  DataType *as_type;
} UnionAll;

// The last parameter of a tuple type that has no fixed length.
typedef struct {
  Value header;
  Value *element; // visible as T; NULL in the bare `Vararg`, which stands for Vararg{Any}
  Value *length;  // visible as N: NULL or a TypeVar; an Int only outside a tuple type
} Vararg;

// The types that exist before the library does. create_core_types() says what each one is.
// clang-format off
#define CORE_TYPES(X)                                                                              \
  X(Any) X(DataType) X(Union) X(UnionAll) X(TypeVar) X(TypeofVararg) X(TypeofBottom) X(TypeName)   \
  X(Module) X(Symbol) X(Nothing) X(Function) X(Builtin) X(Box) X(KeywordBody)                       \
  X(Number) X(Real) X(AbstractFloat) X(Integer) X(Signed) X(Unsigned) X(Bool)                      \
  X(Int8) X(Int16) X(Int32) X(Int64) X(Int128) X(UInt8) X(UInt16) X(UInt32) X(UInt64) X(UInt128)   \
  X(Float32) X(Float64) X(AbstractChar) X(Char) X(AbstractString) X(String)
// clang-format on
#define CORE_FAMILIES(X) X(Type) X(Tuple) X(NamedTuple) X(Ref) X(Ptr) X(Buffer)

#define DECLARE_TYPE(name) extern DataType *type_##name;
#define DECLARE_FAMILY(name) extern TypeName *name_##name;
CORE_TYPES(DECLARE_TYPE)
CORE_FAMILIES(DECLARE_FAMILY)
extern Value *bottom_type; // Union{}
extern Value *bare_vararg; // Vararg
#define ANY VALUE(type_Any)

// Makes the types above, owned by `core`, and sets symbol_type_word. Call it before all else.
void create_core_types(Module *core);

static inline bool is_datatype(const Value *v) { return v->type == type_DataType; }
static inline bool is_union(const Value *v) { return v->type == type_Union; }
static inline bool is_union_all(const Value *v) { return v->type == type_UnionAll; }
static inline bool is_type_var(const Value *v) { return v->type == type_TypeVar; }
static inline bool is_vararg(const Value *v) { return v->type == type_TypeofVararg; }
// Whether `type` is the type of types: DataType, Union, UnionAll or typeof(Union{}).
static inline bool is_kind(const DataType *type) {
  return type == type_DataType || type == type_Union || type == type_UnionAll ||
         type == type_TypeofBottom;
}
static inline bool is_type(const Value *v) { return is_kind(v->type); }
static inline bool is_concrete(const Value *v) {
  return is_datatype(v) && ((const DataType *)v)->is_concrete;
}
// A primitive type as wide as one of the machine's integers. Any other is just a run of bytes.
static inline bool is_scalar_type(const DataType *type) {
  int size = type->name->primitive_size;
  return type->name->kind == NAME_PRIMITIVE && type->is_concrete && size <= 16 &&
         (size & (size - 1)) == 0;
}
static inline bool has_name(const Value *v, const TypeName *name) {
  return is_datatype(v) && ((const DataType *)v)->name == name;
}
static inline Value *parameter(const DataType *type, int i) {
  return type->parameters[type->is_uniform ? 0 : i];
}
// Whether a tuple type ends in a Vararg.
static inline bool is_variadic(const DataType *tuple) {
  return tuple->count > 0 && is_vararg(parameter(tuple, tuple->count - 1));
}

// Declaring. A declaration has two steps because its supertype and fields may mention it.

// The caller then fills in the field names or the primitive size.
TypeName *declare_type(Module *module, Symbol *name, NameKind kind, TypeVar **vars, int count);
// Optional: gives the supertype early, for field types whose bounds depend on it.
void set_supertype(TypeName *name, DataType *super);
// `super` and the name's `field_count` field types are written in terms of its variables.
void complete_type(TypeName *name, DataType *super, Value **field_types);

// Building. These throw on a bad parameter, and copy the arrays they are given.

// `head{parameters...}`, where `head` is a UnionAll, Tuple, Union or Vararg. Checks the bounds.
Value *apply_type(Value *head, Value **parameters, int count);
// A tuple type; Union{} if an element is. A final Vararg with a known length is expanded.
Value *tuple_type(Value **elements, int count);
Value *uniform_tuple_type(Value *element, int count);
Value *vararg_type(Value *element, Value *length);
Value *union_type(Value **members, int count);
TypeVar *new_type_var(Symbol *name, Value *lower, Value *upper);
// `body where var`, simplified if the variable is unused or is the whole body.
Value *union_all(TypeVar *var, Value *body);
// `body where var`, never simplified: a method's variables must line up with its statics.
Value *bind_var(TypeVar *var, Value *body);
// Type{type}.
DataType *type_of_type(Value *type);
// Checks no bounds. A tuple type that a value makes impossible becomes Union{}.
Value *substitute(Value *type, TypeVar **vars, Value **values, int count);

// Looking inside.

// The body under all of a type's `where`s, and the reverse: `body` under those of `original`.
Value *unwrap(Value *type);
Value *rewrap(Value *body, Value *original);
// Appends the members of a union; any other type is its own one member, and Union{} has none.
void union_members(Value *type, ValueList *members);
bool has_free_vars(Value *type);
// A type without free variables that includes `type`, whatever its variables stand for.
Value *close_type(Value *type);
bool mentions_var(Value *type, const TypeVar *var);
DataType *supertype(DataType *type);
// Tuples and named tuples have fields too. The count is -1 where the parameters leave it open.
int field_count(DataType *type);
Value *field_type(DataType *type, int i);
// NULL for a tuple's field.
Symbol *field_name(DataType *type, int i);
// -1 if there is no such field.
int field_index(DataType *type, Symbol *name);

// Relations. A free variable stands for one unknown type within its bounds.

// `a === b` for two types, TypeVars or Varargs: the same structure, whatever the bound variables
// are called. The hash agrees with it.
bool types_identical(Value *a, Value *b);
uint64_t type_hash(Value *type);
bool is_subtype(Value *a, Value *b);
bool types_equal(Value *a, Value *b);
bool value_isa(Value *value, Value *type);
// A type that holds every value common to both, and has no free variables. It is exact if one
// includes the other and may otherwise be too large, never too small.
Value *intersect(Value *a, Value *b);
// intersect() leaves out a bound that mentions another variable, as in `A{T,V<:Vector{T}}`. This
// puts back those of the declaration, which every instance obeys.
Value *within_declared_bounds(Value *type);
// The closest common supertype without a union, as Julia's `typejoin`.
Value *type_join(Value *a, Value *b);

// Whether `arguments <: signature`. If so, `statics` receives a value for each of the signature's
// outer `where` variables, outermost first. Where the arguments leave one unbound, or not the same
// for every call they admit, it receives a TypeVar whose bounds hold whatever it may be.
bool match_signature(Value *arguments, Value *signature, Value **statics);
// Whether a method with signature `a` should be preferred to one with `b` where both apply.
bool is_more_specific(Value *a, Value *b);

// Purging; see load/purge.c and object/weak.h.

int interned_type_count(void);
void weaken_types(void);
// Visits a declaration and all those below it.
void for_each_declaration(TypeName *name, void (*action)(TypeName *));
// These run inside the collector. The first two ask whether the program is likely to make this very
// type again, and the third whether any call can still fit a method's signature.
bool may_recur(const void *type);
bool signature_may_recur(Value *signature);
bool signature_may_fit(Value *signature);
