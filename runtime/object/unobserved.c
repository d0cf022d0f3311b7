// Running unobserved; see unobserved.h.
#include "runtime/object/unobserved.h"

#include <string.h>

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

bool is_observer(const IrFunction *ir) {
  static const char folder[] = "vitro/snoop/";
  return ir->location.file && !strncmp(ir->location.file->text, folder, sizeof folder - 1);
}
