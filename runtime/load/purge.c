// Purging: freeing the types, methods, code and symbols that a program can never use again.
//
// After `module M ... end` is evaluated a second time, the first M is garbage. But the table of
// types still lists its structs, `show` has its methods, and `sum` has instances for its closures.
// A *purge* is a collection in which all such tables are weak; see object/weak.h. It empties the
// plain caches too.
//
// That costs more than a collection, so it is done only when the live heap has grown by half, and
// there is reason to think that some of it is such garbage. Most scripts never have one.
#include "runtime/load/purge.h"

#include "runtime/builtins/define.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/ffi/signature.h"
#include "runtime/interp/fused.h"
#include "runtime/load/reuse.h"
#include "runtime/object/collector.h"
#include "runtime/object/layout.h"
#include "runtime/object/log.h"
#include "runtime/object/orphans.h"

static bool is_safe_to_purge(void) {
  return state.phase == PHASE_RUN && !state.is_serving && !state.compiling && !is_recording();
}

// Not inline, so that its frame is among those that are wiped before the collection.
__attribute__((noinline)) static void weaken_tables(void) {
  weaken_map(&symbol_table, is_reached);
  weaken_types();
  weaken_layouts();
  weaken_worlds();
  weaken_modules();
  weaken_dispatch();
  forget_fused();
  weaken_definitions();
  forget_closures();
  forget_c_signatures();
  jit_weaken();
}

void purge(void) {
  if (!is_safe_to_purge()) return;
  clear_dead_registers();
  weaken_tables();
  collect_weakly();
  note_purge();
  // What an older world still needs may become an orphan with no further definition.
  if (!has_passed((WorldRange){LIBRARY_WORLD, latest_world - 1})) note_possible_orphan();
  jit_free_unreached();
}

void collect_with_orphans(void) {
  if (may_have_orphans() && is_safe_to_purge())
    purge();
  else
    collect_garbage();
}
