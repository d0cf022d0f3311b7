// The front end, as the runtime uses it. lang/ reports a mistake by returning it, and knows macros
// only through callbacks. These functions supply the callbacks, time the phases, and throw.
#pragma once

#include "lang/ir/ir.h"
#include "lang/parse/parse.h"
#include "runtime/object/module.h"

// NULL at the end of the source.
Node *next_statement(Source *source, Location *start);

// Lowering a statement twice with one identity gives the same hidden names.
int64_t new_identity(void);
IrFunction *lower_statement(Module *module, Node *tree, Location location, int64_t identity,
                            bool soft_scope);

// What `macroexpand` does: a macro's error is thrown as it is, not in a LoadError.
Node *macroexpand(Module *module, Node *tree, bool is_recursive);

// The literal for a number or a character that has passed through a macro as a value; or NULL.
Node *literal_node(void *boxed);
