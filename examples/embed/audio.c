// An audio thread that runs a script's effect on each block of samples, and must never wait. The
// effect is a kernel, which the main thread loads again whenever its file changes.
//
//     audio effect.jl [BLOCKS]
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <vitro.h>

enum { RATE = 48000, BLOCK = 480, PITCH = 500, BLOCKS_PER_REPORT = 10 };

typedef void (*Effect)(float *samples, int64_t count);

// All that the two threads share.
static Effect effect;
static atomic_long blocks_left;
static _Atomic float level;
static atomic_int failed_line;

static void wait_for_blocks(long count) {
  nanosleep(&(struct timespec){.tv_nsec = count * BLOCK * 1000000000 / RATE}, NULL);
}

// A sound card would call this. It takes no lock, and neither allocates nor prints.
static void *play(void *unused) {
  float samples[BLOCK];
  for (; blocks_left != 0; blocks_left--) {
    for (int i = 0; i < BLOCK; i++) samples[i] = (float)sin(2 * M_PI * PITCH * i / RATE);
    vitro_clear_error();
    effect(samples, BLOCK);
    failed_line = vitro_error() ? vitro_error()->line : 0;
    float peak = 0;
    for (int i = 0; i < BLOCK; i++) peak = fmaxf(peak, fabsf(samples[i]));
    level = peak;
    wait_for_blocks(1);
  }
  return unused;
}

static bool has_changed(const char *path) {
  static struct timespec seen;
  struct stat file;
  if (stat(path, &file) != 0) return false; // an editor may be replacing it
  bool is_same = file.st_mtim.tv_sec == seen.tv_sec && file.st_mtim.tv_nsec == seen.tv_nsec;
  seen = file.st_mtim;
  return !is_same;
}

// Each time it gives the same pointer. If it fails, that pointer keeps the code that it had.
static Effect load(const char *path) {
  VitroValue *function = vitro_eval_file(path) ? vitro_get("effect!") : NULL;
  Effect loaded = (Effect)vitro_kernel(function, "(Ptr{Float32}, Int) -> Cvoid");
  printf("%s\n", loaded ? "loaded" : vitro_error()->message);
  return loaded;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fprintf(stderr, "usage: audio effect.jl [BLOCKS]\n");
    return 2;
  }
  const char *path = argv[1];
  blocks_left = argc > 2 ? strtol(argv[2], NULL, 10) : -1;

  setvbuf(stdout, NULL, _IOLBF, 0);
  vitro_start(NULL);
  has_changed(path);
  effect = load(path);
  pthread_t player;
  if (!effect || pthread_create(&player, NULL, play, NULL) != 0) return 1;
  while (blocks_left != 0) {
    wait_for_blocks(BLOCKS_PER_REPORT);
    if (has_changed(path)) load(path);
    if (failed_line)
      printf("the effect fails at line %d\n", failed_line);
    else
      printf("level %.2f\n", atomic_load(&level));
  }
  pthread_join(player, NULL);
  return vitro_stop() ? 0 : 1;
}
