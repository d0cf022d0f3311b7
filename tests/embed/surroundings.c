// The compiler and the collector among a host's other threads, libraries and restrictions.
#include "child.h"

#include <dlfcn.h>
#include <gc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/time.h>

static void start_with_heap_limit(size_t megabytes) {
  VitroConfig config = vitro_default_config();
  config.heap_limit = megabytes << 20;
  vitro_start(&config);
}

static void in_background(void *(*action)(void *), void *argument) {
  pthread_t thread;
  pthread_create(&thread, NULL, action, argument);
}

static void *call_for_ever(void *function) {
  while (((double (*)(double))function)(1) == 2) continue;
  abort();
}

static void compile_beside_a_caller(void) {
  vitro_start(NULL);
  in_background(call_for_ever,
                (void *)vitro_function_pointer(vitro_eval("f(x) = 2x"), "(Float64) -> Float64"));
  run("for i in 1:20; @eval g(x) = sqrt(x) + $i; @eval precompile(g, (Int,)); end; print(g(4))");
  fflush(stdout);
  _exit(0);
}

TEST(another_thread_may_be_in_compiled_code) { check_host(compile_beside_a_caller, "22.0"); }

static void *load_and_unload(void *name) {
  for (void *library; (library = dlopen(name, RTLD_NOW));) dlclose(library);
  abort();
}

static void collect_beside_a_loader(void) {
  vitro_start(NULL);
  in_background(load_and_unload, "libedit.so.2");
  run("for _ in 1:1000; GC.gc(); end; print(:done)");
  fflush(stdout);
  _exit(0);
}

TEST(another_thread_may_unload_a_library) { check_host(collect_beside_a_loader, "done"); }

static void start_beside_boehm(void) {
  GC_INIT();
  if (!vitro_start(NULL)) printf("%s", vitro_error()->message);
}

TEST(a_host_that_uses_boehm_is_told) {
  check_host(start_beside_boehm,
             "the process already uses Boehm's collector, which the runtime cannot share");
}

enum { SET_MDWE = 65, GET_MDWE, REFUSE_EXEC_GAIN = 1 };

static void forbid_new_code(void) {
  vitro_start(NULL);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  run("f(n) = sum(i -> i % 7, 1:n); print(f(200_000), ' ')");
  prctl(SET_MDWE, REFUSE_EXEC_GAIN, 0, 0, 0);
  run("g(n) = sum(i -> i % 5, 1:n); print(g(200_000), ' ', f(200_000), ' ')");
  printf("%g", ((double (*)(double))vitro_function_pointer(vitro_eval("x -> 2x"),
                                                           "(Float64) -> Float64"))(4));
}

TEST(the_interpreter_carries_on_without_executable_memory) {
  if (prctl(GET_MDWE, 0, 0, 0, 0) < 0) skip(); // the kernel is older than 6.3
  check_host(forbid_new_code, "599997 400000 599997 8");
}

static void keep_filling_the_heap(void) {
  start_with_heap_limit(32);
  vitro_eval("const kept = Any[]; held() = length(kept) * 8 ÷ 1024; held()");
  vitro_eval("for _ in 1:100; try while true push!(kept, zeros(1000)) end catch end end");
  run("megabytes = held(); empty!(kept); print(20 < megabytes < 38, ' ', length(zeros(10^6)))");
}

TEST(catching_the_error_does_not_raise_the_heap_limit) {
  check_host(keep_filling_the_heap, "true 1000000");
}

static void fragment_the_heap(void) {
  start_with_heap_limit(32);
  vitro_eval(
      "const kept = Any[]; fill_up() = try while true push!(kept, zeros(1000)) end catch end");
  vitro_eval("fill_up()");
  vitro_eval("for i in eachindex(kept); i % 100 == 0 || (kept[i] = nothing); end");
  run("print(length(zeros(2 * 10^6)), ' '); empty!(kept)");
  vitro_eval("fill_up()");
  run("megabytes = length(kept) * 8 ÷ 1024; empty!(kept); print(megabytes < 38)");
}

TEST(a_fragmented_heap_has_room_for_a_large_array) {
  check_host(fragment_the_heap, "2000000 true");
}

static void reload_a_module(void) {
  start_with_heap_limit(64);
  for (int i = 0; i < 40; i++)
    run("module Mod; level = zeros(1_000_000); tick() = level[1]; end; Mod.tick()");
  printf("done");
}

TEST(a_replaced_module_is_freed) { check_host(reload_a_module, "done"); }

int misalignment(const __int128 *number) { return (int)((uintptr_t)number % _Alignof(__int128)); }

static void pass_wide_integers(void) {
  vitro_start(NULL);
  run("mutable struct Wide; flag::Bool; value::UInt128; end\n"
      "offset(x) = ccall(:misalignment, Cint, (Ref{typeof(x)},), x)\n"
      "print(sum(i -> offset(Int128(i)) + offset((1, Int128(i))) + offset(Wide(true, i)), "
      "1:50_000))");
}

TEST(an_int128_is_aligned_for_c) { check_host(pass_wide_integers, "0"); }

static void interrupt(int number) {
  (void)number;
  vitro_interrupt(); // NOLINT(bugprone-signal-handler): vitro.h allows it
}

// Each loop keeps two counts in step, in places that LLVM would like to leave until it ends.
static const char COUNTING_LOOPS[] =
    "mutable struct Counter; n::Int; end\n"
    "const counter, cells, flag = Counter(0), zeros(Int, 1024), Ref(false)\n"
    "count!(c, a) = for i in 1:10^15; c.n += 1; a[(c.n & 1023) + 1] += 1; end\n"
    "squares!(c, a) = for i in 1:10^15; c.n += i ⊻ (i >> 3); a[1] += i ⊻ (i >> 3); end\n"
    "only_cell!(c, a) = for i in 1:10^15; a[1] += i ⊻ (i >> 3); end\n"
    "function flagged!(c, a); flag[] = true; s = 1.0; while s > 0 s += 1 end; flag[] = false; end\n"
    "function stopped(loop!)\n"
    "    counter.n = 0; fill!(cells, 0); precompile(loop!, (Counter, Vector{Int}))\n"
    "    try ccall(:interrupt_soon, Cvoid, ()); loop!(counter, cells) catch end\n"
    "    return counter.n, sum(cells)\n"
    "end\n"
    "in_step((n, total)) = n != 0 && n == total\n"
    "print(in_step(stopped(count!)), in_step(stopped(squares!)), stopped(only_cell!)[2] != 0,\n"
    "      (stopped(flagged!); flag[]))";

// In processor time, so that the loop has begun however busy the machine is.
void interrupt_soon(void) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {.tv_usec = 100000}}, NULL);
}

static void interrupt_compiled_loops(void) {
  vitro_start(NULL);
  signal(SIGVTALRM, interrupt);
  run(COUNTING_LOOPS);
}

TEST(an_interrupt_leaves_a_state_that_the_loop_passed_through) {
  check_host(interrupt_compiled_loops, "truetruetruetrue");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(another_thread_may_be_in_compiled_code),
      cmocka_unit_test(another_thread_may_unload_a_library),
      cmocka_unit_test(a_host_that_uses_boehm_is_told),
      cmocka_unit_test(the_interpreter_carries_on_without_executable_memory),
      cmocka_unit_test(catching_the_error_does_not_raise_the_heap_limit),
      cmocka_unit_test(a_fragmented_heap_has_room_for_a_large_array),
      cmocka_unit_test(a_replaced_module_is_freed),
      cmocka_unit_test(an_int128_is_aligned_for_c),
      cmocka_unit_test(an_interrupt_leaves_a_state_that_the_loop_passed_through)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
