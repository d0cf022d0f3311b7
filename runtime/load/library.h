// The library, loaded on demand.
//
// Start-up evaluates none of stdlib/. The build indexes its statements by the name they define, and
// each is evaluated when that name is first needed. A method is defined when a call might fit it,
// at first without its body, which is lowered only if the method runs. Everything loaded belongs to
// world 0, as if it had always been there, so loading invalidates nothing.
#pragma once

#include "lang/ir/ir.h"
#include "runtime/load/library_index.h"
#include "runtime/object/module.h"
#include "runtime/types/types.h"

// Core, Base or another of the library's modules; NULL if there is none of that name.
Module *library_module(Symbol *name);
// The same, but only one that `using` can start from: Test, and not Base.Iterators.
Module *library_root_module(Symbol *name);
// Appends the names that a library module defines or exports, as symbols. Some may repeat.
void library_list_names(Module *module, bool only_exported, ValueList *names);
// Appends each docstring of `name` and then the definition below it, parsing them afresh.
void library_list_docstrings(Module *module, Symbol *name, ValueList *pairs);
// How many of the library's statements define methods of a function, loaded or not.
int library_count_definitions(const TypeName *function);

// NULL if the file is not one of the library's.
const LibraryFile *library_file_named(const Symbol *file);
