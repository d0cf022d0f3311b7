// Evaluating top-level statements, modules and files; see eval.h.
#include "runtime/load/eval.h"

#include "lang/parse/parse.h"
#include "runtime/dispatch/call.h"
#include "runtime/interp/interpret.h"
#include "runtime/load/front_end.h"
#include "runtime/load/library.h"
#include "runtime/load/reuse.h"
#include "runtime/object/error.h"
#include "runtime/object/finalizers.h"
#include "runtime/object/heap_limit.h"
#include "runtime/object/layout.h"
#include "runtime/object/orphans.h"
#include "runtime/object/trace.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static Value *eval_each(Module *module, const Node *list, Location location, Scope scope) {
  Value *result = nothing_value;
  for (int i = 0; i < list->args.count; i++) {
    Node *statement = list->args.items[i];
    if (statement->kind == NODE_LINE)
      location = statement->location;
    else
      result = eval_in_scope(module, statement, location, scope);
  }
  return result;
}

static Module *new_bare_module(Symbol *name, Module *parent) {
  Module *module = new_module(name, parent);
  declare_constant(binding_of(module, name), VALUE(module));
  use_module(module, core_module);
  return module;
}

static void bind_module_function(Module *module, const char *name, const char *type) {
  Value *function = new_struct((DataType *)base_value(type), (Value *[]){VALUE(module)}, 1);
  declare_constant(binding_of(module, intern(name)), function);
}

static void use_library(Module *module) {
  use_module(module, base_module);
  use_module(module, library_module(SYM("Vitro")));
}

Module *new_user_module(Symbol *name, Module *parent) {
  Module *module = new_bare_module(name, parent);
  use_library(module);
  bind_module_function(module, "eval", "EvalIn");
  bind_module_function(module, "include", "IncludeIn");
  return module;
}

// A module's `__init__` runs once the modules around it are complete too.
typedef struct OpenModule {
  Module *module;
  LIST(Module *) finished; // those inside it, in the order of their `end`s
  struct OpenModule *outer;
} OpenModule;

static void initialize_module(Module *module) {
  state.world = latest_world;
  Binding *initializer = binding_of(module, SYM("__init__"));
  if (initializer->kind == BINDING_CONSTANT) CALL(initializer->value);
}

static void eval_module_body(Module *module, const Node *body, Location location) {
  OpenModule open = {module, .outer = state.open_module};
  state.open_module = &open;
  eval_each(module, body, location, SCOPE_FILE);
  state.open_module = open.outer;
  PUSH(open.finished, module);
  OpenModule *parent = open.outer;
  while (parent && parent->module != module->parent) parent = parent->outer;
  for (int i = 0; i < open.finished.count; i++) {
    if (parent)
      PUSH(parent->finished, open.finished.items[i]);
    else
      initialize_module(open.finished.items[i]);
  }
}

// (module uses_base name body)
static Value *eval_module(Module *parent, const Node *form, Location location) {
  Node *const *parts = form->args.items;
  if (form->args.count != 3 || parts[0]->kind != NODE_BOOL || parts[1]->kind != NODE_NAME ||
      !IS_FORM(parts[2], "block"))
    throw_error("syntax: malformed module expression");
  Symbol *name = parts[1]->name;
  // A package's file runs in a module of this name, and what it defines there has no parent.
  Module *outer = parent->name == SYM("__toplevel__") ? NULL : parent;
  Module *module = parts[0]->boolean ? new_user_module(name, outer) : new_bare_module(name, outer);
  declare_constant(binding_of(parent, name), VALUE(module));
  eval_module_body(module, parts[2], location);
  return VALUE(module);
}

// Runs an import, and returns NULL; or lowers any other statement.
static IrFunction *prepare(Module *module, Node *tree, Location location, Scope scope) {
  // The statement has no frame of its own yet, so this one gives errors their location.
  Statement here = {.location = location};
  IrFunction placeholder = {.module = module, .statements = {&here, 1, 1}};
  Frame frame = {state.frame, &placeholder, 0};
  atomic_signal_fence(memory_order_release); // a sample may look at it
  state.frame = &frame;
  bool is_import = IS_FORM(tree, "using") || IS_FORM(tree, "import") || IS_FORM(tree, "export") ||
                   IS_FORM(tree, "public");
  if (is_import) eval_import(module, tree);
  IrFunction *thunk =
      is_import ? NULL
                : lower_statement(module, tree, location, new_identity(), scope == SCOPE_PROMPT);
  state.frame = frame.caller;
  return thunk;
}

// The text then lasts as long as any method that it defines.
static void attach_source(IrFunction *ir) {
  ir->source = state.source;
  for (int i = 0; i < ir->methods.count; i++) attach_source(ir->methods.items[i]);
  for (int i = 0; i < ir->closures.count; i++)
    for (int k = 0; k < ir->closures.items[i]->methods.count; k++)
      attach_source(ir->closures.items[i]->methods.items[k].body);
}

static Value *eval_in_latest_world(Module *module, Node *tree, Location location, Scope scope) {
  if (IS_FORM(tree, "toplevel")) return eval_each(module, tree, location, scope);
  if (IS_FORM(tree, "module")) return eval_module(module, tree, location);
  IrFunction *thunk = prepare(module, tree, location, scope);
  if (!thunk) return nothing_value;
  attach_source(thunk);
  if (scope == SCOPE_HOST) reuse_closures(thunk);
  // The methods of its closures are new definitions too.
  if (thunk->closures.count > 0) latest_world++;
  state.world = latest_world;
  return interpret_thunk(thunk, latest_world, NULL, 0, NULL);
}

Value *eval_in_scope(Module *module, Node *tree, Location location, Scope scope) {
  check_stack();
  Suspension caller;
  enter_latest_world(&caller);
  purge_if_due();
  run_due_finalizers();
  Value *result = eval_in_latest_world(module, tree, location, scope);
  resume_world(&caller);
  return result;
}

Value *eval_tree(Module *module, Node *tree, Location location) {
  return eval_in_scope(module, tree, location, SCOPE_FILE);
}

static Node *transformed(Value *transform, Node *tree) {
  Suspension caller;
  enter_latest_world(&caller);
  tree = value_to_node(CALL(transform, node_to_value(tree)));
  resume_world(&caller);
  return tree;
}

// The first statement is parsed before anything runs anyway, and is often the only one.
static void check_syntax(Source rest) {
  Location start;
  while (next_statement(&rest, &start)) {
  }
}

static Value *eval_source(Module *module, Source source, Reading reading) {
  if (!state.frame) release_spent_reserve();
  SourceText *copy = duplicate(&(SourceText){source.file}, sizeof *copy);
  text_append(&copy->text, source.text, source.length);
  const SourceText *outer = state.source;
  state.source = copy;
  Value *result = nothing_value;
  Location start;
  for (Node *tree; (tree = next_statement(&source, &start)); reading.parses_first = false) {
    if (reading.parses_first) check_syntax(source);
    if (reading.transform) tree = transformed(reading.transform, tree);
    result = eval_in_scope(module, tree, start, reading.scope);
  }
  state.source = outer;
  return result;
}

Value *eval_text(Module *module, const char *text, size_t length, const char *file,
                 Reading reading) {
  return eval_source(module, (Source){text, length, intern(file), 0, 1}, reading);
}

static _Noreturn void throw_file_error(const char *path, int error) {
  throw_new("SystemError", 2, string_value(format("opening file \"%s\"", path)),
            box_bits(type_Int32, &error));
}

Value *eval_file(Module *module, const char *path, Reading reading) {
  const char *slash = state.source_path ? strrchr(state.source_path, '/') : NULL;
  if (slash && path[0] != '/')
    path = format("%.*s/%s", (int)(slash - state.source_path), state.source_path, path);
  Text text = {0};
  int error = read_source_file(&text, path);
  if (error) throw_file_error(path, error);
  const char *including = state.source_path;
  // The file may change the directory, and then include another. The collector looks at all of this
  // for as long as the file runs, so no old pointer may be left in it.
  char here[PATH_MAX] = "";
  bool is_relative = path[0] != '/' && getcwd(here, sizeof here);
  state.source_path = is_relative ? format("%s/%s", here, path) : path;
  Source source = {text.bytes, text.length, intern(path), 0, 1};
  Value *result = eval_source(module, source, reading);
  state.source_path = including;
  return result;
}

Module *new_detached_module(Symbol *name, bool uses_base, bool has_default_names) {
  note_possible_orphan();
  Module *module =
      has_default_names ? new_bare_module(name, main_module) : new_module(name, main_module);
  if (uses_base) use_library(module);
  return module;
}
