// Calls in both directions, and what happens when they fail. The argument is the compile mode.
#include "check.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static VitroValue *pack(size_t count, VitroValue *const *args, void *data) {
  ++*(int *)data;
  return vitro_tuple(count, args);
}

static int frames_left; // counts returns from call_first(), which nothing may jump across

static VitroValue *call_first(size_t count, VitroValue *const *args, void *data) {
  VitroValue *result = vitro_call(args[0], count - 1, args + 1);
  frames_left++;
  return result ? result : data;
}

static VitroValue *complain(size_t count, VitroValue *const *args, void *data) {
  (void)data;
  return count ? vitro_raise("no %s here", vitro_to_string(args[0], NULL)) : NULL;
}

static VitroValue *interrupt(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)args, (void)data;
  vitro_interrupt();
  return vitro_nothing();
}

static VitroFunctionPointer pointer_to(const char *code, const char *signature) {
  VitroFunctionPointer pointer = vitro_function_pointer(vitro_eval(code), signature);
  SUCCEEDS(pointer);
  vitro_clear_error();
  return pointer;
}

TEST(calls_functions) {
  VitroValue *args[20];
  for (int i = 0; i < 20; i++) args[i] = vitro_int(i + 1);
  SHOWS(vitro_call(vitro_get("+"), 20, args), "210");
  SHOWS(vitro_call(vitro_get("Pair"), 2, args), "1 => 2");
  VitroValue *f = vitro_eval("newest() = 1");
  SHOWS(vitro_call(f, 0, NULL), "1");
  SUCCEEDS(vitro_eval("newest() = 2"));
  SHOWS(vitro_call(f, 0, NULL), "2");
  FAILS(vitro_call(f, 1, args), "MethodError", "newest(::Int64)");
}

TEST(registers_methods) {
  static int calls;
  SUCCEEDS(vitro_register("pack(::Int, _, c = 3, rest...)", pack, &calls));
  SUCCEEDS(vitro_register("pack(a::T, ::T...)::Tuple where {T<:AbstractString}", pack, &calls));
  SHOWS(vitro_eval("pack(1, Int), pack(1, 2, 4, 5, 6), pack(\"a\", \"b\")"),
        "((1, Int64, 3), (1, 2, 4, 5, 6), (\"a\", \"b\"))");
  assert_int_equal(calls, 3);
  FAILS(vitro_eval("pack(1.0)"), "MethodError", "pack");
  FAILS(vitro_register("pack", pack, NULL), "ArgumentError", "not a signature");
  FAILS(vitro_register("pack(; key)", pack, NULL), "ArgumentError", "not a signature");
  FAILS(vitro_register("pack(x::Absent)", pack, NULL), "UndefVarError", "Absent");
}

TEST(carries_errors_through_the_host) {
  SHOWS(vitro_eval("try complain(:cake) catch e; e.msg end"), "\"no cake here\"");
  FAILS(vitro_eval("complain()"), "ErrorException", "raised no error");
  frames_left = 0;
  FAILS(vitro_eval("through(through, sqrt, -1)"), "DomainError", "-1");
  assert_null(vitro_eval("try through(through, exit, 4) catch; end"));
  assert_true(vitro_error()->is_exit && vitro_error()->status == 4);
  assert_int_equal(frames_left, 4);
  FAILS(vitro_eval("dive() = through(dive); dive()"), "StackOverflowError", "");
  vitro_clear_error();
  SHOWS(vitro_eval("forgiving(error, \"ignored\")"), "nothing");
  assert_null(vitro_error());
}

TEST(follows_redefinitions) {
  double (*f)(double, int) = (double (*)(double, int))pointer_to(
      "helper(x) = 2x; law(x, n) = helper(x) + n", "(Float64, Cint) -> Float64");
  assert_true(f(1.5, -1) == 2);
  SUCCEEDS(vitro_eval("helper(x) = 4x"));
  assert_true(f(1.5, -1) == 5);
  SUCCEEDS(vitro_eval("law(x, n) = n; Vitro.reset!(); GC.gc()"));
  assert_true(f(1.5, -1) == -1);
  SUCCEEDS(vitro_eval("law(x, n) = n > 0 ? n : \"text\""));
  assert_true(f(0, 0) == 0);
  HAS_FAILED("MethodError", "convert");
  assert_true(f(0, 3) == 3);
  assert_ptr_equal(f, pointer_to("law", "(Float64, Cint) -> Float64"));
}

typedef struct {
  float x;
  double y;
  int64_t z;
} Triple;

TEST(passes_c_types) {
  assert_int_equal(((int8_t(*)(int8_t))pointer_to("-", "Int8 -> Int8"))(5), -5);
  assert_true(((bool (*)(float))pointer_to("isinteger", "Cfloat -> Bool"))(2));
  assert_true(((float (*)(uint16_t))pointer_to("Float32", "UInt16 -> Cfloat"))(65535) == 65535);
  size_t (*count)(const char *) =
      (size_t(*)(const char *))pointer_to("length ∘ unsafe_string", "Cstring -> Csize_t");
  assert_int_equal(count("héllo"), 5);
  long (*many)(long, long, long, long, long, long, long, long) =
      (long (*)(long, long, long, long, long, long, long, long))pointer_to(
          "(xs...) -> evalpoly(10, xs)", "(Int, Int, Int, Int, Int, Int, Int, Int) -> Int");
  assert_int_equal(many(1, 2, 3, 4, 5, 6, 7, 8), 87654321);
  Triple (*turn)(Triple) = (Triple(*)(Triple))pointer_to(
      "struct Triple; x::Float32; y::Float64; z::Int; end; t -> Triple(t.y, t.z, t.x)",
      "Triple -> Triple");
  Triple turned = turn((Triple){1, 2, 3});
  assert_true(turned.x == 2 && turned.y == 3 && turned.z == 1);
  pointer_to("() -> global called = true", "() -> Cvoid")();
  SHOWS(vitro_get("called"), "true");
  VitroValue *f = vitro_get("sqrt");
  FAILS(vitro_function_pointer(f, "double(double)"), "ArgumentError", "not a signature");
  FAILS(vitro_function_pointer(f, "(Int, Int) -> Int"), "MethodError", "sqrt(::Int64, ::Int64)");
  FAILS(vitro_function_pointer(f, "Int -> Tuple{}"), "ErrorException", "Tuple");
}

static void *call_pointer(void *pointer) {
  return ((int (*)(int))pointer)(1) == 6 && !vitro_error() ? pointer : NULL;
}

TEST(reports_failures_of_pointers) {
  int (*f)(int) = (int (*)(int))pointer_to("n -> n < 0 ? exit(-n) : 6 ÷ n", "Cint -> Cint");
  assert_int_equal(f(0), 0);
  HAS_FAILED("DivideError", "");
  assert_int_equal(f(-5), 0);
  assert_true(vitro_error()->is_exit && vitro_error()->status == 5);
  pthread_t thread;
  void *has_worked = NULL;
  pthread_create(&thread, NULL, call_pointer, (void *)f);
  pthread_join(thread, &has_worked);
  assert_non_null(has_worked);
  assert_int_equal(f(2), 3);
}

static int returns_from_c;

static int call_twice(int (*callback)(void)) {
  int sum = callback();
  sum += callback();
  returns_from_c++;
  return sum;
}

TEST(holds_failures_until_ccall_returns) {
  SUCCEEDS(vitro_set("address", vitro_pointer((void *)call_twice)));
  SUCCEEDS(vitro_eval("calls = 0; twice(p) = ccall(address::Ptr{Cvoid}, Cint, (Ptr{Cvoid},), p)\n"
                      "via_c(f) = twice(@cfunction($f, Cint, ()))"));
  SHOWS(vitro_eval("via_c(() -> Cint(4))"), "8");
  SHOWS(vitro_eval("try via_c(() -> throw(global calls += 1)) catch e; (e, calls) end"), "(1, 1)");
  assert_null(vitro_eval("try via_c(() -> via_c(() -> exit(6))) catch; end"));
  assert_true(vitro_error()->is_exit && vitro_error()->status == 6);
  FAILS(vitro_eval("via_c(() -> (interrupt(); while true end))"), "InterruptException", "");
  assert_int_equal(returns_from_c, 5);
  FAILS(vitro_eval("sink() = twice(@cfunction(sink, Cint, ())); sink()"), "StackOverflowError", "");
}

static atomic_bool is_done;

static void *keep_interrupting(void *unused) {
  for (; !is_done; usleep(50000)) vitro_interrupt();
  return unused;
}

TEST(interrupts_from_a_thread) {
  VitroValue *spin = vitro_eval("function spin(n); while n != 0; n += 2; end; n; end");
  SHOWS(vitro_eval("spin(-100_000)"), "0");
  pthread_t thread;
  pthread_create(&thread, NULL, keep_interrupting, NULL);
  VitroValue *result = vitro_call(spin, 1, (VitroValue *[]){vitro_int(1)});
  is_done = true;
  pthread_join(thread, NULL);
  assert_null(result);
  HAS_FAILED("InterruptException", "");
}

TEST(drops_stale_interrupts) {
  int (*f)(int) = (int (*)(int))pointer_to("abs", "Cint -> Cint");
  vitro_interrupt();
  SHOWS(vitro_eval("sum(1:10)"), "55");
  vitro_interrupt();
  assert_int_equal(f(-2), 2);
}

TEST(keeps_tasks_between_calls) {
  VitroValue *channel = vitro_eval("Channel{Int}(c -> foreach(i -> put!(c, through(-, i)), 1:3))");
  SHOWS(vitro_call(vitro_get("take!"), 1, &channel), "-1");
  SUCCEEDS(vitro_eval("GC.gc()"));
  SHOWS(vitro_call(vitro_get("collect"), 1, &channel), "[-2, -3]");
  FAILS(vitro_eval("take!(Channel())"), "ConcurrencyViolationError", "deadlock");
  FAILS(vitro_eval("through(wait, @async 1)"), "ConcurrencyViolationError", "call from C");
  SHOWS(vitro_eval("through(() -> (sleep(0.001); yield(); 1))"), "1");
}

TEST(leaves_tasks_by_exit_or_interrupt) {
  assert_null(vitro_eval("wait(@async exit(3))"));
  assert_true(vitro_error()->is_exit && vitro_error()->status == 3);
  FAILS(vitro_eval("@async (interrupt(); while true end); sleep(60)"), "InterruptException", "");
  SHOWS(vitro_eval("fetch(@async 1 + 1)"), "2");
}

int main(int argc, char **argv) {
  VitroConfig config = vitro_default_config();
  if (argc > 1 && !strcmp(argv[1], "all")) config.compile = VITRO_COMPILE_ALL;
  if (argc > 1 && !strcmp(argv[1], "min")) config.compile = VITRO_COMPILE_MIN;
  config.stack_limit = 8 << 20;
  if (!vitro_start(&config) || !vitro_register("through(f, args...)", call_first, NULL) ||
      !vitro_register("forgiving(f, args...)", call_first, vitro_nothing()) ||
      !vitro_register("complain(what...)", complain, NULL) ||
      !vitro_register("interrupt()", interrupt, NULL))
    fail_msg("%s", vitro_error()->message);
  const struct CMUnitTest tests[] = {cmocka_unit_test(calls_functions),
                                     cmocka_unit_test(registers_methods),
                                     cmocka_unit_test(carries_errors_through_the_host),
                                     cmocka_unit_test(follows_redefinitions),
                                     cmocka_unit_test(passes_c_types),
                                     cmocka_unit_test(reports_failures_of_pointers),
                                     cmocka_unit_test(holds_failures_until_ccall_returns),
                                     cmocka_unit_test(interrupts_from_a_thread),
                                     cmocka_unit_test(drops_stale_interrupts),
                                     cmocka_unit_test(keeps_tasks_between_calls),
                                     cmocka_unit_test(leaves_tasks_by_exit_or_interrupt)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
