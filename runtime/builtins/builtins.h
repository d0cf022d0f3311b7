// Builtins: the functions of Core, written in C. They have no methods. docs/library.md says what
// each one does.
//
// A row gives the C name, the name in Core, the fewest and most arguments, the effect, and a type
// that holds every result. Inference knows better for many of them (jit/ir/builtin_facts.c), and
// codegen does the common ones inline; any other is simply called.
#pragma once

#include "runtime/builtins/intrinsics.h"
#include "runtime/dispatch/builtin.h"
#include "runtime/object/module.h"

enum { MANY = INT32_MAX };

// clang-format off
#define BUILTINS(X)                                                                                \
  /* values.c */                                                                                   \
  X(identical,          "===",                2, 2,    NONE,   Bool)                               \
  X(isa,                "isa",                2, 2,    NONE,   Bool)                               \
  X(type_of,            "typeof",             1, 1,    NONE,   DataType)                           \
  X(dispatch_type,      "dispatch_type",      1, 1,    NONE,   DataType)                           \
  X(exact_type,         "Typeof",             1, 1,    NONE,   DataType)                           \
  X(typeassert,         "typeassert",         2, 2,    NONE,   Any)                                \
  X(select,             "select",             3, 3,    NONE,   Any)                                \
  X(object_hash,        "object_hash",        1, 1,    NONE,   UInt64)                             \
  X(tuple,              "tuple",              0, MANY, NONE,   Any)                                \
  X(tuple_slice,        "tuple_slice",        3, 3,    NONE,   Any)                                \
  X(new_struct,         "new_struct",         1, MANY, READS,  Any)                                \
  X(named_tuple,        "named_tuple",        2, 2,    NONE,   Any)                                \
  X(without_keys,       "without_keys",       2, 2,    NONE,   Any)                                \
  X(nfields,            "nfields",            1, 1,    NONE,   Int64)                              \
  X(getfield,           "getfield",           2, 3,    READS,  Any)                                \
  X(setfield,           "setfield!",          3, 4,    WRITES, Any)                                \
  X(unsafe_setfield,    "unsafe_setfield!",   3, 3,    WRITES, Any)                                \
  X(isdefined,          "isdefined",          2, 3,    READS,  Bool)                               \
  X(box_get,            "box_get",            2, 2,    READS,  Any)                                \
  /* types.c */                                                                                    \
  X(subtype,            "<:",                 2, 2,    NONE,   Bool)                               \
  X(apply_type,         "apply_type",         1, MANY, NONE,   Any)                                \
  X(type_var,           "type_var",           3, 3,    NONE,   TypeVar)                            \
  X(union_all,          "union_all",          2, 2,    NONE,   Any)                                \
  X(fieldtype,          "fieldtype",          2, 2,    NONE,   Any)                                \
  X(type_parameters,    "type_parameters",    1, 1,    NONE,   Any)                                \
  X(type_super,         "type_super",         1, 1,    NONE,   DataType)                           \
  X(type_field_names,   "type_field_names",   1, 1,    NONE,   Any)                                \
  X(type_field_count,   "type_field_count",   1, 1,    NONE,   Int64)                              \
  X(type_is,            "type_is",            2, 2,    NONE,   Bool)                               \
  X(type_size,          "type_size",          1, 1,    NONE,   Int64)                              \
  X(element_size,       "element_size",       1, 1,    NONE,   Int64)                              \
  X(type_join,          "type_join",          2, 2,    NONE,   Any)                                \
  X(type_intersect,     "type_intersect",     2, 2,    NONE,   Any)                                \
  /* memory.c */                                                                                   \
  X(buffer_new,         "buffer_new",         2, 2,    READS,  Any)                                \
  X(buffer_get,         "buffer_get",         2, 2,    READS,  Any)                                \
  X(buffer_set,         "buffer_set!",        3, 3,    WRITES, Any)                                \
  X(buffer_isassigned,  "buffer_isassigned",  2, 2,    READS,  Bool)                               \
  X(buffer_move,        "buffer_move!",       5, 5,    WRITES, Nothing)                            \
  X(buffer_clear,       "buffer_clear!",      3, 3,    WRITES, Nothing)                            \
  X(buffer_offset,      "buffer_offset",      2, 2,    NONE,   Any)                                \
  X(tuple_buffer,       "tuple_buffer",       2, 2,    READS,  Any)                                \
  X(tuple_from_buffer,  "tuple_from_buffer",  2, 2,    READS,  Any)                                \
  X(pointer_load,       "pointer_load",       2, 2,    READS,  Any)                                \
  X(pointer_store,      "pointer_store!",     3, 3,    WRITES, Any)                                \
  X(object_address,     "object_address",     1, 1,    READS,  Any)                                \
  X(keep_alive,         "keep_alive",         1, 1,    WRITES, Nothing)                            \
  X(opaque,             "opaque",             1, 1,    WRITES, Any)                                \
  X(string_new,         "string_new",         1, 1,    READS,  String)                             \
  X(string_length,      "string_length",      1, 1,    NONE,   Int64)                              \
  X(string_byte,        "string_byte",        2, 2,    READS,  UInt8)                              \
  X(string_pointer,     "string_pointer",     1, 1,    READS,  Any)                                \
  X(symbol_from_string, "symbol_from_string", 1, 1,    NONE,   Symbol)                             \
  X(symbol_to_string,   "symbol_to_string",   1, 1,    NONE,   String)                             \
  /* control.c */                                                                                  \
  X(throw,              "throw",              1, 1,    NONE,   Any)                                \
  X(rethrow_exception,  "rethrow_exception",  0, 1,    READS,  Any)                                \
  X(current_exception,  "current_exception",  0, 0,    READS,  Any)                                \
  X(pop_exception,      "pop_exception",      0, 0,    WRITES, Nothing)                            \
  X(apply,              "apply",              1, MANY, WRITES, Any)                                \
  X(invoke,             "invoke",             2, MANY, WRITES, Any)                                \
  X(invokelatest,       "invokelatest",       1, MANY, WRITES, Any)                                \
  X(applicable,         "applicable",         1, MANY, READS,  Bool)                               \
  X(has_method,         "has_method",         1, 1,    READS,  Bool)                               \
  X(return_type,        "return_type",        1, 1,    READS,  Any)                                \
  X(limit,              "limit",              1, 1,    NONE,   Int64)                              \
  X(eval_in,            "eval_in",            2, 2,    WRITES, Any)                                \
  X(make_expr,          "make_expr",          1, MANY, READS,  Any)                                \
  X(note_handlers,      "note_handlers",      2, 2,    WRITES, Nothing)                            \
  X(foreign_call,       "foreign_call",       4, MANY, WRITES, Any)                                \
  /* define.c */                                                                                   \
  X(declare_function,   "declare_function",   2, 2,    WRITES, Any)                                \
  X(declare_global,     "declare_global",     2, 3,    WRITES, Nothing)                            \
  X(declare_const,      "declare_const",      3, 3,    WRITES, Any)                                \
  X(declare_type,       "declare_type",       7, 7,    WRITES, Any)                                \
  X(set_supertype,      "set_supertype",      2, 2,    WRITES, Nothing)                            \
  X(complete_type,      "complete_type",      2, MANY, WRITES, Any)                                \
  X(document,           "document",           3, 3,    WRITES, Nothing)                            \
  X(keyword_marker,     "keyword_marker",     1, 1,    NONE,   Any)
// clang-format on

#define BUILTIN_ID(name, ...) BUILTIN_##name,
typedef enum { BUILTINS(BUILTIN_ID) INTRINSICS(BUILTIN_ID) BUILTIN_COUNT } BuiltinId;

// The arguments do not include the builtin itself, and their number is in range.
#define DECLARE_BUILTIN(name, ...) Value *builtin_##name(Value **args, int count);
BUILTINS(DECLARE_BUILTIN)
INTRINSICS(DECLARE_BUILTIN)
#define DEFINE_BUILTIN(name)                                                                       \
  Value *builtin_##name(Value **args __attribute__((unused)), int count __attribute__((unused)))

extern const Builtin builtins[BUILTIN_COUNT];

// The builtin with this name as a value, or NULL. Each has a type of its own, like any function.
Value *new_builtin_value(Symbol *name);

// These check one argument of the builtin called `who`, and throw a TypeError.
Value *expect(Value *value, DataType *type, const char *who);
Value *expect_family(Value *value, TypeName *name, const char *who);
Value *expect_type(Value *value, const char *who);
int64_t expect_int(Value *value, const char *who);

// The function and arguments that `apply` calls, given its own.
ValueList splatted_call(Value **args, int count);

// The field that a name or a number from 1 selects, counted from 0; or -1.
int select_field(DataType *type, Value *selector);
// A named tuple type without the fields whose names are in the tuple `unwanted`.
DataType *type_without_keys(DataType *type, Value *unwanted);
// Whether `setfield!` refuses the type. The fields of an Array or a Dict say which memory may be
// touched, so only the library changes them.
bool has_private_fields(const TypeName *name);
