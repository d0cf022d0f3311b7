// What the files of macro expansion share. See expand.c.
#pragma once

#include "lang/lower/term.h"

// Whether lowering itself implements the macro of this name.
bool is_compiler_macro(const Symbol *name);
// The form for a call of such a macro, whose arguments are already expanded.
Node *expand_compiler_macro(Lowering *l, Symbol *name, NodeList args);

// Code that builds `tree` anew each time it runs, with its `$` parts filled in.
Node *quasiquote(Lowering *l, Node *tree);

// A copy of an expanded tree in which the macros' names are replaced by their `spellings`.
Node *spell_out(Lowering *l, Node *tree);
