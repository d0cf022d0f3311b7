// The host's view of failures. One is put into words only if the host asks, since that costs far
// more than throwing it did.
#include "runtime/embed/guard.h"
#include "runtime/embed/report.h"
#include "runtime/ffi/kernel.h"
#include "runtime/types/types.h"

#include <stdarg.h>
#include <stdio.h>

void pass_error_along(void) {
  if (this_thread.latest_failure) throw_failure(this_thread.latest_failure);
  throw_argument_error("NULL stands where a value is needed, though no call has failed");
}

// For the errors that need no memory and no lock.
static VitroError *plain_error(const char *type, const char *message, Location place) {
  static _Thread_local VitroError error;
  error =
      (VitroError){type, message, place.file ? place.file->text : "", place.line, "", .status = 1};
  return &error;
}

static const VitroError *describe(const Thrown *failure) {
  Value *exception = failure->exception;
  VitroError error = *plain_error(exception->type->name->name->text, "", failure_location(failure));
  error.message = describe_exception(exception);
  error.trace = describe_trace(failure->trace);
  error.exception = to_host(exception);
  return this_thread.description = duplicate(&error, sizeof error);
}

static const VitroError *describe_halt(void) {
  const Trace *trace = script_stack.halted_at;
  VitroError error =
      *plain_error("InterruptException", "the host has halted the script", trace_location(trace));
  error.trace = describe_trace(trace);
  return this_thread.description = duplicate(&error, sizeof error);
}

static const VitroError *try_to_describe(const Thrown *failure) {
  RETURN_GUARDED(is_exit(failure) ? describe_halt() : describe(failure));
}

static const VitroError *describe_exit(const Thrown *failure) {
  VitroError *error = plain_error("", "the script called exit", (Location){0});
  error->is_exit = true;
  error->status = (int)unbox_int(failure->exception);
  return error;
}

const VitroError *vitro_error(void) {
  const Thrown *failure = this_thread.latest_failure;
  if (failure == &failure_in_kernel)
    return plain_error(this_thread.kernel_failure->type, this_thread.kernel_failure->message,
                       this_thread.kernel_failure_place->location);
  if (boundary.life != RUNNING)
    return plain_error("ErrorException", why_not_running(), (Location){0});
  if (!failure) return NULL;
  if (failure == &unfit_stack) return plain_error("ErrorException", UNFIT_STACK, (Location){0});
  if (failure == this_thread.described) return this_thread.description;
  if (is_exit(failure) && failure->exception != nothing_value) return describe_exit(failure);
  const VitroError *error = try_to_describe(failure);
  this_thread.latest_failure = failure;
  if (error) {
    this_thread.described = failure;
    return error;
  }
  const char *type =
      is_exit(failure) ? "InterruptException" : failure->exception->type->name->name->text;
  VitroError *plain = plain_error(type, type, (Location){0});
  if (!is_exit(failure)) plain->exception = (VitroValue *)failure->exception;
  return plain;
}

void vitro_clear_error(void) {
  this_thread.latest_failure = this_thread.described = NULL;
  this_thread.description = NULL; // or its exception would keep a dropped module alive
}

static bool throw_formatted(const char *format, va_list arguments, va_list again) {
  int length = vsnprintf(NULL, 0, text_from_host(format), arguments);
  if (length < 0) throw_argument_error("the message cannot be formatted");
  String *message = new_string(NULL, (size_t)length);
  vsnprintf(message->bytes, (size_t)length + 1, format, again);
  throw_new("ErrorException", 1, message);
}

static bool raise_formatted(const char *format, va_list arguments, va_list again) {
  RETURN_GUARDED(throw_formatted(format, arguments, again));
}

VitroValue *vitro_raise(const char *format, ...) {
  va_list arguments;
  va_list again;
  va_start(arguments, format);
  va_copy(again, arguments);
  raise_formatted(format, arguments, again);
  va_end(again);
  va_end(arguments);
  return NULL;
}
