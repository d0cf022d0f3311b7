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

typedef void (*Effect)(float *out, const float *in, int64_t count);

static Effect effect(const char *body) {
  char code[400];
  snprintf(code, sizeof code,
           "(p, q, n) -> (out = unsafe_wrap(Array, p, n); a = unsafe_wrap(Array, q, n); %s)", body);
  return (Effect)kernel_of(code, "(Ptr{Float32}, Ptr{Float32}, Int) -> Cvoid");
}

TEST(broadcasts_in_place) {
  float samples[] = {1, 2, 3, 4};
  Effect gain = effect("out .= a .* 2; out .+= 1");
  gain(samples, (float[]){10, 20}, 2);
  gain(samples, samples, 3);
  assert_memory_equal(samples, ((float[]){43, 83, 7, 4}), sizeof samples);
  effect("fill!(out, 5)")(samples, NULL, 1);
  effect("@views out[2:3] .= a[1:2]")(samples, (float[]){8, 9, 0}, 3);
  assert_null(vitro_error());
  gain(samples + 1, samples, 2);
  HAS_FAILED("KernelError", "overlaps");
  effect("out .+= unsafe_wrap(Array, q, 1)")(samples, (float[]){1}, 2);
  HAS_FAILED("KernelError", "stretch");
  assert_memory_equal(samples, ((float[]){5, 8, 9, 4}), sizeof samples);
  SUCCEEDS(vitro_eval("@noinline mute!(channel) = fill!(channel, 0)"));
  effect("for k in 0:1; mute!(unsafe_wrap(Array, p + 8k, 1)); end")(samples, NULL, 0);
  assert_memory_equal(samples, ((float[]){0, 8, 0, 4}), sizeof samples);
}

TEST(keeps_state_in_an_argument) {
  typedef struct {
    float last, weight;
  } Smoother;
  float (*smooth)(Smoother *, float) = (float (*)(Smoother *, float))kernel_of(
      "mutable struct Smoother; last::Float32; weight::Float32; end\n"
      "(s, x) -> s.last += s.weight * (x - s.last)",
      "(Ref{Smoother}, Float32) -> Float32");
  Smoother smoother = {0, 0.5F};
  assert_true(smooth(&smoother, 8) == 4 && smooth(&smoother, 8) == 6 && smoother.last == 6);
  assert_true(smooth(NULL, 8) == 0);
  HAS_FAILED("UndefRefError", "");
  float (*step)(VitroValue *, float) = (float (*)(VitroValue *, float))kernel_of(
      "struct Voice; taps::Vector{Float32}; smoother::Smoother; end\n"
      "(voice, x) -> voice.smoother.last += voice.taps[2] * x",
      "(Voice, Float32) -> Float32");
  VitroValue *voice = vitro_eval("Voice([1, 2], Smoother(1, 0))");
  assert_true(step(voice, 3) == 7 && step(voice, 3) == 13);
  FAILS(vitro_kernel(vitro_get("length"), "(Ref{String}) -> Int"), "ArgumentError", "no `Ref`");
}

TEST(may_call_what_is_compiled_already) {
  SUCCEEDS(vitro_eval("@noinline halve(x) = x < 1 ? x : halve(x / 2); warm(x) = halve(x) + 1"));
  SUCCEEDS(vitro_compile(vitro_get("warm"), "(Float64)"));
  assert_true(unary("warm")(6) == 1.75);
  SUCCEEDS(vitro_eval("@noinline halve(x) = x / 2"));
  assert_true(unary("warm")(6) == 4);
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
  check_refusal("x -> ncodeunits(string(x))", "needs the runtime in `string`", 1);
  check_refusal("@noinline function far(x)\n  x * gain\nend; x -> far(x) + 1",
                "untyped global `gain`", 2);
  check_refusal("x -> x.re", "it always throws", 1);
  check_refusal("x -> 1 + first(x, :k, 2)", "no method matches first(::Float64, ::Symbol", 1);
  check_refusal("x -> while true end", "never returns", 1);
  FAILS(vitro_kernel(vitro_get("println"), "(Float64) -> Float64"), "ArgumentError", "a Nothing");
  FAILS(vitro_kernel(vitro_get("sqrt"), "(x::Float64) -> Float64"), "ArgumentError", "of types");
  FAILS(vitro_compile(vitro_get("sqrt"), "(Float64) -> Float64"), "ArgumentError", "of types");
  check_refusal("x -> (GC.gc(); x)", "needs the runtime in `gc`", 1);
  check_refusal("const grid, row = ones(2, 2), ones(1, 2); x -> sum(grid .*= row)", "write a loop",
                1);
  check_refusal("x -> (s = 0.0; foreach(k -> s += x, 1:9); s)", "captured", 1);
  check_refusal("@noinline value_in(r) = r[]\n"
                "function h(x)\n  old = Ref(x)\n  for k in 1:9\n    new = Ref(x * k)\n"
                "    x = value_in(old); old = new\n  end\n  x\nend",
                "allocates", 5);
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
  check_failure(unary("x -> maximum(view(table, 1:Int(x)))"), 0, "ArgumentError", 1);
}

static void *overflow(void *kernel) {
  bool has_failed =
      ((Unary)kernel)(1e12) == 0 && !strcmp(vitro_error()->type, "StackOverflowError");
  return has_failed && ((Unary)kernel)(100) == 100 ? kernel : NULL;
}

static VitroValue *overflow_for_script(size_t count, VitroValue *const *args, void *kernel) {
  (void)count, (void)args;
  return vitro_bool(overflow(kernel));
}

TEST(finds_the_end_of_any_stack) {
  void *depth = (void *)unary("depth(x) = x <= 0 ? 0.0 : 1 + sqrt(depth(x - 1)^2)");
  SUCCEEDS(vitro_register("overflows()", overflow_for_script, depth));
  SHOWS(vitro_eval("overflows(), fetch(@async overflows()), overflows()"), "(true, true, true)");
  check_refusal("x -> overflows() ? x : -x", "registered function", 1);
  pthread_t thread;
  void *has_overflowed = NULL;
  pthread_create(&thread, NULL, overflow, depth);
  pthread_join(thread, &has_overflowed);
  assert_non_null(has_overflowed);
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

// Version v reads tables of its own, and gives 65v, or a BoundsError for an index of 65. It sleeps
// between finding a table and reading it, so that nearly every reload and collection meets a call.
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
           "const cells = fill(%d, 64); @noinline part() = %d\n"
           "current::Vector{Int} = fill(64, 64)\n"
           "live(n) = (t = current; @ccall usleep(200::Cuint)::Cint; cells[n] * t[n] + part())",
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
                                     cmocka_unit_test(broadcasts_in_place),
                                     cmocka_unit_test(keeps_state_in_an_argument),
                                     cmocka_unit_test(may_call_what_is_compiled_already),
                                     cmocka_unit_test(refuses_with_the_line_and_the_reason),
                                     cmocka_unit_test(returns_zero_on_an_error),
                                     cmocka_unit_test(finds_the_end_of_any_stack),
                                     cmocka_unit_test(switches_only_when_asked),
                                     cmocka_unit_test(reloads_while_two_threads_call)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
