// Evaluation: running top-level code a statement at a time. Each statement is expanded, lowered and
// interpreted in the newest world, so it sees everything that the ones before it defined.
#pragma once

#include "lang/base/syntax.h"
#include "runtime/object/module.h"

// At the prompt, a top-level loop assigns the globals that exist; in a file it makes locals. A
// host's text has the rules of a file, but is likely to come again; see reuse.h.
typedef enum { SCOPE_FILE, SCOPE_PROMPT, SCOPE_HOST } Scope;

// How a text is run.
typedef struct {
  Scope scope;
  bool parses_first; // so a syntax error anywhere means that none of it runs
  Value *transform;  // NULL, or a function that is given each statement, and returns the one to run
} Reading;

// These return the last statement's value, and leave the caller in its own world.
Value *eval_in_scope(Module *module, Node *tree, Location location, Scope scope);
Value *eval_text(Module *module, const char *text, size_t length, const char *file,
                 Reading reading);
// A relative path starts from the file being evaluated, if there is one.
Value *eval_file(Module *module, const char *path, Reading reading);

// A module that uses Base and Vitro, and has its own `eval` and `include`.
Module *new_user_module(Symbol *name, Module *parent);
// What `Module(...)` makes: its parent is Main, which has no binding for it.
Module *new_detached_module(Symbol *name, bool uses_base, bool has_default_names);

// Runs a `using`, `import`, `export` or `public` form.
void eval_import(Module *module, const Node *form);
// The library's modules that those forms have named, other than Base and Core.
extern ValueList imported_library_modules;
