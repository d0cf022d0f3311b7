// For tests that need a runtime of their own: each runs one in a child, and checks what that
// prints.
#pragma once

#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_ALLOWED = 60, SLOW_MICROSECONDS = 100000 };

static inline void run(const char *code) {
  if (!vitro_eval(code)) printf("[%s]", vitro_error()->message);
}

// Returns how the child ended. The reader starts late, so that a long output fills the pipe.
static inline int output_of(void (*host)(void), char **output) {
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    alarm(SECONDS_ALLOWED);
    host();
    exit(0);
  }
  close(ends[1]);
  usleep(SLOW_MICROSECONDS);
  FILE *reader = fdopen(ends[0], "r");
  assert_true(getdelim(output, &(size_t){0}, '\0', reader) > 0);
  fclose(reader);
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

static inline void check_host(void (*host)(void), const char *expected) {
  char *output = NULL;
  assert_int_equal(output_of(host, &output), 0);
  assert_string_equal(output, expected);
  free(output);
}
