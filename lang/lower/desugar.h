// What the files of desugaring share. See desugar.c.
//
// A function named for a form takes that form, whose argument count has been checked.
#pragma once

#include "lang/lower/term.h"

// The children of a form.
#define ARG(form, i) ((form)->args.items[i])
static inline NodeList args_from(const Node *form, int first) {
  return (NodeList){form->args.items + first, form->args.count - first, 0};
}
static inline bool has_form(NodeList nodes, const Symbol *head) {
  for (int i = 0; i < nodes.count; i++)
    if (is_form(nodes.items[i], head)) return true;
  return false;
}

// desugar.c
// A stand-in for `node` that may be used many times, while `node` is evaluated only at the first:
// `a[f()] += 1` reads and writes, but calls `f` once. A variable or literal stands for itself, and
// `xs...` becomes a splat of a stand-in.
Node *shared(Lowering *l, Node *node);
// The same, but the evaluation is appended to `block`.
Node *evaluated(Lowering *l, Term *block, Node *node);
// Desugars part of a signature or type definition.
Term *desugar_type(Lowering *l, Node *node);
// A TERM_SCOPE, which stays current until `around` is put back.
Term *open_scope(Lowering *l, bool is_soft);
void require_toplevel(Lowering *l, const char *what);
// The operator in `.+` or `(.+)`, or NULL if `node` is no dotted operator.
Node *undotted(Node *node);

// desugar_control.c
Term *desugar_block(Lowering *l, Node *form);
Term *desugar_if(Lowering *l, Node *form);
Term *desugar_short_circuit(Lowering *l, Node *form);
Term *desugar_while(Lowering *l, Node *form);
Term *desugar_for(Lowering *l, Node *form);
Term *desugar_jump(Lowering *l, Node *form);
Term *desugar_goto_or_label(Lowering *l, Node *form);
Term *desugar_return(Lowering *l, Node *form);
Term *desugar_let(Lowering *l, Node *form);
Term *desugar_try(Lowering *l, Node *form);
Term *desugar_tryfinally(Lowering *l, Node *form);

// desugar_assign.c
Term *desugar_assignment(Lowering *l, Node *form);
Term *desugar_update(Lowering *l, Node *form);
Term *desugar_declaration(Lowering *l, Node *form);
Term *desugar_const(Lowering *l, Node *form);
// Assigns to any target, or destructures into a pattern. The result's value is `value`.
Term *assign_to(Lowering *l, Node *target, Term *value);
// Appends the names that assigning to `target` would assign.
void collect_names(Lowering *l, Node *target, NodeList *names);
void note_assignment(Lowering *l, Node *name);
// builtin(module, :name, ...), with the module and spelling that the global `name` resolves to.
Term *declaration(Lowering *l, Term *builtin, Node *name);
Term *constant_definition(Lowering *l, Node *name, Term *value);

// desugar_call.c
Term *desugar_call(Lowering *l, Node *form);
Term *desugar_do(Lowering *l, Node *form);
Term *desugar_dot(Lowering *l, Node *form);
Term *desugar_tuple(Lowering *l, Node *form);
// `call` with the rest of its arguments. If any is a splat, the result is a call of `apply`.
Term *call_with(Lowering *l, Term *call, NodeList args);
// The one value of the type `wrapper{parameter}`.
Term *singleton(Lowering *l, Term *wrapper, Term *parameter);
bool has_keywords(NodeList args);
// `x^2`, which passes its exponent as a `Val`.
bool is_literal_power(const Node *callee, NodeList args);
Term *power_as_type(Lowering *l, Node *power);

// desugar_broadcast.c
Term *desugar_broadcast(Lowering *l, Node *form);
Term *desugar_comparison(Lowering *l, Node *form);
// Writes `source`, with its dots fused, into `destination`.
Term *broadcast_into(Lowering *l, Term *destination, Node *source);

// desugar_ccall.c
Term *desugar_ccall(Lowering *l, Node *form);
Term *desugar_variadic_ccall(Lowering *l, Node *form);
Term *desugar_preserve(Lowering *l, Node *form);

// desugar_array.c
Term *desugar_ref(Lowering *l, Node *form);
Term *desugar_vect(Lowering *l, Node *form);
Term *desugar_concatenation(Lowering *l, Node *form);
Term *desugar_generator(Lowering *l, Node *form);
Term *desugar_flatten(Lowering *l, Node *form);
Term *desugar_comprehension(Lowering *l, Node *form);
// `begin` or `end` inside brackets.
Term *index_bound(Lowering *l, bool is_end);
// The form `a[i...]` with each part shared(), and each `end` turned into a call. What Julia
// evaluates before all else is appended to the block `first`: the array if `end` needs it, and the
// indices if one is splatted.
Node *shared_ref(Lowering *l, Node *ref, Term *first);
static inline Term *after(Lowering *l, Term *block, Term *term) {
  return block->parts.count ? BLOCK(l, block, term) : term;
}

// desugar_function.c
bool is_method_definition(const Node *node);
// The last name in `A.B.c`, `c{T}` or `c{T} where T`, or NULL.
Symbol *last_name(const Node *node);
// The `@m` that `macro m` defines.
Node *macro_function_name(Lowering *l, Node *name);
Term *desugar_function(Lowering *l, Node *form);
Term *desugar_macro(Lowering *l, Node *form);
Term *desugar_meta(Lowering *l, Node *form);
// Fills in the body of a lambda whose arguments are known. `prologue` is a block, or NULL.
void desugar_body(Lowering *l, Lambda *lambda, Node *prologue, Node *return_type, Node *body);

// desugar_docs.c
Term *desugar_documented(Lowering *l, Node *form);

// desugar_type.c
Term *desugar_curly(Lowering *l, Node *form);
Term *desugar_where(Lowering *l, Node *form);
Term *desugar_struct(Lowering *l, Node *form);
Term *desugar_abstract(Lowering *l, Node *form);
Term *desugar_primitive(Lowering *l, Node *form);
Term *desugar_new(Lowering *l, Node *call);
// Whether a type is written as `Any`.
bool is_any(const Node *type);
// `T`, `T<:U`, `T>:L` or `L<:T<:U`. A bound may be NULL.
typedef struct {
  Node *name, *lower, *upper;
} TypeParameter;
TypeParameter parse_type_parameter(Lowering *l, Node *node);
// Makes the TypeVar, and declares its name for the rest of the scope.
Term *declare_type_parameter(Lowering *l, Node *node);
// Adds the identity of every name in the tree to a set.
void collect_mentions(Lowering *l, const Node *node, Map *names);
// Those of `parameters` that are `mentioned`, or in the bounds of one that is.
NodeList needed_type_parameters(Lowering *l, NodeList parameters, Map *mentioned);
// Inside a struct, `callee` with the struct's name made global; also tells `new` what to build.
Node *enter_constructor(Lowering *l, Node *callee);
