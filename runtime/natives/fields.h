// The library's structs, from C. Their fields are always matched by name, so a change on one side
// alone cannot pass in silence.
#pragma once

#include "runtime/object/layout.h"

#include <stddef.h>

typedef struct {
  Symbol *name;
  Value *value;
} NamedValue;

#define FIELD(name, value) ((NamedValue){SYM(#name), VALUE(value)})
// An array of FIELDs and their count, as two arguments.
#define FIELDS(...)                                                                                \
  (NamedValue[]){__VA_ARGS__}, (int)(sizeof((NamedValue[]){__VA_ARGS__}) / sizeof(NamedValue))

// A struct that a library module declares. Throws unless these are all its fields, in any order.
Value *library_struct(Symbol *module, Symbol *name, const NamedValue *fields, int count);
#define BASE_STRUCT(name, ...) library_struct(SYM("Base"), SYM(#name), FIELDS(__VA_ARGS__))
#define VITRO_STRUCT(name, ...) library_struct(SYM("Vitro"), SYM(#name), FIELDS(__VA_ARGS__))

Value *named_tuple_of(const NamedValue *fields, int count);
#define NAMED_TUPLE(...) named_tuple_of(FIELDS(__VA_ARGS__))

// Throws if there is no such field.
Value *field_named(Value *object, Symbol *name);

// Where speed matters, C declares the layout too, and asserts that each member is the library's
// field of the same name. `offset` counts from the start of the payload.
bool has_field_at(DataType *type, const char *name, size_t offset, size_t size);
// For a C struct that starts with the box's header.
#define SHARES_FIELD(box, member)                                                                  \
  has_field_at((box)->header.type, #member,                                                        \
               (size_t)((char *)&(box)->member - (char *)payload(VALUE(box))),                     \
               sizeof(__typeof__((box)->member)))
