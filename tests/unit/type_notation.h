// Lets tests write types as Julia does: read_type("Tuple{T,Vec{T}} where T<:Real").
// Besides the core types it knows a small hierarchy of its own, made by declare_test_types().
#pragma once

#include "runtime/types/types.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static Map known_types;

typedef struct {
  const char *next;
  LIST(TypeVar *) scope;
} Reader;

static inline bool accept_text(Reader *reader, const char *text) {
  while (*reader->next == ' ') reader->next++;
  if (strncmp(reader->next, text, strlen(text)) != 0) return false;
  reader->next += strlen(text);
  return true;
}

static inline Symbol *read_name(Reader *reader) {
  accept_text(reader, "");
  const char *start = reader->next;
  while (isalnum((unsigned char)*reader->next)) reader->next++;
  return intern_bytes(start, (size_t)(reader->next - start));
}

static inline Value *look_up(const Reader *reader, Symbol *name) {
  if (isdigit((unsigned char)name->text[0])) return box_int(strtol(name->text, NULL, 10));
  for (int i = reader->scope.count - 1; i >= 0; i--)
    if (reader->scope.items[i]->name == name) return VALUE(reader->scope.items[i]);
  return map_get(&known_types, name);
}

static inline Value *read_where(Reader *reader);

// applied = "(" where ")" | name | name "{" where, ... "}"
static inline Value *read_applied(Reader *reader) {
  if (accept_text(reader, "(")) {
    Value *inner = read_where(reader);
    accept_text(reader, ")");
    return inner;
  }
  Value *head = look_up(reader, read_name(reader));
  assert(head);
  if (!accept_text(reader, "{")) return head;
  ValueList parameters = {0};
  while (!accept_text(reader, "}")) {
    PUSH(parameters, read_where(reader));
    accept_text(reader, ",");
  }
  return apply_type(head, parameters.items, parameters.count);
}

// variable = name [">:" applied | "<:" applied]
static inline TypeVar *read_variable(Reader *reader) {
  Symbol *name = read_name(reader);
  Value *lower = accept_text(reader, ">:") ? read_applied(reader) : bottom_type;
  return new_type_var(name, lower, accept_text(reader, "<:") ? read_applied(reader) : ANY);
}

// where = applied ["where" (variable | "{" variable, ... "}")]
static inline Value *read_where(Reader *reader) {
  // The variables come last in the text but are needed first.
  const char *start = reader->next;
  for (int depth = 0; *reader->next; reader->next++) {
    if (depth == 0 && (strchr(",})", *reader->next) || !strncmp(reader->next, " where", 6))) break;
    depth += (strchr("{(", *reader->next) != NULL) - (strchr("})", *reader->next) != NULL);
  }
  int outer = reader->scope.count;
  if (accept_text(reader, "where")) {
    bool is_list = accept_text(reader, "{");
    do PUSH(reader->scope, read_variable(reader));
    while (is_list && !accept_text(reader, "}") && accept_text(reader, ","));
  }
  const char *end = reader->next;
  reader->next = start;
  Value *type = read_applied(reader);
  reader->next = end;
  while (reader->scope.count > outer)
    type = union_all(reader->scope.items[--reader->scope.count], type);
  return type;
}

static inline Value *read_type(const char *text) { return read_where(&(Reader){.next = text}); }

// Declares a type without fields, whose parameters are the letters of `variables`.
static inline TypeName *declare_test_type(const char *name, NameKind kind, const char *variables,
                                          const char *super) {
  Reader reader = {.next = super};
  for (; *variables; variables++)
    PUSH(reader.scope, new_type_var(intern_bytes(variables, 1), bottom_type, ANY));
  TypeName *declared = declare_type(type_Any->name->module, intern(name), kind, reader.scope.items,
                                    reader.scope.count);
  map_put(&known_types, declared->name, declared->wrapper);
  complete_type(declared, (DataType *)read_where(&reader), NULL);
  return declared;
}

static inline void declare_test_types(void) {
#define KNOW_TYPE(name) map_put(&known_types, intern(#name), type_##name);
#define KNOW_FAMILY(name) map_put(&known_types, intern(#name), name_##name->wrapper);
  CORE_TYPES(KNOW_TYPE)
  CORE_FAMILIES(KNOW_FAMILY)
  map_put(&known_types, intern("Int"), type_Int64);
  map_put(&known_types, intern("Vararg"), bare_vararg);
  declare_test_type("Seq", NAME_ABSTRACT, "T", "Any");
  declare_test_type("Vec", NAME_MUTABLE, "T", "Seq{T}");
  declare_test_type("Bits", NAME_MUTABLE, "", "Seq{Bool}");
  declare_test_type("Two", NAME_MUTABLE, "AB", "Any");
  declare_test_type("Grid", NAME_MUTABLE, "TN", "Seq{T}");
}
