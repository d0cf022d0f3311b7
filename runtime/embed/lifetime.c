// Starting, stopping and interrupting the runtime.
#include "runtime/dispatch/limits.h"
#include "runtime/embed/guard.h"
#include "runtime/interp/tier.h"
#include "runtime/load/start.h"
#include "runtime/natives/descriptor.h"
#include "runtime/natives/ending.h"
#include "runtime/natives/process.h"
#include "runtime/natives/redirect.h"
#include "runtime/natives/stream.h"
#include "runtime/object/collector.h"
#include "runtime/object/heap_limit.h"

#include <limits.h>
#include <stdatomic.h>
#include <unistd.h>

enum { SMALLEST_HEAP = 32 << 20 };

static _Thread_local const char *why_not_started = "the runtime has not been started";

static VitroConfig config_in_force;

const char *why_not_running(void) {
  return boundary.life == STOPPED ? "the runtime has been stopped, and cannot start again"
                                  : why_not_started;
}

VitroConfig vitro_default_config(void) {
  return (VitroConfig){.is_interruptible = true,
                       .hot_threshold = settings.hot_threshold,
                       .optimization = 2,
                       .program_file = "",
                       .parses_first = true};
}

// NULL if there is none.
static const char *mistake_in(const VitroConfig *config) {
  if (!has_fit_stack(config->stack_limit)) return UNFIT_STACK;
  if (boundary.life == NOT_STARTED && is_collector_taken())
    return "the process already uses Boehm's collector, which the runtime cannot share";
  if (config->heap_limit && config->heap_limit < SMALLEST_HEAP)
    return "heap_limit must be 0, or at least 32 MB";
  if ((unsigned)config->compile > VITRO_COMPILE_MIN) return "compile is not a VitroCompileMode";
  if ((unsigned)config->bounds_checks > VITRO_BOUNDS_NEVER)
    return "bounds_checks is not a VitroBoundsChecks";
  if (config->optimization < 0 || config->optimization > 3) return "optimization must be 0 to 3";
  if (config->hot_threshold < 0) return "hot_threshold must not be negative";
  if (config->compile_threads < 0) return "compile_threads must not be negative";
  for (int i = 0; i < config->argument_count; i++)
    if (!config->arguments || !config->arguments[i]) return "one of the arguments is NULL";
  return NULL;
}

static void send_output(int descriptor, const char *bytes, size_t length) {
  config_in_force.output((VitroStream)descriptor, bytes, length, config_in_force.output_data);
}

_Static_assert(sizeof(VitroConfig) == 80, "hosts hold it, so a new size needs a new SOVERSION");

// The public enumerations are cast to the runtime's own.
#define AGREE(public, own) ((int)(public) == (int)(own))
_Static_assert(AGREE(VITRO_COMPILE_AUTO, COMPILE_AUTO) && AGREE(VITRO_COMPILE_YES, COMPILE_YES) &&
                   AGREE(VITRO_COMPILE_ALL, COMPILE_ALL) && AGREE(VITRO_COMPILE_MIN, COMPILE_MIN),
               "VitroCompileMode is CompileMode");
_Static_assert(AGREE(VITRO_BOUNDS_AUTO, BOUNDS_AUTO) && AGREE(VITRO_BOUNDS_ALWAYS, BOUNDS_ALWAYS) &&
                   AGREE(VITRO_BOUNDS_NEVER, BOUNDS_NEVER),
               "VitroBoundsChecks is BoundsChecks");

static void start(void) {
  boundary.stack_limit = config_in_force.stack_limit;
  parses_first = config_in_force.parses_first;
  settings.compile_mode = (CompileMode)config_in_force.compile;
  settings.hot_threshold = config_in_force.hot_threshold;
  settings.optimization = config_in_force.optimization;
  settings.bounds_checks = (BoundsChecks)config_in_force.bounds_checks;
  settings.is_interruptible = config_in_force.is_interruptible;
  settings.has_worker = config_in_force.compile_threads > 0;
  if (config_in_force.output) output_sink = send_output;
  reserve_standard_descriptors();
  prepare_for_ending();
  start_runtime((Stack){(char *)this_thread.stack_floor, this_thread.stack_size});
  limit_heap(config_in_force.heap_limit);
  PUSH(command_line,
       string_value(config_in_force.program_file ? config_in_force.program_file : ""));
  for (int i = 0; i < config_in_force.argument_count; i++)
    PUSH(command_line, string_value(config_in_force.arguments[i]));
}

bool vitro_start(const VitroConfig *config) {
  if (boundary.life == RUNNING) return vitro_raise("the runtime has already been started");
  VitroConfig chosen = config ? *config : vitro_default_config();
  const char *mistake = mistake_in(&chosen);
  why_not_started = mistake ? mistake : "another thread is starting the runtime";
  if (mistake || !atomic_compare_exchange_strong(&boundary.life, &(Life){NOT_STARTED}, STARTING))
    return false;
  config_in_force = chosen;
  start();
  vitro_clear_error();
  open_runtime();
  return true;
}

static bool flush_with(void (*flush)(void)) {
  if (!enter_runtime()) return false;
  flush();
  const char *loss = take_lost_output();
  if (loss) vitro_raise("%s", loss);
  leave_runtime();
  return !loss;
}

bool vitro_flush(void) { return flush_with(flush_all_files); }

bool vitro_flush_standard_streams(void) { return flush_with(flush_standard_files); }

void vitro_end_by_signal(int number) { end_by_signal(number); }

static bool run_exit_hooks(void) {
  bool has_hooks = false;
  if (!vitro_to_bool(vitro_get("Base.has_epilogue"), &has_hooks) || !has_hooks) return true;
  VitroValue *status = vitro_int(0);
  return vitro_call(vitro_get("Base.run_exit_hooks"), 1, &status);
}

static bool stop(void) {
  if (state.handler) return vitro_raise("the runtime cannot stop while a script is running");
  if (!run_exit_hooks() || !vitro_flush()) return false;
  jit_abandon_jobs();
  close_runtime();
  return true;
}

bool vitro_stop(void) {
  if (!enter_runtime()) return false;
  bool has_stopped = stop();
  leave_runtime();
  return has_stopped;
}

void vitro_interrupt(void) {
  if (boundary.life == RUNNING) request_interrupt();
}

void vitro_halt(void) {
  if (boundary.life == RUNNING) request_halt();
}

static bool set_named_limit(const char *name, long value) {
  set_limit(limit_named(intern(text_from_host(name))), value);
  return true;
}

bool vitro_set_limit(const char *name, long value) { RETURN_GUARDED(set_named_limit(name, value)); }

// It is made absolute, since a script may change the directory.
static bool set_cache(const char *folder) {
  char here[PATH_MAX] = "";
  if (folder && !*folder) throw_argument_error("the cache's folder has no name");
  if (folder && *folder != '/' && !getcwd(here, sizeof here))
    throw_argument_error("the cache's folder is relative to a directory that is gone");
  settings.cache = folder ? format("%s%s%s", here, *here ? "/" : "", folder) : NULL;
  return true;
}

bool vitro_set_cache(const char *folder) { RETURN_GUARDED(set_cache(folder)); }
