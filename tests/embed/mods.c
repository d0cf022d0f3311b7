// What a game needs: modules, its own objects, tasks, and a say in when it is paused.
#include "check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

static VitroValue *eval_in(VitroValue *module, const char *code) {
  return vitro_eval_in(module, code, strlen(code), "mod.jl");
}

static VitroValue *own_data(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)args;
  return vitro_string(data);
}

TEST(modules_keep_their_globals_apart) {
  VitroValue *red = vitro_module("Red");
  VitroValue *blue = vitro_module("Blue");
  SUCCEEDS(vitro_register_in(red, "team()", own_data, "red"));
  SUCCEEDS(vitro_register_in(blue, "team()", own_data, "blue"));
  SUCCEEDS(vitro_set_in(red, "score", vitro_int(3)) && vitro_eval("in_main = 1"));
  SUCCEEDS(eval_in(red, "report() = team()^score"));
  SHOWS(vitro_call(vitro_get_in(red, "report"), 0, NULL), "\"redredred\"");
  SHOWS(eval_in(blue, "team()"), "\"blue\"");
  FAILS(eval_in(blue, "score"), "UndefVarError", "score");
  FAILS(eval_in(blue, "Red"), "UndefVarError", "Red");
  FAILS(eval_in(blue, "in_main"), "UndefVarError", "in_main");
  FAILS(vitro_get("score"), "UndefVarError", "score");
  SHOWS(eval_in(blue, "using Printf; module Inner; x = 2; end; eval(:(@sprintf(\"%d\", Inner.x)))"),
        "\"2\"");
  FAILS(vitro_get_in(vitro_int(1), "x"), "TypeError", "Module");
}

static int64_t integer(const char *code) {
  int64_t number = 0;
  SUCCEEDS(vitro_to_int(vitro_eval(code), &number));
  return number;
}

static void count_finalization(void *counter) { ++*(int *)counter; }

__attribute__((noinline)) static void load_and_drop_a_module(VitroValue *witness) {
  VitroValue *module = vitro_module("Level");
  SUCCEEDS(vitro_set_in(module, "witness", witness));
  SUCCEEDS(eval_in(module, "struct Tile; h::Int; end; Base.abs(t::Tile) = t.h\n"
                           "const tiles = Tile.(1:100_000); height(i) = i + sum(abs, tiles)"));
  VitroFunctionPointer pointer =
      vitro_function_pointer(vitro_get_in(module, "height"), "Int -> Int");
  VitroFunctionPointer kernel = vitro_kernel(vitro_get_in(module, "height"), "Int -> Int");
  SUCCEEDS(pointer && kernel);
  assert_true(((int64_t(*)(int64_t))pointer)(1) == 5000050001);
  assert_true(((int64_t(*)(int64_t))kernel)(2) == 5000050002);
  SUCCEEDS(vitro_release(pointer) && vitro_release(kernel));
}

TEST(a_dropped_module_is_freed) {
  static int freed;
  VitroValue *witness = vitro_handle_type("Witness", count_finalization);
  for (int i = 0; i < 30; i++) load_and_drop_a_module(vitro_handle(witness, &freed));
  SUCCEEDS(vitro_collect());
  assert_in_range(freed, 27, 30);
}

TEST(a_syntax_error_changes_nothing) {
  SUCCEEDS(vitro_eval("speed() = 1"));
  const char *code = "speed() = 100\nstep(dt) = speed() * dt +)";
  FAILS(vitro_eval(code), "ParseError", "");
  assert_int_equal(vitro_error()->line, 2);
  char path[] = "/tmp/vitro-mod-XXXXXX";
  int file = mkstemp(path);
  assert_true(write(file, code, strlen(code)) > 0);
  FAILS(vitro_eval_file(path), "ParseError", "");
  close(file);
  unlink(path);
  SHOWS(vitro_eval("speed()"), "1");
}

static void halt(int number) {
  (void)number;
  vitro_halt();
}

TEST(a_halt_cannot_be_caught) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = halt, .sa_flags = SA_RESTART}, NULL);
  static const char *const runaways[] = {
      "while true; try while true end catch end; end",
      "spin() = while true; try sleep(0.001) catch end; end; spin()",
      "try while true end finally while true end end",
      "while true; try wait(@async while true end) catch end; end",
      "sorts(a, b)::Cint = while true end; c = @cfunction(sorts, Cint, (Ptr{Int}, Ptr{Int}))\n"
      "while true; try @ccall qsort([1, 2]::Ptr{Int}, 2::Int, 8::Int, c::Ptr{Cvoid})::Cvoid catch "
      "end end"};
  for (size_t i = 0; i < sizeof runaways / sizeof *runaways; i++) {
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200000}, {0, 50000}}, NULL);
    VitroValue *result = vitro_eval(runaways[i]);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_null(result);
    HAS_FAILED("InterruptException", "halted");
    assert_false(vitro_error()->is_exit);
    SHOWS(vitro_eval("sum(1:3)"), "6");
  }
  bool is_done = false;
  VitroValue *task =
      vitro_eval("@task (yield(); ccall(:raise, Cint, (Cint,), 14); while true end)");
  SUCCEEDS(vitro_resume(task, &is_done));
  FAILS(vitro_resume(task, &is_done), "InterruptException", "halted");
  FAILS(vitro_resume(task, &is_done), "TaskFailedException", "a halt or an exit");
  FAILS(vitro_resume(vitro_eval("current_task()"), &is_done), "ArgumentError", "main task");
  FAILS(vitro_resume(vitro_get("sum"), &is_done), "TypeError", "Task");
}

__attribute__((noinline)) static void drop_handles(VitroValue *type, int *counter, int count) {
  for (int i = 0; i < count; i++) SUCCEEDS(vitro_handle(type, counter));
}

static int finalized_by_stop;

TEST(handles_have_types_and_finalizers) {
  static int sounds, textures, dropped;
  VitroValue *sound = vitro_handle_type("Sound", count_finalization);
  VitroValue *texture = vitro_handle_type("Texture", NULL);
  SUCCEEDS(vitro_set("s", vitro_handle(sound, &sounds)));
  SUCCEEDS(vitro_set("t", vitro_handle(texture, &textures)));
  SHOWS(vitro_eval("kind(::Sound) = 1; kind(::Texture) = 2; kind(s), kind(t)"), "(1, 2)");
  assert_ptr_equal(vitro_handle_object(vitro_get("s"), sound), &sounds);
  FAILS(vitro_handle_object(vitro_get("t"), sound), "TypeError", "Sound");
  FAILS(vitro_handle_object(sound, vitro_get("s")), "ArgumentError", "vitro_handle_type");
  FAILS(vitro_handle(vitro_get("Int"), &sounds), "ArgumentError", "vitro_handle_type");
  FAILS(vitro_eval("Sound(C_NULL)"), "MethodError", "");
  SUCCEEDS(vitro_eval("finalize(s); finalize(s); finalize(t)"));
  assert_int_equal(sounds, 1);
  FAILS(vitro_handle_object(vitro_get("s"), sound), "ArgumentError", "finalized");
  drop_handles(sound, &dropped, 100);
  SUCCEEDS(vitro_collect());
  assert_in_range(dropped, 90, 100);
  SUCCEEDS(vitro_set("kept", vitro_handle(sound, &finalized_by_stop)));
}

TEST(scripts_change_structs_in_place) {
  struct {
    float x;
    int32_t hp;
    bool is_alive;
  } enemies[] = {{1, 10, true}, {2, 20, true}};
  SUCCEEDS(vitro_eval("mutable struct Enemy; x::Float32; hp::Cint; is_alive::Bool; end"));
  SUCCEEDS(vitro_set("enemies", vitro_wrap_array(enemies, "Enemy", 1, (size_t[]){2})));
  SUCCEEDS(vitro_set("boss", vitro_wrap_array(&enemies[1], "Enemy", 0, NULL)));
  SUCCEEDS(vitro_eval("enemies[1].hp = 3; for e in enemies; e.x += 1; end; boss.is_alive = false"));
  assert_true(enemies[0].hp == 3 && enemies[0].x == 2 && enemies[1].x == 3 && !enemies[1].is_alive);
  SHOWS(vitro_eval("boss"), "Enemy(3.0f0, 20, false)");
  FAILS(vitro_eval("boss.mana"), "FieldError", "mana");
  FAILS(vitro_eval("boss.hp = 0.5"), "InexactError", "");
  FAILS(vitro_eval("enemies[3]"), "BoundsError", "");
  SUCCEEDS(vitro_eval("enemies = boss = nothing"));
}

TEST(reads_and_builds_collections) {
  VitroValue *options = vitro_dict();
  SUCCEEDS(vitro_set_entry(options, vitro_symbol("depth"), vitro_int(2)));
  SHOWS(options, "Dict{Any, Any}(:depth => 2)");
  SHOWS(vitro_entry(options, vitro_symbol("depth")), "2");
  FAILS(vitro_entry(options, vitro_string("depth")), "KeyError", "depth");
  VitroValue *position = NULL;
  VitroValue *item = NULL;
  SUCCEEDS(vitro_next(options, &position, &item));
  assert_string_equal(vitro_to_string(vitro_field(item, "first"), NULL), "depth");
  SUCCEEDS(vitro_next(options, &position, &item));
  assert_null(item);
  assert_true(vitro_isa(options, vitro_get("AbstractDict")));
  assert_false(vitro_isa(vitro_float(1), vitro_get("Integer")));
  FAILS(vitro_isa(options, options), "TypeError", "");
  VitroValue *cell = vitro_eval("Ref(1.0)");
  SUCCEEDS(vitro_set_field(cell, "x", vitro_int(2)));
  SHOWS(vitro_field(cell, "x"), "2.0");
  VitroValue *number = vitro_float(3.14159);
  VitroKeyword digits[] = {{"digits", vitro_int(2)}, {NULL}};
  SHOWS(vitro_call_keywords(vitro_get("round"), 1, &number, digits), "3.14");
  FAILS(vitro_call_keywords(vitro_get("abs"), 1, &number, digits), "MethodError", "digits");
}

TEST(resumes_a_task_once_a_frame) {
  VitroValue *walk = vitro_eval("steps = 0; @task for _ in 1:2; global steps += 1; yield(); end");
  bool is_done = false;
  for (int frame = 1; frame <= 2; frame++) {
    SUCCEEDS(vitro_resume(walk, &is_done));
    assert_false(is_done);
    assert_int_equal(integer("yield(); steps"), frame);
  }
  SUCCEEDS(vitro_resume(walk, &is_done));
  assert_true(is_done);
  VitroValue *waiter = vitro_eval("door = Channel(1); @task (take!(door); error(\"trap\"))");
  SUCCEEDS(vitro_resume(waiter, &is_done) && vitro_resume(waiter, &is_done));
  SUCCEEDS(vitro_eval("put!(door, 1)"));
  FAILS(vitro_resume(waiter, &is_done), "TaskFailedException", "trap");
}

static VitroSnoop snoop(const char *code) {
  VitroSnoop times = {0};
  SUCCEEDS(vitro_read_snoop(vitro_eval(code), &times));
  return times;
}

TEST(compiles_only_when_told) {
  SUCCEEDS(vitro_eval("@noinline part(i) = i % 7; work(n) = sum(part, 1:n); @snooped 1"));
  SUCCEEDS(vitro_allow_compiling(false));
  assert_true(snoop("@snooped work(10^5)").codegen == 0);
  SUCCEEDS(vitro_compile(vitro_get("work"), "(Int)"));
  VitroSnoop compiled = snoop("record = @snooped work(10^7)");
  assert_true(compiled.codegen == 0 && compiled.infer == 0);
  SHOWS(vitro_eval("record.tiers.interpreted < record.phases.run / 2"), "true");
  FAILS(vitro_compile(vitro_get("work"), "(Int, Int)"), "MethodError", "work");
  SUCCEEDS(vitro_allow_compiling(true));
}

TEST(collects_only_when_told) {
  SUCCEEDS(vitro_allow_collecting(false));
  SUCCEEDS(vitro_eval("watch() = [WeakRef(Ref(i)) for i in 1:100]; weak = watch()"));
  assert_true(snoop("@snooped for i in 1:40; global big = zeros(10^6); end").gc == 0);
  assert_int_equal(integer("count(w -> w.value === nothing, weak)"), 0);
  SUCCEEDS(vitro_collect());
  assert_in_range(integer("count(w -> w.value === nothing, weak)"), 90, 100);
  SUCCEEDS(vitro_allow_collecting(true));
}

static _Alignas(4096) char samples[16 << 20];

TEST(leaves_large_static_data_alone) {
  enum { PART = 4 << 20 };
  assert_int_equal(mprotect(samples + PART, PART, PROT_NONE), 0);
  SUCCEEDS(vitro_collect());
}

TEST(stopping_runs_hooks_and_finalizers) {
  static int hooks;
  SUCCEEDS(vitro_set("hooks", vitro_pointer(&hooks)));
  SUCCEEDS(vitro_eval("atexit(() -> unsafe_store!(Ptr{Cint}(hooks), 1))"));
  SUCCEEDS(vitro_stop());
  assert_true(hooks == 1 && finalized_by_stop == 1);
}

int main(void) {
  vitro_start(NULL);
  const struct CMUnitTest tests[] = {cmocka_unit_test(modules_keep_their_globals_apart),
                                     cmocka_unit_test(a_dropped_module_is_freed),
                                     cmocka_unit_test(a_syntax_error_changes_nothing),
                                     cmocka_unit_test(a_halt_cannot_be_caught),
                                     cmocka_unit_test(handles_have_types_and_finalizers),
                                     cmocka_unit_test(scripts_change_structs_in_place),
                                     cmocka_unit_test(reads_and_builds_collections),
                                     cmocka_unit_test(resumes_a_task_once_a_frame),
                                     cmocka_unit_test(compiles_only_when_told),
                                     cmocka_unit_test(collects_only_when_told),
                                     cmocka_unit_test(leaves_large_static_data_alone),
                                     cmocka_unit_test(stopping_runs_hooks_and_finalizers)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
