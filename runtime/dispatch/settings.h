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

typedef enum { BOUNDS_AUTO, BOUNDS_ALWAYS, BOUNDS_NEVER } BoundsChecks;

typedef struct {
  CompileMode compile_mode;
  int64_t hot_threshold; // in interpreted statements; see interp/tier.h
  int optimization;      // 0 to 3
  BoundsChecks bounds_checks;
  bool is_interruptible; // compiled loops check for interrupts
  bool is_code_refused;  // the system has not let the process make executable memory
} Settings;
extern Settings settings;

// Whether the compiler may be started here and now.
bool may_compile(void);
