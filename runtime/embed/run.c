// Evaluating code, reaching globals and calling functions for the host.
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/embed/guard.h"
#include "runtime/load/eval.h"
#include "runtime/load/reuse.h"
#include "runtime/object/orphans.h"

#include <string.h>

static VitroValue *evaluate(const char *code, size_t length, const char *name) {
  // Syntax trees may point into the text, and outlive this call.
  const char *copy = new_string(text_from_host(code), length)->bytes;
  begin_text();
  note_possible_orphan();
  state.world = LAST_WORLD;
  return to_host(eval_text(main_module, copy, length, text_from_host(name), SCOPE_HOST));
}

VitroValue *vitro_eval_named(const char *code, size_t length, const char *name) {
  RETURN_GUARDED(evaluate(code, length, name));
}

VitroValue *vitro_eval(const char *code) {
  return vitro_eval_named(code, code ? strlen(code) : 0, "string");
}

static VitroValue *evaluate_file(const char *path) {
  state.world = LAST_WORLD;
  return to_host(eval_file(main_module, format("%s", text_from_host(path)), NULL));
}

VitroValue *vitro_eval_file(const char *path) { RETURN_GUARDED(evaluate_file(path)); }

static Binding *binding_at(const char *path) {
  Module *module = main_module;
  for (const char *dot; (dot = strchr(path, '.')) && dot > path; path = dot + 1) {
    Binding *outer = binding_of(module, intern(format("%.*s", (int)(dot - path), path)));
    module = (Module *)expect(require_binding_value(outer), type_Module, "getglobal");
  }
  return binding_of(module, intern(path));
}

VitroValue *vitro_get(const char *name) {
  RETURN_GUARDED(to_host(require_binding_value(binding_at(text_from_host(name)))));
}

static bool assign(const char *name, Value *value) {
  assign_global(binding_at(text_from_host(name)), value);
  return true;
}

bool vitro_set(const char *name, VitroValue *value) {
  RETURN_GUARDED(assign(name, from_host(value)));
}

int checked_count(size_t count) {
  if (count >= INT32_MAX / sizeof(Value *)) throw_argument_error("%zu values are too many", count);
  return (int)count;
}

void values_from_host(Value **copy, size_t count, VitroValue *const *values) {
  if (count > 0) require_pointer(values, "the array of values");
  for (size_t i = 0; i < count; i++) copy[i] = from_host(values[i]);
}

static VitroValue *call_for_host(VitroValue *function, size_t count, VitroValue *const *args) {
  static InlineCache site;
  Value *few[8];
  int total = checked_count(count) + 1;
  Value **all = total <= COUNT_OF(few) ? few : NEW_ARRAY(Value *, total);
  all[0] = from_host(function);
  values_from_host(all + 1, count, args);
  return to_host(call_from(all, total, &site));
}

VitroValue *vitro_call(VitroValue *function, size_t count, VitroValue *const *args) {
  RETURN_GUARDED(call_for_host(function, count, args));
}
