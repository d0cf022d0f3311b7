// The table of builtins, and the checks that they share.
#include "runtime/builtins/builtins.h"

#include "runtime/builtins/define.h"
#include "runtime/object/error.h"

#define BUILTIN_ROW(id, name, fewest, most, effect, result)                                        \
  {BUILTIN_##id,    name,                                                                          \
   fewest,          most,                                                                          \
   EFFECT_##effect, builtin_##id,                                                                  \
   &type_##result,  .spread = BUILTIN_##id == BUILTIN_apply ? splatted_call : NULL},
#define INTRINSIC_ROW(id, sort, in_c, in_llvm)                                                     \
  {BUILTIN_##id, #id, ARGUMENT_COUNT(sort), ARGUMENT_COUNT(sort), EFFECT_NONE, builtin_##id,       \
   NULL,         sort},
const Builtin builtins[BUILTIN_COUNT] = {BUILTINS(BUILTIN_ROW) INTRINSICS(INTRINSIC_ROW)};

Value *new_builtin_value(Symbol *name) {
  static Map by_name;
  for (int i = by_name.count; i < BUILTIN_COUNT; i++)
    map_put(&by_name, intern(builtins[i].name), (void *)&builtins[i]);
  const Builtin *builtin = map_get(&by_name, name);
  if (!builtin) return NULL;
  Value *function = new_function(core_module, name, type_Builtin);
  function->type->name->builtin = builtin;
  return function;
}

Value *expect(Value *value, DataType *type, const char *who) {
  if (value->type != type) throw_type_error(who, VALUE(type), value);
  return value;
}

Value *expect_family(Value *value, TypeName *name, const char *who) {
  if (value->type->name != name) throw_type_error(who, name->wrapper, value);
  return value;
}

Value *expect_type(Value *value, const char *who) {
  if (!is_type(value)) throw_type_error(who, name_Type->wrapper, value);
  return value;
}

int64_t expect_int(Value *value, const char *who) {
  return unbox_int(expect(value, type_Int64, who));
}

int select_field(DataType *type, Value *selector) {
  if (selector->type == type_Symbol) return field_index(type, (Symbol *)selector);
  if (selector->type != type_Int64) return -1;
  int64_t number = unbox_int(selector);
  return number >= 1 && number <= field_count(type) ? (int)number - 1 : -1;
}
