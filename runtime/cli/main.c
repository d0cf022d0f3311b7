// The `vitro` command, a client of vitro.h like any other.
#include "runtime/cli/options.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Deep recursion is ordinary in Julia programs. Only the pages that are used cost memory.
static const size_t STACK_SIZE = (size_t)256 << 20;

static _Noreturn void finish(int status) {
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fprintf(stderr, "vitro: cannot write to standard output: %s\n", strerror(errno));
    status = status ? status : 1;
  }
  fflush(NULL);
  quick_exit(status); // nothing needs tearing down, least of all LLVM
}

static void require(bool succeeded) {
  if (succeeded) return;
  const VitroError *error = vitro_error();
  fflush(stdout);
  if (!error->is_exit)
    fprintf(stderr, "ERROR: %s\n%s%s", error->message, *error->trace ? "Stacktrace:\n" : "",
            error->trace);
  finish(error->status);
}

static void run_standard_input(void) {
  char *code = NULL;
  size_t length = 0;
  FILE *copy = open_memstream(&code, &length);
  for (int byte; copy && (byte = getchar()) != EOF;) putc(byte, copy);
  if (!copy || ferror(stdin) || fclose(copy) != 0) {
    fprintf(stderr, "vitro: cannot read standard input: %s\n", strerror(errno));
    finish(1);
  }
  require(vitro_eval_named(code, length, "stdin"));
  free(code);
}

static void run_code(const Action *action) {
  VitroValue *value = vitro_eval_named(action->text, strlen(action->text), "none");
  require(value);
  if (action->kind != ACTION_PRINT) return;
  require(vitro_call(vitro_get("Base.show"), 1, &value));
  require(vitro_call(vitro_get("Base.println"), 0, NULL));
}

static void *run(void *context) {
  const Options *options = context;
  require(vitro_start(&options->config));
  for (int i = 0; i < options->action_count; i++) {
    const Action *action = &options->actions[i];
    if (action->kind == ACTION_LIMIT)
      require(vitro_set_limit(action->text, action->value));
    else
      run_code(action);
  }
  if (options->file && !strcmp(options->file, "-"))
    run_standard_input();
  else if (options->file)
    require(vitro_eval_file(options->file));
  finish(0);
}

int main(int argc, char **argv) {
  Options options = parse_options(argc, argv);
  options.config.is_interruptible = false;
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  int error = pthread_create(&thread, &attributes, run, &options);
  if (error) {
    fprintf(stderr, "vitro: cannot allocate a stack: %s\n", strerror(error));
    return 1;
  }
  return pthread_join(thread, NULL);
}
