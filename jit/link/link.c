// Linking images, and keeping track of them; see link.h.
#include "jit/link/link.h"

#include "runtime/builtins/elementary.h"
#include "runtime/builtins/own_function.h"
#include "runtime/dispatch/settings.h"
#include "runtime/object/coroutine.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"
#include "runtime/object/weak.h"

#include <dlfcn.h>
#include <stdlib.h>

static LIST(Linked *) all_linked; // by address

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

static void add_in_order(Linked *linked) {
  PUSH(all_linked, linked);
  int at = all_linked.count - 1;
  for (; at > 0 && all_linked.items[at - 1]->start > linked->start; at--)
    all_linked.items[at] = all_linked.items[at - 1];
  all_linked.items[at] = linked;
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
  add_in_order(linked);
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

static int locate(const void *address, const void *linked) {
  Extent memory = (*(Linked *const *)linked)->memory;
  return ((uintptr_t)address >= memory.end) - ((uintptr_t)address < memory.start);
}

static Linked *linked_at(uintptr_t address) {
  if (all_linked.count == 0) return NULL;
  Linked **found = bsearch((void *)address, all_linked.items, (size_t)all_linked.count,
                           sizeof(Linked *), locate);
  return found ? *found : NULL;
}

CodePlace jit_place(uintptr_t address) {
  const Linked *linked = linked_at(address);
  if (!linked) return (CodePlace){0};
  int after = 0; // the first line past the address
  for (int end = linked->line_count; after < end;) {
    int middle = (after + end) / 2;
    if (linked->start + linked->lines[middle].offset <= address)
      after = middle + 1;
    else
      end = middle;
  }
  int nearest = after - 1;
  while (nearest >= 0 && !linked->lines[nearest].origin) nearest--;
  const Origin *nearby = nearest < 0 ? NULL : linked->origins[linked->lines[nearest].origin - 1];
  return (CodePlace){linked->code, linked->is_quick, nearest == after - 1 ? nearby : NULL, nearby};
}

const Origin *jit_origin(uintptr_t return_address, int64_t linked_so_far) {
  const Linked *linked = linked_at(return_address - 1);
  return linked && linked->serial < linked_so_far ? jit_place(return_address - 1).origin : NULL;
}

// Code that is running may be known only by a return address, or a pointer to its constants.
__attribute__((no_sanitize_address)) static void hold_code_on_stack(void **word, const void *top) {
  for (; word && word < (void *const *)top; word++) {
    Linked *linked = is_code_address((uintptr_t)*word) ? linked_at((uintptr_t)*word) : NULL;
    if (linked) hold_while_collecting(linked);
  }
}

__attribute__((noinline)) static void hold_running_code(void) {
  hold_code_on_stack(__builtin_frame_address(0), script_stack.top);
  for (int i = 0; i < coroutines.count; i++)
    hold_code_on_stack(coroutines.items[i]->resume_at, coroutines.items[i]->top);
}

void weaken_linked(void) {
  if (all_linked.count == 0 || names_code()) return;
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
