// Error reports; see report.h.
#include "runtime/embed/report.h"

#include "runtime/dispatch/call.h"
#include "runtime/interp/builtins.h"
#include "runtime/object/layout.h"
#include "runtime/object/trace.h"

typedef struct {
  Value *exception;
  const char *text;
} Description;

static void ask_library(void *context) {
  Description *description = context;
  Value *text = CALL(base_value("sprint"), base_value("showerror"), description->exception);
  description->text = ((String *)expect(text, type_String, "showerror"))->bytes;
}

// The type's name, and those of its fields that are text already.
static const char *describe_plainly(Value *exception) {
  Text text = {0};
  text_printf(&text, "%s", exception->type->name->name->text);
  for (int i = 0; i < layout_of(exception->type)->count; i++) {
    Value *field = get_field(exception, i);
    if (field && field->type == type_String) text_printf(&text, ": %s", ((String *)field)->bytes);
    if (field && field->type == type_Symbol) text_printf(&text, ": %s", ((Symbol *)field)->text);
  }
  return text.bytes;
}

const char *describe_exception(Value *exception) {
  Description description = {exception, NULL};
  State before = begin_service();
  state.world = latest_world;
  const Thrown *failure = try_call(ask_library, &description);
  end_service(before);
  if (!failure) return description.text;
  return format("%s\n(showing this error threw another: %s)", describe_plainly(exception),
                describe_plainly(failure->exception));
}

static bool is_same_place(const Origin *a, const Origin *b) {
  return a->function == b->function && a->location.file == b->location.file &&
         a->location.line == b->location.line;
}

const char *describe_trace(const Trace *trace) {
  OriginList origins = trace_origins(trace);
  Text text = {0};
  text_append(&text, "", 0);
  for (int i = 0, number = 1; i < origins.count;) {
    const Origin *origin = &origins.items[i];
    int repeats = 0;
    for (; i < origins.count && is_same_place(origin, &origins.items[i]); i++) repeats++;
    text_printf(&text, " [%d] %s at %s:%d", number++,
                origin->function ? origin->function->text : "top-level scope",
                origin->location.file ? origin->location.file->text : "none",
                origin->location.line);
    if (repeats > 1) text_printf(&text, " (%d times)", repeats);
    text_printf(&text, "\n");
  }
  if (trace_is_cut(trace)) text_printf(&text, " ...\n");
  return text.bytes;
}
