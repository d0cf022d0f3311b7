// What LLVM can tell of its work on one unit. No error may be thrown out of these.
#pragma once

#include <stddef.h>

typedef struct {
  // Called around each pass, unless they are NULL. Passes nest.
  void (*begin_pass)(const char *name, size_t length);
  void (*end_pass)(void);
  // Given what the loop vectorizer has to say, unless it is NULL; `origin` is as in a Lir.
  void (*hear_remark)(void *context, int origin, const char *text);
  void *context;
} Observer;
