// The command line of `vitro`.
#pragma once

#include "vitro.h"

typedef struct {
  enum { ACTION_LIMIT, ACTION_EVAL, ACTION_PRINT } kind;
  const char *text; // a limit's name, or code
  long value;
} Action;

typedef struct {
  VitroConfig config;
  Action *actions; // in the order given
  int action_count;
  const char *file; // "-" for standard input; NULL if there is only code from -e or -E
} Options;

// Exits after --help, --version, or a mistake.
Options parse_options(int argc, char **argv);
