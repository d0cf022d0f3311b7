// Desugaring of `ccall` and `GC.@preserve`.
//
// Each argument goes through `cconvert`, whose result owns any memory and is kept alive across the
// call, and then through `unsafe_convert`, which yields the bits that C receives. One that has
// exactly the declared type skips both.
#include "lang/lower/desugar.h"

#include <string.h>

static Term *desugar_target(Lowering *l, Node *target) {
  Term *term = desugar(l, target);
  if (!l->options->is_library || term->kind != TERM_CONSTANT || term->node->kind != NODE_NAME)
    return term;
  return symbol_term(l, intern(format(OWN_FUNCTION_PREFIX "%s", term->node->name->text)));
}

// Whether the target is a function of Julia's own runtime, for which the library stands in.
static bool is_in_julia(const Node *target) {
  return target->kind == NODE_QUOTED && target->quoted->kind == NODE_NAME &&
         !strncmp(target->quoted->name->text, "jl_", 3);
}

static Term *call_in_julia(Lowering *l, NodeList parts) {
  Term *call = CALL(l, BASE(l, "call_in_julia"), desugar(l, parts.items[0]),
                    desugar_type(l, parts.items[1]));
  for (int i = 3; i < parts.count; i++) PUSH(call->parts, desugar(l, parts.items[i]));
  return call;
}

// `parts` are the target, the result type, the tuple of argument types, and the arguments.
static Term *foreign_call(Lowering *l, NodeList parts, int64_t fixed_count) {
  if (parts.count < 3) reject(l, "too few arguments to ccall");
  if (!IS_FORM(parts.items[2], "tuple"))
    reject(l, "ccall argument types must be a tuple; try \"(T,)\"");
  NodeList types = parts.items[2]->args;
  int count = parts.count - 3;
  bool repeats = types.count && IS_FORM(types.items[types.count - 1], "...");
  if (repeats) fixed_count = types.count - 1;
  if (count < types.count - repeats) reject(l, "more types than arguments for ccall");
  if (count > types.count && !repeats) reject(l, "more arguments than types for ccall");

  if (is_in_julia(parts.items[0])) return call_in_julia(l, parts);

  Term *block = LEAF(l, TERM_BLOCK), *owners = LEAF(l, TERM_BLOCK);
  Term *signature = CALL(l, CORE(l, "apply_type"), CORE(l, "Tuple"));
  Term *call = CALL(l, CORE(l, "foreign_call"), desugar_target(l, parts.items[0]),
                    desugar_type(l, parts.items[1]), signature, int_term(l, fixed_count));
  Term *type = NULL;
  bool converts = false;
  for (int i = 0; i < count; i++) {
    if (i < types.count) {
      Node *written = repeats && i == types.count - 1 ? ARG(types.items[i], 0) : types.items[i];
      type = once_term(l, desugar_type(l, written));
      converts = !is_any(written);
    }
    PUSH(signature->parts, type);
    Term *value = once_term(l, desugar(l, parts.items[i + 3]));
    if (converts) {
      Term *is_exact =
          once_term(l, CALL(l, CORE(l, "==="), CALL(l, CORE(l, "typeof"), value), type));
      Term *owner = once_term(
          l, TERM(l, TERM_IF, is_exact, value, CALL(l, BASE(l, "cconvert"), type, value)));
      PUSH(block->parts, owner);
      PUSH(owners->parts, CALL(l, CORE(l, "keep_alive"), owner));
      value = TERM(l, TERM_IF, is_exact, owner, CALL(l, BASE(l, "unsafe_convert"), type, owner));
    } else {
      PUSH(block->parts, value);
    }
    PUSH(call->parts, value);
  }
  Term *result = once_term(l, call);
  Node *declared = parts.items[1];
  bool is_reference = IS_FORM(declared, "curly") && is_name(ARG(declared, 0), SYM("Ref"));
  return BLOCK(l, block, result, owners,
               is_reference ? CALL(l, BASE(l, "referenced_value"), result) : result);
}

static bool is_convention(const Node *node) {
  return is_name(node, SYM("cdecl")) || is_name(node, SYM("stdcall")) ||
         is_name(node, SYM("fastcall")) || is_name(node, SYM("thiscall"));
}

Term *desugar_ccall(Lowering *l, Node *form) {
  NodeList parts = {0};
  for (int i = 1; i < form->args.count; i++)
    if (i != 2 || !is_convention(ARG(form, i))) PUSH(parts, ARG(form, i));
  // It is an error only if it runs, so that the rest of a package can be used.
  if (parts.count > 1 && is_name(parts.items[1], SYM("llvmcall")))
    return CALL(l, CORE(l, "llvmcall"));
  return foreign_call(l, parts, -1);
}

Term *desugar_variadic_ccall(Lowering *l, Node *form) {
  Node *fixed = ARG(form, 0);
  if (fixed->kind != NODE_INTEGER) REJECT(l, "malformed %s", describe_node(form));
  return foreign_call(l, args_from(form, 1), (int64_t)fixed->integer.low);
}

Term *desugar_preserve(Lowering *l, Node *form) {
  Term *before = LEAF(l, TERM_BLOCK), *after = LEAF(l, TERM_BLOCK);
  int last = form->args.count - 1;
  for (int i = 0; i < last; i++) {
    Term *object = once_term(l, desugar(l, ARG(form, i)));
    PUSH(before->parts, object);
    PUSH(after->parts, CALL(l, CORE(l, "keep_alive"), object));
  }
  Term *guarded = TERM(l, TERM_GUARDED, desugar(l, ARG(form, last)), after);
  return BLOCK(l, before, guarded);
}
