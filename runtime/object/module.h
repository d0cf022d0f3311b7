// Modules and their global variables.
//
// Each name that a module mentions has a *binding* there, and code refers to that. If the name
// turns out to belong to another module, the binding points to the `owner`, which holds the value.
// So after `println(x)` in a script, Main has a binding `x` that it owns, and a binding `println`
// whose owner is Base's.
#pragma once

#include "runtime/object/upcalls.h"

typedef enum {
  BINDING_UNKNOWN,  // not declared here, and not yet found elsewhere
  BINDING_IMPLICIT, // exported by a module in use; a definition here takes over
  BINDING_USED,     // `using M: name`
  BINDING_IMPORTED, // `import M: name`, which allows new methods
  BINDING_VARIABLE,
  BINDING_CONSTANT,
} BindingKind;

typedef struct {
  Value *text;
  Value *subject;   // what the binding held
  Value *signature; // of the method that it came with, or NULL
} Docstring;

struct Binding {
  Value *value;          // NULL while undefined
  struct Binding *owner; // itself, unless the name comes from another module
  World since;           // a redefined constant has `value` from this world on,
  struct Binding *older; // and this one's before
  BindingKind kind;
  Value *declared_type; // of a variable, or NULL
  Module *module;
  Symbol *name;
  bool is_exported, is_public; // what is exported is public too
  bool is_searched;            // the library was asked for it
  int failed_guards;           // on the type of its value; see interp/deoptimization.h
  LIST(Docstring) docs;        // a program's own; the library's stay in its source
  LIST(Value **) copies; // of a constant value, in interpreted code; set to NULL when it changes
  CodeList backedges;    // code that relies on this binding staying as it is
};

struct Module {
  Value header;
  Symbol *name;   // visible
  Module *parent; // visible; a root module is its own parent
  Map bindings;
  LIST(Module *) usings;
  bool is_library;
};

extern Module *core_module, *base_module, *main_module;

Module *new_module(Symbol *name, Module *parent);
Binding *binding_of(Module *module, Symbol *name);
// Whether its outermost module is neither Main nor one of the library's.
bool is_in_package(const Module *module);

// The binding that holds the value, after searching the library and the modules in use.
Binding *resolve_binding(Binding *binding);
// The value in the current world, or NULL.
Value *binding_value(Binding *binding);
// The same, but throws UndefVarError.
Value *require_binding_value(Binding *binding);
// The same. If it is the same in every world, it is also kept in `*copy` until the binding changes.
Value *read_and_keep(Binding *binding, Value **copy);
// A name that Base is known to define.
Value *base_value(const char *name);

// `name = value`, written in the binding's module.
void assign_global(Binding *binding, Value *value);
// `type` may be NULL.
void declare_global(Binding *binding, Value *type);
void declare_constant(Binding *binding, Value *value);
void import_binding(Binding *binding, Binding *source, BindingKind kind);
void use_module(Module *module, Module *used);
bool is_exported(Module *module, Symbol *name);

// For a purge.
void weaken_modules(void);
