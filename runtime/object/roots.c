// The roots that Boehm cannot be left to find.
//
// It would list the loaded libraries first and scan their static data later, by when another thread
// may have unloaded one. Here each is scanned inside dl_iterate_phdr(), which holds up dlclose().
#include "runtime/object/collector.h"
#include "runtime/object/coroutine.h"
#include "runtime/object/mark.h"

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
    if (data.start < data.end) mark_words(data.start, data.end);
  }
  return 0;
}

// A host built with AddressSanitizer may keep its local variables in *fake frames*, off the stack.
// The stack or a register points to each one that is in use.
__attribute__((weak)) void *__asan_get_current_fake_stack(void);
__attribute__((weak)) void *__asan_addr_is_in_fake_stack(void *stack, void *address, void **start,
                                                         void **end);

__attribute__((no_sanitize_address)) static void scan_fake_frames(void *fake_stack, void **word,
                                                                  const void *top) {
  for (; fake_stack && word && word < (void *const *)top; word++) {
    void *start = NULL;
    void *end = NULL;
    if (__asan_addr_is_in_fake_stack(fake_stack, *word, &start, &end)) mark_words(start, end);
  }
}

static GC_push_other_roots_proc scan_stacks;

// Not inline, so that the frame with the registers is above its own.
__attribute__((noinline)) static void scan_own_stack(void) {
  mark_words(__builtin_frame_address(0), script_stack.top);
  if (!__asan_get_current_fake_stack) return;
  scan_fake_frames(__asan_get_current_fake_stack(), __builtin_frame_address(0), script_stack.top);
  for (int i = 0; i < coroutines.count; i++) {
    const Coroutine *other = coroutines.items[i];
    scan_fake_frames(other->fake_stack, other->resume_at, other->top);
  }
}

// Boehm's own look at the stack finds it all marked, but also learns where stray words point, and
// puts nothing large there.
static void scan_roots(void) {
  __builtin_unwind_init(); // puts the registers on the stack
  begin_marking();
  scan_own_stack();
  dl_iterate_phdr(scan_library, NULL);
  end_marking();
  GC_set_stackbottom(NULL, &(struct GC_stack_base){.mem_base = script_stack.top}); // a task's
  scan_stacks();
}

void scan_roots_safely(void) {
  scan_stacks = GC_get_push_other_roots();
  GC_set_push_other_roots(scan_roots);
}
