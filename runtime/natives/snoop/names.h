// Names for reports. They are made in C so that no method of the user's runs, and are cut short
// with "…" because a type that explodes inference can take gigabytes to write out.
#pragma once

#include "runtime/dispatch/method.h"

// `f(::Int64, ::Vector{Float64})`, or `loop of f at file:line` for an OSR entry.
const char *instance_name(const Instance *instance);
// The same, with the method's own signature.
const char *method_name(const Method *method);
const char *type_name(Value *type);
// Of the function that has this type.
const char *function_name(const TypeName *type);
// A few words for any value: itself if it is plain, and otherwise its type.
const char *value_name(Value *value);

bool is_in_library(const Method *method);
