// index_library, the build tool that embeds the library and indexes it by name. It reads syntax
// only, and is no part of libvitro. runtime/load/library_index.h describes what it writes.
//
//   main.c     reads the files into definitions
//   entries.c  finds the name that each definition contributes to
//   output.c   writes the files and the entries as C
//   bundling.c compresses the files
#pragma once

#include "lang/base/syntax.h"
#include "runtime/load/library_index.h"

typedef struct {
  Symbol *module, *name;
} Name;

typedef struct {
  Node *tree; // without its docstring and annotations
  Symbol *module;
  int file;
  uint32_t offset; // where to parse from, perhaps at comments before the statement
  int line;        // at `offset`
  int first_line;  // of the statement itself
} Definition;

typedef struct {
  Name name;
  EntryKind kind;
  const Definition *definition;
} Entry;

typedef struct {
  int fewest, most;
  Symbol *families[PATTERNS], *within[PATTERNS];
} Patterns;

typedef LIST(LibraryFile) FileList;
typedef LIST(Text) TextList;
typedef LIST(Definition *) DefinitionList;
typedef LIST(Entry) EntryList;

static inline Node *first(const Node *form) { return form->args.items[0]; }
static inline Node *last(const Node *form) { return form->args.items[form->args.count - 1]; }

// main.c
extern FileList files;
extern TextList texts; // of each file
extern DefinitionList definitions;
// Reports a mistake in the library, and goes on.
void complain(const char *path, int line, const char *message);

// entries.c
extern EntryList entries;
void index_definitions(void);
Patterns patterns_of(const Entry *entry);
// The name in `x`, `A.x` or `A.B.x`; no name for anything else. What C defines is filed under Base.
Name name_in(Symbol *module, const Node *path);

// output.c
Text index_as_c(void);
