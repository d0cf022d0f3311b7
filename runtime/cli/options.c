// Parsing the command line; see options.h.
#include "runtime/cli/options.h"

#include "runtime/cli/console.h"
#include "runtime/cli/finish.h"
#include "runtime/cli/machine.h"

#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "usage: vitro [options] [FILE [ARGS...]]\n"
    "\n"
    "Runs FILE. With no FILE, starts the prompt on a terminal, and otherwise runs\n"
    "standard input, as a FILE of - does.\n"
    "\n"
    "Running\n"
    "  -e, --eval CODE        run CODE; the words after the options are its ARGS\n"
    "  -E, --print CODE       run CODE and show its value\n"
    "  -i, --interactive      start the prompt after FILE or CODE\n"
    "  -q, --quiet            start the prompt without its banner\n"
    "  --project[=DIR]        take packages from this project; by default, from\n"
    "                         the one around the working directory\n"
    "  --color=auto|yes|no    auto: on a terminal, unless NO_COLOR is set\n"
    "  --history-file=yes|no  whether to load and save the prompt's history\n"
    "  --startup-file=yes|no  whether the prompt runs ~/.config/vitro/startup.jl\n"
    "\n"
    "Compiling\n"
    "  --compile=auto         interpret until hot (default for scripts)\n"
    "           =yes          compile your methods at once (default at the prompt)\n"
    "           =all          compile the library's too\n"
    "           =min          never compile\n"
    "  --hot-threshold=N      how long code runs before it moves up a tier (10000)\n"
    "  --compile-threads=0|1  whether LLVM runs on a second thread (default 1)\n"
    "  --cache=yes|no         whether to keep machine code for the next run\n"
    "  -O0, -O1, -O2, -O3     how hard LLVM optimizes (default 2)\n"
    "  --check-bounds=auto    obey @inbounds (default); yes ignores it, no assumes it\n"
    "  --limit NAME=N|off     set a limit; vitro -E 'Vitro.limits()' lists them\n"
    "  --naive                turn every limit off, as in a textbook specializer\n"
    "\n"
    "Watching the compiler\n"
    "  --snoop[=FILE]         report where the run's time went: on standard error,\n"
    "                         or as FILE.html or FILE.json\n"
    "  --trace-compile=stderr print each instance as it is compiled\n"
    "\n"
    "  --install-kernel       register Vitro with Jupyter, for this user\n"
    "  -v, --version          print the version\n"
    "  -h, --help             print this\n";

void reject(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("vitro: ", standard_error());
  vfprintf(standard_error(), format, arguments);
  fputs(" (see vitro --help)\n", standard_error());
  va_end(arguments);
  exit(2);
}

static _Noreturn void finish_with(const char *text) {
  if (fputs(text, standard_output()) == EOF)
    fail("cannot write to standard output: %s", strerror(errno));
  finish(0);
}

// The kernel is a program beside this one, so that the command need not load its libraries.
static _Noreturn void install_kernel(void) {
  char *command = realpath("/proc/self/exe", NULL);
  char *kernel = NULL;
  if (!command || asprintf(&kernel, "%s/vitro-kernel", dirname(command)) < 0)
    fail("cannot find the kernel: %s", strerror(errno));
  execl(kernel, kernel, "--install", NULL);
  fail("cannot run %s: %s", kernel, strerror(errno));
}

// The position of `word` in a list that ends in NULL.
static int choice(const char *option, const char *word, const char *const *choices) {
  char allowed[64] = "";
  for (int i = 0; choices[i]; i++) {
    if (!strcmp(word, choices[i])) return i;
    size_t length = strlen(allowed);
    snprintf(allowed + length, sizeof allowed - length, "%s%s",
             !i               ? ""
             : choices[i + 1] ? ", "
                              : " or ",
             choices[i]);
  }
  reject("%s takes %s, not `%s`", option, allowed, word);
}

#define CHOICE(option, ...) choice(option, optarg, (const char *[]){__VA_ARGS__, NULL})

static long count_of(const char *option, const char *digits) {
  char *end = NULL;
  errno = 0;
  long count = strtol(digits, &end, 10);
  if (errno || end == digits || *end || count < 0)
    reject("%s needs a number of 0 or more, not `%s`", option, digits);
  return count;
}

static LimitSetting limit_setting(char *setting) {
  char *value = strchr(setting, '=');
  if (!value) reject("--limit needs NAME=N or NAME=off, not `%s`", setting);
  *value++ = '\0';
  return (LimitSetting){setting, strcmp(value, "off") ? count_of("--limit", value) : -1};
}

// Checked now, so that a long run is not lost to a slip in the name.
static const char *report_path(const char *path) {
  const char *extension = strrchr(path, '.');
  if (!extension || (strcmp(extension, ".html") != 0 && strcmp(extension, ".json") != 0))
    reject("--snoop writes FILE.html or FILE.json, not `%s`", path);
  const char *slash = strrchr(path, '/');
  char *directory = checked(slash ? strndup(path, (size_t)(slash - path) + 1) : strdup("."));
  if (access(path, W_OK) != 0 && (errno != ENOENT || access(directory, W_OK) != 0))
    fail("cannot write %s: %s", path, strerror(errno));
  free(directory);
  return path;
}

enum {
  COMPILE = 256,
  HOT_THRESHOLD,
  COMPILE_THREADS,
  CACHE,
  CHECK_BOUNDS,
  LIMIT,
  NAIVE,
  SNOOP,
  TRACE_COMPILE,
  INSTALL_KERNEL,
  PROJECT,
  COLOR,
  HISTORY_FILE,
  STARTUP_FILE
};

static void apply_option(Options *options, int option, const char *spelling) {
  VitroConfig *config = &options->config;
  switch (option) {
  case 'e':
  case 'E': options->snippets[options->snippet_count++] = (Snippet){optarg, option == 'E'}; break;
  case 'i': options->is_interactive = true; break;
  case 'q': options->has_banner = false; break;
  case 'O': config->optimization = CHOICE("-O", "0", "1", "2", "3"); break;
  case COMPILE:
    config->compile = (VitroCompileMode)CHOICE("--compile", "auto", "yes", "all", "min");
    break;
  case CHECK_BOUNDS:
    config->bounds_checks = (VitroBoundsChecks)CHOICE("--check-bounds", "auto", "yes", "no");
    break;
  case HOT_THRESHOLD: config->hot_threshold = count_of("--hot-threshold", optarg); break;
  case COMPILE_THREADS: config->compile_threads = count_of("--compile-threads", optarg) > 0; break;
  case CACHE: options->has_cache = CHOICE("--cache", "yes", "no") == 0; break;
  case LIMIT: options->limits[options->limit_count++] = limit_setting(optarg); break;
  case NAIVE: options->is_naive = true; break;
  case SNOOP: options->snoop_path = optarg ? report_path(optarg) : ""; break;
  case TRACE_COMPILE: options->traces_compiles = CHOICE("--trace-compile", "stderr") == 0; break;
  case PROJECT: options->project = optarg ? optarg : "@."; break;
  case COLOR: options->color = (ColorChoice)CHOICE("--color", "auto", "yes", "no"); break;
  case HISTORY_FILE: options->saves_history = CHOICE("--history-file", "yes", "no") == 0; break;
  case STARTUP_FILE:
    options->reads_startup_file = CHOICE("--startup-file", "yes", "no") == 0;
    break;
  case INSTALL_KERNEL: install_kernel();
  case 'v': finish_with("vitro version " VITRO_VERSION "\n");
  case 'h': finish_with(help);
  case ':': reject("`%s` needs a value", spelling);
  default:
    reject(optopt && spelling[1] == '-' ? "`%s` takes no value" : "unknown option `%s`", spelling);
  }
}

static const struct option long_options[] = {
    {"eval", required_argument, NULL, 'e'},
    {"print", required_argument, NULL, 'E'},
    {"interactive", no_argument, NULL, 'i'},
    {"quiet", no_argument, NULL, 'q'},
    {"optimize", required_argument, NULL, 'O'},
    {"compile", required_argument, NULL, COMPILE},
    {"hot-threshold", required_argument, NULL, HOT_THRESHOLD},
    {"compile-threads", required_argument, NULL, COMPILE_THREADS},
    {"cache", required_argument, NULL, CACHE},
    {"check-bounds", required_argument, NULL, CHECK_BOUNDS},
    {"limit", required_argument, NULL, LIMIT},
    {"naive", no_argument, NULL, NAIVE},
    {"snoop", optional_argument, NULL, SNOOP},
    {"trace-compile", required_argument, NULL, TRACE_COMPILE},
    {"project", optional_argument, NULL, PROJECT},
    {"color", required_argument, NULL, COLOR},
    {"history-file", required_argument, NULL, HISTORY_FILE},
    {"startup-file", required_argument, NULL, STARTUP_FILE},
    {"install-kernel", no_argument, NULL, INSTALL_KERNEL},
    {"version", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {0}};

Options parse_options(int argc, char **argv) {
  Options options = {.config = vitro_default_config(),
                     .snippets = checked(calloc((size_t)argc, sizeof(Snippet))),
                     .limits = checked(calloc((size_t)argc, sizeof(LimitSetting))),
                     .has_cache = true,
                     .has_banner = true,
                     .saves_history = true,
                     .reads_startup_file = true};
  VitroConfig *config = &options.config;
  config->compile_threads = has_second_core();
  config->parses_first = false; // as in Julia, a script runs up to its syntax error
  bool has_compile_mode = false;
  // "+" stops at the file, so that the script's own options reach it.
  for (int at = optind, option;
       (option = getopt_long(argc, argv, "+:e:E:O:iqvh", long_options, NULL)) != -1; at = optind) {
    apply_option(&options, option, argv[at]);
    has_compile_mode |= option == COMPILE;
  }
  if (!options.snippet_count && optind < argc) config->program_file = options.file = argv[optind++];
  config->arguments = (const char *const *)argv + optind;
  config->argument_count = argc - optind;

  if (options.file || options.snippet_count)
    options.has_banner = false;
  else if (isatty(STDIN_FILENO))
    options.is_interactive = true;
  else if (!options.is_interactive)
    options.file = "-";
  if (options.is_interactive && !has_compile_mode) config->compile = VITRO_COMPILE_YES;
  config->is_interruptible = options.is_interactive;
  if (options.is_interactive) config->heap_limit = safe_heap_size();
  return options;
}
