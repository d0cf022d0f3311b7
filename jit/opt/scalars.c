// Escape analysis and scalar replacement.
//
// An object *escapes* if it is passed, returned or stored. If all that a function does with a
// mutable object it has made is read and write its fields, nobody can tell whether the object
// exists. Each field becomes a variable, and the allocation goes: `r = Ref(0); r[] += 1; r[]`
// becomes `x = 0; x += 1; x`. (Immutables need no such pass: codegen keeps them in registers.)
#include "jit/ir/builtin_facts.h"
#include "jit/opt/passes.h"

static bool is_allocation(const Op *op) {
  if (!is_builtin_op(op, BUILTIN_new_struct) || !op->is_removable) return false;
  DataType *type = (DataType *)op->fact->type;
  return is_mutable(type) && op->count - 1 == field_count(type);
}

// The field of its first argument that the operation reads, or writes without error; or -1.
static int accessed_field(const Op *op) {
  if (op->kind != OP_BUILTIN || !accepts_arguments(op->builtin, op->count) || op->count < 2)
    return -1;
  const Fact *object = op->args[0]->fact;
  if (op->builtin->id == BUILTIN_box_get) return object->type == VALUE(type_Box) ? 0 : -1;
  if (op->builtin->id == BUILTIN_getfield) return known_field(object, op->args[1]->fact);
  return written_field(op->builtin, facts_of(op->args, op->count), op->count);
}

// An allocation's `fields` holds its variables, or NULL once it is known to escape.
static Variable **variables_of(const Op *op) { return op->kind == OP_CONSTANT ? NULL : op->fields; }

static void replace(Builder *out, Op *op, void *context) {
  Variable **own = variables_of(op);
  Variable **accessed = op->count > 0 ? variables_of(op->args[0]) : NULL;
  if (own) {
    *(bool *)context = true;
    for (int i = 1; i < op->count; i++) append_store(out, own[i - 1], op->args[i]);
  } else if (!accessed) {
    append(out, op);
  } else if (op->builtin->effect == EFFECT_WRITES) {
    append_store(out, accessed[accessed_field(op)], op->args[2]);
    op->replacement = op->args[2];
  } else {
    op->replacement = append_load(out, accessed[accessed_field(op)], op->fact);
  }
}

bool replace_scalars(TypedFunction *function) {
  bool has_try = false;
  bool has_allocation = false;
  FOR_EACH_OP(op, function) {
    has_try |= op->kind == OP_ENTER;
    has_allocation |= is_allocation(op);
  }
  if (!has_allocation) return false;
  FOR_EACH_OP(op, function) {
    Variable **variables = is_allocation(op) ? NEW_ARRAY(Variable *, op->count) : NULL;
    for (int i = 0; variables && i < op->count - 1; i++) {
      variables[i] = new_variable(NULL, field_type((DataType *)op->fact->type, i));
      variables[i]->is_volatile = has_try;
    }
    op->fields = variables;
    for (int i = 0; i < op->count; i++)
      if (variables_of(op->args[i]) && (i > 0 || accessed_field(op) < 0))
        op->args[i]->fields = NULL;
  }
  bool changed = false;
  rewrite_ops(function, replace, &changed);
  return changed;
}
