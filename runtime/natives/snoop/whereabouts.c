// Walking the stack as far as the user's line; see whereabouts.h.
#include "runtime/natives/snoop/whereabouts.h"

#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/body.h"
#include "runtime/load/library.h"

#include <gc.h>
#include <ucontext.h>

typedef struct {
  Whereabouts found;
  bool has_activity;
} Search;

// What a library macro expands to is in the user's function, but on the library's lines.
static bool is_users_line(bool is_library, Location location) {
  return !is_library && location.file && !library_file_named(location.file);
}

static void settle_activity(Search *search, Activity activity) {
  if (!search->has_activity) search->found.activity = activity;
  search->has_activity = true;
}

static void visit_frame(Search *search, const Frame *frame, bool is_innermost) {
  int pc = is_innermost && frame->fused_pc ? frame->fused_pc : frame->pc;
  const Builtin *builtin = frame->body ? frame->body->instructions[pc].builtin : NULL;
  settle_activity(search, builtin && builtin->id == BUILTIN_foreign_call ? IN_C : INTERPRETING);
  Location location = frame->function->statements.items[pc].location;
  if (!is_users_line(counts_as_library(frame->function), location)) return;
  search->found.location = location;
  search->found.source = frame->function->source;
}

// `is_running` tells the instruction that a signal interrupted from a call that is waiting.
static void visit_code(Search *search, uintptr_t address, bool is_running) {
  CodePlace place = jit_place(address);
  const Origin *origin = place.nearby;
  Activity tier = place.is_quick ? IN_QUICK_CODE : IN_OPTIMIZED_CODE;
  bool is_dispatching = !place.code || (origin && origin->is_dispatch);
  settle_activity(search, is_dispatching ? DISPATCHING : is_running ? tier : IN_C);
  if (!search->found.running && search->found.activity != INTERPRETING)
    search->found.running = place.code;
  while (origin && !is_users_line(origin->is_library, origin->location))
    origin = origin->inlined_at;
  if (!origin) return;
  search->found.location = origin->location;
  search->found.source = origin->ir->source;
  search->found.caller = place.code;
}

static Whereabouts finish_search(Search *search, StackWalk walk) {
  enum { DEEPEST = 256 };
  for (int depth = 0; depth < DEEPEST && !search->found.location.file; depth++) {
    StackCall call = next_call(&walk);
    if (call.frame)
      visit_frame(search, call.frame, !search->has_activity);
    else if (call.return_address)
      visit_code(search, call.return_address - 1, false);
    else
      break;
  }
  return search->found;
}

Whereabouts whereabouts_now(void) {
  return finish_search(&(Search){0}, (StackWalk){__builtin_frame_address(0), state.frame});
}

static bool points_into_large_array(const greg_t *registers) {
  enum { LARGE = 128 << 10 };
  for (int i = REG_R8; i < REG_RSP; i++) {
    const void *object = GC_base((void *)registers[i]);
    if (object && GC_size(object) >= LARGE) return true;
  }
  return false;
}

// The linker's names for the bounds of Vitro's own code.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((visibility("hidden"))) extern const char __ehdr_start[], _etext[];

// A function that has not made its link is missing from the chain, and so is the call of it. In
// Vitro's code such a function has pushed nothing. Other libraries may have many frames without
// links, which are searched for a return address; each is 8 bytes off a multiple of 16.
__attribute__((no_sanitize_address)) static void visit_unlinked(Search *search, uintptr_t pc,
                                                                uintptr_t top, StackWalk walk) {
  enum { ALIGNMENT = 16, FARTHEST = 16 << 10 };
  bool is_ours = jit_owns(pc) || (pc >= (uintptr_t)__ehdr_start && pc < (uintptr_t)_etext);
  uintptr_t end = top + (is_ours ? sizeof(void *) : FARTHEST);
  const void *bounds[] = {walk.link, walk.frame, script_stack.top};
  for (int i = 0; i < COUNT_OF(bounds); i++)
    if (bounds[i] && (uintptr_t)bounds[i] < end) end = (uintptr_t)bounds[i];
  for (uintptr_t at = top | ALIGNMENT / 2; at < end && !search->found.location.file;
       at += ALIGNMENT) {
    uintptr_t call = *(uintptr_t *)at - 1;
    // Mere data in another library's frame can point into the vast space that is kept for code.
    if (!jit_owns(call) || (!is_ours && !jit_place(call).code)) continue;
    visit_code(search, call, false);
    if (walk.link) return;
  }
}

Whereabouts whereabouts_at_signal(const ucontext_t *context) {
  const greg_t *registers = context->uc_mcontext.gregs;
  uintptr_t pc = (uintptr_t)registers[REG_RIP];
  uintptr_t top = (uintptr_t)registers[REG_RSP];
  if (top < script_stack.floor || top >= (uintptr_t)script_stack.top) return (Whereabouts){IN_C};
  StackWalk walk = {as_link((uintptr_t)registers[REG_RBP], top - 1), state.frame};
  Search search = {0};
  if (jit_owns(pc)) {
    search.found.has_large_array = points_into_large_array(registers);
    visit_code(&search, pc, true);
  }
  visit_unlinked(&search, pc, top, walk);
  return finish_search(&search, walk);
}
