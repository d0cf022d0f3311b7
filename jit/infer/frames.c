// Inferring callees: the stack of frames, recursion, and the limits that keep it finite.
//
// A call to a function that is still being inferred gets its *guess*, at first "never returns". The
// frames that used a guess are provisional. When the outermost frame of the cycle finishes, it goes
// round again if any guess has grown; otherwise every guess was right, and all become final.
//
// Everything in progress belongs to one Run, so an error in the middle leaves nothing to clean up.
#include "jit/infer/builtin_facts.h"
#include "jit/infer/frame.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/interp/limits.h"
#include "runtime/object/error.h"
#include "runtime/snoop/log.h"

#include <limits.h>
#include <string.h>

enum {
  NO_DEPTH = INT_MAX,
  MOST_ROUNDS = 12, // of a cycle, before a guess that still grows becomes Any
  MOST_NESTED_VARIANTS = 2,
  FRAMES_PER_BUDGET = 200, // of all methods together
  STACK_FOR_A_FRAME = 512 << 10,
};

struct Run {
  CodeKind kind;
  Map frames; // by instance
  LIST(InferenceFrame *) provisional;
  int64_t frames_started;
  bool is_spent; // no more may start
};

static void lower_to(int *depth, int other) {
  if (other < *depth) *depth = other;
}

void hit_limit(const InferenceFrame *frame, Limit limit) {
  note_limit(limit, frame->code->instance, frame->location);
}

void rely_on(InferenceFrame *frame, CodeList *dependents, WorldRange worlds) {
  narrow_range(&frame->code->worlds, worlds);
  if (!frame->code->instance || map_get(&frame->relied_on, dependents)) return;
  map_put(&frame->relied_on, dependents, dependents);
  PUSH_DROPPING(*dependents, is_obsolete_code, frame->code);
}

// The facts of a signature's arguments. Variadic ones that are too many to name become one tuple.
static void describe_arguments(Inferred *inferred, const Instance *instance) {
  const IrFunction *ir = instance->body->ir;
  DataType *tuple = (DataType *)unwrap(instance->signature);
  int fixed = ir->argument_count - ir->is_variadic;
  bool is_open = is_variadic(tuple);
  inferred->takes_rest =
      ir->is_variadic && (is_open || tuple->count - fixed > limits[LIMIT_tuple_unroll]);
  inferred->arg_count =
      inferred->takes_rest || !ir->is_variadic ? ir->argument_count : tuple->count;
  const Fact **facts = NEW_ARRAY(const Fact *, tuple->count + ir->argument_count);
  for (int i = 0; i < tuple->count || i < fixed; i++) {
    Value *type = parameter(tuple, i < tuple->count ? i : tuple->count - 1);
    if (is_vararg(type)) type = ((Vararg *)type)->element ? ((Vararg *)type)->element : ANY;
    facts[i] = fact_of_type(rewrap(type, instance->signature));
  }
  if (inferred->takes_rest && is_open) {
    const Fact *element = facts[tuple->count - 1];
    for (int i = fixed; i < tuple->count; i++) element = join_facts(element, facts[i]);
    Value *rest = vararg_type(element_type(element), NULL);
    facts[fixed] = fact_of_type(tuple_type(&rest, 1));
  } else if (inferred->takes_rest) {
    facts[fixed] =
        builtin_outcome(&builtins[BUILTIN_tuple], facts + fixed, tuple->count - fixed).fact;
  }
  inferred->args = facts;
}

static InferenceFrame *new_frame(Run *run, Instance *instance, CodeKind kind) {
  Code *code = NEW(Code);
  *code = (Code){instance, kind, ALL_WORLDS, .inferred = NEW(Inferred)};
  code->inferred->result = NEVER_FACT;
  describe_arguments(code->inferred, instance);
  return duplicate(&(InferenceFrame){run, code}, sizeof(InferenceFrame));
}

static void finish(InferenceFrame *frame) {
  Code *code = frame->code;
  frame->status = FRAME_DONE;
  code->inferred->is_cut = frame->cut_depth < frame->depth;
  if (frame->is_variant) return;
  if (code->kind == CODE_GENERAL) {
    code->instance->is_visible = true;
    totals.inferred++;
  }
  if (!code->inferred->is_cut) PUSH_DROPPING(code->instance->codes, is_obsolete_code, code);
}

// The members of a cycle rely on each other, so they hold in the same worlds.
static void finish_cycle(InferenceFrame *head, int first_member) {
  Run *run = head->run;
  InferenceFrame **members = run->provisional.items;
  for (int i = first_member; i < run->provisional.count; i++)
    narrow_range(&head->code->worlds, members[i]->code->worlds);
  for (int i = first_member; i < run->provisional.count; i++) {
    members[i]->code->worlds = head->code->worlds;
    lower_to(&members[i]->cut_depth, head->cut_depth);
    finish(members[i]);
  }
  run->provisional.count = first_member;
  finish(head);
}

static void analyze_and_guess(InferenceFrame *frame, int round) {
  Inferred *inferred = frame->code->inferred;
  frame->cycle_depth = frame->cut_depth = NO_DEPTH;
  frame->guess_changed = false;
  const Fact *result = join_facts(inferred->result, analyze(frame));
  inferred->is_recursive = frame->cycle_depth != NO_DEPTH;
  if (inferred->is_recursive) inferred->is_removable = false; // it may never end
  if (result == inferred->result) return;
  frame->guess_changed |= frame->was_guessed;
  inferred->result = round > MOST_ROUNDS ? ANY_FACT : result;
}

static void run_frame(InferenceFrame *frame, InferenceFrame *caller) {
  check_stack(); // for interrupts
  Run *run = frame->run;
  int first_member = run->provisional.count;
  frame->caller = caller;
  frame->depth = caller->depth + 1;
  frame->status = FRAME_RUNNING;
  run->frames_started++;
  for (;;) {
    analyze_and_guess(frame, ++frame->rounds);
    if (frame->cycle_depth < frame->depth) break;
    if (!frame->guess_changed) {
      finish_cycle(frame, first_member);
      return;
    }
    while (run->provisional.count > first_member)
      run->provisional.items[--run->provisional.count]->status = FRAME_STALE;
  }
  // It is part of a cycle that a caller heads.
  frame->status = FRAME_PROVISIONAL;
  PUSH(run->provisional, frame);
  for (int i = first_member; i < run->provisional.count; i++)
    run->provisional.items[i]->cycle_depth = frame->cycle_depth;
  caller->guess_changed |= frame->guess_changed;
}

// Makes the caller as provisional and as cut short as what it is about to use.
static Code *use_frame(InferenceFrame *caller, InferenceFrame *frame) {
  if (frame->status != FRAME_DONE) {
    frame->was_guessed |= frame->status == FRAME_RUNNING;
    lower_to(&caller->cycle_depth,
             frame->status == FRAME_RUNNING ? frame->depth : frame->cycle_depth);
  }
  if (frame->status != FRAME_RUNNING && frame->cut_depth < frame->depth)
    lower_to(&caller->cut_depth, frame->cut_depth);
  return frame->code;
}

static Code *use_code(InferenceFrame *caller, Code *code) {
  rely_on(caller, &code->dependents, code->worlds);
  return code;
}

static Code *infer_frame(InferenceFrame *frame, InferenceFrame *caller) {
  Symbol *kind = frame->is_variant ? SYM("constants") : SYM("infer");
  int span =
      begin_span((Event){kind, .instance = frame->code->instance, .location = caller->location});
  run_frame(frame, caller);
  end_span(span);
  return use_code(caller, use_frame(caller, frame));
}

static bool may_start_frame(InferenceFrame *caller) {
  if (caller->depth < 0) return true;
  if (caller->run->frames_started < FRAMES_PER_BUDGET * limits[LIMIT_infer_budget] &&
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
  if (levels == 0 || nominal->count == 0) return nominal->depth;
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

// The signature to infer instead, if the method's own recursion keeps producing new ones; or NULL.
static Value *limit_growth(InferenceFrame *caller, const Match *match) {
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
  if (!nearest ||
      (growths <= limits[LIMIT_type_growth] && appearances <= limits[LIMIT_tuple_unroll] + 8))
    return NULL;
  hit_limit(caller, growths > limits[LIMIT_type_growth] ? LIMIT_type_growth : LIMIT_tuple_unroll);
  lower_to(&caller->cut_depth, outermost->depth);
  return widen(match, nearest->code->instance->signature);
}

// NULL if the instance has to be inferred, or inferred again.
static Code *known_code(InferenceFrame *caller, Instance *instance) {
  Code *code = current_code(instance, caller->run->kind);
  InferenceFrame *frame = code ? NULL : map_get(&caller->run->frames, instance);
  if (frame && frame->status != FRAME_STALE) code = use_frame(caller, frame);
  return code ? use_code(caller, code) : NULL;
}

static void prepare_body(void *instance) { instance_body(instance); }

// A recursion that branches can have exponentially many signatures, of which a run meets few.
static bool may_recurse(InferenceFrame *caller, const Method *method) {
  InferenceFrame *outermost = NULL;
  for (InferenceFrame *frame = caller; frame->depth >= 0; frame = frame->caller)
    if (frame->code->instance->method == method) outermost = frame;
  if (!outermost || outermost->recursions++ < limits[LIMIT_infer_budget]) return true;
  if (outermost->recursions == limits[LIMIT_infer_budget] + 1)
    hit_limit(caller, LIMIT_infer_budget);
  lower_to(&caller->cut_depth, outermost->depth);
  return false;
}

static Code *infer_afresh(InferenceFrame *caller, Instance *instance) {
  Run *run = caller->run;
  // A generator needs exact types, and if it throws, that is for the running code to find out.
  bool is_generated = method_body(instance->method)->ir->flags & FUNCTION_GENERATED;
  if (is_generated && !is_exact_signature(instance->signature)) return NULL;
  InferenceFrame *frame = map_get(&run->frames, instance);
  // A frame that a cycle goes round again has been paid for.
  if (!frame && (!may_recurse(caller, instance->method) || !may_start_frame(caller))) return NULL;
  if (call_fails(prepare_body, instance)) return NULL;
  if (!frame) frame = new_frame(run, instance, run->kind);
  map_put(&run->frames, instance, frame);
  return infer_frame(frame, caller);
}

Code *infer_callee(InferenceFrame *caller, const Match *match) {
  if (!has_name(unwrap(match->signature), name_Tuple)) return NULL;
  Instance *instance = instance_for(match->method, match->signature, match->type_vars);
  Code *code = known_code(caller, instance);
  Value *wider = code ? NULL : limit_growth(caller, match);
  if (wider) {
    instance = instance_for(match->method, wider, type_vars_for(match->method, wider));
    code = known_code(caller, instance);
  }
  return code ? code : infer_afresh(caller, instance);
}

bool is_final(const InferenceFrame *caller, const Code *code) {
  const InferenceFrame *frame = map_get(&caller->run->frames, code->instance);
  return !frame || frame->code != code || frame->status == FRAME_DONE;
}

static bool has_arguments(const Code *code, const Fact **args) {
  for (int i = 0; i < code->inferred->arg_count; i++)
    if (!facts_equal(code->inferred->args[i], args[i])) return false;
  return true;
}

Code *infer_variant(InferenceFrame *caller, Code *general, const Fact **args) {
  uint64_t hash = 0;
  for (int i = 0; i < general->inferred->arg_count; i++) hash = hash_mix(hash, fact_hash(args[i]));
  const void *key = (const void *)(uintptr_t)(hash | 1);
  Code *first = map_get(&general->inferred->variants, key);
  for (Code *code = first; code; code = code->inferred->next_variant)
    if (holds_in(code->worlds, state.world) && has_arguments(code, args))
      return use_code(caller, code);

  int nesting = 0;
  for (const InferenceFrame *frame = caller; frame->depth >= 0; frame = frame->caller)
    nesting += frame->is_variant && frame->code->instance == general->instance;
  if (nesting >= MOST_NESTED_VARIANTS || !may_start_frame(caller)) return NULL;
  CodeKind kind = general->kind == CODE_GENERAL ? CODE_CONSTANTS : general->kind;
  InferenceFrame *frame = new_frame(caller->run, general->instance, kind);
  frame->is_variant = true;
  frame->code->inferred->args = args;
  Code *code = infer_frame(frame, caller);
  if (frame->status == FRAME_DONE && !code->inferred->is_cut) {
    while (first && is_obsolete_code(first)) first = first->inferred->next_variant;
    code->inferred->next_variant = first;
    map_put(&general->inferred->variants, key, code);
  }
  return code;
}

// The frame below all others, which stands for whoever asked. Its code has no instance if nobody
// is to depend on the answer.
static InferenceFrame *new_run(CodeKind kind, Code *asker) {
  Run *run = duplicate(&(Run){.kind = kind}, sizeof(Run));
  InferenceFrame bottom = {run, asker ? asker : NEW(Code), .depth = -1};
  return duplicate(&bottom, sizeof bottom);
}

Code *infer_instance(Instance *instance, CodeKind kind) {
  Code *code = current_code(instance, kind);
  if (code) return code;
  instance_body(instance);
  Phase outer = enter_phase(PHASE_INFER);
  code = infer_afresh(new_run(kind, NULL), instance);
  enter_phase(outer);
  return code;
}

typedef struct {
  Value *signature;
  Code *asker;
  Value *answer;
} Query;

static void answer_query(void *context) {
  Query *query = context;
  query->answer = infer_signature(new_run(CODE_QUERY, query->asker), query->signature)->type;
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
  // Within a query, an answer that rests on a guess or a limit may not be the one given at run
  // time.
  int cycle_depth = frame->cycle_depth;
  int cut_depth = frame->cut_depth;
  frame->cycle_depth = frame->cut_depth = NO_DEPTH;
  Value *answer = infer_signature(frame, signature)->type;
  bool is_sure = frame->cycle_depth == NO_DEPTH && frame->cut_depth == NO_DEPTH;
  lower_to(&frame->cycle_depth, cycle_depth);
  lower_to(&frame->cut_depth, cut_depth);
  return is_sure ? fact_of_value(answer) : fact_of_type(name_Type->wrapper);
}
