// Several of the host's threads taking turns in the runtime.
#include "child.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum { THREADS = 4 };

// Each action returns its argument if all went well.
static void run_on_threads(void *(*action)(void *), size_t stack_size) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  pthread_t threads[THREADS];
  for (intptr_t i = 0; i < THREADS; i++)
    pthread_create(&threads[i], &attributes, action, (void *)(i + 1));
  for (intptr_t i = 0; i < THREADS; i++) {
    void *result = NULL;
    pthread_join(threads[i], &result);
    assert_int_equal((intptr_t)result, i + 1);
  }
}

static void *start(void *unused) {
  (void)unused;
  return vitro_start(NULL) ? vitro_pin(vitro_eval("total = 0; 2.5")) : NULL;
}

TEST(outlives_the_thread_that_started_it) {
  pthread_t thread;
  void *value = NULL;
  pthread_create(&thread, NULL, start, NULL);
  pthread_join(thread, &value);
  SUCCEEDS(vitro_collect());
  SHOWS(value, "2.5");
}

// Its values are only in its own variables, while the others allocate and collect.
static void *work(void *number) {
  char name[20];
  snprintf(name, sizeof name, "worker %d", (int)(intptr_t)number);
  VitroValue *kept = vitro_string(name);
  for (int i = 0; i < 3000; i++) {
    VitroValue *parts = vitro_call(vitro_get("churn"), 2, (VitroValue *[]){kept, vitro_float(i)});
    const char *text = vitro_to_string(vitro_element(parts, 0), NULL);
    if (i % 100 == 0 && !vitro_collect()) return NULL;
    double echo = -1;
    if (!vitro_to_float(vitro_element(parts, 1), &echo) || echo != i || strcmp(text, name) != 0)
      return NULL;
  }
  return number;
}

TEST(keeps_each_threads_values) {
  SUCCEEDS(vitro_eval("churn(s, x) = (global total += length(string.(1:20)); Any[s * \"\", x])"));
  run_on_threads(work, 8 << 20);
  SHOWS(vitro_get("total"), "240000");
}

static void *churn_heap(void *number) {
  return vitro_collect() && vitro_eval("string.(1:10^5); 1") && vitro_collect() ? number : NULL;
}

static VitroValue *keep(size_t count, VitroValue *const *args, void *variable) {
  *(VitroValue **)variable = args[count - 1];
  return vitro_nothing();
}

static void *make_pinned(void *unused) {
  (void)unused;
  return vitro_pin(vitro_eval("string(:made, 2)"));
}

TEST(keeps_what_a_thread_was_passed_or_has_unpinned) {
  VitroValue *passed = NULL;
  SUCCEEDS(vitro_register("keep(x)", keep, (void *)&passed) &&
           vitro_eval("keep(string(:kept, 1))"));
  pthread_t thread;
  void *unpinned = NULL;
  pthread_create(&thread, NULL, make_pinned, NULL);
  pthread_join(thread, &unpinned);
  SUCCEEDS(vitro_unpin(unpinned));
  run_on_threads(churn_heap, 8 << 20);
  SHOWS(passed, "\"kept1\"");
  SHOWS(unpinned, "\"made2\"");
}

static void *fail_in_turn(void *number) {
  char code[40];
  snprintf(code, sizeof code, "error(%d)", (int)(intptr_t)number);
  for (int i = 0; i < 200; i++) {
    if (vitro_error() || vitro_eval(code) || !vitro_eval("zeros(10^4)")) return NULL;
    if (vitro_error()->message[0] != '0' + (intptr_t)number) return NULL;
    vitro_clear_error();
  }
  bool overflows = !vitro_eval("down(n) = 1 + down(n + 1); down(0)") &&
                   !strcmp(vitro_error()->type, "StackOverflowError");
  return overflows ? number : NULL;
}

TEST(keeps_each_threads_errors) {
  vitro_clear_error();
  run_on_threads(fail_in_turn, 2 << 20);
  assert_null(vitro_error());
}

static void *be_refused(void *number) {
  return !vitro_eval("1") && strstr(vitro_error()->message, "1 MB") ? number : NULL;
}

TEST(refuses_a_small_stack) { run_on_threads(be_refused, 256 << 10); }

static void *resume_often(void *number) {
  bool is_done = false;
  for (int i = 0; i < 50; i++)
    if (!vitro_resume(vitro_get("counter"), &is_done) || !vitro_collect()) return NULL;
  return number;
}

TEST(a_task_moves_between_threads) {
  SUCCEEDS(
      vitro_eval("seen = []; counter = @task for i in 1:1000; push!(seen, [i]); yield(); end"));
  run_on_threads(resume_often, 8 << 20);
  SHOWS(vitro_eval("seen == [[i] for i in 1:200]"), "true");
}

static atomic_int sleepers;

static void *sleep_after_entering(void *number) {
  bool has_entered = vitro_eval("1");
  sleepers++;
  int cut_short = nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
  sleepers--;
  return has_entered && !cut_short ? number : NULL;
}

TEST(a_collection_disturbs_no_other_thread) {
  pthread_t thread;
  void *has_slept = NULL;
  pthread_create(&thread, NULL, sleep_after_entering, &sleepers);
  while (pthread_tryjoin_np(thread, &has_slept) != 0)
    if (sleepers) SUCCEEDS(vitro_collect());
  assert_non_null(has_slept);
}

static void *fill_heap_as_newcomer(void *number) {
  bool is_refused = !vitro_eval("zeros(10^13)") && !strcmp(vitro_error()->type, "OutOfMemoryError");
  return is_refused && vitro_collect() ? number : NULL;
}

TEST(runs_out_of_memory_on_any_thread) { run_on_threads(fill_heap_as_newcomer, 8 << 20); }

static void *evaluate(void *unused) {
  (void)unused;
  return vitro_eval("1");
}

static VitroValue *fork_while_awaited(size_t count, VitroValue *const *args, void *thread) {
  (void)count, (void)args;
  pthread_create(thread, NULL, evaluate, NULL);
  usleep(SLOW_MICROSECONDS);
  return vitro_bool(fork() == 0);
}

static void fork_as_sole_thread(void) {
  pthread_t thread;
  bool is_child = false;
  vitro_start(NULL);
  vitro_register("fork()", fork_while_awaited, &thread);
  vitro_to_bool(vitro_eval("fork()"), &is_child);
  if (is_child) alarm(SECONDS_ALLOWED);
  if (!is_child) wait(NULL);
  run(is_child ? "print(:child)" : "print(:parent)");
  if (!is_child) pthread_join(thread, NULL);
}

// It needs a runtime of its own, so it comes first.
TEST(forks_while_another_thread_waits) { check_host(fork_as_sole_thread, "childparent"); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(forks_while_another_thread_waits),
      cmocka_unit_test(outlives_the_thread_that_started_it),
      cmocka_unit_test(keeps_each_threads_values),
      cmocka_unit_test(keeps_what_a_thread_was_passed_or_has_unpinned),
      cmocka_unit_test(keeps_each_threads_errors),
      cmocka_unit_test(refuses_a_small_stack),
      cmocka_unit_test(a_task_moves_between_threads),
      cmocka_unit_test(a_collection_disturbs_no_other_thread),
      cmocka_unit_test(runs_out_of_memory_on_any_thread)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
