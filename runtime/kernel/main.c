// `vitro-kernel`, which runs the cells of Jupyter notebooks. Like the command, it is a client of
// vitro.h. Jupyter's manual has the protocol, under "Messaging in Jupyter".
//
// Start reading at requests.h.
#include "runtime/cli/folders.h"
#include "runtime/cli/machine.h"
#include "runtime/kernel/cells.h"
#include "runtime/kernel/connection.h"
#include "runtime/kernel/input.h"
#include "runtime/kernel/install.h"
#include "runtime/kernel/log.h"
#include "runtime/kernel/requests.h"

#include "vitro.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] = "usage: vitro-kernel CONNECTION_FILE    Jupyter runs this\n"
                            "       vitro-kernel --install          as vitro --install-kernel\n";

static void on_interrupt(int number) {
  (void)number;
  vitro_interrupt();
}

// Without SA_RESTART, so that a signal cuts short a wait.
static void handle(int number, void (*handler)(int)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

// Only the runtime's thread takes signals.
static void mask_signals(int how) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(how, &all, NULL);
}

// With the settings of the prompt.
static void start_runtime(void) {
  VitroConfig config = vitro_default_config();
  config.output = write_output;
  config.compile = VITRO_COMPILE_YES;
  config.compile_threads = has_second_core();
  config.heap_limit = safe_heap_size();
  if (!vitro_start(&config)) die("%s", vitro_error()->message);
  char *cache = user_path("XDG_CACHE_HOME", ".cache", "code");
  if (!vitro_set_cache(cache)) vitro_clear_error(); // cells only take longer
  free(cache);
}

// Hooks are told the status, and one that fails does not keep the others from running.
static void stop_runtime(int status) {
  VitroValue *argument = vitro_int(status);
  VitroValue *run_hooks = vitro_get("Base.run_exit_hooks");
  while (run_hooks && argument && !vitro_call(run_hooks, 1, &argument))
    log_line("in an atexit hook: %s", vitro_error()->message);
  if (!vitro_stop()) log_line("%s", vitro_error()->message);
}

static void *run(void *unused) {
  (void)unused;
  handle(SIGINT, on_interrupt);
  handle(SIGTERM, vitro_end_by_signal);
  handle(SIGHUP, vitro_end_by_signal);
  mask_signals(SIG_UNBLOCK);
  start_runtime();
  start_notebook();
  int status = serve_shell();
  stop_runtime(status);
  close_output();
  zmq_close(connection.shell);
  zmq_close(connection.input);
  // This waits for the main thread to close its sockets, and for the last messages to leave.
  mask_signals(SIG_BLOCK);
  zmq_ctx_term(connection.context);
  quick_exit(status);
}

// Some front ends add arguments of their own after the connection file.
int main(int argc, char **argv) {
  if (argc == 2 && !strcmp(argv[1], "--install")) {
    install_kernel();
    return 0;
  }
  if (argc < 2 || argv[1][0] == '-') {
    fputs(usage, stderr);
    return 2;
  }
  // By this variable, Jupyter asks a kernel not to outlive it.
  pid_t launcher = getenv("JPY_PARENT_PID") ? getppid() : 0;
  mask_signals(SIG_BLOCK);
  begin_session();
  open_connection(argv[1]);
  int output_descriptors[OUTPUT_DESCRIPTOR_COUNT];
  capture_output(output_descriptors);
  capture_input();
  publish_status(NULL, "starting");
  start_runtime_thread(run);
  serve_control(launcher, output_descriptors);
  zmq_close(connection.control);
  zmq_close(connection.heartbeat);
  for (;;) pause();
}
