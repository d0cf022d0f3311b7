// Answering return_type(), the one place where inference shows in a program's result.
//
// The answer must not depend on the tier or the limits in force. So a query is a run of its own,
// under the default limits, whose code is kept apart from what the compiler uses.
#include "jit/infer/frame.h"
#include "runtime/object/error.h"

#include <string.h>

typedef struct {
  Value *signature;
  Code *asker;
  Value *answer;
} Query;

static void answer_query(void *context) {
  Query *query = context;
  int64_t before = exhaustions;
  query->answer = infer_signature(new_run(CODE_QUERY, query->asker), query->signature)->type;
  if (exhaustions != before) throw_latest_exhaustion(); // the answer may be too wide
}

Value *infer_return_type(Value *signature, Code *asker) {
  int64_t in_force[LIMIT_COUNT];
  memcpy(in_force, limits, sizeof limits);
  memcpy(limits, default_limits, sizeof limits);
  Query query = {signature, asker, NULL};
  Phase outer = enter_phase(PHASE_INFER);
  const Thrown *thrown = try_call(answer_query, &query);
  enter_phase(outer);
  memcpy(limits, in_force, sizeof limits);
  if (thrown) throw_again(thrown->exception, thrown->trace);
  return query.answer;
}

const Fact *infer_query(InferenceFrame *frame, Value *signature) {
  if (frame->run->kind != CODE_QUERY)
    return fact_of_value(infer_return_type(signature, frame->code));
  // Within a query, an answer that rests on a guess or a limit may differ at run time.
  int cycle_depth = frame->cycle_depth;
  int cut_depth = frame->cut_depth;
  frame->cycle_depth = frame->cut_depth = NO_DEPTH;
  Value *answer = infer_signature(frame, signature)->type;
  bool is_sure = frame->cycle_depth == NO_DEPTH && frame->cut_depth == NO_DEPTH;
  lower_to(&frame->cycle_depth, cycle_depth);
  lower_to(&frame->cut_depth, cut_depth);
  return is_sure ? fact_of_value(answer) : fact_of_type(name_Type->wrapper);
}
