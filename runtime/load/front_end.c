// Calling the parser and lowering, and answering their calls back; see front_end.h.
#include "runtime/load/front_end.h"
#include "lang/lower/lower.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/call.h"
#include "runtime/interp/interpret.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/trace.h"
#include "runtime/object/vector.h"

// NULL if the path leads nowhere.
static Value *path_value(Module *module, const Node *path) {
  if (path->kind == NODE_VALUE) return path->value;
  if (path->kind == NODE_QUOTED) return path_value(module, path->quoted);
  if (path->kind == NODE_NAME) // Base holds the macros that Julia has in Core
    return binding_value(binding_of(module == core_module ? base_module : module, path->name));
  if (path->kind == NODE_GLOBAL)
    return path_value(path->module ? path->module : core_module, name_node(path->name));
  if (!IS_FORM(path, ".") || path->args.count != 2) return NULL;
  Value *outer = path_value(module, path->args.items[0]);
  if (!outer || outer->type != type_Module) return NULL;
  return path_value((Module *)outer, path->args.items[1]);
}

static void *find_macro(void *module, const Node *path) { return path_value(module, path); }

// The type of the macro `@m` is named `#@m`.
static Symbol *library_name(void *macro) {
  const TypeName *type = ((Value *)macro)->type->name;
  return type->is_function && type->module->is_library ? intern(type->name->text + 1) : NULL;
}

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

// Outside `macroexpand`, what a macro throws is wrapped in a LoadError. Takes it from its handler.
static _Noreturn void throw_load_error(Location location) {
  const Thrown *thrown = state.thrown;
  pop_exception();
  Value *fields[] = {string_value(file_name(location)), box_int(location.line), thrown->exception};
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
  write_warning(format("WARNING: %s:%d: %s\n", file_name(location), location.line, message));
}

static LoweringOptions options_for(Module *module, Location location, int64_t identity) {
  static LoweringHost host = {.find_macro = find_macro,
                              .library_name = library_name,
                              .call_macro = call_macro_to_load,
                              .has_global = has_global,
                              .throw_undefined_macro = throw_undefined_macro_to_load,
                              .warn = warn};
  host.core = core_module;
  host.base = base_module;
  return (LoweringOptions){&host, module,   location,
                           false, identity, .is_library = module->is_library};
}

static void *require_lowered(void *result, const SyntaxError *error, Phase outer) {
  enter_phase(outer);
  if (!result)
    throw_error("syntax: %s around %s:%d", error->message, file_name(error->location),
                error->location.line);
  return result;
}

int64_t new_identity(void) {
  static int64_t identities;
  return ++identities;
}

IrFunction *lower_statement(Module *module, Node *tree, Location location, int64_t identity,
                            bool soft_scope) {
  LoweringOptions options = options_for(module, location, identity);
  options.soft_scope = soft_scope;
  options.is_package = is_in_package(module);
  SyntaxError error = {0};
  Phase outer = enter_phase(PHASE_LOWER);
  return require_lowered(lower_toplevel(&options, tree, &error), &error, outer);
}

static IrFunction *lower_generated_body(const IrFunction *generator, Node *tree) {
  LoweringOptions options = options_for(generator->module, generator->location, new_identity());
  SyntaxError error = {0};
  Phase outer = enter_phase(PHASE_LOWER);
  return require_lowered(lower_generated(&options, generator, tree, &error), &error, outer);
}

IrFunction *generate_ir(Instance *instance) {
  Body *generator = method_body(instance->method);
  DataType *signature = (DataType *)instance->signature;
  Value **types = NEW_ARRAY(Value *, signature->count);
  for (int i = 0; i < signature->count; i++) types[i] = parameter(signature, i);
  // To a generator, a static parameter that the call leaves unbound is a TypeVar.
  Instance generating = {
      .statics = instance->statics, .bound_statics = instance->statics, .body = generator};
  State before = begin_service();
  // What it makes is kept for all worlds, so it must not depend on which one asked first.
  Suspension caller;
  enter_world(&caller, instance->method->is_library ? state.world : instance->method->worlds.first);
  Node *tree = value_to_node(interpret(&generating, types, signature->count));
  IrFunction *ir = lower_generated_body(generator->ir, tree);
  resume_world(&caller);
  end_service(before);
  return ir;
}

static _Noreturn void throw_parse_error(const SyntaxError *error) {
  Text message = {0};
  text_printf(&message, "%s:%d:%d: %s", file_name(error->location), error->location.line,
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
  throw_new("ParseError", 3, string_value(message.bytes), intern(file_name(error->location)),
            box_int(error->location.line));
}

Node *next_statement(Source *source, Location *start) {
  SyntaxError error = {0};
  Phase outer = enter_phase(PHASE_PARSE);
  Node *tree = parse_statement(source, start, &error);
  enter_phase(outer);
  if (error.message) throw_parse_error(&error);
  return tree;
}

Node *macroexpand(Module *module, Node *tree, bool is_recursive) {
  LoweringOptions options = options_for(module, current_location(), new_identity());
  LoweringHost host = *options.host;
  host.call_macro = call_macro;
  host.throw_undefined_macro = throw_undefined_macro;
  options.host = &host;
  options.is_shallow = !is_recursive;
  SyntaxError error = {0};
  Suspension caller;
  enter_latest_world(&caller);
  Phase outer = enter_phase(PHASE_LOWER);
  tree = require_lowered(expand_to_syntax(&options, tree, &error), &error, outer);
  resume_world(&caller);
  return tree;
}
