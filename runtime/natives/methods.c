// What the library asks about modules, methods and instances. A method or an instance crosses over
// as a pointer, which stdlib/vitro/ wraps.
#include "runtime/natives/methods.h"

#include "runtime/builtins/memory.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/interp/tier.h"
#include "runtime/load/library.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/table.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/vector.h"

Value *tagged_handle(Symbol *kind, const void *pointer) {
  return box_bits(pointer_type(name_Buffer, VALUE(kind)), &pointer);
}

Value *method_handle(const Method *method) { return tagged_handle(SYM("method"), method); }
Value *instance_handle(const Instance *instance) {
  return tagged_handle(SYM("instance"), instance);
}

bool vitrolib_is_const(Module *module, Symbol *name) {
  return resolve_binding(binding_of(module, name))->kind == BINDING_CONSTANT;
}

bool vitrolib_is_visible(Module *module, Symbol *name) {
  Binding *owner = resolve_binding(binding_of(module, name));
  return owner->value && binding_value(binding_of(main_module, name)) == owner->value;
}

Value *vitrolib_module_names(Module *module, bool all, bool imported) {
  ValueList names = {0};
  if (module->is_library) library_list_names(module, !all, &names);
  for (int i = 0; i < module->bindings.capacity; i++) {
    const Binding *binding = module->bindings.entries[i].value;
    if (!binding) continue;
    bool is_own = binding->kind >= BINDING_VARIABLE;
    if (binding->is_public || (is_own && (all || binding->name == module->name)) ||
        (imported && binding->kind == BINDING_IMPORTED))
      PUSH(names, VALUE(binding->name));
  }
  Map seen = {0};
  ValueList distinct = {0};
  for (int i = 0; i < names.count; i++) {
    if (!map_get(&seen, names.items[i])) PUSH(distinct, names.items[i]);
    map_put(&seen, names.items[i], names.items[i]);
  }
  return vector_of(distinct);
}

// Whether a more specific method takes every call in `calls` that `method` accepts.
static bool is_shadowed(const Method *method, Value *calls, MethodList rivals) {
  Value *accepted = intersect(calls, method->signature);
  for (int i = 0; i < rivals.count; i++)
    if (rivals.items[i] != method && is_subtype(accepted, rivals.items[i]->signature) &&
        is_more_specific(rivals.items[i]->signature, method->signature))
      return true;
  return false;
}

// The methods of the current world that some call fitting `signature` could use. Each comes before
// those that it is more specific than.
Value *vitrolib_methods(Value *signature) {
  MethodList fitting = {0};
  TableList tables = tables_for_call(signature);
  for (int t = 0; t < tables.count; t++) {
    for (int i = 0; i < tables.items[t]->methods.count; i++) {
      Method *method = tables.items[t]->methods.items[i];
      if (!holds_in(method->worlds, state.world) ||
          intersect(signature, method->signature) == bottom_type)
        continue;
      int place = 0;
      while (place < fitting.count &&
             !is_more_specific(method->signature, fitting.items[place]->signature))
        place++;
      PUSH(fitting, method);
      for (int k = fitting.count - 1; k > place; k--) fitting.items[k] = fitting.items[k - 1];
      fitting.items[place] = method;
    }
  }
  ValueList methods = {0};
  for (int i = 0; i < fitting.count; i++)
    if (!is_shadowed(fitting.items[i], signature, fitting))
      PUSH(methods, method_handle(fitting.items[i]));
  return vector_of(methods);
}

// The methods of the current world that the program has added to the library's functions and types.
Value *vitrolib_extending_methods(void) {
  ValueList found = {0};
  for (int t = 0; t < extended_tables.count; t++) {
    const MethodList *methods = &extended_tables.items[t]->methods;
    for (int i = 0; i < methods->count; i++)
      if (!methods->items[i]->is_library && holds_in(methods->items[i]->worlds, state.world))
        PUSH(found, method_handle(methods->items[i]));
  }
  return vector_of(found);
}

Value *vitrolib_describe_method(const Method *method) {
  const IrFunction *ir = method->ir;
  ValueList names = {0};
  for (int i = 0; i < ir->argument_count; i++)
    PUSH(names, VALUE(ir->slots.items[i].name ? ir->slots.items[i].name : SYM("")));
  return BASE_STRUCT(Method, FIELD(handle, method_handle(method)),
                     FIELD(name, ir->name ? ir->name : SYM("top-level scope")),
                     FIELD(sig, method->signature), FIELD(module, ir->module),
                     FIELD(file, intern(file_name(ir->location))),
                     FIELD(line, box_int(ir->location.line)),
                     FIELD(argument_names, new_tuple(names.items, names.count)));
}

bool vitrolib_is_ambiguous(Value *signature) { return lookup_covering(signature)->is_ambiguous; }

Value *vitrolib_instances(const Method *method) {
  ValueList instances = {0};
  for (int i = 0; i < method->instances.count; i++) {
    const Instance *instance = method->instances.items[i];
    if (!instance->is_visible) instance = instance->unchecked;
    if (instance && instance->is_visible) PUSH(instances, instance_handle(instance));
  }
  return vector_of(instances);
}

static const Code *newest_code(const Instance *instance) {
  const Code *newest = NULL;
  for (int i = 0; i < instance->codes.count; i++) {
    const Code *code = instance->codes.items[i];
    if (code->kind == CODE_GENERAL && (!newest || code->worlds.last >= newest->worlds.last))
      newest = code;
  }
  return newest;
}

Value *vitrolib_describe_instance(const Instance *instance) {
  const Code *code = newest_code(instance);
  Symbol *status = !code                             ? SYM("interpreted")
                   : code->worlds.last != LAST_WORLD ? SYM("invalidated")
                   : code->tier                      ? SYM("native")
                                                     : SYM("inferred");
  int64_t address =
      status == SYM("native") ? (int64_t)(code->unboxed ? code->unboxed : (void *)code->boxed) : 0;
  return VITRO_STRUCT(InstanceDescription, FIELD(method, method_handle(instance->method)),
                      FIELD(signature, instance->signature), FIELD(state, status),
                      FIELD(address, box_int(address)));
}

// The instances whose current code relies on this one's.
Value *vitrolib_backedges(const Instance *instance) {
  ValueList callers = {0};
  Map seen = {0};
  for (int i = 0; i < instance->codes.count; i++) {
    const CodeList *backedges = &instance->codes.items[i]->backedges;
    for (int k = 0; k < backedges->count; k++) {
      const Code *code = backedges->items[k];
      if (code->kind > CODE_CONSTANTS || code->worlds.last != LAST_WORLD ||
          map_get(&seen, code->instance))
        continue;
      map_put(&seen, code->instance, code->instance);
      PUSH(callers, instance_handle(code->instance));
    }
  }
  return vector_of(callers);
}

// The method that every call fitting `signature` uses, or nothing.
Value *vitrolib_method_for(Value *signature) {
  const Lookup *lookup = lookup_covering(signature);
  return lookup->matches.count ? method_handle(lookup->matches.items[0].method) : nothing_value;
}

// The method's instance for the calls in `signature`: the one that runs them if `as_called`, and
// otherwise the one that a caller's inference uses. Asking does not list it. It is nothing if the
// method is @generated and the types are not exact.
Value *vitrolib_instance_of(Method *method, Value *signature, bool as_called) {
  if (!is_subtype(signature, method->signature))
    signature = intersect(signature, method->signature);
  if (!has_name(unwrap(signature), name_Tuple)) signature = method->signature;
  bool is_exact = is_exact_signature(signature);
  if (!is_exact && method_body(method)->ir->flags & FUNCTION_GENERATED) return nothing_value;
  Value **type_vars = type_vars_for(method, signature);
  if (is_exact && as_called) signature = compiled_signature(method, (DataType *)signature);
  return instance_handle(instance_for(method, signature, type_vars));
}

// Which rule of compiled_signature() leaves the instance wider than the calls that it runs.
Value *vitrolib_reason_for_widening(Instance *instance) {
  const IrFunction *ir = method_body(instance->method)->ir;
  DataType *tuple = (DataType *)unwrap(instance->signature);
  Text reasons = {0};
  for (int i = 1; i < tuple->count; i++) {
    Value *type = parameter(tuple, i);
    int slot = i < ir->argument_count ? i : ir->argument_count - 1;
    if (!is_vararg(type) && is_exact_signature(tuple_type(&type, 1))) continue;
    const char *reason =
        ir->slots.items[slot].nospecialize ? "is marked @nospecialize"
        : !is_vararg(type)
            ? "is a type or function that is not called, and no type parameter names it"
        : method_body(instance->method)->slot_uses[slot] & SLOT_READ
            ? "holds more values than the limit tuple_unroll"
            : "holds many values that are only passed along";
    const Symbol *name = ir->slots.items[slot].name;
    text_printf(&reasons, "%s%s %s", reasons.length ? "; " : "",
                name ? format("`%s`", name->text) : format("argument %d", i), reason);
    if (slot == ir->argument_count - 1) break;
  }
  return string_value(reasons.length ? reasons.bytes : "the method accepts only some such calls");
}

// The types of untyped globals that the newest code for one of its loops relies on.
Value *vitrolib_guesses(const Instance *instance) {
  const Speculation *speculation = newest_speculation(instance);
  ValueList rows = {0};
  for (int i = 0; speculation && i < speculation->exits.count; i++) {
    const Exit *exit = &speculation->exits.items[i];
    if (exit->binding && exit->guess && is_worth_guessing(exit->binding))
      PUSH(rows, NAMED_TUPLE(FIELD(name, exit->binding->name), FIELD(type, exit->guess)));
  }
  return vector_of(rows);
}

Value *vitrolib_inferred_type(Instance *instance) { return jit_inferred_type(instance); }

Value *vitrolib_decisions(Instance *instance) { return jit_decisions(instance); }

Value *vitrolib_symptoms(Instance *instance) { return jit_symptoms(instance); }

Value *vitrolib_row_walks(Instance *instance) { return jit_row_walks(instance); }

Value *vitrolib_explore(Instance *instance) { return jit_explore(instance); }

// Returns false if compiling is off.
bool vitrolib_precompile(Instance *instance) {
  if (may_compile()) jit_precompile(instance);
  return may_compile();
}

void vitrolib_reset_instances(void) { reset_instances(); }
