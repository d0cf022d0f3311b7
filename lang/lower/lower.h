// Lowering: syntax trees to IR. The language has many constructs and the IR has a few, so each is
// rewritten in terms of simpler ones. Most are *sugar* for calls to Core and Base:
//
//     inc(a, i) = a[i] += 1      0  %0 = getindex(a, i)
//                                1  %1 = +(%0, 1)
//                                2  %2 = setindex!(a, %1, i)
//                                3  return %1
//
// That is why a new type can be indexed as soon as it has a method of `getindex`. Lowering also
// expands macros, turns loops and branches into jumps, decides whether each name is a slot or a
// global, and makes each local function a closure. It knows no types, so a method is lowered once,
// however many instances it gets. term.h describes the passes.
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
  bool is_package; // it may extend functions of Julia's that the library lacks
} LoweringOptions;

// Lowering puts this before the `f` of a `ccall(:f, ...)` in the library, so that the call reaches
// Vitro's own `f` and not another of that name in the process.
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
