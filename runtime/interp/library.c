// Loading the library from its index; see library.h.
#include "runtime/interp/library.h"

#include "runtime/dispatch/lookup.h"
#include "runtime/interp/builtins.h"
#include "runtime/interp/define.h"
#include "runtime/interp/eval.h"
#include "runtime/interp/interpret.h"
#include "runtime/interp/library_index.h"

#include <string.h>

typedef struct Deferred {
  Module *module;
  Node *tree;
  Location location;
  int64_t identity;
  IrFunction *lowered;
} Deferred;

static int compare_entry(const LibraryEntry *entry, const char *module, const char *name) {
  int order = strcmp(&library_names[entry->module], module);
  return order ? order : strcmp(&library_names[entry->name], name);
}

typedef struct {
  const LibraryEntry *begin, *end;
} Entries;

// With an empty name, the entries of the whole module.
static Entries entries_for(const char *module, const char *name) {
  const LibraryEntry *begin = library_entries;
  const LibraryEntry *limit = library_entries + library_entry_count;
  for (const LibraryEntry *high = limit; begin < high;) {
    const LibraryEntry *middle = begin + (high - begin) / 2;
    if (compare_entry(middle, module, name) < 0)
      begin = middle + 1;
    else
      high = middle;
  }
  const LibraryEntry *end = begin;
  while (end < limit && !compare_entry(end, module, *name ? name : &library_names[end->name]))
    end++;
  return (Entries){begin, end};
}

static const LibraryEntry *find_entry(const Module *module, const Symbol *name, EntryKind kind) {
  Entries entries = entries_for(module->name->text, name->text);
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++)
    if (entry->kind == kind) return entry;
  return NULL;
}

Module *library_module(Symbol *name) {
  static Map modules;
  if (name == core_module->name) return core_module;
  if (name == base_module->name) return base_module;
  Module *module = map_get(&modules, name);
  if (module) return module;
  Entries entries = entries_for(name->text, "");
  if (entries.begin == entries.end) return NULL;
  module = new_module(name, library_exports(base_module, name) ? base_module : NULL);
  module->is_library = true;
  declare_constant(binding_of(module, name), VALUE(module));
  use_module(module, base_module);
  map_put(&modules, name, module);
  return module;
}

bool library_exports(Module *module, Symbol *name) {
  if (name == module->name) return true;
  // A baremodule sees the names of Core that Base passes on.
  return find_entry(module == core_module ? base_module : module, name, ENTRY_EXPORT) != NULL;
}

void library_list_names(Module *module, bool only_exported, ValueList *names) {
  Entries entries = entries_for(module->name->text, "");
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++)
    if (entry->kind == ENTRY_EXPORT || (!only_exported && entry->kind <= ENTRY_FUNCTION))
      PUSH(*names, VALUE(intern(&library_names[entry->name])));
}

static Node *last_argument(const Node *form) { return form->args.items[form->args.count - 1]; }

static Node *without_docstring(Node *tree) {
  bool is_documented = IS_FORM(tree, "macrocall") && tree->args.items[0]->kind == NODE_GLOBAL &&
                       tree->args.items[0]->name == SYM("@doc");
  return is_documented ? last_argument(tree) : tree;
}

// The definition with `nothing` for its body.
static Node *without_body(const Node *tree) {
  Node *copy = form_node(tree->head, tree->args.items, tree->args.count);
  Node **last = &copy->args.items[copy->args.count - 1];
  if (IS_FORM(tree, "macrocall"))
    *last = without_body(*last);
  else if (tree->args.count == 2)
    *last = FORM("block", new_node(NODE_NOTHING));
  return copy;
}

static Node *parse_entry(const LibraryEntry *entry, Location *start) {
  const LibraryFile *file = &library_files[entry->file];
  Source source = {file->text, file->length, intern(file->path), entry->offset, entry->line};
  return next_statement(&source, start);
}

void library_list_docstrings(Module *module, Symbol *name, ValueList *texts) {
  Entries entries =
      entries_for((module == core_module ? base_module : module)->name->text, name->text);
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++) {
    Location start;
    Node *tree = parse_entry(entry, &start);
    Module *home = library_module(intern(library_files[entry->file].module));
    if (without_docstring(tree) != tree) PUSH(*texts, eval_tree(home, tree->args.items[2], start));
  }
}

static void evaluate(const LibraryEntry *entry) {
  const LibraryFile *file = &library_files[entry->file];
  Deferred *statement = NEW(Deferred);
  State before = begin_service();
  statement->tree = without_docstring(parse_entry(entry, &statement->location));
  statement->module = library_module(intern(file->module));
  statement->identity = new_identity();
  bool defers = entry->kind != ENTRY_BINDING;
  IrFunction *thunk =
      lower_statement(statement->module, defers ? without_body(statement->tree) : statement->tree,
                      statement->location, statement->identity);
  interpret_thunk(thunk, LIBRARY_WORLD, NULL, 0, defers ? statement : NULL);
  end_service(before);
}

IrFunction *lower_deferred(Deferred *statement, int ordinal) {
  if (!statement->lowered) {
    State before = begin_service();
    statement->lowered = lower_statement(statement->module, statement->tree, statement->location,
                                         statement->identity);
    end_service(before);
  }
  return statement->lowered->methods.items[ordinal];
}

// NULL unless the name is a builtin, a function or a module.
static Value *value_for(Module *module, Symbol *name) {
  if (module == core_module) return new_builtin_value(name);
  if (find_entry(module, name, ENTRY_FUNCTION)) return new_function(module, name, type_Function);
  return module == base_module ? VALUE(library_module(name)) : NULL;
}

void library_define(Binding *binding) {
  const LibraryEntry *entry = find_entry(binding->module, binding->name, ENTRY_BINDING);
  if (entry) {
    evaluate(entry);
    return;
  }
  Value *value = value_for(binding->module, binding->name);
  if (value) declare_constant(binding, value);
}

void library_load_methods(TypeName *name, bool constructors) {
  if (name->is_loaded[constructors]) return;
  name->is_loaded[constructors] = true;
  if (!name->module->is_library || (constructors && name->is_function)) return;
  EntryKind kind = constructors ? ENTRY_CONSTRUCT : name->is_function ? ENTRY_FUNCTION : ENTRY_CALL;
  Module *module = name->module == core_module ? base_module : name->module;
  Entries entries = entries_for(module->name->text, name->name->text + name->is_function);
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++)
    if (entry->kind == kind) evaluate(entry);
}
