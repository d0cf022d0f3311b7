// Top-level evaluation, and the runtime's side of macro expansion; see eval.h.
#include "runtime/interp/eval.h"

#include "lang/parse.h"
#include "runtime/dispatch/call.h"
#include "runtime/interp/interpret.h"
#include "runtime/interp/library.h"
#include "runtime/interp/quote.h"
#include "runtime/interp/reuse.h"
#include "runtime/interp/tier.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/trace.h"
#include "runtime/object/vector.h"
#include "runtime/support/stream.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// NULL if the path leads nowhere.
static Value *path_value(Module *module, const Node *path) {
  if (path->kind == NODE_VALUE) return path->value;
  if (path->kind == NODE_QUOTED) return path_value(module, path->quoted);
  if (path->kind == NODE_NAME) return binding_value(binding_of(module, path->name));
  if (path->kind == NODE_GLOBAL) {
    bool is_core = !path->module || path->module == core_module;
    return binding_value(binding_of(is_core ? base_module : path->module, path->name));
  }
  if (!IS_FORM(path, ".") || path->args.count != 2) return NULL;
  Value *outer = path_value(module, path->args.items[0]);
  if (!outer || outer->type != type_Module) return NULL;
  return path_value((Module *)outer, path->args.items[1]);
}

static void *find_macro(void *module, const Node *path) { return path_value(module, path); }

static Node *call_macro(void *macro, void *module, Location location, Node *const *args, int count,
                        void **home) {
  ValueList values = {0};
  PUSH(values, macro);
  PUSH(values, node_to_value(line_node(location)));
  PUSH(values, module);
  for (int i = 0; i < count; i++) PUSH(values, node_to_value(args[i]));
  const Dispatch *dispatch = find_dispatch(values.items, values.count);
  if (!dispatch) throw_method_error(values.items, values.count);
  *home = dispatch->instance->method->ir->module;
  return value_to_node(run_instance(dispatch->instance, values.items, values.count));
}

static bool has_global(void *module, Symbol *name) {
  return binding_of(module, name)->kind == BINDING_VARIABLE;
}

static const char *file_of(Location location) {
  return location.file ? location.file->text : "none";
}

// Outside `macroexpand`, what a macro throws is wrapped in a LoadError. Takes it from its handler.
static _Noreturn void throw_load_error(Location location) {
  const Thrown *thrown = state.thrown;
  pop_exception();
  Value *fields[] = {string_value(file_of(location)), box_int(location.line), thrown->exception};
  throw_again(new_struct((DataType *)base_value("LoadError"), fields, 3), thrown->trace);
}

static Node *call_macro_to_load(void *macro, void *module, Location location, Node *const *args,
                                int count, void **home) {
  Handler handler = {0};
  push_handler(&handler);
  if (_setjmp(handler.jump)) throw_load_error(location);
  Node *result = call_macro(macro, module, location, args, count, home);
  pop_handler();
  return result;
}

static void throw_undefined_macro(void *module, Symbol *name, Location location) {
  (void)location;
  throw_undefined(name, module);
}

static void throw_undefined_macro_to_load(void *module, Symbol *name, Location location) {
  Handler handler = {0};
  push_handler(&handler);
  if (_setjmp(handler.jump)) throw_load_error(location);
  throw_undefined(name, module);
}

static void warn(const char *message, Location location) {
  write_warning(format("WARNING: %s:%d: %s\n", file_of(location), location.line, message));
}

static LoweringOptions options_for(Module *module, Location location, int64_t identity) {
  static LoweringHost host = {.find_macro = find_macro,
                              .call_macro = call_macro_to_load,
                              .has_global = has_global,
                              .throw_undefined_macro = throw_undefined_macro_to_load,
                              .warn = warn};
  host.core = core_module;
  host.base = base_module;
  return (LoweringOptions){&host, module, location, false, identity};
}

static void *require_lowered(void *result, const SyntaxError *error, Phase outer) {
  enter_phase(outer);
  if (!result)
    throw_error("syntax: %s around %s:%d", error->message, file_of(error->location),
                error->location.line);
  return result;
}

int64_t new_identity(void) {
  static int64_t identities;
  return ++identities;
}

static IrFunction *lower_with(LoweringOptions options, Node *tree) {
  SyntaxError error = {0};
  Phase outer = enter_phase(PHASE_LOWER);
  return require_lowered(lower_toplevel(&options, tree, &error), &error, outer);
}

IrFunction *lower_statement(Module *module, Node *tree, Location location, int64_t identity) {
  return lower_with(options_for(module, location, identity), tree);
}

IrFunction *lower_generated_body(const IrFunction *generator, Node *tree) {
  LoweringOptions options = options_for(generator->module, generator->location, new_identity());
  SyntaxError error = {0};
  Phase outer = enter_phase(PHASE_LOWER);
  return require_lowered(lower_generated(&options, generator, tree, &error), &error, outer);
}

static _Noreturn void throw_parse_error(const SyntaxError *error) {
  Text message = {0};
  text_printf(&message, "%s:%d:%d: %s", file_of(error->location), error->location.line,
              error->column, error->message);
  if (error->source_line && error->column > 0) {
    text_printf(&message, "\n    %s\n    ", error->source_line);
    // One space for each character before the column; tabs stay tabs, to line up.
    int column = 1;
    for (const char *byte = error->source_line; *byte && column < error->column; byte++) {
      if ((*byte & 0xc0) == 0x80) continue;
      text_append(&message, *byte == '\t' ? "\t" : " ", 1);
      column++;
    }
    text_printf(&message, "^");
  }
  throw_new("ParseError", 1, string_value(message.bytes));
}

Node *next_statement(Source *source, Location *start) {
  SyntaxError error = {0};
  Phase outer = enter_phase(PHASE_PARSE);
  Node *tree = parse_statement(source, start, &error);
  enter_phase(outer);
  if (error.message) throw_parse_error(&error);
  return tree;
}

Location current_location(void) {
  const Frame *frame = state.frame;
  while (frame && ((Module *)frame->function->module)->is_library) frame = frame->caller;
  return frame ? frame->function->statements.items[frame->pc].location : (Location){0};
}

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

Module *new_user_module(Symbol *name, Module *parent) {
  Module *module = new_bare_module(name, parent);
  use_module(module, base_module);
  use_module(module, library_module(SYM("Vitro")));
  bind_module_function(module, "eval", "EvalIn");
  bind_module_function(module, "include", "IncludeIn");
  return module;
}

// (module uses_base name body)
static Value *eval_module(Module *parent, const Node *form, Location location) {
  Node *const *parts = form->args.items;
  if (form->args.count != 3 || parts[0]->kind != NODE_BOOL || parts[1]->kind != NODE_NAME ||
      !IS_FORM(parts[2], "block"))
    throw_error("syntax: malformed module expression");
  Symbol *name = parts[1]->name;
  Module *module =
      parts[0]->boolean ? new_user_module(name, parent) : new_bare_module(name, parent);
  declare_constant(binding_of(parent, name), VALUE(module));
  eval_each(module, parts[2], location, SCOPE_FILE);
  state.world = latest_world;
  Binding *initializer = binding_of(module, SYM("__init__"));
  if (initializer->kind == BINDING_CONSTANT) CALL(initializer->value);
  return VALUE(module);
}

// Runs an import, and returns NULL; or lowers any other statement.
static IrFunction *prepare(Module *module, Node *tree, Location location, Scope scope) {
  // The statement has no frame of its own yet, so this one gives errors their location.
  Statement here = {.location = location};
  IrFunction placeholder = {.module = module, .statements = {&here, 1, 1}};
  Frame frame = {state.frame, &placeholder, 0};
  state.frame = &frame;
  bool is_import = IS_FORM(tree, "using") || IS_FORM(tree, "import") || IS_FORM(tree, "export") ||
                   IS_FORM(tree, "public");
  if (is_import) eval_import(module, tree);
  LoweringOptions options = options_for(module, location, new_identity());
  options.soft_scope = scope == SCOPE_PROMPT;
  IrFunction *thunk = is_import ? NULL : lower_with(options, tree);
  state.frame = frame.caller;
  return thunk;
}

static Value *eval_in_latest_world(Module *module, Node *tree, Location location, Scope scope) {
  if (IS_FORM(tree, "toplevel")) return eval_each(module, tree, location, scope);
  if (IS_FORM(tree, "module")) return eval_module(module, tree, location);
  IrFunction *thunk = prepare(module, tree, location, scope);
  if (!thunk) return nothing_value;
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
  Value *result = eval_in_latest_world(module, tree, location, scope);
  resume_world(&caller);
  return result;
}

Value *eval_tree(Module *module, Node *tree, Location location) {
  return eval_in_scope(module, tree, location, SCOPE_FILE);
}

Value *eval_text(Module *module, const char *text, size_t length, const char *file, Scope scope) {
  Source source = {text, length, intern(file), 0, 1};
  Value *result = nothing_value;
  Location start;
  for (Node *tree; (tree = next_statement(&source, &start));)
    result = eval_in_scope(module, tree, start, scope);
  return result;
}

static _Noreturn void throw_file_error(const char *path, int error) {
  throw_new("SystemError", 2, string_value(format("opening file \"%s\"", path)),
            box_bits(type_Int32, &error));
}

static Text read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) throw_file_error(path, errno);
  Text text = {0};
  char block[BUFSIZ];
  for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
    text_append(&text, block, length);
  int error = ferror(file) ? errno : 0;
  fclose(file);
  if (error) throw_file_error(path, error);
  return text;
}

Value *eval_file(Module *module, const char *path) {
  const char *slash = state.source_path ? strrchr(state.source_path, '/') : NULL;
  if (slash && path[0] != '/')
    path = format("%.*s/%s", (int)(slash - state.source_path), state.source_path, path);
  Text text = read_file(path);
  const char *including = state.source_path;
  state.source_path = path;
  Value *result = eval_text(module, text.bytes, text.length, path, SCOPE_FILE);
  state.source_path = including;
  return result;
}

// What the library calls.

Value *vitrolib_include(Module *module, String *path) { return eval_file(module, path->bytes); }

Value *vitrolib_parse(String *text) {
  Source source = {text->bytes, (size_t)text->length, SYM("none"), 0, 1};
  ValueList statements = {0};
  Location start;
  for (Node *tree; (tree = next_statement(&source, &start));) PUSH(statements, node_to_value(tree));
  return new_vector(statements.items, statements.count);
}

Value *vitrolib_macroexpand(Module *module, Value *expression) {
  LoweringOptions options = options_for(module, current_location(), new_identity());
  LoweringHost host = *options.host;
  host.call_macro = call_macro;
  host.throw_undefined_macro = throw_undefined_macro;
  options.host = &host;
  SyntaxError error = {0};
  Node *tree = value_to_node(expression);
  Suspension caller;
  enter_latest_world(&caller);
  Phase outer = enter_phase(PHASE_LOWER);
  tree = require_lowered(expand_to_syntax(&options, tree, &error), &error, outer);
  resume_world(&caller);
  return node_to_value(tree);
}
