// Making, switching and freeing stacks; see coroutine.h.
#include "runtime/object/coroutine.h"

#include "runtime/object/collector.h"
#include "runtime/object/heap_limit.h"
#include "runtime/object/weak.h"

#include <gc.h>
#include <gc/gc_mark.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// Boost.Context's assembly, whose own header is C++. A context is the pointer to a stack on which
// the registers are saved. A jump returns the context that has jumped back, and what it passed.
typedef struct {
  void *context, *data;
} Transfer;
void *make_fcontext(void *top, size_t size, void (*entry)(Transfer));
Transfer jump_fcontext(void *context, void *data);

// AddressSanitizer, in this build or in the host, has to be told of each switch.
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **fake_stack, const void *floor,
                                                          size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *fake_stack, const void **floor,
                                                           size_t *size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);

enum { STACKS_BETWEEN_COLLECTIONS = 2048 };

Coroutine *first_coroutine, *running_coroutine;
CoroutineList coroutines;
int coroutine_kind;

static struct {
  size_t size, most;
  char *spare; // those not in use, as a list through their highest words
  int spare_count;
  int collect_at; // a count of coroutines
} stacks;

static void enlist(Coroutine *coroutine) {
  PUSH_PLAIN(coroutines, coroutine);
  coroutine->index = coroutines.count - 1;
}

static void unlist(const Coroutine *coroutine) {
  Coroutine *last = coroutines.items[--coroutines.count];
  last->index = coroutine->index;
  coroutines.items[last->index] = last;
}

// ---- Stacks

static char *map_stack(void) {
  // The runtime checks its own depth, so a guard page is only for C code that goes too deep. Each
  // takes two of the 65,530 mappings that a process may have, while stacks without one share.
  enum { MOST_GUARDS = 16000 };
  if ((size_t)coroutines.count > stacks.most) return NULL;
  char *floor = mmap(NULL, stacks.size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (floor == MAP_FAILED) return NULL;
  madvise(floor, stacks.size, MADV_NOHUGEPAGE);
  if (coroutines.count < MOST_GUARDS) mprotect(floor, (size_t)getpagesize(), PROT_NONE);
  return floor;
}

static char **next_spare(char *floor) { return (char **)(floor + stacks.size) - 1; }

static char *take_stack(void) {
  char *floor = stacks.spare;
  if (!floor) return map_stack();
  stacks.spare = *next_spare(floor);
  stacks.spare_count--;
  return floor;
}

static void release_stack(Coroutine *coroutine) {
  char *low = coroutine->resume_at;
  if (__asan_unpoison_memory_region)
    __asan_unpoison_memory_region(low, (size_t)(coroutine->top - low));
  *next_spare(coroutine->floor) = stacks.spare;
  stacks.spare = coroutine->floor;
  stacks.spare_count++;
  unlist(coroutine);
  *coroutine = (Coroutine){0};
}

// Mapping a stack costs ten times as much as the rest of a task, so spare ones go only gradually.
void free_unreached_stacks(void) {
  for (int surplus = stacks.spare_count / 4; surplus > 0; surplus--)
    munmap(take_stack(), stacks.size);
  for (int i = coroutines.count - 1; i >= 0; i--)
    if (!is_reached(coroutines.items[i])) release_stack(coroutines.items[i]);
  stacks.collect_at = 4 * coroutines.count + STACKS_BETWEEN_COLLECTIONS;
}

// ---- Records

typedef struct GC_ms_entry MarkStack;

__attribute__((no_sanitize("address", "thread"))) static MarkStack *
push_words(void **word, const void *end, MarkStack *top, MarkStack *limit) {
  for (; word < (void *const *)end; word++) top = GC_MARK_AND_PUSH(*word, top, limit, word);
  return top;
}

// For Boehm's own marker. mark.c nearly always gets there first.
static MarkStack *mark_coroutine(GC_word *object, MarkStack *top, MarkStack *limit, GC_word data) {
  (void)data;
  const Coroutine *coroutine = (Coroutine *)object;
  top = push_words((void **)object, coroutine + 1, top, limit);
  return coroutine->resume_at ? push_words(coroutine->resume_at, coroutine->top, top, limit) : top;
}

Coroutine *new_coroutine(Value *task, void (*body)(Coroutine *self)) {
  Coroutine *coroutine = GC_generic_malloc(sizeof *coroutine, coroutine_kind);
  if (!coroutine) run_out_of_memory();
  coroutine->task = task;
  coroutine->body = body;
  return coroutine;
}

void start_coroutines(Value *task) {
  if (!coroutine_kind)
    coroutine_kind = (int)GC_new_kind(GC_new_free_list(),
                                      GC_MAKE_PROC(GC_new_proc(mark_coroutine), 0), false, true);
  // Only the pages that are used cost memory. The compiler runs while 2.5 MB are free.
  stacks.size = (size_t)(address_space() == SIZE_MAX ? 64 : 4) << 20;
  stacks.most = address_space() / 4 / stacks.size; // the heap and `malloc` need the rest
  stacks.collect_at = STACKS_BETWEEN_COLLECTIONS;
  Coroutine *first = new_coroutine(task, NULL);
  first->floor = (char *)script_stack.floor;
  first->top = script_stack.top;
  enlist(first);
  running_coroutine = first_coroutine = first;
}

void move_to_stack(Stack stack) {
  assert(running_coroutine == first_coroutine);
  set_stack(stack.lowest, stack.size);
  if (!first_coroutine) return;
  first_coroutine->floor = stack.lowest;
  first_coroutine->top = script_stack.top;
}

// ---- Switching

// The one that has left could not know its own context, nor free the stack that it stood on.
static void arrive(Transfer from) {
  if (__sanitizer_finish_switch_fiber)
    __sanitizer_finish_switch_fiber(running_coroutine->fake_stack, NULL, NULL);
  Coroutine *previous = from.data;
  previous->resume_at = from.context;
  if (!previous->task) release_stack(previous);
}

static void enter(Transfer from) {
  arrive(from);
  running_coroutine->body(running_coroutine);
}

bool give_stack(Coroutine *coroutine) {
  if (coroutine->floor) return true;
  // A stack is far larger than the heap that its task takes, so it must bring collections on too.
  if (coroutines.count >= stacks.collect_at) collect_garbage();
  enlist(coroutine);
  if (!(coroutine->floor = take_stack())) collect_garbage();
  if (!coroutine->floor && !(coroutine->floor = take_stack())) {
    unlist(coroutine);
    return false;
  }
  coroutine->top = coroutine->floor + stacks.size;
  coroutine->resume_at = make_fcontext(coroutine->top, stacks.size, enter);
  coroutine->state = (State){.world = latest_world,
                             .source_path = state.source_path,
                             .phase = PHASE_RUN,
                             .open_span = state.open_span};
  return true;
}

void switch_coroutine(Coroutine *next) {
  assert(next->resume_at && state.phase == PHASE_RUN && !state.is_serving);
  Coroutine *self = running_coroutine;
  void *context = next->resume_at;
  size_t size = (size_t)(next->top - next->floor);
  self->state = state;
  self->has_stale_frames = true;
  // The bounds go first: a signal handler looks at `state` only while it is running within them.
  set_stack(next->floor, size);
  atomic_signal_fence(memory_order_seq_cst);
  state = next->state;
  next->state.thrown = NULL;
  next->resume_at = NULL;
  running_coroutine = next;
  if (__sanitizer_start_switch_fiber)
    __sanitizer_start_switch_fiber(self->task ? &self->fake_stack : NULL, next->floor, size);
  arrive(jump_fcontext(context, self));
}

void end_coroutine(Coroutine *next) {
  running_coroutine->task = NULL;
  switch_coroutine(next);
  abort();
}
