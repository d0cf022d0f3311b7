// A pool of threads that share one script. They take turns to read each job with it, and then all
// compute at once, in a kernel.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <vitro.h>

static const char script[] = "function read_job(text)\n"
                             "    first, last = parse.(Int, split(text, \" to \"))\n"
                             "    return (; first, last)\n"
                             "end\n"
                             "is_prime(n) = n > 1 && all(d -> n % d != 0, 2:isqrt(n))\n"
                             "count_primes(first, last) = count(is_prime, first:last)\n";

typedef struct {
  const char *text;
  char answer[100];
} Job;

static Job jobs[] = {{"1 to 100"}, {"1 to 1000000"}, {"one to ten"}, {"1000000 to 2000000"}};
enum { JOB_COUNT = sizeof jobs / sizeof *jobs, WORKERS = 3 };
static atomic_int jobs_taken;

static int64_t (*count_primes)(int64_t first, int64_t last);

// The error is this thread's own, whatever the others are doing.
static void do_job(Job *job) {
  VitroValue *text = vitro_string(job->text);
  VitroValue *range = vitro_call(vitro_get("read_job"), 1, &text);
  int64_t first = 0;
  int64_t last = 0;
  if (vitro_to_int(vitro_field(range, "first"), &first) &&
      vitro_to_int(vitro_field(range, "last"), &last))
    snprintf(job->answer, sizeof job->answer, "%ld primes", (long)count_primes(first, last));
  else
    snprintf(job->answer, sizeof job->answer, "%s", vitro_error()->type);
}

static void *work(void *unused) {
  for (int next; (next = jobs_taken++) < JOB_COUNT;) do_job(&jobs[next]);
  return unused;
}

int main(void) {
  vitro_start(NULL);
  count_primes =
      (int64_t(*)(int64_t, int64_t))vitro_kernel(vitro_eval(script), "(Int, Int) -> Int");
  if (!count_primes) {
    fprintf(stderr, "%s\n", vitro_error()->message);
    return 1;
  }
  pthread_t workers[WORKERS];
  for (int i = 0; i < WORKERS; i++)
    if (pthread_create(&workers[i], NULL, work, NULL) != 0) return 1;
  for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);
  for (int i = 0; i < JOB_COUNT; i++) printf("%s: %s\n", jobs[i].text, jobs[i].answer);
  return vitro_stop() ? 0 : 1;
}
