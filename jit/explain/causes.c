// Recognizing and naming causes; see causes.h.
#include "jit/explain/causes.h"

#include "jit/ir/builtin_facts.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/limits.h"
#include "runtime/natives/snoop/names.h"

#include <string.h>

static const Cause INTENDED = {CAUSE_INTENDED};

static const TypeName *family_of(Value *type) {
  return is_datatype(unwrap(type)) ? ((DataType *)unwrap(type))->name : type_Any->name;
}

static Symbol *constant_symbol(const Op *op) {
  return op->fact->type == VALUE(type_Symbol) ? (Symbol *)op->fact->constant : NULL;
}

// Of a function or a constructor.
static Symbol *callee_name(const Op *callee) {
  Value *type = constant_type(callee->fact);
  return intern(function_name(family_of(type ? type : callee->fact->type)));
}

// What the user calls a value: its variable, global or field, and failing those its type.
static Symbol *name_of_value(const Op *op) {
  if (op->kind == OP_LOAD && op->variable->name) return op->variable->name;
  if (op->kind == OP_GLOBAL) return op->binding->name;
  bool is_field =
      op->kind == OP_CALL && op->count == 3 && callee_name(op->args[0]) == SYM("getproperty");
  if (is_field && constant_symbol(op->args[2])) return constant_symbol(op->args[2]);
  const Op *object = is_builtin_op(op, BUILTIN_getfield) && op->count == 2 ? op->args[0] : NULL;
  int captured = object ? known_field(object->fact, op->args[1]->fact) : -1;
  if (captured >= 0 && family_of(object->fact->type)->is_closure)
    return field_name((DataType *)object->fact->type, captured);
  return intern(type_name(op->fact->type));
}

static Cause cause_of_field(const Op *op) {
  const Fact *object = op->args[0]->fact;
  const TypeName *family = family_of(object->type);
  int field = known_field(object, op->args[1]->fact);
  if (is_precise(op->fact->type)) return INTENDED;
  if (field < 0) return (Cause){CAUSE_UNSTABLE_RESULT, SYM("getfield"), op->origin, op->fact->type};
  if (family->module->is_library)
    return (Cause){CAUSE_ABSTRACT_ELEMENT, name_of_value(op->args[0]), op->origin, op->fact->type,
                   type_name(object->type)};
  return (Cause){CAUSE_ABSTRACT_FIELD, family->field_names[field], op->origin, op->fact->type,
                 family->name->text};
}

static bool captures(const IrClosure *closure, const Symbol *name) {
  for (int i = 0; i < closure->captured.count; i++)
    if (closure->captured.items[i] == name) return closure->methods.count > 0;
  return false;
}

// Where the innermost closure that captures the variable first reads it. Every function that shares
// the box then blames the same line.
static const Origin *place_of_capture(const IrFunction *ir, const Symbol *name) {
  for (int i = 0; i < ir->closures.count; i++)
    if (captures(ir->closures.items[i], name))
      return place_of_capture(ir->closures.items[i]->methods.items[0].body, name);
  for (const Statement *it = ir->statements.items; it < ir->statements.items + ir->statements.count;
       it++) {
    bool may_read = it->op == IR_CALL && it->count == 3 && it->operands[2].kind == OPERAND_CONSTANT;
    const Node *last = may_read ? ir->constants.items[it->operands[2].index] : NULL;
    if (last && last->kind == NODE_NAME && last->name == name) return new_origin(ir, it->location);
  }
  return new_origin(ir, ir->location);
}

static Cause cause_of_splat(const Op *op) {
  for (int i = 1; i < op->count; i++) {
    int length = fixed_length(op->args[i]->fact->type);
    if (length < 0)
      return (Cause){CAUSE_SPLAT, name_of_value(op->args[i]), op->origin, op->args[i]->fact->type,
                     callee_name(op->args[0])->text};
    if (length > limits[LIMIT_tuple_unroll])
      return (Cause){CAUSE_LIMIT, SYM("tuple_unroll"), op->origin, op->args[i]->fact->type};
  }
  return INTENDED;
}

static Cause cause_of_builtin(const Op *op, const Code *code) {
  Value *type = op->fact->type;
  Symbol *boxed = is_builtin_op(op, BUILTIN_box_get) ? constant_symbol(op->args[1]) : NULL;
  if (boxed)
    return (Cause){CAUSE_BOXED_CAPTURE, boxed, place_of_capture(code->instance->body->ir, boxed),
                   type};
  switch (op->builtin->id) {
  case BUILTIN_getfield: return cause_of_field(op);
  case BUILTIN_buffer_get:
    return is_precise(type) ? INTENDED
                            : (Cause){CAUSE_ABSTRACT_ELEMENT, SYM("buffer"), op->origin, type};
  case BUILTIN_apply: return cause_of_splat(op);
  case BUILTIN_apply_type:
    return (Cause){CAUSE_RUNTIME_PARAMETER, callee_name(op->args[0]), op->origin, type};
  case BUILTIN_current_exception: return INTENDED;
  default: return (Cause){CAUSE_UNSTABLE_RESULT, intern(op->builtin->name), op->origin, type};
  }
}

Cause cause_at(const Op *op, const Code *code) {
  if (op->kind == OP_BUILTIN) return cause_of_builtin(op, code);
  if (op->kind == OP_CALL || op->kind == OP_DIRECT)
    return (Cause){CAUSE_UNSTABLE_RESULT, callee_name(op->args[0]), op->origin, op->fact->type};
  const Binding *owner = op->kind == OP_GLOBAL ? resolve_binding(op->binding) : NULL;
  if (!owner || owner->module->is_library || is_precise(op->fact->type)) return INTENDED;
  return (Cause){CAUSE_UNTYPED_GLOBAL, owner->name, op->origin, op->fact->type, .binding = owner};
}

Cause cause_of_mixing(OpList givers, Value *type, Symbol *variable, const Code *code) {
  const Op *first = NULL;
  const Op *other = NULL;
  for (int i = 0; i < givers.count && !other; i++) {
    Value *given = givers.items[i]->args[0]->fact->type;
    if (!first && given != VALUE(type_Nothing))
      first = givers.items[i];
    else if (first && given != VALUE(type_Nothing) &&
             !is_subtype(given, first->args[0]->fact->type))
      other = givers.items[i];
  }
  if (!other) return INTENDED;
  const char *detail =
      format("`%s` on line %d, and `%s` here", type_name(first->args[0]->fact->type),
             first->origin->location.line, type_name(other->args[0]->fact->type));
  Symbol *function = code->instance->body->ir->name;
  return (Cause){variable ? CAUSE_UNSTABLE_VARIABLE : CAUSE_UNSTABLE_RESULT,
                 variable   ? variable
                 : function ? function
                            : SYM("top-level code"),
                 other->origin, type, detail};
}

// Such as Vector{Any}, Dict{String,Real}, or a generator over one.
static bool holds_anything(Value *type, int depth) {
  if (!is_concrete(type) || family_of(type)->is_closure || has_name(type, name_Type)) return false;
  for (int i = 0; i < ((DataType *)type)->count; i++) {
    Value *part = parameter((DataType *)type, i);
    if (is_type(part) && (!is_precise(part) || (depth > 0 && holds_anything(part, depth - 1))))
      return true;
  }
  return false;
}

Cause adopt_cause(const Cause *cause, const Op *call, bool is_result) {
  enum { NESTING = 3 };
  Cause adopted = *cause;
  adopted.origin = call->origin;
  if (cause->kind == CAUSE_UNTYPED_GLOBAL || cause->kind == CAUSE_ABSTRACT_FIELD ||
      cause->kind == CAUSE_LIMIT || cause->kind == CAUSE_INTENDED)
    return adopted;
  adopted.name = callee_name(call->args[0]);
  adopted.detail = NULL;
  if (cause->kind == CAUSE_UNSTABLE_VARIABLE && mixes_numbers(cause->type)) return adopted;
  if (cause->kind == CAUSE_RUNTIME_PARAMETER && constant_type(call->args[0]->fact) &&
      !is_stable(call->fact->type))
    return adopted;
  for (int i = 1; i < call->count && cause->kind == CAUSE_ABSTRACT_ELEMENT; i++)
    if (holds_anything(call->args[i]->fact->type, NESTING))
      return (Cause){cause->kind, name_of_value(call->args[i]), call->origin, cause->type,
                     type_name(call->args[i]->fact->type)};
  if (!is_result || is_precise(call->fact->type)) return INTENDED;
  return (Cause){CAUSE_UNSTABLE_RESULT, adopted.name, call->origin, call->fact->type};
}

// A long tuple of mixed types is passed as a plain Tuple.
Cause cause_of_limit(const Op *call) {
  bool is_precise_call = true;
  for (int i = 0; i < call->count; i++) {
    Value *type = call->args[i]->fact->type;
    is_precise_call &= is_precise(type);
    if (has_name(type, name_Tuple) && fixed_length(type) > limits[LIMIT_tuple_unroll] &&
        !((DataType *)type)->is_uniform)
      return (Cause){CAUSE_LIMIT, SYM("tuple_unroll"), call->origin, type};
  }
  Symbol *limit = is_precise_call && call->plan ? call->plan->limit : NULL;
  return (Cause){CAUSE_LIMIT, limit, call->origin, call->fact->type};
}

// By custom, a function whose name ends in `!` returns the array that it was given.
Cause cause_of_allocation(const Op *call) {
  Value *type = call->fact->type;
  const TypeName *family = family_of(type);
  Symbol *callee = callee_name(call->args[0]);
  bool is_array = is_concrete(type) && family->module == base_module &&
                  (family->name == SYM("Array") || family->name == SYM("BitArray"));
  bool is_new = is_array && callee->text[callee->length - 1] != '!' && callee != SYM("getproperty");
  Value *element = is_new ? parameter((DataType *)type, 0) : NULL;
  if (is_new && is_type(element) && is_subtype(element, VALUE(type_AbstractString))) is_new = false;
  return (Cause){CAUSE_NEW_ARRAY, is_new ? callee : NULL, call->origin, type};
}
