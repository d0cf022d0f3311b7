// The library, loaded on demand.
//
// Start-up evaluates none of stdlib/. The build indexes its statements by the name they define, and
// each is evaluated when that name is first needed. A method is defined when a call might fit it,
// at first without its body, which is lowered only if the method runs. Everything loaded belongs to
// world 0, as if it had always been there, so loading invalidates nothing.
#pragma once

#include "lang/ir.h"
#include "runtime/interp/library_index.h"
#include "runtime/object/module.h"
#include "runtime/types/types.h"

// Core, Base or another of the library's modules; NULL if there is none of that name.
Module *library_module(Symbol *name);
// Gives the binding its value, if its module defines that name.
void library_define(Binding *binding);
bool library_exports(Module *module, Symbol *name);
// Appends the names that a library module defines or exports, as symbols. Some may repeat.
void library_list_names(Module *module, bool only_exported, ValueList *names);
// Appends each docstring of `name` and then the definition below it, parsing them afresh.
void library_list_docstrings(Module *module, Symbol *name, ValueList *pairs);
// Defines the library's methods for calling values of this type, or for constructing them, that a
// call fitting `signature` might use. Its positional arguments start at parameter `first`.
void library_load_methods(TypeName *name, bool constructors, Value *signature, int first);
// Whether an error has cut a definition short, so that some of its methods may be defined again.
extern bool library_may_repeat;
// How many of the library's statements define methods of a function, loaded or not.
int library_count_definitions(const TypeName *function);

// NULL if the file is not one of the library's.
const LibraryFile *library_file_named(const Symbol *file);

// The full IR of a method that a library statement defined.
struct Deferred;
IrFunction *lower_deferred(struct Deferred *statement, int ordinal);
