// Error reports; see report.h.
#include "runtime/embed/report.h"

#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/call.h"
#include "runtime/load/library.h"
#include "runtime/natives/fields.h"
#include "runtime/object/heap_limit.h"
#include "runtime/object/layout.h"

typedef struct {
  Value *exception;
  const char *text;
} Description;

static void ask_library(void *context) {
  Description *description = context;
  Value *text = CALL(base_value("sprint"), base_value("showerror"), description->exception);
  const String *message = (String *)expect(text, type_String, "showerror");
  size_t length = (size_t)message->length;
  while (length > 0 && message->bytes[length - 1] == '\n') length--;
  description->text = new_string(message->bytes, length)->bytes;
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

// Julia's messages for these say nothing more, and `showerror` keeps to them.
static const char *limit_behind(const Value *exception) {
  const Symbol *name = exception->type->name->name;
  if (name == SYM("StackOverflowError"))
    return format(" the stack's limit is %.3g MB", (double)stack_size() / (1 << 20));
  if (name != SYM("OutOfMemoryError")) return "";
  return heap_limit() ? format(": the heap's limit is %zu MB", heap_limit() >> 20)
                      : ": the limit is what the system will grant";
}

const char *describe_exception(Value *exception) {
  Description description = {exception, NULL};
  State before = begin_service();
  Suspension caller;
  enter_latest_world(&caller);
  const Thrown *failure = try_call(ask_library, &description);
  resume_world(&caller);
  end_service(before);
  if (!failure) return format("%s%s", description.text, limit_behind(exception));
  return format("%s\n(showing this error threw another: %s)", describe_plainly(exception),
                is_exit(failure) ? "a call of exit" : describe_plainly(failure->exception));
}

// Code that does not parse, or is no kernel, never ran. So its place is in the exception.
static Location stated_location(Value *exception) {
  const TypeName *name = exception->type->name;
  if (name->module != base_module ||
      (name->name != SYM("ParseError") && name->name != SYM("KernelError")))
    return (Location){0};
  int line = (int)unbox_int(field_named(exception, SYM("line")));
  return line > 0 ? (Location){(Symbol *)field_named(exception, SYM("file")), line} : (Location){0};
}

Location trace_location(const Trace *trace) {
  OriginList origins = trace_origins(trace);
  for (int i = 0; i < origins.count; i++) {
    Location location = origins.items[i].location;
    if (location.file && !library_file_named(location.file)) return location;
  }
  return (Location){0};
}

Location failure_location(const Thrown *failure) {
  Location stated = stated_location(failure->exception);
  if (stated.file && stated.file != SYM("none")) return stated;
  Location traced = trace_location(failure->trace);
  return traced.file ? traced : stated;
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
                file_name(origin->location), origin->location.line);
    if (repeats > 1) text_printf(&text, " (%d times)", repeats);
    text_printf(&text, "\n");
  }
  if (trace_is_cut(trace)) text_printf(&text, " ...\n");
  return text.bytes;
}
