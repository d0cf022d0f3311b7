// Running unobserved; see unobserved.h.
#include "runtime/object/unobserved.h"

bool is_unobserved;

void run_unobserved(void (*action)(void *), void *context) {
  if (is_unobserved) {
    action(context);
    return;
  }
  pause_clock();
  is_unobserved = true;
  State before = begin_service();
  const Thrown *thrown = try_call(action, context);
  end_service(before);
  is_unobserved = false;
  resume_clock();
  if (thrown) throw_again(thrown->exception, thrown->trace);
}

static Map observer_files; // a set of symbols

void add_observer_file(Symbol *file) { map_put(&observer_files, file, file); }

bool is_observer(const IrFunction *ir) {
  return ir->location.file && map_get(&observer_files, ir->location.file);
}
