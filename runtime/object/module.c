// Resolving, declaring and assigning global names; see module.h.
#include "runtime/object/module.h"

#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/log.h"
#include "runtime/object/orphans.h"
#include "runtime/object/trace.h"
#include "runtime/object/weak.h"

Module *core_module, *base_module, *main_module;

static LIST(Module *) modules;

Module *new_module(Symbol *name, Module *parent) {
  Module *module = NEW(Module);
  *module = (Module){{type_Module}, name, parent ? parent : module, .is_library = false};
  PUSH(modules, module);
  return module;
}

Binding *binding_of(Module *module, Symbol *name) {
  Binding *binding = map_get(&module->bindings, name);
  if (binding) return binding;
  binding = NEW(Binding);
  *binding = (Binding){.owner = binding, .module = module, .name = name};
  map_put(&module->bindings, name, binding);
  return binding;
}

bool is_exported(Module *module, Symbol *name) {
  if (module->is_library) return library_exports(module, name);
  Binding *binding = map_get(&module->bindings, name);
  return binding && binding->is_exported;
}

// The modules whose `using`s are being searched, since two modules may use each other.
typedef struct Search {
  const Binding *binding;
  const struct Search *outer;
} Search;

static Binding *resolve(Binding *binding, const Search *outer);

// NULL if no module in use offers the name, or if two offer different things.
static Binding *search_usings(Binding *binding, const Search *search) {
  Module *module = binding->module;
  Binding *found = NULL;
  for (int i = 0; i < module->usings.count; i++) {
    Module *used = module->usings.items[i];
    if (!module->is_library && !is_exported(used, binding->name)) continue;
    Binding *offer = resolve(binding_of(used, binding->name), search);
    if (offer->kind == BINDING_UNKNOWN) continue;
    // Julia has no module Vitro, so its names yield to those of a module that is used later.
    if (found && found->module->is_library && found->module->name == SYM("Vitro")) found = NULL;
    if (found && found != offer && (!offer->value || offer->value != found->value)) return NULL;
    found = offer;
  }
  return found;
}

static Binding *resolve(Binding *binding, const Search *outer) {
  for (const Search *search = outer; search; search = search->outer)
    if (search->binding == binding) return binding;
  Search search = {binding, outer};
  if (binding->kind == BINDING_UNKNOWN && binding->module->is_library && !binding->is_searched) {
    library_define(binding);
  }
  if (binding->kind == BINDING_UNKNOWN) {
    Binding *found = search_usings(binding, &search);
    if (!found) return binding;
    binding->kind = BINDING_IMPLICIT;
    binding->owner = found;
  }
  if (binding->owner != binding) binding->owner = resolve(binding->owner, &search);
  return binding->owner;
}

Binding *resolve_binding(Binding *binding) {
  return binding->owner->kind >= BINDING_VARIABLE ? binding->owner : resolve(binding, NULL);
}

// The binding as `world` sees it, which differs only for a redefined constant.
static const Binding *binding_in_world(const Binding *owner, World world) {
  while (owner->since > world) owner = owner->older;
  return owner;
}

Value *binding_value(Binding *binding) {
  return binding_in_world(resolve_binding(binding), state.world)->value;
}

Value *require_binding_value(Binding *binding) {
  Value *value = binding_value(binding);
  if (!value) throw_undefined(binding->name, VALUE(binding->module));
  return value;
}

static void clear_copies(Binding *binding) {
  while (binding->copies.count > 0) *binding->copies.items[--binding->copies.count] = NULL;
}

// Copies in code that has finished would pile up. Code that still runs will ask again.
static void note_copy(Binding *binding, Value **copy) {
  enum { MOST_COPIES = 4096 };
  if (binding->copies.count == MOST_COPIES) clear_copies(binding);
  PUSH(binding->copies, copy);
}

Value *read_and_keep(Binding *binding, Value **copy) {
  Value *value = require_binding_value(binding);
  Binding *owner = binding->owner;
  if (owner->kind != BINDING_CONSTANT || owner->older) return value;
  if (!binding->module->is_library) note_copy(binding, copy);
  if (!owner->module->is_library && owner != binding) note_copy(owner, copy);
  return *copy = value;
}

Value *base_value(const char *name) {
  return require_binding_value(binding_of(base_module, intern(name)));
}

static _Noreturn void refuse(const char *action, const Binding *binding, const char *reason) {
  throw_error("cannot %s %s.%s: %s", action, binding->module->name->text, binding->name->text,
              reason);
}

// Ends the code that relied on what the binding is now. It may throw, so it comes before a change.
static void note_change(Binding *binding) {
  clear_copies(binding);
  if (binding->backedges.count == 0) return;
  Event change = {SYM("definition"), .detail = binding->name, .location = current_location()};
  invalidate(&binding->backedges, latest_world, log_note(change));
  latest_world++;
}

// Makes the name the module's own.
static void claim(Binding *binding, BindingKind kind, const char *action) {
  if (binding->kind == BINDING_USED || binding->kind == BINDING_IMPORTED)
    refuse(action, binding, "it is imported from another module");
  note_change(binding);
  binding->owner = binding;
  binding->kind = kind;
}

void declare_global(Binding *binding, Value *type) {
  if (type && !is_type(type)) throw_type_error("global", name_Type->wrapper, type);
  if (binding->kind == BINDING_CONSTANT && type)
    refuse("give a type to", binding, "it is constant");
  if (binding->kind < BINDING_USED || (type && binding->kind != BINDING_VARIABLE))
    claim(binding, BINDING_VARIABLE, "give a type to");
  if (!type) return;
  Value *existing = binding->declared_type;
  if (!existing && binding->value) existing = ANY;
  if (existing && !types_equal(existing, type))
    refuse("give a type to", binding, "it already has a value or a different type");
  if (!existing) note_change(binding);
  binding->declared_type = type;
}

void assign_global(Binding *binding, Value *value) {
  if (binding->kind == BINDING_CONSTANT)
    refuse("assign to", binding, "it is constant; redefine it with `const`");
  if (binding->kind != BINDING_VARIABLE) claim(binding, BINDING_VARIABLE, "assign to");
  Value *type = binding->declared_type;
  if (type && !value_isa(value, type)) {
    value = CALL(base_value("convert"), type, value);
    if (!value_isa(value, type)) throw_type_error("setglobal!", type, value);
  }
  binding->value = value;
}

// A value that no running function can see is forgotten. The oldest version stands for all worlds
// before the next, so that every world finds one.
static void forget_past_values(Binding *binding) {
  for (Binding *version = binding; version->older;) {
    Binding *older = version->older;
    if (!has_passed((WorldRange){older->since, version->since - 1})) {
      version = older;
    } else if (older->older) {
      version->older = older->older;
    } else {
      older->value = NULL;
      return;
    }
  }
}

static void replace_constant(Binding *binding, Value *value) {
  Binding *older = NEW(Binding);
  *older = (Binding){binding->value, .since = binding->since, .older = binding->older};
  note_change(binding);
  if (is_plain_bits(older->value->type) && !older->value->type->name->is_function)
    note_possible_orphan();
  else
    note_replaced_data();
  binding->older = older;
  binding->since = ++latest_world;
  binding->value = value;
  forget_past_values(binding);
}

void declare_constant(Binding *binding, Value *value) {
  if (binding->kind == BINDING_VARIABLE && (binding->value || binding->declared_type))
    refuse("make a constant of", binding, "it is already a variable");
  if (binding->kind != BINDING_CONSTANT) {
    claim(binding, BINDING_CONSTANT, "define");
    binding->value = value;
  } else if (!values_identical(binding->value, value)) {
    replace_constant(binding, value);
  }
}

void import_binding(Binding *binding, Binding *source, BindingKind kind) {
  Binding *owner = resolve_binding(source);
  // As in Julia, an import that conflicts with an existing name loses.
  if (binding->kind >= BINDING_USED && binding->owner != owner) return;
  if (binding == owner || binding->kind == BINDING_IMPORTED) return;
  if (binding->owner != owner) note_change(binding);
  binding->owner = owner;
  binding->kind = kind;
}

void use_module(Module *module, Module *used) {
  for (int i = 0; i < module->usings.count; i++)
    if (module->usings.items[i] == used) return;
  // Names that the new module exports may now mean something else.
  for (int i = 0; i < module->bindings.capacity; i++) {
    Binding *binding = module->bindings.entries[i].value;
    if (!binding || binding->kind > BINDING_IMPLICIT || !is_exported(used, binding->name)) continue;
    note_change(binding);
    binding->kind = BINDING_UNKNOWN;
    binding->owner = binding;
  }
  PUSH(module->usings, used);
}

static void weaken_binding(Binding *binding) {
  forget_past_values(binding);
  weaken_list(&binding->backedges, is_live_code);
  weaken_list(&binding->copies, is_reached);
  for (int i = 0; binding->older && i < binding->docs.count; i++)
    if (binding->docs.items[i].subject != binding->value) binding->docs.items[i].subject = NULL;
}

void weaken_modules(void) {
  weaken_list(&modules, is_reached);
  for (int m = 0; m < modules.count; m++) {
    const Module *module = modules.items[m];
    for (int i = 0; !module->is_library && i < module->bindings.capacity; i++)
      if (module->bindings.entries[i].key) weaken_binding(module->bindings.entries[i].value);
  }
}

bool is_in_package(const Module *module) {
  while (module->parent != module) module = module->parent;
  return module != main_module && !module->is_library;
}
