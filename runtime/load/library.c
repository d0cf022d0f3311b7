// Loading the library from its index; see library.h.
#include "runtime/load/library.h"

#include "runtime/builtins/builtins.h"
#include "runtime/builtins/define.h"
#include "runtime/interp/interpret.h"
#include "runtime/load/eval.h"
#include "runtime/load/library_ir.h"
#include "runtime/object/unobserved.h"

#include <string.h>

typedef struct Deferred {
  const LibraryEntry *entry;
  IrFunction *whole; // NULL until one of its methods is needed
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
  if (begin == limit || compare_entry(begin, module, *name ? name : &library_names[begin->name]))
    return (Entries){0};
  while (end < limit && end->module == begin->module && (!*name || end->name == begin->name)) end++;
  return (Entries){begin, end};
}

static const LibraryEntry *find_entry(const Module *module, const Symbol *name, EntryKind kind) {
  Entries entries = entries_for(module->name->text, name->text);
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++)
    if (entry->kind == kind) return entry;
  return NULL;
}

static bool is_in_base(Symbol *module) {
  static const char *const unexported[] = {"Cartesian", "Checked", "Experimental", "FastMath",
                                           "GMP",       "MPZ",     "Notebook",     "Order",
                                           "Ryu",       "Sort"};
  for (int i = 0; i < COUNT_OF(unexported); i++)
    if (!strcmp(module->text, unexported[i])) return true;
  return library_exports(base_module, module);
}

Module *library_module(Symbol *name) {
  static Map modules;
  if (name == core_module->name) return core_module;
  if (name == base_module->name) return base_module;
  Module *module = map_get(&modules, name);
  if (module) return module;
  Entries entries = entries_for(name->text, "");
  if (entries.begin == entries.end) return NULL;
  module = new_module(name, is_in_base(name) ? base_module : NULL);
  module->is_library = true;
  declare_constant(binding_of(module, name), VALUE(module));
  use_module(module, base_module);
  map_put(&modules, name, module);
  return module;
}

Module *library_root_module(Symbol *name) {
  Module *module = library_module(name);
  return module && module->parent == module ? module : NULL;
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

const LibraryFile *library_file_named(const Symbol *file) {
  static Map by_name;
  if (by_name.count == 0) {
    Map all = {0};
    for (int i = 0; i < library_file_count; i++)
      map_put(&all, intern(library_files[i].path), (void *)&library_files[i]);
    by_name = all;
  }
  return file ? map_get(&by_name, file) : NULL;
}

void library_list_docstrings(Module *module, Symbol *name, ValueList *pairs) {
  Entries entries =
      entries_for((module == core_module ? base_module : module)->name->text, name->text);
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++) {
    Location start;
    Node *tree = parse_entry(entry, &start);
    Module *home = library_module(intern(library_files[entry->file].module));
    if (without_docstring(tree) == tree) continue;
    PUSH(*pairs, eval_tree(home, tree->args.items[2], start));
    PUSH(*pairs, node_to_value(without_docstring(tree)));
  }
}

static void evaluate(const LibraryEntry *entry) {
  const LibraryFile *file = &library_files[entry->file];
  if (file->is_unobserved) add_observer_file(intern(file->path));
  State before = begin_service();
  Deferred *statement =
      entry->kind == ENTRY_BINDING ? NULL : duplicate(&(Deferred){entry}, sizeof(Deferred));
  IrFunction *thunk = library_ir(entry, statement ? PART_OUTLINE : PART_WHOLE);
  Suspension caller;
  enter_latest_world(&caller);
  interpret_thunk(thunk, LIBRARY_WORLD, NULL, 0, statement);
  resume_world(&caller);
  end_service(before);
}

// An error may leave a statement half done, and a program that goes on then has it evaluated again.
typedef enum { NOT_LOADED, LOADED, INTERRUPTED } Progress;
static uint8_t *progress; // by entry
static bool was_interrupted;

bool library_may_repeat(void) { return was_interrupted; }

static uint8_t *progress_of(const LibraryEntry *entry) {
  if (!progress) progress = allocate((size_t)library_entry_count);
  return &progress[entry - library_entries];
}

// An entry counts as loaded from the start, against loading in circles.
static void load(const LibraryEntry *entry) {
  uint8_t *reached = progress_of(entry);
  if (*reached == LOADED) return;
  Handler handler = {0};
  push_handler(&handler);
  if (_setjmp(handler.jump)) {
    *reached = INTERRUPTED;
    was_interrupted = true;
    throw_again(state.thrown->exception, state.thrown->trace);
  }
  *reached = LOADED;
  evaluate(entry);
  pop_handler();
}

IrFunction *lower_deferred(Deferred *statement, int ordinal) {
  if (!statement->whole) {
    State before = begin_service();
    statement->whole = library_ir(statement->entry, PART_WHOLE);
    end_service(before);
  }
  return statement->whole->methods.items[ordinal];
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
    load(entry);
    return;
  }
  Value *value = value_for(binding->module, binding->name);
  if (value) declare_constant(binding, value);
  binding->is_searched = true;
}

static bool is_named(const DataType *type, const char *name) {
  return !strcmp(type->name->name->text, name);
}

// False only if `type` surely has no value in common with the declared type of this name.
static bool may_overlap(Value *type, const char *family) {
  type = unwrap(type);
  if (is_union(type))
    return may_overlap(((UnionType *)type)->a, family) ||
           may_overlap(((UnionType *)type)->b, family);
  if (!is_datatype(type) || ((DataType *)type)->name->kind == NAME_ABSTRACT) return true;
  for (DataType *above = (DataType *)type; !is_named(above, family); above = supertype(above))
    if (above == type_Any) return false;
  return true;
}

static bool may_fit(Value *argument, ArgumentPattern pattern) {
  const char *family = &library_names[pattern.family];
  if (!has_name(argument, name_Type)) return may_overlap(argument, family);
  Value *type = parameter((DataType *)argument, 0);
  return (is_type_var(type) || may_overlap(VALUE(type->type), family)) &&
         may_overlap(type, &library_names[pattern.within]);
}

// The arguments are the parameters of `call` from `first` on.
static bool may_apply(const LibraryEntry *entry, const DataType *call, int first) {
  int given = call->count - is_variadic(call) - first;
  if (given > entry->most && entry->most != ANY_COUNT) return false;
  if (given < entry->fewest && !is_variadic(call)) return false;
  for (int i = 0; i < given && i < PATTERNS; i++)
    if (!may_fit(parameter(call, first + i), entry->patterns[i])) return false;
  return true;
}

static Entries method_entries(const TypeName *name, bool constructors, EntryKind *kind) {
  if (!name->module->is_library || name->is_closure || (constructors && name->is_function))
    return (Entries){0};
  *kind = constructors ? ENTRY_CONSTRUCT : name->is_function ? ENTRY_FUNCTION : ENTRY_CALL;
  Module *module = name->module == core_module ? base_module : name->module;
  return entries_for(module->name->text, name->name->text + name->is_function);
}

void library_load_methods(TypeName *name, bool constructors, Value *signature, int first) {
  EntryKind kind = ENTRY_FUNCTION;
  Entries entries = method_entries(name, constructors, &kind);
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++) {
    Progress reached = *progress_of(entry);
    // A struct may have been defined without all of its inner constructors.
    if (entry->kind == ENTRY_BINDING ? reached == INTERRUPTED
                                     : reached != LOADED && entry->kind == kind &&
                                           may_apply(entry, (DataType *)unwrap(signature), first))
      load(entry);
  }
}

int library_count_definitions(const TypeName *function) {
  EntryKind kind = ENTRY_FUNCTION;
  Entries entries = method_entries(function, false, &kind);
  int count = 0;
  for (const LibraryEntry *entry = entries.begin; entry < entries.end; entry++)
    count += entry->kind == kind;
  return count;
}
