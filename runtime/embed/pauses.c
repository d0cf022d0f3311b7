// Letting the host say when the compiler and the collector run.
#include "runtime/dispatch/call.h"
#include "runtime/embed/guard.h"
#include "runtime/ffi/callback.h"
#include "runtime/ffi/kernel.h"
#include "runtime/load/purge.h"
#include "runtime/object/collector.h"

typedef struct {
  const char *helper;
  Value *function, *signature, *result;
} Request;

static void ask_library(void *context) {
  Request *request = context;
  request->result = CALL(base_value(request->helper), request->function, request->signature);
}

Value *compile_for_host(const char *helper, VitroValue *function, const char *signature) {
  Request request = {helper, from_host(function), string_value(text_from_host(signature))};
  bool was_held = settings.is_compiler_held;
  settings.is_compiler_held = false;
  const Thrown *failure = try_call(ask_library, &request);
  settings.is_compiler_held = was_held;
  if (failure) throw_failure(failure);
  return request.result;
}

bool vitro_compile(VitroValue *function, const char *argument_types) {
  RETURN_GUARDED(compile_for_host("compile_for_host", function, argument_types) != NULL);
}

bool vitro_allow_compiling(bool is_allowed) {
  RETURN_GUARDED((settings.is_compiler_held = !is_allowed, true));
}

bool vitro_allow_collecting(bool is_allowed) {
  RETURN_GUARDED((allow_collection(is_allowed), true));
}

static void collect_now(void *unused) {
  (void)unused;
  collect_with_orphans();
}

// Finalizers are scripts, so they run once the host's choice is back in force.
static bool collect(void) {
  drop_retired_kernels();
  bool was_allowed = allow_collection(true);
  const Thrown *failure = try_call(collect_now, NULL);
  allow_collection(was_allowed);
  if (failure) throw_failure(failure);
  run_finalizers();
  return true;
}

bool vitro_collect(void) { RETURN_GUARDED(collect()); }
