// Settings: what the host or the command line has chosen. The limits are in limits.h.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  COMPILE_AUTO, // interpret until hot
  COMPILE_YES,  // compile the user's methods at their first call
  COMPILE_ALL,  // the library's too
  COMPILE_MIN,  // never compile
} CompileMode;

// What runs a code version; see interp/tier.h.
typedef enum {
  TIER_NONE, // the interpreter
  TIER_QUICK,
  TIER_OPTIMIZED,
  TIER_CONSTANT, // it only returns a constant, so it needs no code
} Tier;

enum { DEFAULT_HOT_THRESHOLD = 10000 };

typedef enum { BOUNDS_AUTO, BOUNDS_ALWAYS, BOUNDS_NEVER } BoundsChecks;

typedef struct {
  CompileMode compile_mode;
  int64_t hot_threshold; // scales how long code stays in each tier; see interp/tier.h
  int optimization;      // 0 to 3
  BoundsChecks bounds_checks;
  bool has_worker;       // LLVM runs on a second thread
  const char *cache;     // the folder of the code cache, or NULL
  bool is_interruptible; // compiled loops check for interrupts
  bool is_compiler_held; // the host has forbidden compiling for now
  bool is_code_refused;  // the system has not let the process make executable memory
} Settings;
extern Settings settings;

// Whether the compiler may be started here and now.
bool may_compile(void);
