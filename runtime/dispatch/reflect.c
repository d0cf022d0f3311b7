// What the library asks about modules, methods and instances. A method or an instance crosses over
// as a pointer, which stdlib/vitro/ wraps.
#include "runtime/dispatch/reflect.h"

#include "runtime/dispatch/call.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/interp/body.h"
#include "runtime/interp/jit.h"
#include "runtime/interp/library.h"
#include "runtime/interp/memory.h"
#include "runtime/interp/tier.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/vector.h"

Value *handle_of(const void *pointer) {
  return box_bits(pointer_type(name_Buffer, VALUE(type_Nothing)), &pointer);
}

static Value *vector_of(ValueList items) { return new_vector(items.items, items.count); }

bool vitrolib_is_const(Module *module, Symbol *name) {
  return resolve_binding(binding_of(module, name))->kind == BINDING_CONSTANT;
}

bool vitrolib_is_visible(Module *module, Symbol *name) {
  Binding *owner = resolve_binding(binding_of(module, name));
  return owner->value && binding_value(binding_of(main_module, name)) == owner->value;
}

Value *vitrolib_module_names(Module *module, bool all) {
  ValueList names = {0};
  if (module->is_library) library_list_names(module, !all, &names);
  for (int i = 0; i < module->bindings.capacity; i++) {
    const Binding *binding = module->bindings.entries[i].value;
    bool is_own = binding && binding->kind >= BINDING_VARIABLE;
    if (binding && (binding->is_exported || (is_own && (all || binding->name == module->name))))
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

// The methods of the current world that some call fitting `signature` could use.
Value *vitrolib_methods(Value *signature) {
  ValueList methods = {0};
  TableList tables = tables_for_call(signature);
  for (int t = 0; t < tables.count; t++) {
    for (int i = 0; i < tables.items[t]->methods.count; i++) {
      const Method *method = tables.items[t]->methods.items[i];
      if (holds_in(method->worlds, state.world) &&
          intersect(signature, method->signature) != bottom_type)
        PUSH(methods, handle_of(method));
    }
  }
  return vector_of(methods);
}

// (name, signature, module, file, line, argument names)
Value *vitrolib_describe_method(const Method *method) {
  const IrFunction *ir = method->ir;
  ValueList names = {0};
  for (int i = 0; i < ir->argument_count; i++)
    PUSH(names, VALUE(ir->slots.items[i].name ? ir->slots.items[i].name : SYM("")));
  Value *parts[] = {VALUE(ir->name ? ir->name : SYM("top-level scope")),
                    method->signature,
                    ir->module,
                    VALUE(ir->location.file ? ir->location.file : SYM("none")),
                    box_int(ir->location.line),
                    vector_of(names)};
  return new_vector(parts, COUNT_OF(parts));
}

bool vitrolib_is_ambiguous(Value *signature) { return lookup_covering(signature)->is_ambiguous; }

Value *vitrolib_instances(const Method *method) {
  ValueList instances = {0};
  for (int i = 0; i < method->instances.count; i++)
    if (method->instances.items[i]->is_visible)
      PUSH(instances, handle_of(method->instances.items[i]));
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

// (method, signature, state, the address of its machine code)
Value *vitrolib_describe_instance(const Instance *instance) {
  const Code *code = newest_code(instance);
  Symbol *status = !code                             ? SYM("interpreted")
                   : code->worlds.last != LAST_WORLD ? SYM("invalidated")
                   : code->boxed                     ? SYM("native")
                                                     : SYM("inferred");
  Value *parts[] = {handle_of(instance->method), instance->signature, VALUE(status),
                    box_int(status == SYM("native") ? (int64_t)code->boxed : 0)};
  return new_vector(parts, COUNT_OF(parts));
}

// The instances whose current code relies on this one's.
Value *vitrolib_backedges(const Instance *instance) {
  ValueList callers = {0};
  Map seen = {0};
  for (int i = 0; i < instance->codes.count; i++) {
    const CodeList *dependents = &instance->codes.items[i]->dependents;
    for (int k = 0; k < dependents->count; k++) {
      const Code *code = dependents->items[k];
      if (code->kind > CODE_CONSTANTS || code->worlds.last != LAST_WORLD ||
          map_get(&seen, code->instance))
        continue;
      map_put(&seen, code->instance, code->instance);
      PUSH(callers, handle_of(code->instance));
    }
  }
  return vector_of(callers);
}

// The instance that a call with these argument types runs, or nothing. Asking does not list it.
Value *vitrolib_instance_for(Value *signature) {
  const Lookup *lookup = lookup_covering(signature);
  if (lookup->matches.count == 0) return nothing_value;
  const Match *match = &lookup->matches.items[0];
  bool is_exact = is_exact_signature(signature);
  if (!is_exact && method_body(match->method)->ir->flags & FUNCTION_GENERATED) return nothing_value;
  if (is_exact) signature = compiled_signature(match->method, (DataType *)signature);
  return handle_of(instance_for(match->method, signature, match->type_vars));
}

Value *vitrolib_listing(Instance *instance, int64_t kind) {
  return string_value(jit_listing(instance, (ListingKind)kind));
}

Value *vitrolib_lowered_listing(Instance *instance) {
  Text text = {0};
  print_ir(&text, instance_body(instance)->ir);
  return string_value(text.bytes);
}

Value *vitrolib_inferred_type(Instance *instance) { return jit_inferred_type(instance); }

Value *vitrolib_decisions(Instance *instance) { return jit_decisions(instance); }

// Compiles the instance, unless compiling is off. Returns whether it now has machine code.
bool vitrolib_precompile(Instance *instance) {
  if (may_compile()) instance->native = jit_compile(instance);
  return may_compile();
}

void vitrolib_reset_instances(void) { reset_instances(); }
