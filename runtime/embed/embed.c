// vitro.h, implemented. Every entry from the host pushes a handler, so that nothing a script does
// can jump across the host's frames.
#include "runtime/include/vitro.h"

#include "runtime/dispatch/call.h"
#include "runtime/embed/report.h"
#include "runtime/interp/eval.h"
#include "runtime/interp/jit.h"
#include "runtime/interp/limits.h"
#include "runtime/interp/start.h"
#include "runtime/interp/tier.h"
#include "runtime/object/vector.h"

#include <pthread.h>

static bool is_started;
static pthread_t owner;
static ValueList command_line;
static VitroError last_error = {"", "", false, 0};
static bool is_exiting;

static bool fail(const char *message) {
  last_error = (VitroError){message, "", false, 1};
  return false;
}

static bool enter(void (*action)(const void *), const void *context) {
  if (!is_started) return fail("the runtime has not been started");
  if (!pthread_equal(owner, pthread_self())) return fail("called from a second thread");
  Handler handler;
  push_handler(&handler);
  handler.is_entry = true;
  if (!_setjmp(handler.jump)) {
    action(context);
    pop_handler();
    return true;
  }
  const Thrown *thrown = state.thrown;
  pop_exception();
  if (is_exiting)
    last_error =
        (VitroError){"the script called exit", "", true, (int)unbox_int(thrown->exception)};
  else
    last_error = (VitroError){describe_exception(thrown->exception), describe_trace(thrown->trace),
                              false, 1};
  is_exiting = false;
  return false;
}

const VitroError *vitro_error(void) { return &last_error; }

VitroConfig vitro_default_config(void) {
  return (VitroConfig){.hot_threshold = hot_threshold, .optimization = 2, .program_file = ""};
}

bool vitro_start(const VitroConfig *config) {
  if (is_started) return fail("the runtime has already been started");
  is_started = true;
  owner = pthread_self();
  compile_mode = (CompileMode)config->compile;
  hot_threshold = config->hot_threshold;
  jit_options = (JitOptions){config->optimization, (BoundsChecks)config->bounds_checks};
  start_runtime();
  PUSH(command_line, string_value(config->program_file));
  for (int i = 0; i < config->argument_count; i++)
    PUSH(command_line, string_value(config->arguments[i]));
  return true;
}

typedef struct {
  const char *name;
  long value;
} Setting;

static void apply_setting(const void *context) {
  const Setting *setting = context;
  set_limit(limit_named(intern(setting->name)), setting->value);
}

bool vitro_set_limit(const char *name, long value) {
  return enter(apply_setting, &(Setting){name, value});
}

typedef struct {
  const char *code, *name;
  size_t length;
  bool show;
} Script;

static void run_script(const void *context) {
  const Script *script = context;
  // Syntax trees may point into the text, and outlive this call.
  const char *code = duplicate(script->code, script->length);
  Value *result = eval_text(main_module, code, script->length, script->name);
  if (!script->show) return;
  state.world = latest_world;
  CALL(base_value("show"), result);
  CALL(base_value("println"));
}

bool vitro_eval(const char *code, size_t length, const char *name, bool show) {
  return enter(run_script, &(Script){code, name, length, show});
}

static void run_file(const void *path) { eval_file(main_module, path); }

bool vitro_eval_file(const char *path) { return enter(run_file, path); }

// What the library calls.

Value *vitrolib_arguments(void) { return new_vector(command_line.items, command_line.count); }

// Returns to the host, past every `catch` and `finally`.
_Noreturn void vitrolib_exit(int64_t status) {
  while (!state.handler->is_entry && state.handler->saved.handler) pop_handler();
  is_exiting = true;
  throw_again(box_int(status), NULL);
}
