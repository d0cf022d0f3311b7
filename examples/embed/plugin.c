// A host that lends scripts its own functions and data, labels their output, and stops one that
// runs for too long.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <vitro.h>

static double samples[] = {3, 1, 4, 1, 5, 9, 2, 6};
enum { SAMPLE_COUNT = sizeof samples / sizeof *samples, SECONDS_ALLOWED = 1 };

typedef struct {
  double gain;
} Settings;

// setting(name::Symbol)
static VitroValue *setting(size_t count, VitroValue *const *args, void *data) {
  (void)count;
  const char *name = vitro_to_string(args[0], NULL);
  if (!name) return NULL;
  if (strcmp(name, "gain") != 0) return vitro_raise("there is no setting called %s", name);
  return vitro_float(((Settings *)data)->gain);
}

// transform!(f), which calls back into the script for each sample.
static VitroValue *transform(size_t count, VitroValue *const *args, void *data) {
  (void)count, (void)data;
  for (int i = 0; i < SAMPLE_COUNT; i++) {
    VitroValue *sample = vitro_float(samples[i]);
    if (!vitro_to_float(vitro_call(args[0], 1, &sample), &samples[i])) return NULL;
  }
  return vitro_nothing();
}

static void label_output(VitroStream stream, const char *bytes, size_t length, void *data) {
  (void)stream;
  bool *is_in_line = data;
  for (size_t i = 0; i < length; i++) {
    if (!*is_in_line) fputs("script: ", stdout);
    putchar(bytes[i]);
    *is_in_line = bytes[i] != '\n';
  }
}

static void on_alarm(int signal) {
  (void)signal;
  vitro_interrupt(); // NOLINT(bugprone-signal-handler): vitro.h allows it
}

static void run(const char *script) {
  alarm(SECONDS_ALLOWED);
  VitroValue *result = vitro_eval(script);
  alarm(0);
  if (result) return;
  const VitroError *error = vitro_error();
  bool is_late = strcmp(error->type, "InterruptException") == 0;
  printf("host: %s\n", is_late ? "the script took too long" : error->message);
}

int main(void) {
  Settings settings = {.gain = 10};
  bool is_in_line = false;
  VitroConfig config = vitro_default_config();
  config.output = label_output;
  config.output_data = &is_in_line;
  config.heap_limit = (size_t)256 << 20;
  if (!vitro_start(&config) || !vitro_register("setting(name::Symbol)", setting, &settings) ||
      !vitro_register("transform!(f)", transform, NULL) ||
      !vitro_set("samples", vitro_wrap_array(samples, "Float64", 1, (size_t[]){SAMPLE_COUNT}))) {
    fprintf(stderr, "%s\n", vitro_error()->message);
    return 1;
  }
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);

  run("sort!(samples); transform!(x -> x * setting(:gain)); println(samples)");
  run("setting(:volume)");
  run("push!(samples, 0)");
  run("zeros(10^9)");
  run("exit(1)");
  run("while true end");
  printf("host: the largest sample is %g\n", samples[SAMPLE_COUNT - 1]);
  return vitro_stop() ? 0 : 1;
}
