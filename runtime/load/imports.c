// `using`, `import` and `export`.
//
// A path is a form (. name...), with a leading name `.` for each step up from the current module.
#include "runtime/dispatch/call.h"
#include "runtime/load/eval.h"
#include "runtime/load/library.h"
#include "runtime/object/error.h"

static Symbol *name_of(const Node *node) {
  if (node->kind != NODE_NAME && node->kind != NODE_GLOBAL)
    throw_error("syntax: expected a name in `using`, `import` or `export`");
  return node->name;
}

static const NodeList *steps_of(const Node *path) {
  if (!IS_FORM(path, ".") || path->args.count == 0) throw_error("syntax: malformed module path");
  return &path->args;
}

static Module *expect_module(Value *value, const Symbol *name) {
  if (value->type != type_Module) throw_error("%s is not a module", name->text);
  return (Module *)value;
}

ValueList imported_library_modules;

// Whether stdlib/base/loading/ has run. Until then, no extension can be waiting for a module.
static bool has_required;

static void note_library_import(Module *module) {
  if (module == base_module || module == core_module) return;
  for (int i = 0; i < imported_library_modules.count; i++)
    if (imported_library_modules.items[i] == VALUE(module)) return;
  PUSH(imported_library_modules, VALUE(module));
  if (has_required) CALL(base_value("load_extensions"));
}

// What a path that starts with `name` starts from, in the module `into`.
static Module *root_module(Module *into, Symbol *name) {
  if (name == SYM("Main")) return main_module;
  Module *module = library_root_module(name);
  if (module) {
    note_library_import(module);
  } else {
    has_required = true;
    module = expect_module(CALL(base_value("require"), VALUE(into), VALUE(name)), name);
  }
  state.world = latest_world;
  return module;
}

// The module that the first `count` steps lead to.
static Module *follow(Module *module, const NodeList *steps, int count) {
  int i = 1;
  if (name_of(steps->items[0]) != SYM(".")) module = root_module(module, name_of(steps->items[0]));
  for (; i < count && name_of(steps->items[i]) == SYM("."); i++) module = module->parent;
  for (; i < count; i++) {
    Symbol *name = name_of(steps->items[i]);
    module = expect_module(require_binding_value(binding_of(module, name)), name);
  }
  return module;
}

// `item` is a path or (as path name). With `from`, the path starts inside that module.
// Returns the binding that it names.
static Binding *import_item(Module *module, Module *from, const Node *item, BindingKind kind) {
  bool is_renamed = IS_FORM(item, "as") && item->args.count == 2;
  const NodeList *steps = steps_of(is_renamed ? item->args.items[0] : item);
  Symbol *name = name_of(steps->items[steps->count - 1]);
  if (from) {
    for (int i = 0; i < steps->count - 1; i++) {
      Symbol *inner = name_of(steps->items[i]);
      from = expect_module(require_binding_value(binding_of(from, inner)), inner);
    }
  } else {
    // Every module has a binding for itself.
    from = steps->count == 1 ? root_module(module, name) : follow(module, steps, steps->count - 1);
  }
  Binding *source = binding_of(from, name);
  if (resolve_binding(source)->kind == BINDING_UNKNOWN) {
    // As in Julia, the rest of a package works without the name. To use it is an error.
    if (from->is_library && is_in_package(module)) return source;
    // A program's module may still define the name.
    if (from->is_library) throw_undefined(name, VALUE(from));
    write_warning(format("WARNING: importing %s.%s into %s before it is defined\n",
                         from->name->text, name->text, module->name->text));
  }
  import_binding(binding_of(module, is_renamed ? name_of(item->args.items[1]) : name), source,
                 kind);
  return source;
}

void eval_import(Module *module, const Node *form) {
  BindingKind kind = IS_FORM(form, "using") ? BINDING_USED : BINDING_IMPORTED;
  for (int i = 0; i < form->args.count; i++) {
    const Node *item = form->args.items[i];
    if (IS_FORM(form, "export") || IS_FORM(form, "public")) {
      Binding *binding = binding_of(module, name_of(item));
      binding->is_public = true;
      binding->is_exported |= IS_FORM(form, "export");
    } else if (IS_FORM(item, ":") && item->args.count > 0) {
      const NodeList *steps = steps_of(item->args.items[0]);
      Module *from = follow(module, steps, steps->count);
      for (int k = 1; k < item->args.count; k++)
        import_item(module, from, item->args.items[k], kind);
    } else {
      Binding *named = import_item(module, NULL, item, kind);
      if (kind == BINDING_USED)
        use_module(module, expect_module(require_binding_value(named), named->name));
    }
  }
}
