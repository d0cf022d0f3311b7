// Filing each definition under a name. A first pass collects each module's bindings, and a second
// files every method, since `X(...) = ...` is a constructor only if some file declares a type X.
#include "runtime/indexer/indexer.h"
#include "runtime/types/types.h"

// Aliases may refer to aliases, but not without end.
enum { MAX_ALIAS_DEPTH = 20 };

typedef struct {
  bool is_type;
  const Node *value; // of a constant
} Declaration;

EntryList entries;
static Map bindings; // from the symbol `Module.name`

static void reject(const Definition *definition, const char *message) {
  complain(files.items[definition->file].path, definition->first_line, message);
}

// Names

static Symbol *key_of(Name name) {
  return intern(format("%s.%s", name.module->text, name.name->text));
}
static const Declaration *binding_of(Name name) { return map_get(&bindings, key_of(name)); }

Name name_in(Symbol *module, const Node *path) {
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
  const Declaration *binding = name.name ? binding_of(name) : NULL;
  if (!binding) return (Name){0};
  return binding->is_type ? name : covering_type(name.module, binding->value, NULL, depth + 1);
}

// Indexing

static void add_entry(Name name, EntryKind kind, const Definition *definition) {
  PUSH(entries, (Entry){name, kind, definition});
}

static void bind(Name name, Declaration binding) {
  map_put(&bindings, key_of(name), duplicate(&binding, sizeof binding));
}

static void bind_c_types(void) {
#define BIND_TYPE(name) bind((Name){SYM("Base"), SYM(#name)}, (Declaration){.is_type = true});
  CORE_TYPES(BIND_TYPE)
  CORE_FAMILIES(BIND_TYPE)
  BIND_TYPE(Vararg)
  bind((Name){SYM("Base"), SYM("Int")}, (Declaration){.value = name_node(SYM("Int64"))});
  bind((Name){SYM("Base"), SYM("UInt")}, (Declaration){.value = name_node(SYM("UInt64"))});
}

static bool declares_type(const Node *tree) {
  return IS_FORM(tree, "struct") || IS_FORM(tree, "abstract") || IS_FORM(tree, "primitive");
}

static bool is_binding(const Node *tree) {
  return declares_type(tree) || IS_FORM(tree, "const") || IS_FORM(tree, "global");
}

static void index_binding(const Definition *definition) {
  const Node *tree = definition->tree;
  const Node *header = tree->args.items[IS_FORM(tree, "struct")];
  Declaration binding = {.is_type = declares_type(tree)};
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

// `Core.kwcall(keywords, f::T, args...)` is a method of `(f::T)(args...)` with keywords only.
static bool is_keyword_call(const Node *call) {
  return name_in(NULL, first(call)).name == SYM("kwcall") && call->args.count > 2 &&
         IS_FORM(call->args.items[2], "::");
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
  } else if (is_keyword_call(call)) {
    index_callable(definition, last(call->args.items[2]), signature);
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

void index_definitions(void) {
  bind_c_types();
  for (int i = 0; i < definitions.count; i++)
    if (is_binding(definitions.items[i]->tree)) index_binding(definitions.items[i]);
  for (int i = 0; i < definitions.count; i++)
    if (!is_binding(definitions.items[i]->tree)) index_other(definitions.items[i]);
}

// Patterns

static Symbol *family_of(const Definition *definition, const Node *type) {
  Name name = covering_type(definition->module, type, first(definition->tree), 0);
  return name.name ? name.name : SYM("Any");
}

static void add_argument(Patterns *patterns, const Definition *definition, const Node *argument) {
  while (IS_FORM(argument, "macrocall")) argument = last(argument);
  if (IS_FORM(argument, "parameters") || patterns->most == ANY_COUNT) return;
  bool is_optional = IS_FORM(argument, "kw") || IS_FORM(argument, "=");
  const Node *type = IS_FORM(argument, "::") ? last(argument) : NULL;
  if (IS_FORM(argument, "...") || (type && family_of(definition, type) == SYM("Vararg")) ||
      (is_optional && IS_FORM(first(argument), "..."))) {
    patterns->most = ANY_COUNT;
    return;
  }
  int position = patterns->most++;
  patterns->fewest += !is_optional;
  if (!type || position >= PATTERNS) return;
  patterns->families[position] = family_of(definition, type);
  if (IS_FORM(type, "curly") && name_in(NULL, first(type)).name == SYM("Type"))
    patterns->within[position] = family_of(definition, last(type));
}

Patterns patterns_of(const Entry *entry) {
  const Definition *definition = entry->definition;
  bool is_method = IS_FORM(definition->tree, "function") || IS_FORM(definition->tree, "=");
  Patterns patterns = {0, is_method ? 0 : ANY_COUNT};
  for (int i = 0; i < PATTERNS; i++) patterns.families[i] = patterns.within[i] = SYM("Any");
  const Node *call = is_method ? first(definition->tree) : definition->tree;
  while (IS_FORM(call, "where") || IS_FORM(call, "::")) call = first(call);
  if (!IS_FORM(call, "call")) return patterns;
  for (int i = is_keyword_call(call) ? 3 : 1; i < call->args.count; i++)
    add_argument(&patterns, definition, call->args.items[i]);
  return patterns;
}
