// The `vitro` command, a client of vitro.h like any other. It sets the runtime up, runs what the
// options name, and hands over to the prompt if there is to be one.
#include "runtime/cli/console.h"
#include "runtime/cli/finish.h"
#include "runtime/cli/folders.h"
#include "runtime/cli/machine.h"
#include "runtime/cli/options.h"
#include "runtime/cli/repl.h"
#include "runtime/cli/signals.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool run_standard_input(void) {
  char *code = NULL;
  size_t length = 0;
  FILE *copy = checked(open_memstream(&code, &length));
  for (int byte; (byte = read_byte()) != EOF;) putc(byte, copy);
  if (ferror(stdin) || fclose(copy) != 0) fail("cannot read standard input: %s", strerror(errno));
  bool succeeded = vitro_eval_named(code, length, "stdin");
  free(code);
  return succeeded;
}

static bool run_snippet(Snippet snippet) {
  VitroValue *value = vitro_eval_named(snippet.code, strlen(snippet.code), "none");
  if (!value || !snippet.is_shown) return value;
  return vitro_call(vitro_get("Base.show"), 1, &value) &&
         vitro_call(vitro_get("Base.println"), 0, NULL);
}

static bool run_program(const Options *options) {
  for (int i = 0; i < options->snippet_count; i++)
    if (!run_snippet(options->snippets[i])) return false;
  if (!options->file) return true;
  return strcmp(options->file, "-") ? vitro_eval_file(options->file) != NULL : run_standard_input();
}

// Calls the function that `@main` marked, if there is one.
static bool run_main(void) {
  return !has_epilogue() || vitro_call(vitro_get("Base.run_main"), 0, NULL);
}

static void turn_limits_off(void) {
  VitroValue *limits = vitro_call(vitro_get("Vitro.limits"), 0, NULL);
  VitroValue *names = vitro_call(vitro_get("Base.keys"), 1, &limits);
  size_t count = 0;
  require(vitro_length(names, &count));
  for (size_t i = 0; i < count; i++)
    require(vitro_set_limit(vitro_to_string(vitro_element(names, i), NULL), -1));
}

static void use_cache(void) {
  char *folder = user_path("XDG_CACHE_HOME", ".cache", "code");
  if (!vitro_set_cache(folder)) vitro_clear_error(); // the run only takes longer
  free(folder);
}

static void use_project(const char *project) {
  VitroValue *name = vitro_string(project);
  require(vitro_call(vitro_get("Base.set_active_project"), 1, &name));
}

static void *run(void *context) {
  const Options *options = context;
  if (!vitro_start(&options->config)) fail("%s", vitro_error()->message);
  has_runtime = true;
  if (options->has_cache) use_cache();
  if (options->project) use_project(options->project);
  if (options->is_naive) turn_limits_off();
  for (int i = 0; i < options->limit_count; i++)
    if (!vitro_set_limit(options->limits[i].name, options->limits[i].value))
      reject("--limit: %s", vitro_error()->message);
  if (options->color != COLOR_AUTO) {
    VitroValue *is_wanted = vitro_bool(options->color == COLOR_YES);
    require(vitro_call(vitro_get("Base.choose_color"), 1, &is_wanted));
  }
  if (options->is_interactive) start_repl(options);
  if (options->traces_compiles) require(vitro_call(vitro_get("Vitro.trace_compiles!"), 0, NULL));
  if (options->snoop_path) begin_snooping(options->snoop_path);

  bool succeeded = run_program(options) && (options->is_interactive || run_main());
  if (!succeeded) report_error();
  if (options->is_interactive) run_repl(options);
  finish(succeeded || options->is_interactive ? 0 : 1);
}

// Without opening it, since a named pipe can be read only once.
static void check_readable(const char *path) {
  struct stat status;
  int error = access(path, R_OK) || stat(path, &status) ? errno
              : S_ISDIR(status.st_mode)                 ? EISDIR
                                                        : 0;
  if (error) fail("cannot open %s: %s", path, strerror(error));
}

int main(int argc, char **argv) {
  Options options = parse_options(argc, argv);
  color_choice = options.color;
  if (options.file && strcmp(options.file, "-") != 0) check_readable(options.file);
  handle_signals(&options);
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size());
  mallopt(M_ARENA_MAX, 1); // or the thread reserves 64 MB for an arena of its own
  int error = pthread_create(&thread, &attributes, run, &options);
  if (error) fail("cannot allocate a stack: %s", strerror(error));
  leave_signals_to_runtime();
}
