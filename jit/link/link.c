// Linking images, and keeping track of them; see link.h.
#include "jit/link/link.h"

#include "runtime/builtins/elementary.h"
#include "runtime/builtins/own_function.h"
#include "runtime/dispatch/settings.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"
#include "runtime/object/weak.h"

#include <dlfcn.h>
#include <stdlib.h>

static LIST(Linked *) all_linked;

// LLVM's code may call the C library, and the helpers that GCC's code does, such as __modti3.
static const void *named_function(const char *name) {
  static void *helpers;
  if (!strcmp(name, "quick_sin")) return quick_sin;
  if (!strcmp(name, "quick_cos")) return quick_cos;
  if (!strcmp(name, "quick_tanh")) return quick_tanh;
  void *function = own_function(name);
  if (!function && !helpers) helpers = dlopen("libgcc_s.so.1", RTLD_LAZY);
  if (!function && helpers) function = dlsym(helpers, name);
  if (!function) throw_error("the JIT failed: there is no C function `%s`", name);
  return function;
}

static void apply_fixup(char *code, const Fixup *fixup, const LirFunction *function) {
  const void *target = fixup->target == TARGET_IMAGE ? code
                       : fixup->target == TARGET_NAMED
                           ? named_function(fixup->name)
                           : function->addresses.items[fixup->target].object;
  *(uintptr_t *)(code + fixup->offset) += (uintptr_t)target;
}

static Linked *link_in_stage(const Image *image, const LirFunction *function, const void *owner) {
  size_t size = (size_t)image->code_size;
  size_t line_bytes = (size_t)image->line_count * sizeof(Line);
  Linked *linked = NEW(Linked);
  *linked = (Linked){.lines = memcpy(allocate_bytes(line_bytes), image->lines, line_bytes),
                     image->line_count,
                     function->origins.items,
                     function->addresses.items,
                     owner,
                     totals.linked};
  char *code = memcpy(room_for_code(size), code_of(image), size);
  for (int i = 0; i < image->fixup_count; i++) apply_fixup(code, &fixups_of(image)[i], function);
  linked->entry = code + image->entry;
  linked->start = (uintptr_t)code;
  linked->memory = seal_code(code, size);
  settings.is_code_refused = !linked->memory.start;
  if (settings.is_code_refused) return NULL;
  PUSH(all_linked, linked);
  totals.linked++;
  if (names_code()) name_code(function->name, linked->start, size);
  return linked;
}

Linked *link_image(const Image *image, const LirFunction *function, const void *owner) {
  Stage stage = begin_stage(PHASE_LINK, SYM("link"));
  Linked *linked = link_in_stage(image, function, owner);
  end_stage(stage);
  return linked;
}

bool jit_owns(uintptr_t address) { return is_code_address(address); }

const Origin *jit_origin(uintptr_t return_address, int64_t linked_so_far) {
  uintptr_t call = return_address - 1;
  for (int i = all_linked.count - 1; i >= 0; i--) {
    const Linked *linked = all_linked.items[i];
    if (call < linked->start || call >= linked->memory.end) continue;
    int origin = 0;
    for (int k = 0; k < linked->line_count && linked->start + linked->lines[k].offset <= call; k++)
      origin = linked->lines[k].origin;
    return origin && linked->serial < linked_so_far ? linked->origins[origin - 1] : NULL;
  }
  return NULL;
}

static int by_address(const void *a, const void *b) {
  uintptr_t x = (*(Linked *const *)a)->memory.start;
  uintptr_t y = (*(Linked *const *)b)->memory.start;
  return (x > y) - (x < y);
}

static int locate(const void *address, const void *linked) {
  Extent memory = (*(Linked *const *)linked)->memory;
  return ((uintptr_t)address >= memory.end) - ((uintptr_t)address < memory.start);
}

// Code that is running may be known only by a return address, or a pointer to its constants.
__attribute__((noinline, no_sanitize_address)) static void hold_running_code(void) {
  for (void **word = __builtin_frame_address(0); word < (void **)script_stack.top; word++) {
    if (!is_code_address((uintptr_t)*word)) continue;
    Linked **linked =
        bsearch(*word, all_linked.items, (size_t)all_linked.count, sizeof(Linked *), locate);
    if (linked) hold_while_collecting(*linked);
  }
}

void weaken_linked(void) {
  if (all_linked.count == 0 || names_code()) return;
  qsort(all_linked.items, (size_t)all_linked.count, sizeof(Linked *), by_address);
  __builtin_unwind_init(); // puts the registers on the stack
  hold_running_code();
  weaken_list(&all_linked, is_reached);
}

void free_unreached_code(void) {
  if (names_code()) return;
  Extent *kept = allocate_bytes((size_t)all_linked.count * sizeof(Extent));
  for (int i = 0; i < all_linked.count; i++) kept[i] = all_linked.items[i]->memory;
  keep_only_code(kept, all_linked.count);
}
