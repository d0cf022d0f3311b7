// Start-up; see start.h.
#include "runtime/load/start.h"

#include "runtime/builtins/define.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/load/eval.h"
#include "runtime/object/collector.h"
#include "runtime/object/error.h"

static void define(const char *name, void *value) {
  declare_constant(binding_of(core_module, intern(name)), value);
}

static void fill_core(void) {
#define DEFINE_TYPE(name) define(#name, type_##name);
#define DEFINE_FAMILY(name) define(#name, name_##name->wrapper);
  CORE_TYPES(DEFINE_TYPE)
  CORE_FAMILIES(DEFINE_FAMILY)
  keyword_call = new_function(core_module, SYM("kwcall"), type_Function);
  define("kwcall", keyword_call);
  define("eval", binding_value(binding_of(core_module, SYM("eval_in"))));
  define("Int", type_Int64);
  define("UInt", type_UInt64);
  define("Bottom", bottom_type);
  define("Vararg", bare_vararg);
  define("nothing", nothing_value);
  define("Core", core_module);
  define("Base", base_module);
}

void start_runtime(Stack stack) {
  set_stack(stack.lowest, stack.size);
  start_clock();
  start_collector(script_stack.top);
  core_module = NEW(Module);
  create_core_types(core_module);
  *core_module = (Module){{type_Module}, SYM("Core"), core_module, .is_library = true};
  base_module = new_module(SYM("Base"), NULL);
  base_module->is_library = true;
  use_module(base_module, core_module);
  create_core_values();
  fill_core();
  state.world = latest_world = LIBRARY_WORLD + 1;
  main_module = new_user_module(SYM("Main"), NULL);
  define("Main", main_module);
  prepare_exceptions();
  state.world = LAST_WORLD;
}
