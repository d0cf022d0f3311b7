// Lowering: syntax trees to IR. Macros are expanded, sugar is rewritten as calls to Core and Base,
// names are resolved to slots or globals, and local functions become closures.
//
// docs/library.md lists the functions that lowered code calls. Lowering keeps no state between
// calls, so the host's callbacks may call back into it or jump out of it.
#pragma once

#include "lang/ir/ir.h"

// What lowering needs from the runtime.
typedef struct {
  void *core, *base; // the modules
  // The macro that `path` (`@m`, `A.B.@m` or a NODE_GLOBAL) names in `module`; NULL if undefined.
  void *(*find_macro)(void *module, const Node *path);
  // The name under which the library declares a macro; NULL for any other. Lowering itself
  // implements some of those, such as @inline.
  Symbol *(*library_name)(void *macro);
  // Calls a macro on the arguments of a `macrocall` form that follow its name and line. `home`
  // receives the module that defined the method which ran.
  Node *(*call_macro)(void *macro, void *module, Location location, Node *const *args, int count,
                      void **home);
  // Whether `module` itself has a global variable of this name, for the REPL's soft scope.
  bool (*has_global)(void *module, Symbol *name);
  // Throws, for a macro that `module` lacks. If NULL, that is a SyntaxError.
  void (*throw_undefined_macro)(void *module, Symbol *name, Location location);
  // Tells the user of code that is valid but probably a mistake. May be NULL.
  void (*warn)(const char *message, Location location);
} LoweringHost;

typedef struct {
  const LoweringHost *host;
  void *module;
  Location location; // until the tree gives one
  bool soft_scope;   // a top-level loop assigns existing globals, as at Julia's prompt
  // Tells this statement's hidden definitions from all others. Lowering a statement again with the
  // same identity gives the same hidden names.
  int64_t identity;
  bool is_shallow; // expansion leaves the macro calls that macros return
  bool is_library; // its code may assign the fields of the library's own structs
} LoweringOptions;

// The library's `ccall(:f, ...)` names its function with this prefix, to be sure of Vitro's own
// `f`.
#define OWN_FUNCTION_PREFIX "own "

// Each function returns NULL on a mistake, which fills `error`. None changes the tree it is given.

// Lowers one top-level statement. The forms `module`, `toplevel`, `using`, `import`, `export` and
// `public` become a call of Core.eval wherever they stand; the runtime handles those itself.
IrFunction *lower_toplevel(const LoweringOptions *options, Node *statement, SyntaxError *error);

// Lowers what a FUNCTION_GENERATED function returned, as a body with its arguments and statics.
IrFunction *lower_generated(const LoweringOptions *options, const IrFunction *generator, Node *body,
                            SyntaxError *error);

// The tree with all macros expanded, as `macroexpand` returns it: a macro's own locals get fresh
// names, and its globals become NODE_GLOBAL.
Node *expand_to_syntax(const LoweringOptions *options, Node *tree, SyntaxError *error);
