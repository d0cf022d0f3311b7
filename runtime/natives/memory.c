// What a script may ask of the collector.
#include "runtime/load/purge.h"
#include "runtime/natives/table.h"
#include "runtime/object/collector.h"
#include "runtime/object/error.h"
#include "runtime/object/heap.h"
#include "runtime/object/layout.h"

#include <string.h>

void vitrolib_collect_garbage(void) {
  collect_with_orphans();
  run_finalizers();
}

int64_t vitrolib_live_bytes(void) { return (int64_t)live_bytes(); }

// A mutable object with none of its fields set, for one that they may refer back to.
Value *vitrolib_blank_object(Value *type) { return new_struct((DataType *)type, NULL, 0); }

// For tests: after `to_pass` allocations or stack checks, the next `to_fail` fail. Returns how
// many were still to pass under the last such request.
int64_t vitrolib_inject_fault(Symbol *kind, int64_t to_pass, int64_t to_fail) {
  if (!VITRO_CHECKED) throw_error("only the checking build can inject a fault");
  Fault *fault = kind == SYM("allocation") ? &allocation_fault : &stack_fault;
  int64_t left = fault->to_pass;
  memset(heap.free_lists, 0, sizeof heap.free_lists);
  memset(heap.held_back, 0, sizeof heap.held_back);
  *fault = (Fault){to_pass, to_fail};
  return left;
}
