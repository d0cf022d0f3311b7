// Substitution: a type with values in place of some of its free variables. With Int for T,
// Pair{T,Vector{T}} becomes Pair{Int,Vector{Int}}. Parts that mention none of the variables are
// shared with the original, not copied.
//
// It avoids capture: to put S for T in `Pair{T,S} where S`, the bound S is first renamed. And each
// changed part is built afresh, so it is simplified: with Int for T, Union{T,Real} becomes Real.
#include "runtime/types/internal.h"

// What to do about a value that is not allowed where it lands, as String is not in Complex{T}.
typedef struct {
  enum { IGNORE, RECORD, THROW } action;
  bool has_failed;
} Checking;

typedef struct Substitution {
  TypeVar **vars;
  Value **values;
  int count;
  Checking *checking;
  const TypeName *subtype;          // the declaration whose supertype is being checked, if any
  const struct Substitution *outer; // under a `where`, the substitution outside it
} Substitution;

static Value *rewrite(Value *type, const Substitution *with);

static Value *rewrite_var(Value *var, const Substitution *with) {
  for (; with; with = with->outer)
    for (int i = with->count - 1; i >= 0; i--)
      if (VALUE(with->vars[i]) == var) return with->values[i];
  return var;
}

// Stands in for a part that cannot be built.
static Value *ill_formed(const Substitution *with) {
  with->checking->has_failed = true;
  return bottom_type;
}

// For a place where only a type can stand. An error is thrown by whatever is given the result.
static Value *rewrite_as_type(Value *type, const Substitution *with) {
  Value *result = rewrite(type, with);
  return with->checking->action == THROW || is_type_or_var(result) ? result : ill_formed(with);
}

static bool would_capture(const TypeVar *var, const Substitution *with) {
  for (; with; with = with->outer)
    for (int i = 0; i < with->count; i++)
      if (with->values[i] != VALUE(with->vars[i]) && mentions_var(with->values[i], var))
        return true;
  return false;
}

static Value *rewrite_where(UnionAll *where, const Substitution *with) {
  TypeVar *var = where->var;
  Value *lower = rewrite_as_type(var->lb, with);
  Value *upper = rewrite_as_type(var->ub, with);
  if (lower != var->lb || upper != var->ub || would_capture(var, with))
    var = new_type_var(var->name, lower, upper);
  Value *renamed = VALUE(var);
  Substitution inner = {&where->var, &renamed, 1, with->checking, with->subtype, with};
  Value *body = rewrite_as_type(where->body, &inner);
  if (body == where->body) return VALUE(where);
  return mentions_var(where->body, where->var) ? union_all(var, body) : bind_var(var, body);
}

static Value *rewrite_union(Value *type, const Substitution *with) {
  ValueList members = {0};
  bool changed = false;
  for (Value *rest = type; rest;) {
    Value *member = next_member(&rest);
    PUSH(members, rewrite_as_type(member, with));
    changed |= members.items[members.count - 1] != member;
  }
  return changed ? union_type(members.items, members.count) : type;
}

static bool is_length(const Value *length) {
  return is_type_var(length) || (length->type == type_Int64 && unbox_int(length) >= 0 &&
                                 unbox_int(length) <= MAX_TUPLE_LENGTH / 2);
}

static Value *rewrite_vararg(Vararg *vararg, const Substitution *with) {
  Value *element = rewrite(vararg->element, with);
  Value *length = vararg->length ? rewrite(vararg->length, with) : NULL;
  if (element == vararg->element && length == vararg->length) return VALUE(vararg);
  if (length && with->checking->action != THROW && !is_length(length)) return ill_formed(with);
  return vararg_type(element, length);
}

// The parameters must suit the supertypes too. In `Node{T} <: Tree{Node{T}}`, once is enough.
static void check_instance(TypeName *name, Value **parameters, const Substitution *with) {
  if (with->checking->action == THROW)
    check_parameters(name, parameters);
  else if (!parameters_suit(name, parameters))
    with->checking->has_failed = true;
  if (!name->super_has_bounds || name == with->subtype) return;
  const DataType *generic = name->generic;
  rewrite(VALUE(generic->super), &(Substitution){(TypeVar **)generic->parameters, parameters,
                                                 generic->count, with->checking, name});
}

static Value *rewrite_datatype(DataType *type, const Substitution *with) {
  Value *few[8];
  int count = stored_count(type);
  Value **parameters = count <= COUNT_OF(few) ? few : NEW_ARRAY(Value *, count);
  bool changed = false;
  for (int i = 0; i < count; i++) {
    parameters[i] = rewrite(type->parameters[i], with);
    if (parameters[i] == type->parameters[i]) continue;
    parameters[i] = drop_needless_vars(parameters[i]);
    changed = true;
  }
  if (!changed) return VALUE(type);
  if (type->is_uniform) return uniform_tuple_type(parameters[0], type->count);
  if (type->name == name_Tuple) return tuple_type(parameters, count);
  if (with->checking->action != IGNORE) check_instance(type->name, parameters, with);
  return VALUE(instantiate(type->name, parameters, count, false));
}

static Value *rewrite(Value *type, const Substitution *with) {
  if (!is_open(type)) return type;
  if (is_type_var(type)) return rewrite_var(type, with);
  check_stack();
  if (is_datatype(type)) return rewrite_datatype(AS_DATATYPE(type), with);
  if (is_union_all(type)) return rewrite_where(AS_UNION_ALL(type), with);
  return is_union(type) ? rewrite_union(type, with) : rewrite_vararg(AS_VARARG(type), with);
}

Value *substitute(Value *type, TypeVar **vars, Value **values, int count) {
  return rewrite(type, &(Substitution){vars, values, count, &(Checking){IGNORE}});
}

Value *substitute_checked(Value *type, TypeVar **vars, Value **values, int count) {
  return rewrite(type, &(Substitution){vars, values, count, &(Checking){THROW}});
}

Value *substitute_or_bottom(Value *type, TypeVar **vars, Value **values, int count) {
  Checking checking = {RECORD};
  Value *result = rewrite(type, &(Substitution){vars, values, count, &checking});
  return checking.has_failed ? bottom_type : result;
}

Value *replace_var(Value *type, TypeVar *var, Value *value) {
  return substitute(type, &var, &value, 1);
}
