// The build tool that embeds the library and indexes it by name; see library_index.h.
//
//     index_library OUT.c STDLIB_DIR FILE...
//
// It reads syntax only. A first pass collects each module's bindings, and a second files every
// method, since `X(...) = ...` is a constructor only if some file declares a type X. After a
// mistake it still writes what was valid, and exits with status 1.
#include "lang/parse.h"
#include "runtime/interp/library_index.h"

#include <ctype.h>
#include <gc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const c_types[] = {
    "Any",          "Type",         "DataType", "Union",
    "UnionAll",     "TypeVar",      "Vararg",   "TypeofVararg",
    "TypeofBottom", "TypeName",     "Tuple",    "NamedTuple",
    "Module",       "Symbol",       "Nothing",  "Function",
    "Builtin",      "Box",          "Ref",      "Ptr",
    "Buffer",       "KeywordBody",  "Number",   "Real",
    "Integer",      "Signed",       "Unsigned", "AbstractFloat",
    "Bool",         "Int8",         "Int16",    "Int32",
    "Int64",        "Int128",       "UInt8",    "UInt16",
    "UInt32",       "UInt64",       "UInt128",  "Float32",
    "Float64",      "AbstractChar", "Char",     "AbstractString",
    "String",
};

// Aliases may refer to aliases, but not without end.
enum { MAX_ALIAS_DEPTH = 20 };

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
  bool is_type;
  const Node *value; // of a constant
} Binding;

static LIST(LibraryFile) files;
static LIST(Definition *) definitions;
static LIST(Entry) entries;
static Map bindings; // from the symbol `Module.name`
static bool has_failed;

static void complain(const char *path, int line, const char *message) {
  (void)fprintf(stderr, "stdlib/%s:%d: %s\n", path, line, message);
  has_failed = true;
}

static void reject(const Definition *definition, const char *message) {
  complain(files.items[definition->file].path, definition->first_line, message);
}

static Node *first(const Node *form) { return form->args.items[0]; }
static Node *last(const Node *form) { return form->args.items[form->args.count - 1]; }

// Names

static Symbol *key_of(Name name) {
  return intern(format("%s.%s", name.module->text, name.name->text));
}
static const Binding *binding_of(Name name) { return map_get(&bindings, key_of(name)); }

// The name in `x`, `A.x` or `A.B.x`; no name for anything else. What C defines is filed under Base.
static Name name_in(Symbol *module, const Node *path) {
  if (path->kind == NODE_NAME) return (Name){module, path->name};
  if (!IS_FORM(path, ".") || path->args.count != 2 || last(path)->kind != NODE_QUOTED)
    return (Name){0};
  Symbol *owner = name_in(module, first(path)).name;
  if (!owner || last(path)->quoted->kind != NODE_NAME) return (Name){0};
  return (Name){owner == SYM("Core") ? SYM("Base") : owner, last(path)->quoted->name};
}

static Name resolve(Symbol *module, const Node *path) {
  Name name = name_in(module, path);
  if (name.name && !binding_of(name)) name.module = SYM("Base");
  return name;
}

// The upper bound of the variable `name` in the `where` clauses around `node`; NULL if it is none.
static const Node *bound_of(const Symbol *name, const Node *node) {
  for (; node && IS_FORM(node, "where"); node = first(node)) {
    for (int i = 1; i < node->args.count; i++) {
      const Node *clause = node->args.items[i];
      bool is_between = IS_FORM(clause, "comparison");
      const Node *variable =
          clause->kind != NODE_FORM ? clause : clause->args.items[is_between ? 2 : 0];
      if (variable->kind != NODE_NAME || variable->name != name) continue;
      return is_between || IS_FORM(clause, "<:") ? last(clause) : name_node(SYM("Any"));
    }
  }
  return NULL;
}

// The declared type that covers a type expression: Any for a union, and no name for what is no
// type. `scope` holds the `where` clauses that the expression may refer to.
static Name covering_type(Symbol *module, const Node *type, const Node *scope, int depth) {
  if (depth > MAX_ALIAS_DEPTH) return (Name){0};
  if (IS_FORM(type, "where") || IS_FORM(type, "<:"))
    return covering_type(module, IS_FORM(type, "<:") ? last(type) : first(type), scope, depth);
  if (IS_FORM(type, "curly")) {
    Name name = covering_type(module, first(type), scope, depth);
    return name.name == SYM("Union") ? (Name){SYM("Base"), SYM("Any")} : name;
  }
  const Node *bound = type->kind == NODE_NAME ? bound_of(type->name, scope) : NULL;
  if (bound) return covering_type(module, bound, scope, depth + 1);
  Name name = resolve(module, type);
  const Binding *binding = name.name ? binding_of(name) : NULL;
  if (!binding) return (Name){0};
  return binding->is_type ? name : covering_type(name.module, binding->value, NULL, depth + 1);
}

// Indexing

static void add_entry(Name name, EntryKind kind, const Definition *definition) {
  PUSH(entries, (Entry){name, kind, definition});
}

static void bind(Name name, Binding binding) {
  map_put(&bindings, key_of(name), duplicate(&binding, sizeof binding));
}

static void bind_c_types(void) {
  for (int i = 0; i < COUNT_OF(c_types); i++)
    bind((Name){SYM("Base"), intern(c_types[i])}, (Binding){.is_type = true});
  bind((Name){SYM("Base"), SYM("Int")}, (Binding){.value = name_node(SYM("Int64"))});
  bind((Name){SYM("Base"), SYM("UInt")}, (Binding){.value = name_node(SYM("UInt64"))});
}

static bool is_binding(const Node *tree) {
  return IS_FORM(tree, "struct") || IS_FORM(tree, "abstract") || IS_FORM(tree, "const");
}

static void index_binding(const Definition *definition) {
  const Node *tree = definition->tree;
  const Node *header = tree->args.items[IS_FORM(tree, "struct")];
  Binding binding = {.is_type = !IS_FORM(tree, "const")};
  if (IS_FORM(header, "=")) binding.value = last(header);
  while (IS_FORM(header, "=") || IS_FORM(header, "<:") || IS_FORM(header, "curly") ||
         IS_FORM(header, "::"))
    header = first(header);
  if (header->kind != NODE_NAME || !(binding.is_type || binding.value)) {
    reject(definition, "a library constant binds one name");
    return;
  }
  Name name = {definition->module, header->name};
  if (binding_of(name)) {
    reject(definition, format("%s is bound twice", key_of(name)->text));
    return;
  }
  bind(name, binding);
  add_entry(name, ENTRY_BINDING, definition);
}

// Files a method of `(f::type)(...)`.
static void index_callable(const Definition *definition, const Node *type, const Node *signature) {
  bool is_type_of = IS_FORM(type, "curly") && type->args.count == 2 &&
                    name_in(definition->module, first(type)).name == SYM("Type");
  Name name = covering_type(definition->module, is_type_of ? last(type) : type, signature, 0);
  if (name.name)
    add_entry(name, is_type_of ? ENTRY_CONSTRUCT : ENTRY_CALL, definition);
  else
    reject(definition, "the library declares no such type to call");
}

static void index_function(const Definition *definition, const Node *callee) {
  Name name = name_in(definition->module, callee);
  if (!name.name) {
    reject(definition, "the library declares no such type to construct");
  } else if (IS_FORM(definition->tree, "macro")) {
    add_entry((Name){name.module, intern(format("@%s", name.name->text))}, ENTRY_FUNCTION,
              definition);
  } else if (binding_of(name)) {
    reject(definition, format("%s is both a constant and a function", key_of(name)->text));
  } else {
    add_entry(name, ENTRY_FUNCTION, definition);
  }
}

static void index_method(const Definition *definition) {
  const Node *tree = definition->tree;
  const Node *signature = first(tree);
  const Node *call = signature;
  while (IS_FORM(call, "where") || IS_FORM(call, "::")) call = first(call);
  if (tree->args.count == 1) {
    index_function(definition, signature);
  } else if (!IS_FORM(call, "call")) {
    reject(definition, "the library has no top-level variables; use `const`");
  } else if (IS_FORM(first(call), "::")) {
    index_callable(definition, last(first(call)), signature);
  } else {
    const Node *callee = first(call);
    Name type = covering_type(definition->module, callee, signature, 0);
    if (type.name && !IS_FORM(tree, "macro"))
      add_entry(type, ENTRY_CONSTRUCT, definition);
    else
      index_function(definition, callee);
  }
}

static void index_other(const Definition *definition) {
  const Node *tree = definition->tree;
  if (IS_FORM(tree, "export")) {
    for (int i = 0; i < tree->args.count; i++)
      add_entry(name_in(definition->module, tree->args.items[i]), ENTRY_EXPORT, definition);
  } else if (IS_FORM(tree, "function") || IS_FORM(tree, "macro") || IS_FORM(tree, "=")) {
    index_method(definition);
  } else {
    reject(definition, "a library statement must be a type, constant, method, macro or export");
  }
}

// Patterns

typedef struct {
  int fewest, most;
  Symbol *families[PATTERNS], *within[PATTERNS];
} Patterns;

static Symbol *family_of(const Definition *definition, const Node *type) {
  Name name = covering_type(definition->module, type, first(definition->tree), 0);
  return name.name ? name.name : SYM("Any");
}

static void add_argument(Patterns *patterns, const Definition *definition, const Node *argument) {
  while (IS_FORM(argument, "macrocall")) argument = last(argument);
  if (IS_FORM(argument, "parameters") || patterns->most == INT32_MAX) return;
  bool is_optional = IS_FORM(argument, "kw") || IS_FORM(argument, "=");
  const Node *type = IS_FORM(argument, "::") ? last(argument) : NULL;
  if (IS_FORM(argument, "...") || (type && family_of(definition, type) == SYM("Vararg")) ||
      (is_optional && IS_FORM(first(argument), "..."))) {
    patterns->most = INT32_MAX;
    return;
  }
  int position = patterns->most++;
  patterns->fewest += !is_optional;
  if (!type || position >= PATTERNS) return;
  patterns->families[position] = family_of(definition, type);
  if (IS_FORM(type, "curly") && name_in(NULL, first(type)).name == SYM("Type"))
    patterns->within[position] = family_of(definition, last(type));
}

static Patterns patterns_of(const Entry *entry) {
  const Definition *definition = entry->definition;
  bool is_method = IS_FORM(definition->tree, "function") || IS_FORM(definition->tree, "=");
  Patterns patterns = {0, is_method ? 0 : INT32_MAX};
  for (int i = 0; i < PATTERNS; i++) patterns.families[i] = patterns.within[i] = SYM("Any");
  const Node *call = is_method ? first(definition->tree) : definition->tree;
  while (IS_FORM(call, "where") || IS_FORM(call, "::")) call = first(call);
  for (int i = 1; IS_FORM(call, "call") && i < call->args.count; i++)
    add_argument(&patterns, definition, call->args.items[i]);
  return patterns;
}

// Reading

static bool is_annotation(const Node *tree) {
  if (!IS_FORM(tree, "macrocall") || tree->args.count < 3) return false;
  if (first(tree)->kind == NODE_GLOBAL) return first(tree)->name == SYM("@doc");
  Symbol *name = name_in(NULL, first(tree)).name;
  return name == SYM("@inline") || name == SYM("@noinline") || name == SYM("@generated") ||
         name == SYM("@propagate_inbounds");
}

// `linear_algebra/dot.jl` is in LinearAlgebra.
static const char *module_of(const char *path) {
  Text name = {0};
  for (const char *at = path; *at && *at != '/'; at++)
    if (*at != '_') text_printf(&name, "%c", at == path || at[-1] == '_' ? toupper(*at) : *at);
  return name.bytes;
}

static Text read_file(const char *path) {
  FILE *stream = fopen(path, "rb");
  if (!stream) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  Text text = {0};
  char chunk[BUFSIZ];
  do text_append(&text, chunk, fread(chunk, 1, sizeof chunk, stream));
  while (!feof(stream) && !ferror(stream));
  (void)fclose(stream);
  return text;
}

// FILE may start with STDLIB_DIR, or be relative to it.
static void read_definitions(const char *directory, const char *path) {
  size_t length = strlen(directory);
  if (!strncmp(path, directory, length)) path += length + (path[length] == '/');
  Text text = read_file(format("%s/%s", directory, path));
  PUSH(files, (LibraryFile){path, module_of(path), text.bytes, text.length});
  Source source = {text.bytes, text.length, intern(path), 0, 1};
  SyntaxError error;
  for (;;) {
    Source place = source;
    Location start;
    Node *tree = parse_statement(&source, &start, &error);
    if (!tree) break;
    while (is_annotation(tree)) tree = last(tree);
    Definition definition = {
        tree,      intern(module_of(path)), files.count - 1, (uint32_t)place.offset, place.line,
        start.line};
    PUSH(definitions, duplicate(&definition, sizeof definition));
  }
  if (error.message) complain(path, error.location.line, error.message);
}

// Writing

static int compare_entries(const void *left, const void *right) {
  const Entry *a = left;
  const Entry *b = right;
  int order = strcmp(a->name.module->text, b->name.module->text);
  if (!order) order = strcmp(a->name.name->text, b->name.name->text);
  if (!order) order = a->definition->file - b->definition->file;
  return order ? order : (int)a->definition->offset - (int)b->definition->offset;
}

// A literal for each line. `?` is escaped so that none can start a trigraph.
static void write_literal(Text *out, const char *bytes, size_t length) {
  text_append(out, "\"", 1);
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    if (byte == '\n')
      text_append(out, "\\n\"\n\"", 5);
    else if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
      text_printf(out, "\\%03o", byte);
    else
      text_append(out, &bytes[i], 1);
  }
  text_append(out, "\"", 1);
}

static size_t offset_of(Text *names, Map *offsets, const Symbol *name) {
  if (!map_get(offsets, name)) {
    map_put(offsets, name, duplicate(&names->length, sizeof names->length));
    text_append(names, name->text, name->length + 1);
  }
  return *(size_t *)map_get(offsets, name);
}

static Text generate(void) {
  Text out = {0};
  Text names = {0};
  Map offsets = {0};
  text_printf(&out, "// Generated by index_library.\n#include \"runtime/interp/library_index.h\"\n"
                    "const LibraryEntry library_entries[] = {\n");
  for (int i = 0; i < entries.count; i++) {
    const Entry *entry = &entries.items[i];
    size_t module = offset_of(&names, &offsets, entry->name.module);
    size_t name = offset_of(&names, &offsets, entry->name.name);
    Patterns patterns = patterns_of(entry);
    text_printf(&out, "{%zu, %zu, %d, %d, %u, %d, %d, %d, {", module, name, (int)entry->kind,
                entry->definition->file, entry->definition->offset, entry->definition->line,
                patterns.fewest, patterns.most);
    for (int k = 0; k < PATTERNS; k++) {
      text_printf(&out, "{%zu, ", offset_of(&names, &offsets, patterns.families[k]));
      text_printf(&out, "%zu},", offset_of(&names, &offsets, patterns.within[k]));
    }
    text_printf(&out, "}},\n");
  }
  text_printf(&out, "};\nconst int library_entry_count = %d;\n", entries.count);
  text_printf(&out, "const char library_names[] = ");
  write_literal(&out, names.bytes, names.length);
  text_printf(&out, ";\nconst LibraryFile library_files[] = {\n");
  for (int i = 0; i < files.count; i++) {
    const LibraryFile *file = &files.items[i];
    text_printf(&out, "{");
    write_literal(&out, file->path, strlen(file->path));
    text_printf(&out, ", \"%s\",\n", file->module);
    write_literal(&out, file->text, file->length);
    text_printf(&out, ", %zu},\n", file->length);
  }
  text_printf(&out, "};\n");
  return out;
}

int main(int argc, char **argv) {
  if (argc < 4) {
    (void)fputs("usage: index_library OUT.c STDLIB_DIR FILE...\n", stderr);
    return EXIT_FAILURE;
  }
  GC_INIT();
  bind_c_types();
  for (int i = 3; i < argc; i++) read_definitions(argv[2], argv[i]);
  for (int i = 0; i < definitions.count; i++)
    if (is_binding(definitions.items[i]->tree)) index_binding(definitions.items[i]);
  for (int i = 0; i < definitions.count; i++)
    if (!is_binding(definitions.items[i]->tree)) index_other(definitions.items[i]);
  if (entries.count) qsort(entries.items, (size_t)entries.count, sizeof(Entry), compare_entries);

  Text code = generate();
  FILE *out = fopen(argv[1], "wb");
  if (!out || fwrite(code.bytes, 1, code.length, out) != code.length || fclose(out)) {
    perror(argv[1]);
    return EXIT_FAILURE;
  }
  return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
