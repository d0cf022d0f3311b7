// Builtins that throw, call, evaluate, or ask what a call would do.
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/limits.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/orphans.h"
#include "runtime/object/trace.h"
#include "runtime/object/vector.h"

DEFINE_BUILTIN(throw) { throw_value(args[0]); }

static const Thrown *caught(void) {
  if (!state.thrown) throw_error("rethrow() is not allowed outside a catch block");
  return state.thrown;
}

DEFINE_BUILTIN(rethrow_exception) {
  throw_again(count ? args[0] : caught()->exception, caught()->trace);
}

DEFINE_BUILTIN(current_exception) { return caught()->exception; }

DEFINE_BUILTIN(pop_exception) {
  state.thrown = caught()->outer;
  return nothing_value;
}

static void append_items(ValueList *items, Value *iterable) {
  TypeName *name = iterable->type->name;
  if (name == name_Tuple || name == name_NamedTuple) {
    for (int i = 0; i < layout_of(iterable->type)->count; i++) PUSH(*items, get_field(iterable, i));
  } else if (is_vector(iterable)) {
    for (int64_t i = 0; i < ((Vector *)iterable)->length; i++)
      PUSH(*items, vector_get((Vector *)iterable, i));
  } else {
    Value *iterate = base_value("iterate");
    for (Value *next = CALL(iterate, iterable); next != nothing_value;) {
      PUSH(*items, builtin_getfield((Value *[]){next, box_int(1)}, 2));
      next = CALL(iterate, iterable, builtin_getfield((Value *[]){next, box_int(2)}, 2));
    }
  }
}

static ValueList append_call(ValueList items, Value **args, int count) {
  PUSH(items, args[0]);
  for (int i = 1; i < count; i++) append_items(&items, args[i]);
  return items;
}

ValueList splatted_call(Value **args, int count) {
  return append_call((ValueList){0}, args, count);
}

DEFINE_BUILTIN(apply) {
  Value *few[12] = {0};
  ValueList items = append_call((ValueList){few, 0, COUNT_OF(few)}, args, count);
  return call(items.items, items.count);
}

static Value *expect_signature(Value *value, const char *who) {
  if (!has_name(unwrap(value), name_Tuple) || has_free_vars(value))
    throw_type_error(who, name_Tuple->wrapper, value);
  return value;
}

DEFINE_BUILTIN(invoke) {
  check_stack();
  DataType *named = (DataType *)unwrap(expect_signature(args[1], "invoke"));
  ValueList types = {0};
  PUSH(types, VALUE(dispatch_type(args[0])));
  for (int i = 0; i < named->count; i++) PUSH(types, parameter(named, i));
  Value *signature = rewrap(tuple_type(types.items, types.count), args[1]);

  Value **call_args = duplicate(args + 1, (size_t)(count - 1) * sizeof(Value *));
  call_args[0] = args[0];
  DataType *actual = signature_of(call_args, count - 1);
  if (!is_subtype(VALUE(actual), signature))
    throw_type_error("invoke", args[1], new_tuple(args + 2, count - 2));
  Lookup *lookup = lookup_covering(signature);
  if (lookup->matches.count == 0) throw_method_error(call_args, count - 1);
  return run_instance(instance_to_run(lookup->matches.items[0].method, actual), call_args,
                      count - 1);
}

DEFINE_BUILTIN(invokelatest) {
  Suspension caller;
  enter_latest_world(&caller);
  Value *result = call(args, count);
  resume_world(&caller);
  return result;
}

DEFINE_BUILTIN(applicable) {
  if (args[0]->type->name->builtin) return true_value;
  if (has_open_type(args, count)) return box_bool(find_dispatch(args, count) != NULL);
  return box_bool(lookup_covering(VALUE(signature_of(args, count)))->matches.count > 0);
}

static Value *expect_call_signature(Value *value, const char *who) {
  if (((DataType *)unwrap(expect_signature(value, who)))->count == 0)
    throw_argument_error("%s: the signature must start with the function's type", who);
  return value;
}

DEFINE_BUILTIN(has_method) {
  if (args[0] == bottom_type) return false_value;
  return box_bool(lookup_covering(expect_call_signature(args[0], "hasmethod"))->matches.count > 0);
}

DEFINE_BUILTIN(return_type) {
  if (args[0] == bottom_type) return bottom_type;
  return jit_return_type(expect_call_signature(args[0], "return_type"));
}

DEFINE_BUILTIN(limit) {
  return box_int(limits[limit_named((Symbol *)expect(args[0], type_Symbol, "limit"))]);
}

DEFINE_BUILTIN(eval_in) {
  Module *module = (Module *)expect(args[0], type_Module, "eval");
  note_possible_orphan();
  return eval_tree(module, value_to_node(args[1]), current_location());
}

DEFINE_BUILTIN(make_expr) {
  return new_expr((Symbol *)expect(args[0], type_Symbol, "Expr"), args + 1, count - 1);
}

DEFINE_BUILTIN(foreign_call) { return call_foreign(args, count); }

// Compiled code's handlers go with its frame when it deoptimizes. This copies what the interpreter
// needs of the innermost few, to push them again.
DEFINE_BUILTIN(note_handlers) {
  Thrown **noted = *(Thrown ***)payload(expect_family(args[0], name_Buffer, "note_handlers"));
  int64_t depth = expect_int(args[1], "note_handlers");
  for (const Handler *handler = state.handler; handler && depth-- > 0;
       handler = handler->saved.handler)
    *noted++ = handler->saved.thrown;
  return nothing_value;
}
