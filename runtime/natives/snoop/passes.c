// Logging LLVM's passes; see passes.h.
#include "runtime/natives/snoop/passes.h"

#include "runtime/object/log.h"

#include <stdlib.h>
#include <string.h>

// A run that is shorter, in nanoseconds, counts as part of what ran it.
enum { SHORTEST_RUN = 1000, FIRST_CAPACITY = 4096, NO_RUN = -1 };

PassList pass_log;

static struct {
  int innermost; // in the log
  int unlogged;  // how many inside that one found no room there
} open_passes = {.innermost = NO_RUN};

static bool make_room(void) {
  if (pass_log.count < pass_log.capacity) return true;
  int capacity = pass_log.capacity ? 2 * pass_log.capacity : FIRST_CAPACITY;
  PassRun *items = realloc(pass_log.items, (size_t)capacity * sizeof *items);
  if (items) pass_log = (PassList){items, pass_log.count, capacity};
  return items != NULL;
}

typedef struct {
  const char *text;
  size_t length;
} Name;

static void open_pass(void *context) {
  const Name *name = context;
  Symbol *symbol = intern_bytes(name->text, name->length);
  pass_log.items[pass_log.count] =
      (PassRun){symbol, state.phase, open_passes.innermost, clock_now()};
  open_passes.innermost = pass_log.count++;
}

// No error may cross LLVM's frames, so without memory a pass just goes untimed.
void begin_pass(const char *name, size_t length) {
  if (open_passes.unlogged > 0 || !make_room() || try_call(open_pass, &(Name){name, length}))
    open_passes.unlogged++;
}

void end_pass(void) {
  if (open_passes.unlogged > 0) {
    open_passes.unlogged--;
    return;
  }
  if (open_passes.innermost == NO_RUN) return;
  PassRun *run = &pass_log.items[open_passes.innermost];
  run->stop = clock_now();
  int64_t time = run->stop - run->start;
  run->exclusive += time;
  if (time < SHORTEST_RUN)
    pass_log.count = open_passes.innermost;
  else if (run->outer != NO_RUN)
    pass_log.items[run->outer].exclusive -= time;
  open_passes.innermost = run->outer;
}

void clear_pass_log(void) {
  free(pass_log.items);
  pass_log = (PassList){0};
  open_passes.innermost = NO_RUN;
}

bool is_pass_manager(const Symbol *name) {
  return !strncmp(name->text, "PassManager<", strlen("PassManager<")) ||
         strstr(name->text, "PassAdaptor") || name == SYM("OptModule") ||
         name == SYM("OptFunction") || name == SYM("ModuleInlinerWrapperPass") ||
         name == SYM("DevirtSCCRepeatedPass");
}
