// A host's process: its signals, threads, forks, descriptors and names.
#include "child.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/vitro_process_XXXXXX";

static void ignore(int number) { (void)number; }

static void tick_often(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 2000}}, NULL);
}

static void print_among_signals(void) {
  vitro_start(NULL);
  tick_often();
  run("for i in 1:50000; print(i % 10, \"123456789\") end; print('.'^500000)");
}

TEST(signals_do_not_stop_writing) {
  char *output = NULL;
  assert_int_equal(output_of(print_among_signals, &output), 0);
  assert_int_equal(strlen(output), 1000000);
  for (int i = 0; i < 50000; i++) assert_int_equal(output[10L * i], '0' + (i + 1) % 10);
  free(output);
}

static void read_among_signals(void) {
  mkfifo("read", 0600);
  mkfifo("included", 0600);
  FILE *writer = popen("slowly() { sleep .05; printf $1; sleep .05; echo $2; }; sleep .1;" // NOLINT
                       "slowly a b >read; slowly 1 2 >included; slowly c d",
                       "r");
  dup2(fileno(writer), STDIN_FILENO);
  vitro_start(NULL);
  tick_often();
  run("print(readline(\"read\"), include(\"included\"), readline()); rm.([\"read\", "
      "\"included\"])");
}

TEST(signals_do_not_stop_reading) { check_host(read_among_signals, "ab12cd"); }

static void *fork_and_exit(void *unused) {
  if (fork() == 0) exit(0);
  wait(NULL);
  return unused;
}

static void fork_twice(void) {
  vitro_start(NULL);
  run("path = joinpath(mktempdir(\".\"), \"log\"); f = open(path, \"w\"); print(f, 1); print(1)");
  fork_and_exit(NULL);
  run("print(f, 2); print(2)");
  pthread_t thread;
  pthread_create(&thread, NULL, fork_and_exit, NULL);
  pthread_join(thread, NULL);
  run("close(f); print(' ', read(path, String))");
}

TEST(a_forked_child_leaves_the_parents_things_alone) { check_host(fork_twice, "12 12"); }

static void *read_console(void *console) {
  return fgets((char[8]){0}, 8, console) ? console : NULL;
}

static void stop_beside_a_reader(void) {
  int ends[2];
  if (pipe(ends) != 0) return;
  FILE *console = fdopen(ends[0], "r");
  pthread_t thread;
  pthread_create(&thread, NULL, read_console, console);
  while (ftrylockfile(console) == 0) funlockfile(console), usleep(1000);
  vitro_start(NULL);
  run("print(1)");
  printf(" %d", vitro_stop());
  fflush(stdout);
  _exit(0);
}

TEST(stopping_does_not_wait_for_other_threads) { check_host(stop_beside_a_reader, "1 1"); }

static void lose_output(void) {
  vitro_start(NULL);
  run("for i in 1:50; print(open(\"/dev/full\", \"w\"), i) end; GC.gc()");
  if (!vitro_stop()) printf("%s", vitro_error()->message);
  printf(" %d", vitro_stop());
}

TEST(lost_output_is_reported_once) {
  check_host(lose_output, "cannot write to /dev/full: No space left on device 1");
}

static void start_without_standard_error(void) {
  close(STDERR_FILENO);
  vitro_start(NULL);
  int own = open("own", O_WRONLY | O_CREAT, 0600);
  run("print(stderr, 1)");
  close(own);
  run("print(filesize(\"own\")); rm(\"own\")");
}

TEST(a_closed_descriptor_stays_unusable) {
  check_host(start_without_standard_error, "[SystemError: writing <stderr>: Bad file descriptor]0");
}

static void exit_midway(void) {
  vitro_start(NULL);
  vitro_eval("path = tempname(\".\")\n"
             "open(f -> redirect_stdout(() -> (print(1); exit()), f), path, \"w\")");
  printf("host ");
  run("print(read(path, String), ' '); limits = Vitro.limits()");
  // An exit from within inference, which has changed the limits for its own use.
  vitro_set_limit("union_split", 2);
  vitro_eval("@generated g(x) = exit(3); h(x) = g(x); Base.return_type(Tuple{typeof(h), Int})");
  printf("%d ", vitro_error()->status);
  run("print(Vitro.limits().union_split)");
}

TEST(an_exit_leaves_the_host_as_it_was) { check_host(exit_midway, "host 1 3 2"); }

static void wait_for_a_signal(void) {
  vitro_start(NULL);
  sigaction(SIGTERM, &(struct sigaction){.sa_handler = vitro_end_by_signal}, NULL);
  run("mktempdir(\".\"); print(\"kept\"); ccall(:raise, Cint, (Cint,), 15); print(\"too far\")");
}

TEST(a_signal_can_end_the_process_tidily) {
  char *output = NULL;
  assert_int_equal(output_of(wait_for_a_signal, &output), SIGTERM);
  assert_string_equal(output, "kept");
  free(output);
}

// The host's own functions, with names that libm and libc have too.
int host_clog(void) __asm__("clog");
int host_clog(void) { return 7; }
int host_cbrt(void) __asm__("cbrt");
int host_cbrt(void) { return 8; }
int host_remainder(void) __asm__("remainder");
int host_remainder(void) { return 9; }

static void use_shared_names(void) {
  VitroConfig config = vitro_default_config();
  config.hot_threshold = 3;
  vitro_start(&config);
  run("f(x) = (log(-x + 0im), cbrt(8x), rem(5x, 3x, RoundNearest), ccall(:clog, Cint, ()))\n"
      "print(only(unique(f(1.0) for i in 1:2000)))");
}

TEST(the_library_does_not_reach_the_hosts_names) {
  check_host(use_shared_names, "(0.0 + 3.141592653589793im, 2.0, -1.0, 7)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(signals_do_not_stop_writing),
      cmocka_unit_test(signals_do_not_stop_reading),
      cmocka_unit_test(a_forked_child_leaves_the_parents_things_alone),
      cmocka_unit_test(stopping_does_not_wait_for_other_threads),
      cmocka_unit_test(lost_output_is_reported_once),
      cmocka_unit_test(a_closed_descriptor_stays_unusable),
      cmocka_unit_test(an_exit_leaves_the_host_as_it_was),
      cmocka_unit_test(a_signal_can_end_the_process_tidily),
      cmocka_unit_test(the_library_does_not_reach_the_hosts_names)};
  if (!mkdtemp(folder) || chdir(folder) != 0) return 1;
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  return failures || rmdir(folder) != 0; // every temporary file must have gone
}
