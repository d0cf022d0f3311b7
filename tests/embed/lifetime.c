// One runtime from before its start to after its end, so these tests run in order.
#include "check.h"

#include <signal.h>
#include <stdio.h>

static char written[3][256];

static void capture(VitroStream stream, const char *bytes, size_t length, void *data) {
  char *text = ((char(*)[256])data)[stream];
  size_t used = strlen(text);
  snprintf(text + used, sizeof written[0] - used, "%.*s", (int)length, bytes);
}

TEST(refuses_before_the_start) {
  vitro_interrupt();
  FAILS(vitro_eval("1"), "ErrorException", "not been started");
  FAILS(vitro_int(1), "ErrorException", "not been started");
  VitroConfig config = vitro_default_config();
  config.stack_limit = 4096;
  FAILS(vitro_start(&config), "ErrorException", "stack");
  config.stack_limit = 0;
  config.heap_limit = 4096;
  FAILS(vitro_start(&config), "ErrorException", "heap_limit");
}

TEST(takes_no_signals) {
  struct sigaction before[NSIG] = {0};
  for (int i = 1; i < NSIG; i++) sigaction(i, NULL, &before[i]);
  VitroConfig config = vitro_default_config();
  config.output = capture;
  config.output_data = written;
  config.heap_limit = 64 << 20;
  config.stack_limit = 4 << 20;
  config.compile = VITRO_COMPILE_YES;
  config.arguments = (const char *[]){"one"};
  config.argument_count = 1;
  SUCCEEDS(vitro_start(&config));
  SHOWS(vitro_eval("f(x) = 2x; GC.gc(); f(length(ARGS))"), "2");
  for (int i = 1; i < NSIG; i++) {
    struct sigaction after = {0};
    sigaction(i, NULL, &after);
    assert_ptr_equal(after.sa_handler, before[i].sa_handler);
  }
}

TEST(refuses_a_second_start) { FAILS(vitro_start(NULL), "ErrorException", "already been started"); }

TEST(captures_output) {
  SUCCEEDS(vitro_eval("print(1, 'é'); redirect_stdout(() -> print(2), devnull); println(3)\n"
                      "redirect_stdout(() -> print(4), stderr); s = 0; for i in 1:1; s = i; end"));
  assert_string_equal(written[VITRO_STDOUT], "1é3\n");
  assert_memory_equal(written[VITRO_STDERR], "4WARNING", 8);
}

TEST(keeps_to_its_limits) {
  FAILS(vitro_eval("down(n) = 1 + down(n + 1); down(0)"), "StackOverflowError", "");
  FAILS(vitro_eval("zeros(10^7)"), "OutOfMemoryError", "");
  SUCCEEDS(vitro_eval("for i in 1:50; zeros(10^6); end"));
  SUCCEEDS(vitro_eval("hoard() = while true; global chain = Ref{Any}(chain); end"));
  for (int i = 0; i < 2; i++) {
    FAILS(vitro_eval("chain = 0; hoard()"), "OutOfMemoryError", "");
    SUCCEEDS(vitro_set("chain", vitro_nothing()));
  }
  SUCCEEDS(vitro_set_limit("union_split", 2));
  FAILS(vitro_set_limit("absent", 2), "ArgumentError", "absent");
}

static VitroValue *stop(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)args, (void)data;
  return vitro_stop() ? vitro_nothing() : NULL;
}

TEST(stops_for_good) {
  SUCCEEDS(vitro_register("stop()", stop, NULL));
  FAILS(vitro_eval("stop()"), "ErrorException", "while a script is running");
  int (*f)(int) = (int (*)(int))vitro_function_pointer(vitro_get("f"), "Cint -> Cint");
  assert_int_equal(f(2), 4);
  SUCCEEDS(vitro_stop());
  assert_int_equal(f(2), 0);
  FAILS(vitro_eval("1"), "ErrorException", "stopped");
  FAILS(vitro_start(NULL), "ErrorException", "stopped");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(refuses_before_the_start), cmocka_unit_test(takes_no_signals),
      cmocka_unit_test(refuses_a_second_start),   cmocka_unit_test(captures_output),
      cmocka_unit_test(keeps_to_its_limits),      cmocka_unit_test(stops_for_good)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
