// The log of LLVM's passes. A small function runs a thousand, so they are not events.
#pragma once

#include "lang/base/symbol.h"
#include "runtime/object/clock.h"

typedef struct {
  Symbol *name;
  Phase phase;
  int outer;           // the run that was open when this began, while it is open itself
  int64_t start, stop; // on clock_now()
  int64_t exclusive;   // without the passes and analyses that it asked for
} PassRun;

typedef LIST(PassRun) PassList;
// In the order they began. It is malloc's memory, which spares the collector.
extern PassList pass_log;
// What LLVM calls around each of its passes, which nest.
void begin_pass(const char *name, size_t length);
void end_pass(void);
void clear_pass_log(void);

// Whether a pass only runs others, and keeps their analyses up to date.
bool is_pass_manager(const Symbol *name);
