// The interpreter: the first tier, which runs lowered IR on boxed values.
#pragma once

#include "runtime/dispatch/method.h"

// args[0] is the function. Top-level code has no arguments.
Value *interpret(Instance *instance, Value **args, int count);

// Runs a function that is not a method: top-level code, or a closure's signature. `deferred` is
// given to the methods that it defines.
Value *interpret_thunk(const IrFunction *ir, World world, Value **args, int count,
                       struct Deferred *deferred);

_Noreturn void throw_not_bool(Value *condition);
_Noreturn void throw_undefined_local(Symbol *name);
_Noreturn void throw_undefined_static(Symbol *name);
