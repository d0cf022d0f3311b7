// Which tables a purge makes weak; see purge.h.
#include "runtime/interp/purge.h"

#include "runtime/dispatch/obsolete.h"
#include "runtime/ffi/signature.h"
#include "runtime/interp/define.h"
#include "runtime/interp/jit.h"
#include "runtime/interp/reuse.h"
#include "runtime/interp/stale.h"
#include "runtime/object/collector.h"
#include "runtime/object/layout.h"
#include "runtime/snoop/log.h"

static bool is_safe_to_purge(void) {
  return state.phase == PHASE_RUN && !state.is_serving && !state.compiling && !is_recording();
}

// Not inline, so that its frame is among those that are wiped before the collection.
__attribute__((noinline)) static void weaken_tables(void) {
  weaken_map(&symbol_table, is_reached);
  weaken_types();
  weaken_layouts();
  weaken_modules();
  weaken_dispatch();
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

void vitrolib_collect_garbage(void) {
  if (may_have_orphans() && is_safe_to_purge())
    purge();
  else
    collect_garbage();
  run_finalizers();
}
