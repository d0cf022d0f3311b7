// The names by which a script knows the compile modes and the tiers.
#pragma once

#include "runtime/dispatch/settings.h"
#include "runtime/object/value.h"

Symbol *mode_name(CompileMode mode);
// Throws unless `name` is the symbol for a mode.
CompileMode mode_named(const Value *name);
void set_compile_mode(CompileMode mode);

Symbol *tier_name(Tier tier);
