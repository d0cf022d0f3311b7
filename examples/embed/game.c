// A game whose mods are scripts. Each has a module of its own, and a task that gets a turn in every
// frame. They change the game's structs in place, and hold its sounds by handles.
//
//     game mods/patrol.jl mods/poison.jl
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vitro.h>

enum { FRAMES = 4, ENEMIES = 2, MOST_MODS = 8, SECONDS_ALLOWED = 1 };

typedef struct {
  float x;
  int32_t hp;
} Enemy;
static Enemy enemies[ENEMIES] = {{0, 10}, {5, 4}};

static VitroValue *sound_type, *shared_enemies;

// load_sound(name::String)
static VitroValue *load_sound(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)data;
  return vitro_handle(sound_type, strdup(vitro_to_string(args[0], NULL)));
}

// play(sound)
static VitroValue *play(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)data;
  const char *name = vitro_handle_object(args[0], sound_type);
  if (!name) return NULL;
  printf("playing %s\n", name);
  return vitro_nothing();
}

static void free_sound(void *name) {
  printf("freeing %s\n", (char *)name);
  free(name);
}

// Returns the task that runs the mod's `behave()`. Only that keeps the module alive.
static VitroValue *load_mod(const char *path) {
  VitroValue *mod = vitro_module("Mod");
  bool is_loaded = vitro_set_in(mod, "enemies", shared_enemies) &&
                   vitro_register_in(mod, "load_sound(name::String)", load_sound, NULL) &&
                   vitro_register_in(mod, "play(sound)", play, NULL) &&
                   vitro_eval_file_in(mod, path);
  VitroValue *behave = is_loaded ? vitro_get_in(mod, "behave") : NULL;
  return vitro_call(vitro_get("Task"), 1, &behave);
}

static void on_alarm(int signal) {
  (void)signal;
  vitro_halt(); // NOLINT(bugprone-signal-handler): vitro.h allows it
}

// Returns false when the mod has ended, failed or taken too long.
static bool give_turn(VitroValue *task) {
  bool is_done = false;
  alarm(SECONDS_ALLOWED);
  bool has_run = vitro_resume(task, &is_done);
  alarm(0);
  if (!has_run) printf("dropping a mod: %s\n", vitro_error()->message);
  return has_run && !is_done;
}

int main(int argc, char **argv) {
  vitro_start(NULL);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
  sound_type = vitro_handle_type("Sound", free_sound);
  vitro_eval("mutable struct Enemy; x::Float32; hp::Int32; end");
  shared_enemies = vitro_wrap_array(enemies, "Enemy", 1, (size_t[]){ENEMIES});

  VitroValue *tasks[MOST_MODS] = {0};
  for (int i = 0; i < argc - 1 && i < MOST_MODS; i++) {
    tasks[i] = load_mod(argv[i + 1]);
    if (!tasks[i]) printf("skipping %s: %s\n", argv[i + 1], vitro_error()->message);
  }

  vitro_allow_collecting(false); // no frame is to pause
  for (int frame = 1; frame <= FRAMES; frame++) {
    for (int i = 0; i < MOST_MODS; i++)
      if (tasks[i] && !give_turn(tasks[i])) tasks[i] = NULL;
    printf("frame %d:", frame);
    for (int i = 0; i < ENEMIES; i++) printf(" [x %g, hp %d]", enemies[i].x, enemies[i].hp);
    putchar('\n');
  }
  vitro_collect(); // between levels, nobody minds
  return vitro_stop() ? 0 : 1;
}
