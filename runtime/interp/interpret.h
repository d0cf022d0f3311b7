// The interpreter: the first tier, which runs lowered IR on boxed values.
#pragma once

#include "runtime/dispatch/method.h"

// args[0] is the function. Top-level code has no arguments.
Value *interpret(Instance *instance, Value **args, int count);

_Noreturn void throw_not_bool(Value *condition);
_Noreturn void throw_undefined_local(Symbol *name);
_Noreturn void throw_undefined_static(Symbol *name);
