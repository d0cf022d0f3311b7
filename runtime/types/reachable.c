// What a purge keeps of the types, and of what is filed under them; see load/purge.c.
//
// A type that nothing points to can be made again from its parts. Vector{Float32} is as good as
// alive, and its compiled code should stay. But a declaration that nothing points to is gone for
// good, and so is every type that mentions it.
#include "runtime/object/weak.h"
#include "runtime/types/internal.h"

// A loop can make ever larger types from the same parts, so those count only while they are used.
enum { DEEPEST = 12, WIDEST = 8 };

static bool parts_may_recur(const DataType *type) {
  for (int i = 0; i < stored_count(type); i++)
    if (!may_recur(type->parameters[i])) return false;
  return is_reached(type->name);
}

bool may_recur(const void *item) {
  Value *type = (Value *)item;
  if (!type || is_reached(type)) return true;
  if (type_depth(type).parameters + type_depth(type).wheres > DEEPEST) return false;
  if (is_union(type)) return may_recur(AS_UNION(type)->a) && may_recur(AS_UNION(type)->b);
  if (is_vararg(type)) return may_recur(AS_VARARG(type)->element);
  if (is_type_var(type)) return may_recur(AS_VAR(type)->lb) && may_recur(AS_VAR(type)->ub);
  if (is_union_all(type)) return may_recur(AS_UNION_ALL(type)->body);
  if (!is_datatype(type) || AS_DATATYPE(type)->count > WIDEST ||
      !parts_may_recur(AS_DATATYPE(type)))
    return false;
  reach(type); // so that a part that is shared is looked at once
  return true;
}

bool signature_may_recur(Value *signature) {
  return is_reached(signature) || parts_may_recur(AS_DATATYPE(unwrap(signature)));
}

static bool may_be_given(Value *type, int levels) {
  type = unwrap(type);
  if (levels == 0) return true;
  if (is_type_var(type)) return may_be_given(AS_VAR(type)->ub, levels - 1);
  if (is_union(type))
    return may_be_given(AS_UNION(type)->a, levels - 1) ||
           may_be_given(AS_UNION(type)->b, levels - 1);
  if (!is_datatype(type)) return true; // a Vararg may stand for no argument
  for (int i = 0; i < stored_count(AS_DATATYPE(type)); i++)
    if (!may_be_given(AS_DATATYPE(type)->parameters[i], levels - 1)) return false;
  return is_reached(AS_DATATYPE(type)->name);
}

bool signature_may_fit(Value *signature) {
  enum { LEVELS = 6 };
  return may_be_given(signature, LEVELS);
}

void for_each_declaration(TypeName *name, void (*action)(TypeName *)) {
  action(name);
  for (int i = 0; i < name->subtypes.count; i++)
    for_each_declaration(name->subtypes.items[i]->name, action);
}

static void weaken_subtypes(TypeName *name) { weaken_list(&name->subtypes, is_reached); }

void weaken_types(void) {
  forget_answers();
  forget_applications();
  weaken_map(&interned_types, is_reached);
  for_each_declaration(type_Any->name, weaken_subtypes);
}
