// Finalizers and weak references, for stdlib/base/memory.
#include "runtime/object/finalizers.h"

#include "runtime/natives/table.h"
#include "runtime/object/adopted.h"
#include "runtime/object/vector.h"

// Returns whether any are due.
bool vitrolib_add_finalizer(Value *function, Value *object) {
  add_finalizer((Finalizer){function, object});
  return due_finalizers > 0;
}

// A vector of each function followed by its object.
static Value *flattened(FinalizerList list) {
  return new_vector((Value **)list.items, 2 * list.count);
}

Value *vitrolib_take_due_finalizers(void) { return flattened(take_due_finalizers()); }

// Those of every object, for `nothing`.
Value *vitrolib_take_finalizers(Value *object) {
  return flattened(take_finalizers_of(object == nothing_value ? NULL : object));
}

void *vitrolib_new_weak_cell(Value *target) { return new_weak_cell(target); }

Value *vitrolib_weak_target(void *cell) { return *(Value **)cell; }

int64_t vitrolib_weak_deaths(void) { return cleared_cells; }

void vitrolib_adopt_block(void *start, int64_t size) { adopt_block(start, (size_t)size); }
