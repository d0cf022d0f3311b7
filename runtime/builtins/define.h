// Definitions: what running `function`, `struct` and closure expressions does.
#pragma once

#include "runtime/dispatch/body.h"

// A function without methods: the only value of a new subtype of `super`.
Value *new_function(Module *module, Symbol *name, DataType *super);

// Runs IR_METHOD for `body`'s methods[index], given the values of its operands.
void define_method(const Body *body, int index, Value **operands, struct Deferred *deferred);

// If it is set, this is told of each method that a program defines.
extern void (*on_definition)(Method *method);

// The family of `body`'s closures[index]. The first call makes it, and its methods.
TypeName *closure_name(const Body *body, int index);
Value *new_closure(TypeName *name, Value **captured, int count);

// For a purge.
void weaken_definitions(void);
