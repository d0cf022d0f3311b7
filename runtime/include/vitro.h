// Vitro's C interface.
//
// There is one runtime per process, used from the thread that started it. The library never exits
// or prints an error itself: a call that fails returns false, and vitro_error() says why.
#ifndef VITRO_H
#define VITRO_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VITRO_VERSION "0.1.0"

typedef enum {
  VITRO_COMPILE_AUTO, // interpret until hot
  VITRO_COMPILE_YES,  // compile the script's own methods at their first call
  VITRO_COMPILE_ALL,  // the library's too
  VITRO_COMPILE_MIN,  // never compile
} VitroCompileMode;

typedef enum {
  VITRO_BOUNDS_AUTO, // obey @inbounds
  VITRO_BOUNDS_ALWAYS,
  VITRO_BOUNDS_NEVER,
} VitroBoundsChecks;

typedef struct {
  VitroCompileMode compile;
  long hot_threshold; // interpreted calls before a method is compiled; a loop iteration counts as 4
  int optimization;   // 0 to 3
  VitroBoundsChecks bounds_checks;
  const char *program_file;     // PROGRAM_FILE
  const char *const *arguments; // ARGS
  int argument_count;
} VitroConfig;

// The defaults, to change and pass to vitro_start().
VitroConfig vitro_default_config(void);

// Starts the runtime on the calling thread, copying what it needs from `config`. Fails if it has
// been started before.
bool vitro_start(const VitroConfig *config);

// Sets one of the compiler's limits; a negative value turns it off. Fails on an unknown name.
bool vitro_set_limit(const char *name, long value);

// Each runs code in the module Main, a statement at a time, and stops at the first error.
// `name` stands for the file in messages. With `show`, the last value is printed as `-E` does.
bool vitro_eval(const char *code, size_t length, const char *name, bool show);
bool vitro_eval_file(const char *path);

typedef struct {
  const char *message; // what the exception says, and never NULL
  const char *trace;   // one call per line, innermost first; empty if there are none
  bool is_exit;        // the script called `exit(status)`, which is not a mistake
  int status;
} VitroError;

// Why the last call failed. The text lives until the next call into Vitro.
const VitroError *vitro_error(void);

#ifdef __cplusplus
}
#endif

#endif
