// Running cells, and answering questions about them; see cells.h.
#include "runtime/kernel/cells.h"

#include "runtime/kernel/input.h"
#include "runtime/kernel/log.h"
#include "runtime/kernel/output.h"

#include "vitro.h"

#include <string.h>

#define CALL(name, ...)                                                                            \
  vitro_call(vitro_get("Base.Notebook." name),                                                     \
             sizeof((VitroValue *[]){__VA_ARGS__}) / sizeof(VitroValue *),                         \
             (VitroValue *[]){__VA_ARGS__})

static int execution_count;
static bool is_exiting;
static int exit_status;

bool has_exited(int *status) {
  *status = exit_status;
  return is_exiting;
}

// ---- Between JSON and values

static VitroValue *value_of(const json_t *text) {
  return json_is_string(text)
             ? vitro_sized_string(json_string_value(text), json_string_length(text))
             : vitro_string("");
}

static VitroValue *code_of(const Message *request) {
  return value_of(json_object_get(request->content, "code"));
}

static VitroValue *cursor_of(const Message *request) {
  return vitro_int(json_integer_value(json_object_get(request->content, "cursor_pos")));
}

static bool flag_of(const Message *request, const char *name, bool usual) {
  json_t *flag = json_object_get(request->content, name);
  return json_is_boolean(flag) ? json_is_true(flag) : usual;
}

// NULL if `value` is the result of a failure.
static json_t *text_of(VitroValue *value) {
  size_t length = 0;
  const char *bytes = vitro_to_string(value, &length);
  return bytes ? json_text(bytes, length) : NULL;
}

static json_t *text_from(const char *text) { return json_text(text, strlen(text)); }

// From a vector of `format => data`. JSON travels as itself, and any other format as a string.
static json_t *bundle_of(VitroValue *pairs) {
  size_t count = 0;
  if (!vitro_length(pairs, &count)) return NULL;
  json_t *bundle = allocated(json_object());
  for (size_t i = 0; i < count; i++) {
    VitroValue *pair = vitro_element(pairs, i);
    const char *format = vitro_to_string(vitro_field(pair, "first"), NULL);
    json_t *data = text_of(vitro_field(pair, "second"));
    bool is_json = format && (!strcmp(format, "application/json") || strstr(format, "+json"));
    if (data && is_json) {
      json_t *text = data;
      json_error_t error;
      data = json_loads(json_string_value(text), JSON_DECODE_ANY, &error);
      json_decref(text);
      if (!data) vitro_raise("what is shown as %s is not JSON: %s", format, error.text);
    }
    if (json_object_set_new(bundle, format, data) != 0) {
      json_decref(bundle);
      return NULL;
    }
  }
  return bundle;
}

static json_t *latest_error(void) {
  const VitroError *error = vitro_error();
  json_t *traceback = json_pack("[o]", text_from(error->message));
  if (*error->trace) json_array_append_new(traceback, json_string("Stacktrace:"));
  for (const char *line = error->trace; *line;) {
    size_t length = strcspn(line, "\n");
    json_array_append_new(traceback, json_text(line, length));
    line += length + (line[length] == '\n');
  }
  return json_pack("{ss so so so}", "status", "error", "ename", text_from(error->type), "evalue",
                   text_from(error->message), "traceback", traceback);
}

// ---- What the library calls

static VitroValue *publish_bundle(size_t count, VitroValue *const *args, void *unused) {
  (void)count, (void)unused;
  bool is_result = false;
  json_t *bundle = vitro_to_bool(args[1], &is_result) ? bundle_of(args[0]) : NULL;
  if (!bundle) return NULL;
  json_t *content = json_pack("{so s{}}", "data", bundle, "metadata");
  if (is_result) json_object_set_new(content, "execution_count", json_integer(execution_count));
  fflush(stdout);
  publish(is_result ? "execute_result" : "display_data", content);
  return vitro_nothing();
}

static VitroValue *publish_clearing(size_t count, VitroValue *const *args, void *unused) {
  (void)count, (void)unused;
  bool waits = false;
  if (!vitro_to_bool(args[0], &waits)) return NULL;
  publish("clear_output", json_pack("{sb}", "wait", waits));
  return vitro_nothing();
}

void start_notebook(void) {
  if (!vitro_register("Base.Notebook.publish_bundle(bundle, is_result)", publish_bundle, NULL) ||
      !vitro_register("Base.Notebook.publish_clearing(waits)", publish_clearing, NULL) ||
      !vitro_call(vitro_get("Base.Notebook.start"), 0, NULL))
    die("%s", vitro_error()->message);
}

// ---- Running

// Returns the reply's payloads, which ask things of the front end; or NULL after an error.
static json_t *run_cell(const Message *request, bool is_silent) {
  char name[32];
  snprintf(name, sizeof name, "In[%d]", execution_count);
  take_input_from(flag_of(request, "allow_stdin", false) ? request : NULL);
  VitroValue *help = CALL("run_cell", code_of(request), vitro_string(name), vitro_bool(is_silent));
  take_input_from(NULL);
  if (!help && vitro_error()->is_exit) {
    is_exiting = true;
    exit_status = vitro_error()->status;
    return json_pack("[{ss sb}]", "source", "ask_exit", "keepkernel", false);
  }
  if (help == vitro_nothing()) return json_array();
  return json_pack("[{ss so si}]", "source", "page", "data", bundle_of(help), "start", 0);
}

static json_t *evaluate_all(json_t *expressions) {
  json_t *results = json_object();
  const char *name = NULL;
  json_t *code = NULL;
  json_object_foreach(expressions, name, code) {
    json_t *bundle = bundle_of(CALL("evaluate", value_of(code)));
    json_object_set_new(results, name,
                        bundle
                            ? json_pack("{ss so s{}}", "status", "ok", "data", bundle, "metadata")
                            : latest_error());
  }
  return results;
}

json_t *execute(const Message *request) {
  bool is_silent = flag_of(request, "silent", false);
  execution_count += !is_silent && flag_of(request, "store_history", true);
  attribute_output(request);
  if (!is_silent)
    publish("execute_input", json_pack("{so si}", "code", text_of(code_of(request)),
                                       "execution_count", execution_count));
  json_t *payloads = run_cell(request, is_silent);
  json_t *reply =
      payloads ? json_pack("{ss so so}", "status", "ok", "payload", payloads, "user_expressions",
                           evaluate_all(json_object_get(request->content, "user_expressions")))
               : latest_error();
  if (!vitro_flush_standard_streams()) log_line("%s", vitro_error()->message);
  vitro_clear_error();
  flush_output();
  if (!payloads && !is_silent) {
    json_t *error = json_copy(reply);
    json_object_del(error, "status");
    publish("error", error);
  }
  json_object_set_new(reply, "execution_count", json_integer(execution_count));
  return reply;
}

// ---- Questions. Positions count characters, from 0.

json_t *complete(const Message *request) {
  VitroValue *answer = CALL("completions", code_of(request), cursor_of(request));
  VitroValue *choices = vitro_field(answer, "choices");
  int64_t start = 0;
  int64_t stop = 0;
  size_t count = 0;
  if (!vitro_to_int(vitro_field(answer, "start"), &start) ||
      !vitro_to_int(vitro_field(answer, "stop"), &stop) || !vitro_length(choices, &count))
    return latest_error();
  json_t *matches = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(matches, text_of(vitro_element(choices, i)));
  return json_pack("{ss so sI sI s{}}", "status", "ok", "matches", matches, "cursor_start",
                   (json_int_t)start, "cursor_end", (json_int_t)stop, "metadata");
}

json_t *inspect(const Message *request) {
  json_t *bundle = bundle_of(CALL("inspect", code_of(request), cursor_of(request)));
  if (!bundle) return latest_error();
  return json_pack("{ss sb so s{}}", "status", "ok", "found", json_object_size(bundle) > 0, "data",
                   bundle, "metadata");
}

json_t *is_complete(const Message *request) {
  const char *status = vitro_to_string(CALL("completeness", code_of(request)), NULL);
  json_t *reply = json_pack("{ss}", "status", status ? status : "unknown");
  if (status && !strcmp(status, "incomplete"))
    json_object_set_new(reply, "indent", json_string(""));
  return reply;
}
