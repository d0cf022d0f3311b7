// Where the program is at one instant: which kind of code is running, on behalf of which of the
// user's lines. All of it is safe in a signal handler.
#pragma once

#include "runtime/dispatch/method.h"

#include <signal.h>

#define ACTIVITIES(X)                                                                              \
  X(INTERPRETING, "interpreted")                                                                   \
  X(IN_QUICK_CODE, "quick")                                                                        \
  X(IN_OPTIMIZED_CODE, "optimized")                                                                \
  X(DISPATCHING, "dispatch")                                                                       \
  X(IN_C, "c")

#define ACTIVITY_ID(id, name) id,
typedef enum { ACTIVITIES(ACTIVITY_ID) ACTIVITY_COUNT } Activity;

typedef struct {
  Activity activity;
  Code *running; // the innermost call's; NULL if that is interpreted
  // Of the innermost line outside the library. The file is NULL if there is none.
  Location location;
  const SourceText *source;
  Code *caller;         // that has the line; NULL if it is interpreted
  bool has_large_array; // compiled code was interrupted, and a register pointed into one
} Whereabouts;

// For the runtime's own C, which has been called from there.
Whereabouts whereabouts_now(void);
Whereabouts whereabouts_at_signal(const ucontext_t *context);
