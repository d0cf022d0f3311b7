// Running unobserved; see offstage.h.
#include "runtime/snoop/offstage.h"

#include "runtime/interp/interpret.h"

#include <string.h>

bool is_offstage;

void go_offstage(void (*action)(void *), void *context) {
  if (is_offstage) {
    action(context);
    return;
  }
  pause_clock();
  is_offstage = true;
  State before = begin_service();
  const Thrown *thrown = try_call(action, context);
  end_service(before);
  is_offstage = false;
  resume_clock();
  if (thrown) throw_again(thrown->exception, thrown->trace);
}

bool belongs_offstage(const IrFunction *ir) {
  static const char folder[] = "vitro/snoop/";
  return ir->location.file && !strncmp(ir->location.file->text, folder, sizeof folder - 1);
}

typedef struct {
  Instance *instance;
  Value **args;
  int count;
  Value *result;
} Call;

static void make_call(void *context) {
  Call *call = context;
  call->result = interpret(call->instance, call->args, call->count);
}

Value *interpret_offstage(Instance *instance, Value **args, int count) {
  Call call = {instance, args, count, NULL};
  go_offstage(make_call, &call);
  return call.result;
}
