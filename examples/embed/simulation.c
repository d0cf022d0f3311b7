// A mass on a line, pushed by a force law that is a script. The law runs as machine code behind a
// plain function pointer, and is loaded again whenever its file changes.
//
//     simulation force.jl [FRAMES]
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <vitro.h>

enum { STEPS_PER_FRAME = 50000, WIDTH = 61 };
static const double TIME_STEP = 1e-6;

typedef double (*Force)(double x, double v);
typedef struct {
  double x, v;
} Body;

// Reports the latest error, if there is one.
static bool has_failed(void) {
  const VitroError *error = vitro_error();
  if (!error) return false;
  fprintf(stderr, "%s:%d: %s\n", error->file, error->line, error->message);
  vitro_clear_error();
  return true;
}

static bool has_changed(const char *path) {
  static struct timespec seen;
  struct stat file;
  if (stat(path, &file) != 0) return false; // an editor may be replacing it
  bool is_same = file.st_mtim.tv_sec == seen.tv_sec && file.st_mtim.tv_nsec == seen.tv_nsec;
  seen = file.st_mtim;
  return !is_same;
}

static Body after_frame(Body body, Force force) {
  for (int i = 0; i < STEPS_PER_FRAME; i++) {
    body.v += force(body.x, body.v) * TIME_STEP;
    body.x += body.v * TIME_STEP;
  }
  return body;
}

static void draw(Body body) {
  double column = (body.x + 1.5) / 3 * WIDTH;
  printf("%+9.4f %*s\n", body.x, column >= 1 && column <= WIDTH ? (int)column : 1, "o");
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fprintf(stderr, "usage: simulation force.jl [FRAMES]\n");
    return 2;
  }
  const char *path = argv[1];
  long frames = argc > 2 ? strtol(argv[2], NULL, 10) : -1;

  setvbuf(stdout, NULL, _IOLBF, 0);
  vitro_start(NULL);
  has_changed(path);
  vitro_eval_file(path);
  if (has_failed()) return 1;
  // This one pointer serves for every later definition of `force`.
  Force force = (Force)vitro_function_pointer(vitro_get("force"), "(Float64, Float64) -> Float64");
  if (has_failed()) return 1;

  Body body = {1, 0};
  bool is_paused = false;
  for (long frame = 0; frame != frames; frame++) {
    if (has_changed(path)) {
      vitro_eval_file(path);
      is_paused = has_failed();
      if (!is_paused) printf("reloaded %s\n", path);
    }
    if (!is_paused) {
      Body next = after_frame(body, force);
      is_paused = has_failed(); // a law that throws stops the clock until it is mended
      if (!is_paused) draw(body = next);
    }
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
  }
  return vitro_stop() ? 0 : 1;
}
