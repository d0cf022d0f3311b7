// The host's view of failures. One is put into words only if the host asks, since that costs far
// more than throwing it did.
#include "runtime/embed/guard.h"
#include "runtime/embed/report.h"
#include "runtime/types/types.h"

#include <stdarg.h>
#include <stdio.h>

static const Thrown *described;
static VitroError description;

void pass_error_along(void) {
  if (boundary.latest_failure) throw_failure(boundary.latest_failure);
  throw_argument_error("NULL stands where a value is needed, though no call has failed");
}

static VitroError plain_error(const char *type, const char *message) {
  return (VitroError){.type = type, .message = message, .file = "", .trace = "", .status = 1};
}

static bool describe(const Thrown *failure) {
  Value *exception = failure->exception;
  Location place = failure_location(failure);
  description = (VitroError){.type = exception->type->name->name->text,
                             .message = describe_exception(exception),
                             .file = place.file ? place.file->text : "",
                             .line = place.line,
                             .trace = describe_trace(failure->trace),
                             .exception = to_host(exception),
                             .status = 1};
  return true;
}

static bool try_to_describe(const Thrown *failure) { RETURN_GUARDED(describe(failure)); }

const VitroError *vitro_error(void) {
  if (!is_at_home()) {
    static _Thread_local VitroError refused;
    refused = plain_error("ErrorException", refusal());
    return &refused;
  }
  const Thrown *failure = boundary.latest_failure;
  if (!failure) return NULL;
  if (failure == described) return &description;
  if (is_exit(failure)) {
    description = plain_error("", "the script called exit");
    description.is_exit = true;
    description.status = (int)unbox_int(failure->exception);
  } else if (!try_to_describe(failure)) {
    const char *type = failure->exception->type->name->name->text;
    description = plain_error(type, type);
    description.exception = to_host(failure->exception);
  }
  boundary.latest_failure = described = failure;
  return &description;
}

void vitro_clear_error(void) {
  if (is_at_home()) boundary.latest_failure = NULL;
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
