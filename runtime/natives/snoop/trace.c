// A recording in Chrome's trace format: a complete event ("X") for each span and each run of an
// LLVM pass, and an instant one ("i") for each note. Viewers nest the events by their times.
#include "runtime/natives/snoop/json.h"
#include "runtime/natives/snoop/recording.h"
#include "runtime/natives/table.h"

#include <string.h>

typedef struct {
  Text out;
  Recording *recording;
  int64_t shortest;
  int next_pass;
} Tracer;

static void write_text(Text *out, const char *key, const char *text, size_t length) {
  text_printf(out, ",\"%s\":", key);
  write_json_string(out, text, length);
}

static void write_symbol(Text *out, const char *key, const Symbol *symbol) {
  if (symbol) write_text(out, key, symbol->text, symbol->length);
}

static void write_string(Text *out, const char *key, const Value *string) {
  write_text(out, key, ((const String *)string)->bytes, (size_t)((const String *)string)->length);
}

static void write_microseconds(Text *out, const char *key, int64_t nanoseconds) {
  text_printf(out, ",\"%s\":%lld.%03d", key, (long long)(nanoseconds / 1000),
              (int)(nanoseconds % 1000));
}

// Leaves the object open, for its name.
static void begin_event(Tracer *tracer, const char *category, int64_t start, int64_t stop) {
  int thread = strcmp(category, "background") ? 1 : 2;
  text_printf(&tracer->out, ",\n{\"pid\":1,\"tid\":%d,\"cat\":\"%s\",\"ph\":%s", thread, category,
              stop > start ? "\"X\"" : "\"i\",\"s\":\"t\"");
  write_microseconds(&tracer->out, "ts", start - tracer->recording->start);
  if (stop > start) write_microseconds(&tracer->out, "dur", stop - start);
}

static Value *title_of(Recording *recording, const Event *event) {
  const Symbol *kind = event->kind;
  if (kind == SYM("definition")) return definition_name(event);
  if (kind == SYM("limit")) return string_value(event->detail->text);
  bool is_named_by_instance = kind == SYM("compile") || kind == SYM("infer") ||
                              kind == SYM("constants") || kind == SYM("optimize") ||
                              kind == SYM("invalidate");
  return is_named_by_instance ? name_of(recording, event->instance) : string_value(kind->text);
}

static void write_event(Tracer *tracer, const Event *event) {
  Text *out = &tracer->out;
  begin_event(tracer, event->kind->text, event->start, event->stop);
  write_string(out, "name", title_of(tracer->recording, event));
  text_printf(out, ",\"args\":{\"id\":%llu", (unsigned long long)(uintptr_t)event->instance);
  if (event->instance) write_string(out, "instance", name_of(tracer->recording, event->instance));
  write_symbol(out, event->kind == SYM("compile") ? "trigger" : "detail", event->detail);
  if (event->stop > event->start && event->kind != SYM("compile"))
    write_microseconds(out, "in_phase", event->in_phase);
  write_symbol(out, "tier", event->tier);
  if (event->is_cached) text_printf(out, ",\"cached\":true");
  write_symbol(out, "file", event->location.file);
  if (event->location.file) text_printf(out, ",\"line\":%d", event->location.line);
  if (event->amount) text_printf(out, ",\"amount\":%lld", (long long)event->amount);
  text_printf(out, "}}");
}

// The worker may have begun before the recording did.
static void write_background(Tracer *tracer, const Event *event) {
  Interval span = event->background;
  int64_t first = tracer->recording->start;
  if (span.stop <= first) return;
  begin_event(tracer, "background", span.start > first ? span.start : first, span.stop);
  write_string(&tracer->out, "name", name_of(tracer->recording, event->instance));
  text_printf(&tracer->out, "}");
}

static void write_passes(Tracer *tracer, const Event *stage) {
  const PassList *passes = &tracer->recording->passes;
  for (; tracer->next_pass < passes->count; tracer->next_pass++) {
    const PassRun *run = &passes->items[tracer->next_pass];
    if (run->start >= stage->stop) return;
    if (run->stop - run->start < tracer->shortest || is_pass_manager(run->name)) continue;
    begin_event(tracer, "pass", run->start, run->stop);
    write_symbol(&tracer->out, "name", run->name);
    text_printf(&tracer->out, "}");
  }
}

static void write_interludes(Tracer *tracer) {
  const InterludeList *interludes = &tracer->recording->interludes;
  for (const Interlude *it = interludes->items; it < interludes->items + interludes->count; it++) {
    if (it->time.stop == it->time.start || it->time.stop - it->time.start < tracer->shortest)
      continue;
    begin_event(tracer, phase_names[it->phase], it->time.start, it->time.stop);
    text_printf(&tracer->out, ",\"name\":\"%s\"}", phase_names[it->phase]);
  }
}

// Leaves out what took less than `shortest` nanoseconds.
Value *vitrolib_recorded_trace(Recording *recording, int64_t shortest) {
  Tracer tracer = {.recording = recording, .shortest = shortest};
  text_printf(&tracer.out, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
                           "{\"pid\":1,\"tid\":1,\"ph\":\"M\",\"ts\":0,\"name\":\"process_name\","
                           "\"args\":{\"name\":\"vitro\"}}");
  begin_event(&tracer, "run", recording->start, recording->stop);
  text_printf(&tracer.out, ",\"name\":\"@snoop\"}");
  for (int i = 0; i < recording->events.count; i++) {
    const Event *event = &recording->events.items[i];
    if (event->stop - event->start >= shortest) write_event(&tracer, event);
    write_background(&tracer, event);
    if (event->kind == SYM("llvm_opt") || event->kind == SYM("llvm_emit"))
      write_passes(&tracer, event);
  }
  write_interludes(&tracer);
  text_printf(&tracer.out, "\n]}\n");
  return VALUE(new_string(tracer.out.bytes, tracer.out.length));
}
