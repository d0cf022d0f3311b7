// The limits that keep inference finite: how many frames may start, and how far a recursion may
// make its types grow. `f(x) = f((x,))` would otherwise be inferred for Int, Tuple{Int},
// Tuple{Tuple{Int}}, and so on for ever.
//
// A result that a limit cut short depends on who was asking, so it must not be kept for other
// callers. The caller's `cut_depth` tells frames.c how far up the stack of frames that holds.
#include "jit/infer/frame.h"

enum {
  FRAMES_PER_BUDGET = 200, // of all methods together
  STACK_FOR_A_FRAME = 512 << 10,
};

void hit_limit(const InferenceFrame *frame, Limit limit) {
  note_limit(limit, frame->code->instance, frame->location);
}

bool may_start_frame(InferenceFrame *caller) {
  if (caller->depth < 0) return true;
  if (caller->run->frames_started < FRAMES_PER_BUDGET * caller->run->limits[LIMIT_infer_budget] &&
      stack_remaining() > STACK_FOR_A_FRAME)
    return true;
  if (!caller->run->is_spent) hit_limit(caller, LIMIT_infer_budget);
  caller->run->is_spent = true;
  caller->cut_depth = 0;
  return false;
}

// A measure of a type that grows when recursion wraps it or lengthens it.
static int64_t bulk_of(Value *type, int levels) {
  type = unwrap(type);
  if (!is_datatype(type)) return 1;
  DataType *nominal = (DataType *)type;
  if (levels == 0 || nominal->count == 0) return nominal->depth.parameters;
  if (nominal->is_uniform) return 1 + nominal->count * bulk_of(parameter(nominal, 0), levels - 1);
  int64_t bulk = 1;
  for (int i = 0; i < nominal->count; i++) bulk += bulk_of(parameter(nominal, i), levels - 1);
  return bulk;
}

// Forgets the arguments that differ from those of the method's last frame.
static Value *widen(const Match *match, Value *previous) {
  DataType *now = (DataType *)match->signature;
  DataType *before = (DataType *)previous;
  if (!is_datatype(match->signature) || !is_datatype(previous) || now->count != before->count ||
      is_variadic(now) || is_variadic(before))
    return match->method->signature;
  Value **types = NEW_ARRAY(Value *, now->count);
  for (int i = 0; i < now->count; i++)
    types[i] = parameter(now, i) == parameter(before, i) ? parameter(now, i) : ANY;
  Value *wider = intersect(tuple_type(types, now->count), match->method->signature);
  return has_name(unwrap(wider), name_Tuple) ? wider : match->method->signature;
}

Value *limit_growth(InferenceFrame *caller, const Match *match) {
  enum { LEVELS_MEASURED = 3 };
  int64_t appearances = 0;
  int64_t growths = 0;
  Value *later = match->signature;
  const InferenceFrame *nearest = NULL;
  const InferenceFrame *outermost = NULL;
  for (const InferenceFrame *frame = caller; frame->depth >= 0; frame = frame->caller) {
    if (frame->code->instance->method != match->method) continue;
    Value *signature = frame->code->instance->signature;
    appearances++;
    growths += bulk_of(later, LEVELS_MEASURED) > bulk_of(signature, LEVELS_MEASURED);
    later = signature;
    outermost = frame;
    if (!nearest) nearest = frame;
  }
  // Peeling a tuple takes a frame per element without growing at all.
  if (!nearest || (growths <= caller->run->limits[LIMIT_type_growth] &&
                   appearances <= caller->run->limits[LIMIT_tuple_unroll] + 8))
    return NULL;
  hit_limit(caller, growths > caller->run->limits[LIMIT_type_growth] ? LIMIT_type_growth
                                                                     : LIMIT_tuple_unroll);
  lower_to(&caller->cut_depth, outermost->depth);
  return widen(match, nearest->code->instance->signature);
}

// A recursion that branches can have exponentially many signatures, of which a run meets few.
bool may_recurse(InferenceFrame *caller, const Method *method) {
  InferenceFrame *outermost = NULL;
  for (InferenceFrame *frame = caller; frame->depth >= 0; frame = frame->caller)
    if (frame->code->instance->method == method) outermost = frame;
  if (!outermost || outermost->recursions++ < caller->run->limits[LIMIT_infer_budget]) return true;
  if (outermost->recursions == caller->run->limits[LIMIT_infer_budget] + 1)
    hit_limit(caller, LIMIT_infer_budget);
  lower_to(&caller->cut_depth, outermost->depth);
  return false;
}
