// Reading the library's files; see indexer.h.
//
//     index_library OUT.c STDLIB_DIR FILE...
//
// After a mistake it still writes what was valid, and exits with status 1.
#include "lang/parse/parse.h"
#include "runtime/indexer/indexer.h"

#include <ctype.h>
#include <gc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FileList files;
TextList texts;
DefinitionList definitions;
static bool has_failed;

void complain(const char *path, int line, const char *message) {
  (void)fprintf(stderr, "stdlib/%s:%d: %s\n", path, line, message);
  has_failed = true;
}

static bool is_annotation(const Node *tree) {
  if (!IS_FORM(tree, "macrocall") || tree->args.count < 3) return false;
  if (first(tree)->kind == NODE_GLOBAL) return first(tree)->name == SYM("@doc");
  Symbol *name = name_in(NULL, first(tree)).name;
  return name == SYM("@inline") || name == SYM("@noinline") || name == SYM("@generated") ||
         name == SYM("@propagate_inbounds");
}

// `@unobserved`, alone. It speaks of the whole file, and is never evaluated.
static bool is_unobserved_mark(const Node *tree) {
  return IS_FORM(tree, "macrocall") && tree->args.count == 2 &&
         name_in(NULL, first(tree)).name == SYM("@unobserved");
}

// `linear_algebra/dot.jl` is in LinearAlgebra.
static const char *module_of(const char *path) {
  Text name = {0};
  for (const char *at = path; *at && *at != '/'; at++)
    if (*at != '_') text_printf(&name, "%c", at == path || at[-1] == '_' ? toupper(*at) : *at);
  return name.bytes;
}

// FILE may start with STDLIB_DIR, or be relative to it. One that is not Julia is only embedded.
static void read_definitions(const char *directory, const char *path) {
  size_t length = strlen(directory);
  if (!strncmp(path, directory, length)) path += length + (path[length] == '/');
  Text text = {0};
  int failure = text_append_file(&text, format("%s/%s", directory, path));
  if (failure) complain(path, 1, strerror(failure));
  PUSH(files, (LibraryFile){path, module_of(path)});
  PUSH(texts, text);
  const char *suffix = strrchr(path, '.');
  if (!suffix || strcmp(suffix, ".jl") != 0) return;
  Source source = {text.bytes, text.length, intern(path), 0, 1};
  SyntaxError error;
  for (;;) {
    Source place = source;
    Location start;
    Node *tree = parse_statement(&source, &start, &error);
    if (!tree) break;
    if (is_unobserved_mark(tree)) {
      files.items[files.count - 1].is_unobserved = true;
      continue;
    }
    while (is_annotation(tree)) tree = last(tree);
    Definition definition = {
        tree,      intern(module_of(path)), files.count - 1, (uint32_t)place.offset, place.line,
        start.line};
    PUSH(definitions, duplicate(&definition, sizeof definition));
  }
  if (error.message) complain(path, error.location.line, error.message);
}

int main(int argc, char **argv) {
  if (argc < 4) {
    (void)fputs("usage: index_library OUT.c STDLIB_DIR FILE...\n", stderr);
    return EXIT_FAILURE;
  }
  GC_INIT();
  for (int i = 3; i < argc; i++) read_definitions(argv[2], argv[i]);
  index_definitions();
  Text code = index_as_c();
  FILE *out = fopen(argv[1], "wb");
  if (!out || fwrite(code.bytes, 1, code.length, out) != code.length || fclose(out)) {
    perror(argv[1]);
    return EXIT_FAILURE;
  }
  return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
