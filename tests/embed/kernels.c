// Kernels: what is one and what is not, how they fail, and reloading one that is in use.
#include "check.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

typedef double (*Unary)(double);

static VitroFunctionPointer kernel_of(const char *code, const char *signature) {
  VitroFunctionPointer kernel = vitro_kernel(vitro_eval(code), signature);
  if (!kernel) fail_msg("%s\n%s", code, vitro_error()->message);
  vitro_clear_error();
  return kernel;
}

static Unary unary(const char *code) { return (Unary)kernel_of(code, "(Float64) -> Float64"); }

TEST(passes_numbers) {
  assert_true(unary("x -> 2x + 1")(3) == 7);
  float (*mix)(float, int8_t, bool, uint64_t) = (float (*)(float, int8_t, bool, uint64_t))kernel_of(
      "(x, n, negates, m) -> (negates ? -x : x) * n + m", "(Float32, Int8, Bool, UInt) -> Float32");
  assert_true(mix(1.5F, -2, true, 10) == 13);
  assert_int_equal(((int8_t(*)(void))kernel_of("() -> -3", "() -> Int8"))(), -3);
  assert_null(vitro_error());
}

TEST(takes_arrays_as_pointers_or_wrapped) {
  typedef void (*Scale)(float *, int64_t);
  float samples[] = {1, 2, 3};
  ((Scale)kernel_of(
      "(p, n) -> (v = unsafe_wrap(Array, p, n); for i in eachindex(v); v[i] *= 2; end)",
      "(Ptr{Float32}, Int) -> Cvoid"))(samples, 3);
  ((Scale)kernel_of("(p, n) -> for i in 1:n; unsafe_store!(p, unsafe_load(p, i) + 1, i); end",
                    "(Ptr{Float32}, Int) -> Cvoid"))(samples, 3);
  float (*total)(VitroValue *) =
      (float (*)(VitroValue *))kernel_of("sum", "(Vector{Float32}) -> Float32");
  assert_true(total(vitro_wrap_array(samples, "Float32", 1, (size_t[]){3})) == 15);
  assert_true(total(vitro_eval("[1.0]")) == 0);
  HAS_FAILED("TypeError", "Vector{Float32}");
  assert_true(total(NULL) == 0);
}

TEST(keeps_state_in_constants_and_structs) {
  Unary smooth = unary("mutable struct Filter; last::Float64; end; const filter1 = Filter(0)\n"
                       "const weights = [0.5, 0.5]; level::Float64 = 2\n"
                       "x -> filter1.last = level * weights[1] * x + weights[2] * filter1.last");
  assert_true(smooth(4) == 4 && smooth(4) == 6);
  SUCCEEDS(vitro_set("level", vitro_float(0)));
  assert_true(smooth(4) == 3);
  typedef struct {
    double x, y;
  } Point;
  double (*length)(Point *) = (double (*)(Point *))kernel_of(
      "struct Point; x::Float64; y::Float64; end; p -> hypot(p.x, p.y)", "(Ref{Point}) -> Float64");
  assert_true(length(&(Point){3, 4}) == 5);
}

TEST(may_use_the_librarys_mathematics) {
  static const char *const expressions[] = {"sin(x) + cos(x) + tan(x)",
                                            "asin(x) + acos(x) + atan(x) + atan(x, 2)",
                                            "sinh(x) + cosh(x) + tanh(x) + asinh(x)",
                                            "exp(x) + exp2(x) + exp10(x) + expm1(x)",
                                            "log(x) + log2(x) + log10(x) + log1p(x)",
                                            "sqrt(x) + cbrt(x) + x^3 + x^1.5 + 2^x",
                                            "sinpi(x) + cospi(x) + sind(x) + sum(sincos(x))",
                                            "mod(x, 0.1) + rem(x, 0.2) + mod2pi(x)",
                                            "round(x) + floor(Int, 9x) + ceil(x) + trunc(Int32, x)",
                                            "clamp(x, 0, 1) + min(x, 1) + sign(x)",
                                            "abs(cis(x) * (1 + 2im) / complex(x, 1))",
                                            "evalpoly(x, (1, 2, 3)) + muladd(x, x, 1)",
                                            "sum(k * x for k in 1:10) + maximum((x, 2x))",
                                            "Float64(sin(Float32(x)) + exp(Float32(x)))",
                                            "sum(map(k -> k * x, (1, 2, 3)) .+ 1)",
                                            "gcd(round(Int, 40x), 6) + round(Int, 9x) ÷ 2 + x",
                                            "sum(range(0, x; length = 5))",
                                            "round(x; digits = 1) + ldexp(x, 2) + exponent(x)"};
  for (size_t i = 0; i < sizeof expressions / sizeof *expressions; i++) {
    char code[200];
    snprintf(code, sizeof code, "formula(x) = %s", expressions[i]);
    double found = unary(code)(0.375);
    double expected = 0;
    SUCCEEDS(vitro_to_float(vitro_eval("formula(0.375)"), &expected));
    if (found != expected) fail_msg("%s gives %g, not %g", code, found, expected);
  }
}

static void check_refusal(const char *code, const char *reason, int line) {
  FAILS(vitro_kernel(vitro_eval_named(code, strlen(code), "dsp.jl"), "(Float64) -> Float64"),
        "KernelError", reason);
  assert_string_equal(vitro_error()->file, "dsp.jl");
  assert_int_equal(vitro_error()->line, line);
}

TEST(refuses_with_the_line_and_the_reason) {
  check_refusal("gain = 2\nfunction a(x)\n  x * gain\nend", "untyped global `gain`", 3);
  check_refusal("function b(x)\n  y = 2x\n  sum(fill(y, round(Int, x)))\nend", "allocates", 3);
  check_refusal("const any = Any[1]\nfunction c(x)\n  x * any[1]\nend", "dynamic dispatch", 3);
  check_refusal("@noinline function say(x)\n  println(x); x\nend; d(x) = say(x)", "", 2);
  check_refusal("function e(x)\n  x + absent\nend", "`absent` is not defined", 2);
  check_refusal("const log1 = Float64[]\nfunction f(x)\n  push!(log1, x)\n  x\nend", "", 3);
  check_refusal("n::Float64 = 0\nfunction g(x)\n  global n += x\nend", "assigns the global `n`", 3);
  FAILS(vitro_kernel(vitro_get("sqrt"), "(Real) -> Float64"), "ArgumentError", "concrete");
  FAILS(vitro_kernel(vitro_get("sqrt"), "(Char) -> Float64"), "MethodError", "sqrt");
}

static void check_failure(Unary kernel, double argument, const char *type, int line) {
  vitro_clear_error();
  assert_true(kernel(argument) == 0);
  HAS_FAILED(type, "");
  assert_int_equal(vitro_error()->line, line);
}

TEST(returns_zero_on_an_error) {
  Unary risky = unary("const table = [1.0, 2.0]\n"
                      "@noinline look_up(i) = table[i]\n"
                      "function risky(x)\n"
                      "  x == 9 && error(\"too loud\")\n"
                      "  root = sqrt(x)\n"
                      "  i = Int(x)\n"
                      "  1 + root + look_up(6 ÷ i ÷ 3)\n"
                      "end");
  assert_true(risky(1) == 4);
  check_failure(risky, 9, "ErrorException", 4);
  assert_string_equal(vitro_error()->message, "too loud");
  check_failure(risky, -1, "DomainError", 5);
  check_failure(risky, 0.5, "InexactError", 6);
  check_failure(risky, 0, "DivideError", 7);
  check_failure(risky, 3, "BoundsError", 2);
  assert_true(risky(1) == 4);
  Unary depth = unary("depth(x) = x <= 0 ? 0.0 : 1 + sqrt(depth(x - 1)^2)");
  assert_true(depth(5000) == 5000);
  check_failure(depth, 1e12, "StackOverflowError", 1);
}

TEST(switches_only_when_asked) {
  Unary step = unary("speed() = 1; step1(x) = speed() * x");
  SUCCEEDS(vitro_eval("speed() = 2"));
  assert_true(step(1) == 1);
  assert_ptr_equal(unary("step1"), step);
  assert_true(step(1) == 2);
  SUCCEEDS(vitro_eval("pace = 3; speed() = pace"));
  FAILS(vitro_kernel(vitro_get("step1"), "(Float64) -> Float64"), "KernelError", "`pace`");
  SUCCEEDS(vitro_collect());
  assert_true(step(1) == 2);
  SUCCEEDS(vitro_release((VitroFunctionPointer)step));
  FAILS(vitro_release((VitroFunctionPointer)step), "ArgumentError", "");
}

enum { RELOADS = 1000 };
static atomic_int newest_version, oldest_version;
static atomic_bool is_over;

// Version v reads a table of its own, and gives 65v, or a BoundsError for an index of 65.
static void *call_while_reloading(void *pointer) {
  int64_t (*kernel)(int64_t) = (int64_t(*)(int64_t))pointer;
  while (!is_over) {
    int oldest = oldest_version;
    int64_t result = kernel(64);
    if (result % 65 || result / 65 < oldest || result / 65 > newest_version || vitro_error())
      return NULL;
    if (kernel(65) != 0 || strcmp(vitro_error()->type, "BoundsError") != 0) return NULL;
    vitro_clear_error();
  }
  return pointer;
}

static VitroFunctionPointer load_version(int version) {
  char code[300];
  snprintf(code, sizeof code,
           "const cells = fill(%d, 64); current::Vector{Int} = copy(cells); @noinline part() = %d\n"
           "function live(n) s = part(); for i in 1:n; s += cells[i] + 0 * current[i]; end; s end",
           version, version);
  newest_version = version;
  VitroFunctionPointer kernel = kernel_of(code, "(Int) -> Int");
  oldest_version = version;
  return kernel;
}

TEST(reloads_while_two_threads_call) {
  VitroFunctionPointer kernel = load_version(1);
  pthread_t threads[2];
  for (int i = 0; i < 2; i++)
    pthread_create(&threads[i], NULL, call_while_reloading, (void *)kernel);
  for (int version = 2; version <= RELOADS + 1; version++) {
    assert_ptr_equal(load_version(version), kernel);
    if (version % 20 == 0)
      SUCCEEDS(vitro_eval("other(n) = sum(length ∘ string, 1:n); other(10^4)") && vitro_collect());
  }
  is_over = true;
  for (int i = 0; i < 2; i++) {
    void *has_seen_only_versions = NULL;
    pthread_join(threads[i], &has_seen_only_versions);
    assert_non_null(has_seen_only_versions);
  }
}

// An argument is a pattern for the tests to run.
int main(int count, char **arguments) {
  if (count > 1) cmocka_set_test_filter(arguments[1]);
  vitro_start(NULL);
  const struct CMUnitTest tests[] = {cmocka_unit_test(passes_numbers),
                                     cmocka_unit_test(takes_arrays_as_pointers_or_wrapped),
                                     cmocka_unit_test(keeps_state_in_constants_and_structs),
                                     cmocka_unit_test(may_use_the_librarys_mathematics),
                                     cmocka_unit_test(refuses_with_the_line_and_the_reason),
                                     cmocka_unit_test(returns_zero_on_an_error),
                                     cmocka_unit_test(switches_only_when_asked),
                                     cmocka_unit_test(reloads_while_two_threads_call)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
