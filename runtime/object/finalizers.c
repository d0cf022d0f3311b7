// Finalizers and weak references; see finalizers.h.
#include "runtime/object/finalizers.h"

#include "runtime/object/module.h"
#include "runtime/object/upcalls.h"
#include "runtime/object/weak.h"

typedef struct {
  Finalizer finalizer;
  bool is_due;
} Entry;

// The collector scans neither list, nor the cells.
static LIST(Entry) entries;
static LIST(Value **) cells;
int due_finalizers;
int64_t cleared_cells;

void add_finalizer(Finalizer finalizer) { PUSH_PLAIN(entries, (Entry){finalizer}); }

static bool is_chosen(const Entry *entry, bool only_due, const Value *object) {
  return only_due ? entry->is_due : !object || entry->finalizer.object == object;
}

// Allocating the result may make more of them due, and those are left for next time.
static FinalizerList take(bool only_due, const Value *object) {
  int count = 0;
  for (int i = 0; i < entries.count; i++) count += is_chosen(&entries.items[i], only_due, object);
  FinalizerList taken = {NEW_ARRAY(Finalizer, count), 0, count};
  int kept = 0;
  for (int i = 0; i < entries.count; i++) {
    Entry entry = entries.items[i];
    if (taken.count < count && is_chosen(&entry, only_due, object)) {
      taken.items[taken.count++] = entry.finalizer;
      due_finalizers -= entry.is_due;
    } else {
      entries.items[kept++] = entry;
    }
  }
  entries.count = kept;
  return taken;
}

FinalizerList take_due_finalizers(void) {
  return due_finalizers ? take(true, NULL) : (FinalizerList){0};
}

FinalizerList take_finalizers_of(const Value *object) { return take(false, object); }

void run_due_finalizers(void) {
  if (!due_finalizers || state.phase != PHASE_RUN || state.is_serving || state.compiling) return;
  CALL(base_value("run_due_finalizers"));
}

Value **new_weak_cell(Value *target) {
  Value **cell = allocate_bytes(sizeof *cell);
  PUSH_PLAIN(cells, cell);
  *cell = target;
  return cell;
}

// A function is marked only afterwards, so one that has captured its object does not keep it alive.
void notice_deaths(void) {
  for (int i = 0; i < cells.count; i++) {
    if (is_reached(*cells.items[i])) continue;
    *cells.items[i] = nothing_value;
    cleared_cells++;
  }
  for (Entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
    if (entry->is_due || is_reached(entry->finalizer.object)) continue;
    entry->is_due = true;
    due_finalizers++;
  }
  for (Entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
    if (!is_reached(entry->finalizer.function)) reach(entry->finalizer.function);
    if (entry->is_due) reach(entry->finalizer.object);
  }
}

static bool is_unreached(const void *cell) { return !is_reached(cell); }

void drop_unreached_cells(void) { drop_items(cells.items, &cells.count, is_unreached); }
