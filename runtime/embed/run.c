// Evaluating code, reaching globals and calling functions for the host.
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/embed/guard.h"
#include "runtime/load/eval.h"
#include "runtime/load/reuse.h"
#include "runtime/object/layout.h"
#include "runtime/object/orphans.h"

#include <string.h>

bool parses_first;

Module *host_module(VitroValue *module) {
  return (Module *)expect(from_host(module), type_Module, "the host's module");
}

VitroValue *vitro_module(const char *name) {
  RETURN_GUARDED(to_host(VALUE(new_user_module((Symbol *)host_symbol(name), main_module))));
}

static VitroValue *evaluate(Module *module, const char *code, size_t length, const char *name) {
  // Syntax trees may point into the text, and outlive this call.
  const char *copy = new_string(text_from_host(code), length)->bytes;
  begin_text();
  note_possible_orphan();
  state.world = LAST_WORLD;
  Reading reading = {SCOPE_HOST, parses_first};
  return to_host(eval_text(module, copy, length, text_from_host(name), reading));
}

VitroValue *vitro_eval_in(VitroValue *module, const char *code, size_t length, const char *name) {
  RETURN_GUARDED(evaluate(host_module(module), code, length, name));
}

VitroValue *vitro_eval_named(const char *code, size_t length, const char *name) {
  return vitro_eval_in((VitroValue *)main_module, code, length, name);
}

VitroValue *vitro_eval(const char *code) {
  return vitro_eval_named(code, code ? strlen(code) : 0, "string");
}

static VitroValue *evaluate_file(Module *module, const char *path) {
  state.world = LAST_WORLD;
  Reading reading = {SCOPE_FILE, parses_first};
  return to_host(eval_file(module, format("%s", text_from_host(path)), reading));
}

VitroValue *vitro_eval_file_in(VitroValue *module, const char *path) {
  RETURN_GUARDED(evaluate_file(host_module(module), path));
}

VitroValue *vitro_eval_file(const char *path) {
  return vitro_eval_file_in((VitroValue *)main_module, path);
}

static Binding *binding_at(Module *module, const char *path) {
  for (const char *dot; (dot = strchr(path, '.')) && dot > path; path = dot + 1) {
    Binding *outer = binding_of(module, intern(format("%.*s", (int)(dot - path), path)));
    module = (Module *)expect(require_binding_value(outer), type_Module, "getglobal");
  }
  return binding_of(module, intern(path));
}

VitroValue *vitro_get_in(VitroValue *module, const char *name) {
  RETURN_GUARDED(
      to_host(require_binding_value(binding_at(host_module(module), text_from_host(name)))));
}

VitroValue *vitro_get(const char *name) { return vitro_get_in((VitroValue *)main_module, name); }

static bool assign(Module *module, const char *name, Value *value) {
  assign_global(binding_at(module, text_from_host(name)), value);
  return true;
}

bool vitro_set_in(VitroValue *module, const char *name, VitroValue *value) {
  RETURN_GUARDED(assign(host_module(module), name, from_host(value)));
}

bool vitro_set(const char *name, VitroValue *value) {
  return vitro_set_in((VitroValue *)main_module, name, value);
}

int checked_count(size_t count) {
  if (count >= INT32_MAX / sizeof(Value *)) throw_argument_error("%zu values are too many", count);
  return (int)count;
}

void values_from_host(Value **copy, size_t count, VitroValue *const *values) {
  if (count > 0) require_pointer(values, "the array of values");
  for (size_t i = 0; i < count; i++) copy[i] = from_host(values[i]);
}

static inline Value *call_for_host(Value *function, size_t count, VitroValue *const *args) {
  static InlineCache site;
  if (count == 1 && args) return call_with_2((Value *[]){function, from_host(args[0])}, 2, &site);
  if (count == 2 && args)
    return call_with_3((Value *[]){function, from_host(args[0]), from_host(args[1])}, 3, &site);
  Value *few[8];
  int total = checked_count(count) + 1;
  Value **all = total <= COUNT_OF(few) ? few : NEW_ARRAY(Value *, total);
  all[0] = function;
  values_from_host(all + 1, count, args);
  return dynamic_call_for(total)(all, total, &site);
}

VitroValue *vitro_call(VitroValue *function, size_t count, VitroValue *const *args) {
  RETURN_GUARDED(to_host(call_for_host(from_host(function), count, args)));
}

static VitroValue *call_with_keywords(Value *function, size_t count, VitroValue *const *args,
                                      const VitroKeyword *keywords) {
  require_pointer(keywords, "keywords");
  ValueList names = {0};
  ValueList values = {0};
  for (; keywords->name; keywords++) {
    PUSH(names, host_symbol(keywords->name));
    PUSH(values, from_host(keywords->value));
  }
  Value **positional = NEW_ARRAY(Value *, checked_count(count));
  values_from_host(positional, count, args);
  return to_host(CALL(base_value("call_with_host_keywords"), function,
                      new_tuple(positional, (int)count), new_tuple(names.items, names.count),
                      new_tuple(values.items, values.count)));
}

VitroValue *vitro_call_keywords(VitroValue *function, size_t count, VitroValue *const *args,
                                const VitroKeyword *keywords) {
  RETURN_GUARDED(call_with_keywords(from_host(function), count, args, keywords));
}

static bool resume(Value *task, bool *is_done) {
  require_pointer(is_done, "is_done");
  *is_done = CALL(base_value("resume_for_host"), task) == true_value;
  return true;
}

bool vitro_resume(VitroValue *task, bool *is_done) {
  RETURN_GUARDED(resume(from_host(task), is_done));
}
