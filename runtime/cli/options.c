// Parsing the command line; see options.h.
#include "runtime/cli/options.h"

#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "usage: vitro [options] [FILE [ARGS...]]\n"
    "\n"
    "Runs FILE, or standard input if FILE is - or absent.\n"
    "\n"
    "  -e, --eval CODE        run CODE\n"
    "  -E, --print CODE       run CODE and show its value\n"
    "  --compile=auto         interpret a method until it is hot (default)\n"
    "           =yes          compile your own methods at their first call\n"
    "           =all          compile the library's too\n"
    "           =min          never compile\n"
    "  --hot-threshold=N      calls before a method is hot; a loop iteration counts as 4\n"
    "  -O0, -O1, -O2, -O3     how hard LLVM optimizes (default 2)\n"
    "  --check-bounds=auto    obey @inbounds (default); yes ignores it, no assumes it\n"
    "  --limit NAME=N|off     set one of the compiler's limits\n"
    "  --startup-file=no      accepted for Julia's sake; Vitro has no startup file\n"
    "  -v, --version          print the version\n"
    "  -h, --help             print this\n";

static _Noreturn __attribute__((format(printf, 1, 2))) void reject(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("vitro: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs(" (see vitro --help)\n", stderr);
  va_end(arguments);
  exit(2);
}

static _Noreturn void finish_with(const char *text) {
  exit(fputs(text, stdout) < 0 || fflush(stdout) != 0);
}

// The position of `word` in a list that ends in NULL.
static int choice(const char *option, const char *word, const char *const *choices) {
  for (int i = 0; choices[i]; i++)
    if (!strcmp(word, choices[i])) return i;
  reject("`%s` is not a value of %s", word, option);
}

static long count_of(const char *option, const char *digits) {
  char *end = NULL;
  errno = 0;
  long count = strtol(digits, &end, 10);
  if (errno || end == digits || *end || count < 0)
    reject("%s needs a number of 0 or more, not `%s`", option, digits);
  return count;
}

static Action limit_action(char *setting) {
  char *value = strchr(setting, '=');
  if (!value) reject("--limit needs NAME=N or NAME=off, not `%s`", setting);
  *value++ = '\0';
  return (Action){ACTION_LIMIT, setting, strcmp(value, "off") ? count_of("--limit", value) : -1};
}

enum { COMPILE = 256, HOT_THRESHOLD, CHECK_BOUNDS, LIMIT, STARTUP_FILE };

static void apply_option(Options *options, int option, const char *spelling) {
  VitroConfig *config = &options->config;
  Action *action = &options->actions[options->action_count];
  switch (option) {
  case 'e':
  case 'E':
    *action = (Action){option == 'e' ? ACTION_EVAL : ACTION_PRINT, optarg, 0};
    options->action_count++;
    options->file = NULL;
    break;
  case LIMIT:
    *action = limit_action(optarg);
    options->action_count++;
    break;
  case 'O':
    config->optimization = choice("-O", optarg, (const char *[]){"0", "1", "2", "3", NULL});
    break;
  case COMPILE:
    config->compile = (VitroCompileMode)choice("--compile", optarg,
                                               (const char *[]){"auto", "yes", "all", "min", NULL});
    break;
  case CHECK_BOUNDS:
    config->bounds_checks = (VitroBoundsChecks)choice("--check-bounds", optarg,
                                                      (const char *[]){"auto", "yes", "no", NULL});
    break;
  case HOT_THRESHOLD: config->hot_threshold = count_of("--hot-threshold", optarg); break;
  case STARTUP_FILE: choice("--startup-file", optarg, (const char *[]){"no", "yes", NULL}); break;
  case 'v': finish_with("vitro version " VITRO_VERSION "\n");
  case 'h': finish_with(help);
  case ':': reject("`%s` needs a value", spelling);
  default: reject("unknown option `%s`", spelling);
  }
}

Options parse_options(int argc, char **argv) {
  static const struct option long_options[] = {
      {"eval", required_argument, NULL, 'e'},
      {"print", required_argument, NULL, 'E'},
      {"compile", required_argument, NULL, COMPILE},
      {"hot-threshold", required_argument, NULL, HOT_THRESHOLD},
      {"check-bounds", required_argument, NULL, CHECK_BOUNDS},
      {"limit", required_argument, NULL, LIMIT},
      {"startup-file", required_argument, NULL, STARTUP_FILE},
      {"version", no_argument, NULL, 'v'},
      {"help", no_argument, NULL, 'h'},
      {0}};
  Options options = {vitro_default_config(), calloc((size_t)argc, sizeof(Action)), 0, "-"};
  if (!options.actions) reject("out of memory");
  // "+" stops at the file, so that the script's own options reach it.
  for (int at = optind, option;
       (option = getopt_long(argc, argv, "+:e:E:O:vh", long_options, NULL)) != -1; at = optind)
    apply_option(&options, option, argv[at]);
  if (options.file && optind < argc) options.config.program_file = options.file = argv[optind++];
  options.config.arguments = (const char *const *)argv + optind;
  options.config.argument_count = argc - optind;
  return options;
}
