// A method's signature, taken apart. desugar_function.c makes methods from the parts.
//
//     f(a::T, b = 1; k = 2)::R where T
//
// has the function `f`, the positional parameters `a` and `b`, the keyword `k`, the return type `R`
// and the type parameter `T`.
#pragma once

#include "lang/lower/desugar.h"

typedef struct {
  Node *name;          // made up if the user gave none
  Node *type;          // NULL for Any
  Node *default_value; // or NULL
  Node *pattern;       // to destructure it into, or NULL
  bool is_splat;       // `x...`
  bool is_variadic;    // that, or `x::Vararg`
  bool nospecialize, is_keyword;
} Parameter;

typedef LIST(Parameter) ParameterList;

// One definition, taken apart.
typedef struct {
  Symbol *name;
  Location location;
  NodeList type_parameters; // outermost first
  Parameter function;
  ParameterList positional, keywords;
  Node *return_type, *body;
  Definition *result; // receives the methods
  int wrapper_flags;  // for the extra methods, which only pass their arguments on
} MethodSyntax;

// Fills in the parts of `method` that its signature gives, and the name in its `result`.
// `is_arrow` is for what stands before a `->`.
void parse_signature(Lowering *l, MethodSyntax *method, Node *signature, bool is_arrow);
