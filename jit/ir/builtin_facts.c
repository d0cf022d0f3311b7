// Inference for builtins; see builtin_facts.h.
//
// A builtin without effects is simply run when its arguments are constants. Otherwise a rule below
// applies, or failing that the result type in its row of the table.
#include "jit/ir/builtin_facts.h"

#include "runtime/builtins/memory.h"
#include "runtime/dispatch/limits.h"
#include "runtime/ffi/ccall.h"

static Outcome surely(const Fact *fact) { return (Outcome){fact, true}; }
static Outcome perhaps(const Fact *fact) { return (Outcome){fact, false}; }
static Outcome decided(bool truth) { return surely(fact_of_value(box_bool(truth))); }
static const Fact *bool_fact(void) { return fact_of_type(VALUE(type_Bool)); }
static bool is_int(const Fact *fact) { return fact->type == VALUE(type_Int64); }

typedef struct {
  const Builtin *builtin;
  Value **args;
  int count;
  Value *result;
} Folding;

static void run_folding(void *context) {
  Folding *folding = context;
  folding->result = folding->builtin->run(folding->args, folding->count);
}

static bool all_constant(const Fact **args, int count) {
  for (int i = 0; i < count; i++)
    if (!args[i]->constant) return false;
  return true;
}

static Outcome fold(const Builtin *builtin, const Fact **args, int count) {
  Folding folding = {builtin, NEW_ARRAY(Value *, count), count, NULL};
  for (int i = 0; i < count; i++) folding.args[i] = args[i]->constant;
  // An error is left to happen at run time; perhaps only the compiler's stack ran out.
  return call_fails(run_folding, &folding) ? perhaps(ANY_FACT)
                                           : surely(fact_of_value(folding.result));
}

static Outcome intrinsic_outcome(const Builtin *builtin, const Fact **args, int count) {
  DataType *types[3] = {0};
  bool are_known = true;
  for (int i = 0; i < count; i++) {
    Value *type = i == 0 && IS_CONVERSION(builtin->sort) ? constant_type(args[0]) : args[i]->type;
    are_known &= type && is_concrete(type);
    types[i] = (DataType *)type;
  }
  DataType *result = are_known ? intrinsic_result(builtin->sort, types) : NULL;
  if (result) return (Outcome){fact_of_type(VALUE(result)), builtin->sort != INT_DIVISION};
  if (builtin->sort == INT_TEST || builtin->sort == FLOAT_TEST) return perhaps(bool_fact());
  return perhaps(types[0] ? fact_of_type(VALUE(types[0])) : ANY_FACT);
}

static Outcome isa_outcome(const Fact *value, const Fact *type_fact) {
  Value *type = constant_type(type_fact);
  if (!type) return perhaps(bool_fact());
  if (is_subtype(value->type, type)) return decided(true);
  return are_disjoint(value->type, type) ? decided(false) : surely(bool_fact());
}

Value *element_type(const Fact *fact) {
  if (fact->constant) return VALUE(fact->constant->type);
  if (is_concrete(fact->type) || fact->type == ANY) return fact->type;
  ValueList members = members_of(fact->type);
  for (int i = 0; i < members.count; i++)
    if (has_name(unwrap(members.items[i]), name_Type)) members.items[i] = name_Type->wrapper;
  return union_type(members.items, members.count);
}

const Fact *tuple_fact(const Fact **elements, int count, const int64_t *limits) {
  Outcome folded = all_constant(elements, count) ? fold(&builtins[BUILTIN_tuple], elements, count)
                                                 : perhaps(ANY_FACT);
  if (folded.is_removable) return folded.fact;
  Value **types = NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) types[i] = element_type(elements[i]);
  Value *type = without_many_ways(tuple_type(types, count));
  bool is_short = count <= limits[LIMIT_tuple_unroll];
  return is_short ? fact_of_fields(type, elements, count) : fact_of_type(type);
}

// The types that a fact about a type allows it to be a subtype of: Int for Type{<:Int}.
static Value *instances_of(const Fact *fact) {
  Value *body = unwrap(fact->type);
  if (!has_name(body, name_Type)) return ANY;
  return close_type(rewrap(parameter((DataType *)body, 0), fact->type));
}

static Outcome new_struct_outcome(const Fact **args, int count) {
  Value *known = constant_type(args[0]);
  if (!known || !is_concrete(known)) return perhaps(fact_of_type(instances_of(args[0])));
  DataType *type = (DataType *)known;
  int given = count - 1;
  bool is_whole = given == field_count(type);
  bool is_struct = type->name->kind == NAME_IMMUTABLE || type->name->kind == NAME_MUTABLE;
  bool fits = is_struct && (is_whole || (given < field_count(type) && fixed_length(known) < 0 &&
                                         given >= type->name->initialized_count));
  for (int i = 0; i < given && fits; i++) fits = is_subtype(args[i + 1]->type, field_type(type, i));
  if (!fits || !is_whole || is_mutable(type)) return (Outcome){fact_of_type(known), fits};
  if (all_constant(args, count)) return fold(&builtins[BUILTIN_new_struct], args, count);
  return surely(fact_of_fields(known, args + 1, given));
}

// The struct type that all values of the fact have, perhaps with free variables; or NULL.
static DataType *struct_of(const Fact *object) {
  if (object->constant) return object->constant->type;
  Value *type = unwrap(object->type);
  if (!is_datatype(type) || ((DataType *)type)->name->kind == NAME_ABSTRACT) return NULL;
  return field_count((DataType *)type) >= 0 ? (DataType *)type : NULL;
}

int known_field(const Fact *object, const Fact *selector) {
  DataType *type = struct_of(object);
  if (!type || type == type_Module || !selector->constant) return -1;
  return select_field(type, selector->constant);
}

int written_field(const Builtin *builtin, const Fact **args, int count) {
  bool is_unsafe = builtin->id == BUILTIN_unsafe_setfield;
  if ((builtin->id != BUILTIN_setfield && !is_unsafe) || count != 3) return -1;
  int i = is_concrete(args[0]->type) ? known_field(args[0], args[1]) : -1;
  DataType *type = (DataType *)args[0]->type;
  if (i < 0 || type->name->kind != NAME_MUTABLE) return -1;
  if (!is_unsafe && has_private_fields(type->name)) return -1;
  bool is_const = type->name->const_fields && type->name->const_fields[i];
  return !is_const && is_subtype(args[2]->type, field_type(type, i)) ? i : -1;
}

bool is_always_set(const DataType *type, int field) {
  if (type->name == name_Tuple || type->name == name_NamedTuple) return true;
  return field < type->name->initialized_count ||
         (type->is_concrete && !stores_pointers(field_type((DataType *)type, field)));
}

static const Fact *variadic_element(const Fact *tuple, const Fact *selector) {
  DataType *type = (DataType *)unwrap(tuple->type);
  bool is_known = selector->constant && is_int(selector) && unbox_int(selector->constant) >= 1;
  const Fact *fact = NEVER_FACT;
  for (int i = 0; i < type->count; i++) {
    Value *element = parameter(type, i);
    if (is_known && !is_vararg(element) && unbox_int(selector->constant) != i + 1) continue;
    if (is_known && is_vararg(element) && unbox_int(selector->constant) <= i) continue;
    if (is_vararg(element)) element = ((Vararg *)element)->element;
    fact = join_facts(fact, fact_of_type(element ? rewrap(element, tuple->type) : ANY));
  }
  return fact;
}

static Outcome getfield_outcome(const Fact *object, const Fact *selector) {
  if (is_union(object->type)) {
    Outcome all = surely(NEVER_FACT);
    ValueList members = members_of(object->type);
    for (int i = 0; i < members.count; i++) {
      Outcome one = getfield_outcome(fact_of_type(members.items[i]), selector);
      all = (Outcome){join_facts(all.fact, one.fact), all.is_removable && one.is_removable};
    }
    return all;
  }
  DataType *type = struct_of(object);
  if (!type && has_name(unwrap(object->type), name_Tuple))
    return perhaps(variadic_element(object, selector));
  if (!type || type == type_Module) return perhaps(ANY_FACT);
  if (selector->constant) {
    int i = known_field(object, selector);
    if (i < 0)
      return perhaps(type->name == name_NamedTuple && !type->is_concrete ? ANY_FACT : NEVER_FACT);
    const Fact *field = field_fact(object, i);
    return (Outcome){field, field->constant || is_always_set(type, i)};
  }
  if (type->name == name_Tuple && type->is_uniform && !object->fields)
    return perhaps(fact_of_type(rewrap(field_type(type, 0), object->type)));
  const Fact *any = NEVER_FACT;
  for (int i = 0; i < field_count(type) && any->type != ANY; i++)
    any = join_facts(any, field_fact(object, i));
  return perhaps(any);
}

static Outcome isdefined_outcome(const Fact *object, const Fact *selector) {
  DataType *type = struct_of(object);
  bool is_valid = is_int(selector) || selector->type == VALUE(type_Symbol);
  if (!type || type == type_Module || !selector->constant || !is_valid) return perhaps(bool_fact());
  int i = known_field(object, selector);
  if (i < 0)
    return type->is_concrete || type->name != name_NamedTuple ? decided(false)
                                                              : surely(bool_fact());
  if (is_always_set(type, i)) return decided(true);
  if (object->constant && type->name->kind != NAME_MUTABLE)
    return decided(get_field(object->constant, i) != NULL);
  return surely(bool_fact());
}

static Outcome type_of_outcome(const Fact *value, bool names_types) {
  if (value->constant) return surely(fact_of_value(VALUE(value->constant->type)));
  ValueList members = members_of(value->type);
  for (int i = 0; i < members.count; i++) {
    Value *member = members.items[i];
    if (!is_concrete(member) || (names_types && is_kind((DataType *)member)))
      return surely(fact_of_type(VALUE(type_DataType)));
    members.items[i] = VALUE(type_of_type(member));
  }
  return surely(fact_of_type(union_type(members.items, members.count)));
}

static Outcome apply_type_outcome(const Fact *head) {
  Value *type = constant_type(head);
  if (!type) return perhaps(ANY_FACT);
  if (type == VALUE(type_Union) || unwrap(type)->type == type_Union) return perhaps(ANY_FACT);
  // A variable that repeats in a tuple is concrete, so `NTuple{2,Real}` is no `NTuple`.
  if (has_name(unwrap(type), name_Tuple)) type = name_Tuple->wrapper;
  TypeVar *result = new_type_var(SYM("T"), bottom_type, type);
  return perhaps(fact_of_type(union_all(result, VALUE(type_of_type(VALUE(result))))));
}

static Outcome named_tuple_outcome(Value *names, const Fact *values) {
  const Fact *any = fact_of_type(name_NamedTuple->wrapper);
  if (!names || names->type->name != name_Tuple || !has_name(values->type, name_Tuple) ||
      names->type->count != fixed_length(values->type))
    return perhaps(any);
  int count = names->type->count;
  // Running it on placeholders checks the names.
  const Fact *probe[] = {fact_of_value(names), fact_of_value(names)};
  if (!fold(&builtins[BUILTIN_named_tuple], probe, 2).is_removable) return perhaps(any);
  if (!is_concrete(values->type))
    return surely(fact_of_type(apply_type(name_NamedTuple->wrapper, &names, 1)));
  Value *type = apply_type(name_NamedTuple->wrapper, (Value *[]){names, values->type}, 2);
  const Fact **fields = NEW_ARRAY(const Fact *, count);
  for (int i = 0; i < count; i++) fields[i] = field_fact(values, i);
  return surely(fact_of_fields(type, fields, count));
}

static Outcome without_keys_outcome(const Fact *source, Value *unwanted) {
  if (!has_name(source->type, name_NamedTuple) || !is_concrete(source->type) || !unwanted ||
      unwanted->type->name != name_Tuple)
    return perhaps(fact_of_type(name_NamedTuple->wrapper));
  DataType *type = (DataType *)source->type;
  LIST(const Fact *) values = {0};
  for (int i = 0; i < field_count(type); i++)
    if (!tuple_holds(unwanted, VALUE(field_name(type, i)))) PUSH(values, field_fact(source, i));
  return surely(
      fact_of_fields(VALUE(type_without_keys(type, unwanted)), values.items, values.count));
}

// What a Buffer or a Ptr with this fact points to, or NULL.
static Value *pointee(const Fact *pointer, TypeName *family) {
  Value *type = unwrap(pointer->type);
  if (!has_name(type, family)) return NULL;
  return close_type(rewrap(parameter((DataType *)type, 0), pointer->type));
}

static Outcome load_outcome(const Fact **args, TypeName *family) {
  Value *type = pointee(args[0], family);
  if (!type || !is_type(type)) return perhaps(ANY_FACT);
  return (Outcome){fact_of_type(type), is_int(args[1]) && !stores_pointers(type)};
}

static Outcome tuple_from_buffer_outcome(const Fact **args) {
  Value *type = pointee(args[0], name_Buffer);
  if (!type || !is_type(type) || type == bottom_type)
    return perhaps(fact_of_type(name_Tuple->wrapper));
  type = element_type(fact_of_type(type));
  int64_t length = args[1]->constant && is_int(args[1]) ? unbox_int(args[1]->constant) : -1;
  if (length >= 0 && length <= LONGEST_INFERRED_TUPLE)
    return perhaps(fact_of_type(uniform_tuple_type(type, (int)length)));
  return perhaps(fact_of_type(tuple_type((Value *[]){vararg_type(type, NULL)}, 1)));
}

static Outcome tuple_slice_outcome(const Fact **args) {
  DataType *type = (DataType *)args[0]->type;
  bool is_known = has_name(VALUE(type), name_Tuple) && type->is_concrete && type->is_uniform &&
                  args[2]->constant && is_int(args[2]);
  int64_t length = is_known ? unbox_int(args[2]->constant) : -1;
  if (length < 0 || length > type->count) return perhaps(fact_of_type(name_Tuple->wrapper));
  return perhaps(fact_of_type(uniform_tuple_type(parameter(type, 0), (int)length)));
}

static Outcome memory_outcome(const Builtin *builtin, const Fact **args) {
  Value *type = constant_type(args[0]);
  switch (builtin->id) {
  case BUILTIN_buffer_new:
  case BUILTIN_tuple_buffer:
    return perhaps(
        fact_of_type(type ? VALUE(pointer_type(name_Buffer, type)) : name_Buffer->wrapper));
  case BUILTIN_buffer_get: return load_outcome(args, name_Buffer);
  case BUILTIN_pointer_load: return load_outcome(args, name_Ptr);
  case BUILTIN_buffer_set:
  case BUILTIN_pointer_store: return perhaps(args[2]);
  case BUILTIN_buffer_offset:
    return (Outcome){fact_of_type(args[0]->type), pointee(args[0], name_Buffer) && is_int(args[1])};
  case BUILTIN_tuple_from_buffer: return tuple_from_buffer_outcome(args);
  case BUILTIN_object_address: // the very function that takes it may wrap it
    if (struct_of(args[0])) struct_of(args[0])->name->is_exposed = true;
    return perhaps(fact_of_type(VALUE(pointer_type(name_Ptr, VALUE(type_Nothing)))));
  case BUILTIN_string_pointer:
    return (Outcome){fact_of_type(VALUE(pointer_type(name_Ptr, VALUE(type_UInt8)))),
                     args[0]->type == VALUE(type_String)};
  case BUILTIN_string_length:
    return (Outcome){fact_of_type(VALUE(type_Int64)), args[0]->type == VALUE(type_String)};
  default: return perhaps(fact_of_type(VALUE(*builtin->result)));
  }
}

static Outcome rule_outcome(const Builtin *builtin, const Fact **args, int count) {
  switch (builtin->id) {
  case BUILTIN_identical:
    return are_disjoint(args[0]->type, args[1]->type) ? decided(false) : surely(bool_fact());
  case BUILTIN_isa: return isa_outcome(args[0], args[1]);
  case BUILTIN_type_of: return type_of_outcome(args[0], false);
  case BUILTIN_exact_type:
  case BUILTIN_dispatch_type: return type_of_outcome(args[0], true);
  case BUILTIN_typeassert: {
    Value *type = constant_type(args[1]);
    if (!type) return perhaps(fact_within(args[0], instances_of(args[1])));
    return (Outcome){fact_within(args[0], type), is_subtype(args[0]->type, type)};
  }
  case BUILTIN_select:
    if (args[0]->constant == true_value) return surely(args[1]);
    if (args[0]->constant == false_value) return surely(args[2]);
    return (Outcome){join_facts(args[1], args[2]), args[0]->type == VALUE(type_Bool)};
  case BUILTIN_opaque: return perhaps(fact_of_type(args[0]->type));
  case BUILTIN_tuple: return surely(tuple_fact(args, count, limits));
  case BUILTIN_tuple_slice: return tuple_slice_outcome(args);
  case BUILTIN_new_struct: return new_struct_outcome(args, count);
  case BUILTIN_named_tuple: return named_tuple_outcome(args[0]->constant, args[1]);
  case BUILTIN_without_keys: return without_keys_outcome(args[0], args[1]->constant);
  case BUILTIN_nfields: {
    DataType *type = struct_of(args[0]);
    return surely(type ? fact_of_value(box_int(field_count(type)))
                       : fact_of_type(VALUE(type_Int64)));
  }
  case BUILTIN_getfield: return getfield_outcome(args[0], args[1]);
  case BUILTIN_isdefined: return isdefined_outcome(args[0], args[1]);
  case BUILTIN_setfield:
  case BUILTIN_unsafe_setfield: return perhaps(args[2]);
  case BUILTIN_apply_type: return apply_type_outcome(args[0]);
  case BUILTIN_throw:
  case BUILTIN_rethrow_exception: return perhaps(NEVER_FACT);
  case BUILTIN_current_exception: return perhaps(ANY_FACT);
  case BUILTIN_make_expr: return perhaps(fact_of_type(base_value("Expr")));
  case BUILTIN_foreign_call: {
    Value *result = constant_type(args[FOREIGN_RESULT]);
    return perhaps(result ? fact_of_type(passed_type(result)) : ANY_FACT);
  }
  default:
    return count > 0 ? memory_outcome(builtin, args)
                     : perhaps(fact_of_type(VALUE(*builtin->result)));
  }
}

Outcome builtin_outcome(const Builtin *builtin, const Fact **args, int count) {
  if (!accepts_arguments(builtin, count)) return perhaps(NEVER_FACT);
  for (int i = 0; i < count; i++)
    if (is_never(args[i])) return perhaps(NEVER_FACT);
  if (builtin->effect == EFFECT_NONE && builtin->id != BUILTIN_throw && all_constant(args, count)) {
    Outcome folded = fold(builtin, args, count);
    if (folded.is_removable) return folded;
  }
  return builtin->result ? rule_outcome(builtin, args, count)
                         : intrinsic_outcome(builtin, args, count);
}
