// Coroutines: the stacks that tasks run on. The scheduler is the library's, in stdlib/base/tasks.
//
// One coroutine runs at a time, and `state` and `script_stack` describe it. Each of the others is
// *suspended*: its registers are on its stack, and its State is in its record. The collector treats
// that stack as part of the record. So a task that nothing can wake is garbage, with all it holds.
#pragma once

#include "runtime/object/state.h"

typedef struct Coroutine {
  Value *task;
  void (*body)(struct Coroutine *self);
  char *floor, *top;     // of its stack; NULL before it first runs and after it ends
  void *resume_at;       // while it is suspended, the low end of what it uses of that; else NULL
  State state;           // while it is suspended
  bool has_stale_frames; // it has run since clear_dead_registers() saw it
  int index;             // in `coroutines`
  void *fake_stack;      // AddressSanitizer's
} Coroutine;

// Both are NULL until there are tasks. The first coroutine has the thread's own stack.
extern Coroutine *first_coroutine, *running_coroutine;
// Those that have a stack. The list keeps none alive, and any collection may shorten it.
typedef LIST(Coroutine *) CoroutineList;
extern CoroutineList coroutines;

// The runtime has been entered by another thread, whose stack the first coroutine now has.
void move_to_stack(Stack stack);
// Makes the first coroutine, of what is running now.
void start_coroutines(Value *task);
// `body` runs when it is first switched to, and must finish with end_coroutine().
Coroutine *new_coroutine(Value *task, void (*body)(Coroutine *self));
// Returns whether it has one now.
bool give_stack(Coroutine *coroutine);
// Each takes a coroutine that has a stack. The first returns when another switches back.
void switch_coroutine(Coroutine *next);
_Noreturn void end_coroutine(Coroutine *next);

// The collector's kind of object for a Coroutine, or 0.
extern int coroutine_kind;
// For when the collector has finished marking.
void free_unreached_stacks(void);
