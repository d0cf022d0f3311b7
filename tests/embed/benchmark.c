// What it costs to cross between C and Vitro. The argument names a group of measures.
#include "benchmark.h"

#include <vitro.h>

static VitroValue *function, *entities;

static double add(double x, double y) { return x + y; }

static VitroValue *registered_add(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)data;
  double x = 0;
  double y = 0;
  return vitro_to_float(args[0], &x) && vitro_to_float(args[1], &y) ? vitro_float(x + y) : NULL;
}

static void call_boxed(void) {
  double sum = 0;
  for (int i = 0; i < CALLS; i++)
    vitro_to_float(vitro_call(function, 2, (VitroValue *[]){vitro_float(i), vitro_float(1)}), &sum);
}

static void run_loop(void) { vitro_call(function, 1, (VitroValue *[]){vitro_int(CALLS)}); }

static void time_loop(const char *name, const char *call) {
  char code[200];
  snprintf(code, sizeof code, "n -> (s = 0.0; for i in 1:n; s = %s; end; s)", call);
  function = vitro_eval(code);
  time_calls(name, run_loop);
}

static void *call_for_long(void *unused) {
  for (int i = 0; i < 20; i++) call_pointer();
  return unused;
}

static void call_on_one_thread(void) { call_for_long(NULL); }

static void call_on_two_threads(void) {
  pthread_t other;
  pthread_create(&other, NULL, call_for_long, NULL);
  call_for_long(NULL);
  pthread_join(other, NULL);
}

static void time_crossings(void) {
  const char *signature = "(Float64, Float64) -> Float64";
  vitro_register("registered(x, y)", registered_add, NULL);
  function = vitro_eval("add(x, y) = x + y");
  time_calls("boxed", call_boxed);
  pointer = add;
  time_calls("c", call_pointer);
  pointer = (Binary)vitro_function_pointer(function, signature);
  time_calls("pointer", call_pointer);
  pointer = (Binary)vitro_kernel(function, signature);
  time_calls("kernel", call_pointer);
  printf("two_threads=%f\n",
         2 * best_time_of(call_on_one_thread) / best_time_of(call_on_two_threads));
  time_loop("registered", "registered(s, 1.0)::Float64");
  time_loop("ffi", "@ccall fdim(s::Cdouble, (-1.0)::Cdouble)::Cdouble");
}

static double define_and_call(const char *formula) {
  char code[100];
  snprintf(code, sizeof code, "x -> %s", formula);
  double result = 0;
  vitro_to_float(vitro_call(vitro_eval(code), 1, (VitroValue *[]){vitro_float(2)}), &result);
  return result;
}

static const char game[] =
    "mutable struct Entity; x::Float64; y::Float64; vx::Float64; vy::Float64; hp::Int; end\n"
    "spawn(n) = [Entity(i % 100, i % 37, i % 7 - 3, i % 5 - 2, 100) for i in 1:n]\n"
    "function update(entities, dt)\n"
    "    events = Tuple{Int,Float64}[]\n"
    "    for (i, e) in enumerate(entities)\n"
    "        e.x += e.vx * dt; e.y += e.vy * dt\n"
    "        distance = sqrt(e.x^2 + e.y^2)\n"
    "        if distance > 60\n"
    "            e.vx -= e.x / distance * dt; e.vy -= e.y / distance * dt; e.hp -= 1\n"
    "            e.hp % 4 == 0 && push!(events, (i, distance))\n"
    "        end\n"
    "    end\n"
    "    return events\n"
    "end";

static void frame(void) { vitro_call(function, 2, (VitroValue *[]){entities, vitro_float(0.016)}); }

static void time_game(const char *name) {
  function = vitro_eval(game);
  entities = vitro_call(vitro_get("spawn"), 1, (VitroValue *[]){vitro_int(ENTITIES)});
  if (!strcmp(name, "prepared")) vitro_compile(function, "(Vector{Entity}, Float64)");
  time_frames(name, frame);
}

int main(int count, char **arguments) {
  const char *group = count > 1 ? arguments[1] : "calls";
  VitroConfig config = vitro_default_config();
  if (!strcmp(group, "threaded")) config.compile_threads = 1;
  vitro_start(&config);
  if (!strcmp(group, "start"))
    vitro_eval("1 + 1");
  else if (!strcmp(group, "calls"))
    time_crossings();
  else if (!strcmp(group, "formulas"))
    time_formulas(define_and_call);
  else
    time_game(group);
  if (vitro_error()) fprintf(stderr, "%s\n", vitro_error()->message);
  return vitro_error() != NULL;
}
