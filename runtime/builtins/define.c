// Defining functions, methods, closures, globals and types; see define.h.
#include "runtime/builtins/define.h"

#include "runtime/builtins/builtins.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/unobserved.h"
#include "runtime/object/weak.h"

#include <string.h>

static TypeName *declare_function_type(Module *module, Symbol *name, TypeVar **vars, int count) {
  TypeName *type =
      declare_type(module, intern(format("#%s", name->text)), NAME_IMMUTABLE, vars, count);
  type->is_function = true;
  return type;
}

Value *new_function(Module *module, Symbol *name, DataType *super) {
  TypeName *type = declare_function_type(module, name, NULL, 0);
  complete_type(type, super, NULL);
  return layout_of(type->generic)->singleton;
}

// `parts` holds the type variables and then the argument types.
static Value *build_signature(const IrFunction *ir, Value **parts) {
  Value **types = parts + ir->type_var_count;
  for (int i = 0; i < ir->argument_count; i++)
    if (!is_type(types[i]) && !is_type_var(types[i]) &&
        !(is_vararg(types[i]) && i == ir->argument_count - 1))
      throw_argument_error("invalid type for argument %d in the definition of %s at %s:%d", i,
                           ir->name->text, file_name(ir->location), ir->location.line);
  Value *signature = tuple_type(types, ir->argument_count);
  if (signature == bottom_type) throw_argument_error("an argument cannot have the type Union{}");
  for (int i = ir->type_var_count - 1; i >= 0; i--)
    signature = bind_var((TypeVar *)expect(parts[i], type_TypeVar, "where"), signature);
  return signature;
}

static Method *new_method(IrFunction *ir, Value **parts, World world) {
  Method *method = NEW(Method);
  *method = (Method){.signature = build_signature(ir, parts),
                     .worlds = {world, LAST_WORLD},
                     .ir = ir,
                     .is_library = world == LIBRARY_WORLD,
                     .is_unobserved = world == LIBRARY_WORLD && is_observer(ir)};
  return method;
}

// A docstring is recorded just after the definition that it precedes.
static const Method *undocumented_method;

void (*on_definition)(Method *method);

void define_method(const Body *body, int index, Value **operands, struct Deferred *deferred) {
  IrFunction *ir = body->ir->methods.items[index];
  bool is_library = body->world == LIBRARY_WORLD;
  Method *method = new_method(ir, operands, is_library ? LIBRARY_WORLD : ++latest_world);
  size_t captured = (size_t)(ir->statics.count - ir->type_var_count);
  method->captured =
      duplicate(operands + ir->type_var_count + ir->argument_count, captured * sizeof(Value *));
  method->deferred = deferred;
  method->ordinal = index;
  if (!is_library) undocumented_method = method;
  add_method(method);
  if (on_definition && !is_library) on_definition(method);
}

TypeName *closure_name(const Body *body, int index) {
  IrClosure *closure = body->ir->closures.items[index];
  if (closure->runtime) return closure->runtime;
  int count = closure->captured.count;
  TypeVar **vars = NEW_ARRAY(TypeVar *, count);
  for (int i = 0; i < count; i++)
    vars[i] = new_type_var(closure->captured.items[i], bottom_type, ANY);
  TypeName *name = declare_function_type(body->ir->module, closure->name, vars, count);
  name->field_count = name->initialized_count = count;
  name->field_names = closure->captured.items;
  name->is_closure = true;
  complete_type(name, type_Function, (Value **)vars);
  // No call can have seen this type before, so its methods may date from the enclosing definition.
  for (int i = 0; i < closure->methods.count; i++) {
    ClosureMethod definition = closure->methods.items[i];
    Value *args[] = {nothing_value, name->wrapper};
    Value *parts = interpret_thunk(definition.signature, body->world, args, 2, NULL);
    add_method(new_method(definition.body, tuple_elements(parts), body->world));
  }
  return closure->runtime = name;
}

Value *new_closure(TypeName *name, Value **captured, int count) {
  Value *few[8];
  Value **types = count <= COUNT_OF(few) ? few : NEW_ARRAY(Value *, count);
  for (int i = 0; i < count; i++) types[i] = VALUE(dispatch_type(captured[i]));
  Value *type = count ? apply_type(name->wrapper, types, count) : name->wrapper;
  return new_struct((DataType *)type, captured, count);
}

static Map keyword_markers; // by the symbol that lowering made up for the definition

// Each definition with keywords has a type of its own, under which its body is filed. So the body
// goes when the last method that names the marker does.
DEFINE_BUILTIN(keyword_marker) {
  Value *marker = map_get(&keyword_markers, expect(args[0], type_Symbol, "keyword_marker"));
  if (marker) return marker;
  TypeName *name = declare_type(core_module, type_KeywordBody->name->name, NAME_IMMUTABLE, NULL, 0);
  complete_type(name, type_KeywordBody, NULL);
  marker = layout_of(name->generic)->singleton;
  map_put(&keyword_markers, args[0], marker);
  return marker;
}

void weaken_definitions(void) {
  weaken_keys(&keyword_markers, is_reached);
  if (undocumented_method && undocumented_method->worlds.first < latest_world)
    undocumented_method = NULL;
}

static Binding *named_binding(Value **args, const char *who) {
  return binding_of((Module *)expect(args[0], type_Module, who),
                    (Symbol *)expect(args[1], type_Symbol, who));
}

DEFINE_BUILTIN(declare_function) {
  Binding *binding = named_binding(args, "function");
  Value *existing = binding_value(binding);
  const char *name = binding->name->text;
  if (binding->kind == BINDING_USED && !(existing && is_type(existing)))
    throw_error("invalid method definition: to extend %s.%s, import it or name its module",
                binding->owner->module->name->text, name);
  // A name that merely comes from a module in use is shadowed, unless it is a type.
  bool is_shadowed = binding->kind == BINDING_IMPLICIT && !(existing && is_type(existing));
  if (existing && !is_shadowed) {
    if (binding->owner->kind != BINDING_CONSTANT)
      throw_error("cannot define function %s; it already has a value", name);
    return existing;
  }
  declare_constant(binding, new_function(binding->module, binding->name, type_Function));
  return binding->value;
}

DEFINE_BUILTIN(declare_global) {
  declare_global(named_binding(args, "global"), count == 3 ? args[2] : NULL);
  return nothing_value;
}

DEFINE_BUILTIN(declare_const) {
  declare_constant(named_binding(args, "const"), args[2]);
  return args[2];
}

static bool supersedes(Docstring doc, Docstring old) {
  if (doc.subject != old.subject) return true;
  if (!doc.signature || !old.signature) return doc.signature == old.signature;
  return types_equal(doc.signature, old.signature);
}

// Each method has its own docstring, which a redefinition replaces.
DEFINE_BUILTIN(document) {
  Binding *binding = named_binding(args, "@doc");
  Docstring doc = {args[2], binding_value(binding), NULL};
  const Method *method = undocumented_method;
  undocumented_method = NULL;
  if (method && method->worlds.first == latest_world) doc.signature = method->signature;
  int kept = 0;
  for (int i = 0; i < binding->docs.count; i++)
    if (!supersedes(doc, binding->docs.items[i]))
      binding->docs.items[kept++] = binding->docs.items[i];
  binding->docs.count = kept;
  PUSH(binding->docs, doc);
  return nothing_value;
}

static Value **expect_elements(Value *tuple, DataType *type, const char *who) {
  Value **elements = tuple_elements(expect_family(tuple, name_Tuple, who));
  for (int i = 0; i < tuple->type->count; i++) expect(elements[i], type, who);
  return elements;
}

static NameKind kind_named(Value *keyword) {
  if (keyword == VALUE(SYM("abstract"))) return NAME_ABSTRACT;
  if (keyword == VALUE(SYM("mutable"))) return NAME_MUTABLE;
  return keyword == VALUE(SYM("primitive")) ? NAME_PRIMITIVE : NAME_IMMUTABLE;
}

static void set_fields(TypeName *name, Value *names, Value *const_flags) {
  name->field_names = (Symbol **)expect_elements(names, type_Symbol, "struct");
  name->field_count = names->type->count;
  Value **is_const = expect_elements(const_flags, type_Bool, "struct");
  name->const_fields = allocate((size_t)name->field_count);
  for (int i = 0; i < name->field_count && i < const_flags->type->count; i++)
    name->const_fields[i] = is_const[i] == true_value;
}

static void set_primitive_size(TypeName *name, int64_t bits) {
  enum { MOST_BITS = 1 << 23 };
  if (bits <= 0 || bits >= MOST_BITS || bits % 8 != 0 || name->field_count > 0)
    throw_error("invalid number of bits in primitive type %s", name->name->text);
  name->primitive_size = (int)bits / 8;
}

// The first step of `struct`, `abstract type` or `primitive type`. The supertype and the field
// types come later, since they may mention the type itself.
DEFINE_BUILTIN(declare_type) {
  // SIZE is a primitive type's bits, or how many of a struct's fields every `new` sets.
  enum { MODULE, NAME, KIND, PARAMETERS, FIELD_NAMES, CONST_FLAGS, SIZE };
  Binding *binding = named_binding(args, "struct");
  NameKind kind = kind_named(args[KIND]);
  TypeVar **vars = (TypeVar **)expect_elements(args[PARAMETERS], type_TypeVar, "struct");
  TypeName *name =
      declare_type(binding->module, binding->name, kind, vars, args[PARAMETERS]->type->count);
  set_fields(name, args[FIELD_NAMES], args[CONST_FLAGS]);
  int64_t size = expect_int(args[SIZE], "primitive type");
  if (kind == NAME_PRIMITIVE)
    set_primitive_size(name, size);
  else
    name->initialized_count = (int)size;
  return name->wrapper;
}

static DataType *expect_supertype(Value *super, const TypeName *name) {
  const TypeName *above = is_datatype(super) ? ((DataType *)super)->name : NULL;
  if (!above || above->kind != NAME_ABSTRACT || above == name || above == name_Type ||
      above == type_Builtin->name)
    throw_error("invalid subtyping in definition of %s: can only subtype abstract types",
                name->name->text);
  return (DataType *)super;
}

static TypeName *expect_incomplete(Value *wrapper) {
  TypeName *name = ((DataType *)expect(unwrap(wrapper), type_DataType, "struct"))->name;
  if (name->is_complete) throw_error("the type %s is already defined", name->name->text);
  return name;
}

DEFINE_BUILTIN(set_supertype) {
  TypeName *name = expect_incomplete(args[0]);
  set_supertype(name, expect_supertype(args[1], name));
  return nothing_value;
}

// Whether `a`, written in the declaration of `ours`, says what `b` does in that of `theirs`.
static bool says_the_same(Value *a, Value *b, const TypeName *ours, const TypeName *theirs) {
  check_stack();
  if (!a || !b || a->type != b->type) return a == b;
  if (is_type_var(a))
    return ((TypeVar *)a)->name == ((TypeVar *)b)->name &&
           says_the_same(((TypeVar *)a)->lb, ((TypeVar *)b)->lb, ours, theirs) &&
           says_the_same(((TypeVar *)a)->ub, ((TypeVar *)b)->ub, ours, theirs);
  if (is_union(a) || is_union_all(a) || is_vararg(a))
    return says_the_same(get_field(a, 0), get_field(b, 0), ours, theirs) &&
           says_the_same(get_field(a, 1), get_field(b, 1), ours, theirs);
  if (!is_datatype(a)) return values_identical(a, b);
  DataType *x = (DataType *)a;
  DataType *y = (DataType *)b;
  if ((x->name == ours ? theirs : x->name) != y->name || x->count != y->count) return false;
  for (int i = 0; i < x->count; i++)
    if (!says_the_same(parameter(x, i), parameter(y, i), ours, theirs)) return false;
  return true;
}

// Running a file again should not orphan the values and methods of its types.
static bool repeats(const TypeName *name, DataType *super, Value **field_types, TypeName *old) {
  size_t count = (size_t)name->field_count;
  if (old->module != name->module || old->name != name->name || old->kind != name->kind ||
      old->primitive_size != name->primitive_size || old->field_count != name->field_count ||
      old->initialized_count != name->initialized_count || !old->const_fields ||
      memcmp(old->const_fields, name->const_fields, count) != 0 ||
      memcmp(old->field_names, name->field_names, count * sizeof(Symbol *)) != 0)
    return false;
  for (int i = 0; i < name->field_count; i++)
    if (!says_the_same(field_types[i], field_type(old->generic, i), name, old)) return false;
  return says_the_same(name->wrapper, old->wrapper, name, old) &&
         says_the_same(VALUE(super), VALUE(supertype(old->generic)), name, old);
}

DEFINE_BUILTIN(complete_type) {
  TypeName *name = expect_incomplete(args[0]);
  if (count != 2 + name->field_count)
    throw_error("the definition of %s is malformed", name->name->text);
  DataType *super = expect_supertype(args[1], name);
  Value **field_types = duplicate(args + 2, (size_t)name->field_count * sizeof(Value *));
  for (int i = 0; i < name->field_count; i++)
    if (!is_type_var(field_types[i])) expect_type(field_types[i], name->name->text);
  Binding *binding = binding_of(name->module, name->name);
  Value *old = binding->kind == BINDING_CONSTANT ? unwrap(binding->value) : NULL;
  if (old && is_datatype(old) && repeats(name, super, field_types, ((DataType *)old)->name))
    return binding->value;
  complete_type(name, super, field_types);
  return name->wrapper;
}
