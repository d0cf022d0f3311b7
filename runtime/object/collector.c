// Starting the collector and pacing it; see collector.h.
#include "runtime/object/collector.h"

#include "runtime/object/adopted.h"
#include "runtime/object/coroutine.h"
#include "runtime/object/finalizers.h"
#include "runtime/object/heap.h"
#include "runtime/object/heap_limit.h"
#include "runtime/object/orphans.h"
#include "runtime/object/state.h"
#include "runtime/object/stress.h"
#include "runtime/object/threads.h"
#include "runtime/object/upcalls.h"
#include "runtime/object/weak.h"

#include <gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

// Collecting more often than this costs more time than it saves memory.
enum { BYTES_BETWEEN_COLLECTIONS = 8 << 20 };

bool has_collected, has_unwiped_frame;
int exact_size_kind, type_word_kind;

// Marking costs as much as is alive, however little has died. So while it takes a good share of the
// time, the program gets longer between collections, and pays with memory.
static void pace_collections(int64_t pause, int64_t since_last) {
  enum { LONGEST_INTERVAL = 128 << 20, DEAR = 6, VERY_DEAR = 3, CHEAP = 40 };
  size_t interval = GC_get_min_bytes_allocd();
  if (pause > since_last / DEAR) interval *= pause > since_last / VERY_DEAR ? 4 : 2;
  if (pause < since_last / CHEAP && interval > BYTES_BETWEEN_COLLECTIONS) interval /= 2;
  // Nearly all that the compiler allocates lives until it is done.
  size_t longest = (size_t)LONGEST_INTERVAL * (state.compiling ? 4 : 1);
  if (heap_limit() && heap_limit() / 4 < longest) longest = heap_limit() / 4;
  if (longest < BYTES_BETWEEN_COLLECTIONS) longest = BYTES_BETWEEN_COLLECTIONS;
  GC_set_min_bytes_allocd(interval < longest ? interval : longest);
}

// In nanoseconds. Unlike the clock, it does not make a collection look dear on a busy machine.
static int64_t thread_time(void) {
  struct timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec * 1000000000 + used.tv_nsec;
}

static void follow_collection(GC_EventType event) {
  static Phase interrupted;
  static int64_t started, marked, ended;
  if (event == GC_EVENT_START) {
    interrupted = enter_phase(PHASE_GC);
    await_kernels();
    started = thread_time();
    give_back_unscanned_lists();
    sort_adopted_blocks();
  } else if (event == GC_EVENT_MARK_END) {
    marked = thread_time();
  } else if (event == GC_EVENT_RECLAIM_START) {
    mark_weak_containers();
    notice_deaths();
    settle_weak_containers();
    drop_unreached_cells();
    free_unreached_stacks();
    free_unreached_blocks();
    if (is_stressed()) overwrite_garbage();
  } else if (event == GC_EVENT_END) {
    int64_t now = monotonic_now();
    pace_collections(marked - started, now - ended);
    ended = now;
    has_collected = has_unwiped_frame = true;
    enter_phase(interrupted);
  }
}

__attribute__((noinline)) void wipe_stack(void) {
  // More than the collector's own frames take, and less than the margin below the stack's limit.
  char old_frames[32 << 10];
  explicit_bzero(old_frames, sizeof old_frames);
}

void finish_collection(void) {
  has_collected = false;
  clear_dead_registers();
  refill_reserve();
  weigh_orphans();
  wipe_stack();
}

void collect_garbage(void) {
  clear_dead_registers();
  wipe_stack();
  GC_gcollect();
}

bool allow_collection(bool is_allowed) {
  bool was_allowed = !GC_is_disabled();
  if (is_allowed && !was_allowed) GC_enable();
  if (!is_allowed && was_allowed) GC_disable();
  return was_allowed;
}

void run_finalizers(void) {
  GC_invoke_finalizers();
  run_due_finalizers();
}

size_t bytes_in_use(void) { return GC_get_heap_size() - GC_get_free_bytes(); }

static void add_size(void *object, size_t size, void *total) {
  (void)object;
  *(size_t *)total += size;
}

static void *add_marked_sizes(void *total) {
  GC_enumerate_reachable_objects_inner(add_size, total);
  return NULL;
}

size_t live_bytes(void) {
  size_t total = 0;
  GC_call_with_alloc_lock(add_marked_sizes, &total);
  return total;
}

size_t scanned_bytes(const void *object) {
  size_t size = 0;
  int kind = GC_get_kind_and_size(object, &size);
  return kind == GC_I_PTRFREE ? 0 : kind == type_word_kind ? sizeof(void *) : size;
}

static size_t heap_size, heap_growth;

static void note_growth(GC_word new_size) {
  heap_growth += new_size - heap_size;
  heap_size = new_size;
}

void prefer_huge_pages(void *allocated) {
  if (heap_growth == 0) return;
  uintptr_t page = (uintptr_t)getpagesize();
  madvise((void *)((uintptr_t)allocated / page * page), heap_growth, MADV_HUGEPAGE);
  heap_growth = 0;
}

// A short script then fits in one huge page, which costs less than a fault for each small one. A
// block too large for the heap as it was shows where the new part is, and a second one, which is
// garbage, takes what comes before the first such page.
static void grow_heap_at_once(void) {
  enum { HUGE_PAGE = 2 << 20 };
  size_t too_large = 2 * GC_get_heap_size();
  void *block = GC_expand_hp(BYTES_BETWEEN_COLLECTIONS) ? GC_MALLOC_ATOMIC(too_large) : NULL;
  if (!block) return;
  prefer_huge_pages(block);
  size_t before_page = -(uintptr_t)block % HUGE_PAGE;
  GC_FREE(block);
  if (before_page > too_large) (void)GC_MALLOC_ATOMIC(before_page - 1);
}

bool is_collector_taken(void) { return GC_is_init_called(); }

void start_collector(void *stack_top) {
  GC_set_stackbottom(NULL, &(struct GC_stack_base){.mem_base = stack_top});
  GC_set_all_interior_pointers(1);
  GC_set_dont_precollect(1);
  GC_set_no_dls(1);
  start_boehm();
  scan_roots_safely();
  heap_size = GC_get_heap_size();
  GC_set_on_heap_resize(note_growth);
  GC_set_warn_proc(GC_ignore_warn_proc);
  GC_set_min_bytes_allocd(BYTES_BETWEEN_COLLECTIONS);
  grow_heap_at_once();
  GC_set_on_collection_event(follow_collection);
  exact_size_kind = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, true, true);
  type_word_kind = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH | sizeof(void *), false, true);
  on_out_of_memory = run_out_of_memory;
  on_heap_full = widen_heap;
  start_stress();
}
