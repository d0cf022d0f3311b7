// Inferring callees: the stack of frames, and recursion.
//
// A call to a function that is still being inferred gets its *guess*, at first "never returns". The
// frames that used a guess are provisional. When the outermost frame of the cycle finishes, it goes
// round again if any guess has grown; otherwise every guess was right, and all become final. For
// `f(n) = n == 0 ? 1 : n * f(n - 1)`, the guesses are Union{}, the constant 1, and Int.
//
// Everything in progress belongs to one Run, so an error in the middle leaves nothing to clean up.
#include "jit/infer/frame.h"
#include "jit/ir/builtin_facts.h"
#include "runtime/dispatch/limits.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

enum {
  MOST_ROUNDS = 12, // of a cycle, before a guess that still grows becomes Any
  MOST_NESTED_VARIANTS = 2,
};

void rely_on(InferenceFrame *frame, CodeList *backedges, WorldRange worlds) {
  Code *code = frame->code;
  narrow_range(&code->worlds, worlds);
  if (!code->instance || map_get(&code->dependencies, backedges)) return;
  PUSH_DROPPING(*backedges, is_obsolete_code, code);
  map_put(&code->dependencies, backedges, backedges);
}

// The facts of a signature's arguments. Variadic ones that are too many to name become one tuple.
static void describe_arguments(const Run *run, Inferred *inferred, const Instance *instance) {
  const IrFunction *ir = instance->body->ir;
  DataType *tuple = (DataType *)unwrap(instance->signature);
  int fixed = ir->argument_count - ir->is_variadic;
  bool is_open = is_variadic(tuple);
  inferred->takes_rest =
      ir->is_variadic && (is_open || tuple->count - fixed > run->limits[LIMIT_tuple_unroll]);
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
    facts[fixed] = tuple_fact(facts + fixed, tuple->count - fixed, run->limits);
  }
  inferred->args = facts;
}

static InferenceFrame *new_frame(Run *run, Instance *instance, CodeKind kind) {
  Code *code = NEW(Code);
  *code = (Code){instance, kind, ALL_WORLDS, .inferred = NEW(Inferred)};
  code->inferred->result = NEVER_FACT;
  describe_arguments(run, code->inferred, instance);
  return duplicate(&(InferenceFrame){run, code}, sizeof(InferenceFrame));
}

static void finish(InferenceFrame *frame) {
  Code *code = frame->code;
  frame->status = FRAME_DONE;
  // Inference carries on past a builtin or a generator that throws, but learns less than it could.
  bool was_hindered = frame->run->exhaustions != exhaustions;
  code->inferred->is_cut = frame->cut_depth < frame->depth || was_hindered;
  if (frame->is_variant || frame->steps) return;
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
  rely_on(caller, &code->backedges, code->worlds);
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

// NULL if the instance has to be inferred, or inferred again.
static Code *known_code(InferenceFrame *caller, Instance *instance) {
  Code *code = instance == caller->run->stepped ? NULL : current_code(instance, caller->run->kind);
  InferenceFrame *frame = code ? NULL : map_get(&caller->run->frames, instance);
  if (frame && frame->status != FRAME_STALE) code = use_frame(caller, frame);
  return code ? use_code(caller, code) : NULL;
}

static void prepare_body(void *instance) { instance_body(instance); }

static Code *infer_afresh(InferenceFrame *caller, Instance *instance) {
  Run *run = caller->run;
  InferenceFrame *frame = map_get(&run->frames, instance);
  // A frame that a cycle goes round again has been paid for.
  if (!frame && (!may_recurse(caller, instance->method) || !may_start_frame(caller))) return NULL;
  // If a generator throws, that is for the running code to find out.
  if (call_fails(prepare_body, instance)) return NULL;
  if (!frame) frame = new_frame(run, instance, run->kind);
  map_put(&run->frames, instance, frame);
  return infer_frame(frame, caller);
}

// A generated method has no one body for the calls that an inexact signature stands for.
static bool has_one_body(Method *method, Value *signature) {
  return !(method_body(method)->ir->flags & FUNCTION_GENERATED) || is_exact_signature(signature);
}

static void prepare_twin(void *instance) { unchecked_instance(instance); }

// NULL if the method has no one body for these calls, or its generator throws.
static Instance *callee_instance(Method *method, Value *signature, Value **type_vars,
                                 bool is_inbounds) {
  if (!has_one_body(method, signature)) return NULL;
  Instance *instance = instance_for(method, signature, type_vars);
  if (is_inbounds && !instance->unchecked) call_fails(prepare_twin, instance);
  return is_inbounds ? instance->unchecked : instance;
}

Code *infer_callee(InferenceFrame *caller, const Match *match, bool is_inbounds) {
  if (!has_name(unwrap(match->signature), name_Tuple)) return NULL;
  Method *method = match->method;
  Instance *instance = callee_instance(method, match->signature, match->type_vars, is_inbounds);
  if (!instance) return NULL;
  Code *code = known_code(caller, instance);
  Value *wider = code ? NULL : limit_growth(caller, match);
  if (wider) {
    instance = callee_instance(method, wider, type_vars_for(method, wider), is_inbounds);
    if (!instance) return NULL;
    code = known_code(caller, instance);
  }
  return code ? code : infer_afresh(caller, instance);
}

bool is_final(const InferenceFrame *caller, const Code *code) {
  const InferenceFrame *frame = map_get(&caller->run->frames, code->instance);
  return !frame || frame->code != code || frame->status == FRAME_DONE;
}

static bool has_arguments(const void *variant, const void *wanted) {
  const Inferred *inferred = ((const Code *)variant)->inferred;
  const Fact *const *args = wanted;
  for (int i = 0; i < inferred->arg_count; i++)
    if (!facts_equal(inferred->args[i], args[i])) return false;
  return true;
}

static bool serves_now(const void *variant, const void *args) {
  return holds_in(((const Code *)variant)->worlds, state.world) && has_arguments(variant, args);
}

static bool is_replaceable(const void *variant, const void *args) {
  return is_obsolete_code(variant) && has_arguments(variant, args);
}

Code *infer_variant(InferenceFrame *caller, Code *general, const Fact **args) {
  uint64_t hash = 0;
  for (int i = 0; i < general->inferred->arg_count; i++) hash = hash_mix(hash, fact_hash(args[i]));
  Map *variants = &general->inferred->variants;
  Code *known = map_find(variants, hash, serves_now, args);
  if (known) return use_code(caller, known);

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
    struct MapEntry *replaced = map_find_entry(variants, hash, is_replaceable, args);
    if (replaced)
      replaced->value = code;
    else
      map_add(variants, hash, code);
  }
  return code;
}

InferenceFrame *new_run(CodeKind kind, Code *asker) {
  Run *run = duplicate(
      &(Run){kind, kind == CODE_QUERY ? default_limits : limits, .exhaustions = exhaustions},
      sizeof(Run));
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

// The twin is known to nothing but `code`, which comes to rely on whatever it does.
void infer_again(Code *code) {
  Phase outer = enter_phase(PHASE_INFER);
  InferenceFrame *bottom = new_run(code->kind, code);
  InferenceFrame *twin = new_frame(bottom->run, code->instance, code->kind);
  twin->is_variant = true;
  code->inferred->analysis = infer_frame(twin, bottom)->inferred->analysis;
  enter_phase(outer);
}

Code *infer_stepwise(Instance *instance, InferenceSteps *steps) {
  instance_body(instance);
  Phase outer = enter_phase(PHASE_INFER);
  InferenceFrame *bottom = new_run(CODE_LISTING, NULL);
  InferenceFrame *frame = new_frame(bottom->run, instance, CODE_LISTING);
  frame->steps = steps;
  bottom->run->stepped = instance;
  map_put(&bottom->run->frames, instance, frame);
  Code *code = infer_frame(frame, bottom);
  enter_phase(outer);
  return code;
}
