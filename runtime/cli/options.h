// The command line of `vitro`.
#pragma once

#include "runtime/cli/color.h"

#include "vitro.h"

// What -e or -E gave.
typedef struct {
  const char *code;
  bool is_shown;
} Snippet;

typedef struct {
  const char *name;
  long value; // negative for off
} LimitSetting;

typedef struct {
  VitroConfig config;
  Snippet *snippets;
  int snippet_count;
  const char *file;    // "-" for standard input; NULL if there is none
  const char *project; // NULL without --project
  bool is_naive;       // the limits below apply after it
  LimitSetting *limits;
  int limit_count;
  const char *snoop_path; // "" for standard error; NULL without --snoop
  bool traces_compiles, has_cache;
  ColorChoice color;
  bool is_interactive, has_banner, saves_history, reads_startup_file;
} Options;

// Exits after --help, --version, or a mistake.
Options parse_options(int argc, char **argv);

// Exits with status 2, after a line about a mistake in the options.
_Noreturn void reject(const char *format, ...) __attribute__((format(printf, 1, 2)));
