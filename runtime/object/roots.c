// The roots that Boehm cannot be left to find.
//
// It would list the loaded libraries first and scan their static data later, by when another thread
// may have unloaded one. Here each is scanned inside dl_iterate_phdr(), which holds up dlclose().
#include "runtime/object/collector.h"
#include "runtime/object/coroutine.h"
#include "runtime/object/mark.h"
#include "runtime/object/threads.h"

#include <gc.h>
#include <gc/gc_mark.h>
#include <link.h>

typedef struct {
  char *start, *end;
} Range;

static Range range_of(const struct dl_phdr_info *library, int segment) {
  char *start = (char *)(library->dlpi_addr + library->dlpi_phdr[segment].p_vaddr);
  return (Range){start, start + library->dlpi_phdr[segment].p_memsz};
}

static bool contains(Range range, const void *address) {
  return range.start <= (char *)address && (char *)address < range.end;
}

// A host's large tables lie between its other variables, and would make every collection long.
static void scan_static_data(Range data) {
  enum { AT_EACH_END = 1 << 20 }; // vitro.h promises this much
  if (data.end - data.start > 2 * AT_EACH_END && !contains(data, &state)) {
    mark_words(data.start, data.start + AT_EACH_END);
    data.start = data.end - AT_EACH_END - (uintptr_t)data.end % sizeof(void *);
  }
  mark_words(data.start, data.end);
}

static int scan_library(struct dl_phdr_info *library, size_t size, void *unused) {
  (void)size, (void)unused;
  Range read_only = {0}; // once relocated, so it points to nothing of ours
  for (int i = 0; i < library->dlpi_phnum; i++) {
    // The collector's own variables point to garbage, and it marks what it needs of them.
    if (contains(range_of(library, i), GC_get_push_other_roots)) return 0;
    if (library->dlpi_phdr[i].p_type == PT_GNU_RELRO) read_only = range_of(library, i);
  }
  for (int i = 0; i < library->dlpi_phnum; i++) {
    if (library->dlpi_phdr[i].p_type != PT_LOAD || !(library->dlpi_phdr[i].p_flags & PF_W))
      continue;
    Range data = range_of(library, i);
    if (contains(read_only, data.start)) data.start = read_only.end;
    if (data.start < data.end) scan_static_data(data);
  }
  return 0;
}

// A host built with AddressSanitizer may keep its local variables in *fake frames*, off the stack.
// The stack or a register points to each one that is in use.
__attribute__((weak)) void *__asan_get_current_fake_stack(void);
__attribute__((weak)) void *__asan_addr_is_in_fake_stack(void *stack, void *address, void **start,
                                                         void **end);

__attribute__((no_sanitize_address)) static void
visit_fake_frames(void *fake_stack, Range stack, RangeVisitor *visit, void *context) {
  for (void **word = (void **)stack.start; fake_stack && word && (char *)word < stack.end; word++) {
    void *start = NULL;
    void *end = NULL;
    if (__asan_addr_is_in_fake_stack(fake_stack, *word, &start, &end)) visit(start, end, context);
  }
}

static void visit_suspended(const Coroutine *coroutine, RangeVisitor *visit, void *context) {
  Range stack = {coroutine->resume_at, coroutine->top};
  if (stack.start) visit_fake_frames(coroutine->fake_stack, stack, visit, context);
}

// Not inline, so that the frame with the registers is above its own.
__attribute__((noinline)) static void visit_frames(RangeVisitor *visit, void *context) {
  Range stack = {__builtin_frame_address(0), script_stack.top};
  visit(stack.start, stack.end, context);
  if (__asan_get_current_fake_stack)
    visit_fake_frames(__asan_get_current_fake_stack(), stack, visit, context);
}

void visit_own_stack(RangeVisitor *visit, void *context) {
  __builtin_unwind_init(); // puts the registers on the stack
  visit_frames(visit, context);
  if (running_coroutine == first_coroutine) return;
  visit(first_coroutine->resume_at, first_coroutine->top, context);
  visit_suspended(first_coroutine, visit, context);
}

static void mark_range(const void *start, const void *end, void *unused) {
  (void)unused;
  mark_words(start, end);
}

// Boehm's own look at the stack finds it all marked, but also learns where stray words point, and
// puts nothing large there.
static void scan_roots(void) {
  begin_marking();
  visit_own_stack(mark_range, NULL);
  for (int i = 0; __asan_get_current_fake_stack && i < coroutines.count; i++)
    visit_suspended(coroutines.items[i], mark_range, NULL);
  mark_threads();
  dl_iterate_phdr(scan_library, NULL);
  end_marking();
  GC_push_all_eager(__builtin_frame_address(0), script_stack.top);
}

void scan_roots_safely(void) { GC_set_push_other_roots(scan_roots); }
