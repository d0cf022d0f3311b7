// Answering return_type(), the one place where inference shows in a program's result.
//
// The answer must not depend on the tier or the limits in force. So a query is a run of its own,
// under the default limits, whose code is kept apart from what the compiler uses.
#include "jit/infer/frame.h"
#include "runtime/object/error.h"

Value *infer_return_type(Value *signature, Code *asker) {
  Phase outer = enter_phase(PHASE_INFER);
  int64_t before = exhaustions;
  Value *answer = infer_signature(new_run(CODE_QUERY, asker), signature)->type;
  if (exhaustions != before) throw_latest_exhaustion(); // the answer may be too wide
  enter_phase(outer);
  return answer;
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
