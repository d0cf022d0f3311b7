// The JIT, from the top: what runtime/object/upcalls.h asks for, as calls of the stages in turn.
//
//     infer -> optimize -> codegen -> llvm_opt -> llvm_emit -> link
#include "jit/codegen/codegen.h"
#include "jit/codegen/rep.h"
#include "jit/effort.h"
#include "jit/notes.h"
#include "jit/opt/optimize.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/interp/interpret.h"
#include "runtime/interp/tier.h"
#include "runtime/natives/fields.h"
#include "runtime/object/log.h"
#include "runtime/object/vector.h"

typedef struct {
  Code *code;
  ListingKind wanted;
  const char *listing;
  RemarkList remarks;
} Job;

static void run_job(Job *job, void (*action)(Unit *unit, void *job)) {
  const Symbol *name = job->code->instance->body->ir->name;
  with_unit(name ? name->text : "toplevel", action, job);
}

// Returns whether the code may tier up later.
static bool translate(Unit *unit, Code *code) {
  generate_code(unit, code);
  return plan_effort(unit, code);
}

static void *optimized_entry(void *context);

static void translate_and_link(Unit *unit, void *job) {
  Code *code = ((Job *)job)->code;
  TierUp *tier_up = translate(unit, code) ? new_tier_up(unit, code) : NULL;
  note_symptoms(code);
  optimize_unit(unit);
  if (tier_up) add_tier_up_check(unit, optimized_entry, tier_up, &tier_up->trips);
  if (settings.is_interruptible) add_polls(unit);
  Entries entries = link_unit(unit, code);
  settings.is_code_refused = !entries.linked;
  if (!entries.linked) return;
  code->unboxed = entries.unboxed;
  code->boxed = (BoxedEntry)entries.boxed;
  Linked *replaced = code->inferred->linked;
  code->inferred->linked = entries.linked;
  if (replaced)
    code->inferred->tier_up->quick = replaced;
  else
    code->inferred->tier_up = tier_up;
}

static void translate_and_print(Unit *unit, void *context) {
  Job *job = context;
  translate(unit, job->code);
  if (job->wanted != LISTING_LLVM_RAW) optimize_unit(unit);
  job->listing = job->wanted == LISTING_ASSEMBLY ? print_assembly(unit) : print_unit(unit);
}

static void translate_for_remarks(Unit *unit, void *context) {
  Job *job = context;
  translate(unit, job->code);
  job->remarks = optimize_with_remarks(unit);
}

static Value *return_constant(Value **args, int count, Code *code) {
  (void)args, (void)count;
  return code->inferred->result->constant;
}

// `code` is NULL if it is yet to be inferred, and the result is if the system refuses.
static Code *compile_afresh(Instance *instance, Code *code) {
  Instance *outer = state.compiling;
  state.compiling = instance;
  int span = begin_compilation(instance);
  if (!code) code = infer_instance(instance, CODE_GENERAL);
  if (code->inferred->result->constant && code->inferred->is_removable)
    code->boxed = return_constant;
  else
    run_job(&(Job){.code = code}, translate_and_link);
  totals.compiled++;
  end_compilation(span);
  state.compiling = outer;
  return code->boxed ? code : NULL;
}

static Code *compile(Instance *instance, Code *code) {
  return code && code->boxed ? code : compile_afresh(instance, code);
}

// Quick code asks this at each call, since its callers may hold its address.
static void *optimized_entry(void *context) {
  TierUp *tier_up = context;
  Code *code = tier_up->code;
  if (!tier_up->quick && !code->instance->is_discarded && is_due_for_tier_up(tier_up))
    compile_afresh(code->instance, code);
  return tier_up->quick ? code->unboxed : NULL;
}

Code *jit_compile(Instance *instance) {
  return compile(instance, current_code(instance, CODE_GENERAL));
}

void jit_precompile(Instance *instance) {
  CodeList waiting = {0};
  Map seen = {0};
  PUSH(waiting, jit_compile(instance));
  for (int i = 0; i < waiting.count && !settings.is_code_refused; i++) {
    Code *code = waiting.items[i];
    code->instance->native = compile(code->instance, code);
    if (!code->inferred->optimized) continue; // it returns a constant
    FOR_EACH_OP(op, code->inferred->optimized) {
      if (op->kind != OP_DIRECT || map_get(&seen, op->callee)) continue;
      map_put(&seen, op->callee, op->callee);
      PUSH(waiting, op->callee);
    }
  }
}

Value *call_uncompiled(Value **args, int count, Code *code) {
  // Beside the compiled caller an interpreted call is very slow, and inference is already paid for.
  enum { EXTRA_WEIGHT = 7, MOST_EXTRA = 700 };
  int64_t extra = (int64_t)EXTRA_WEIGHT * code->instance->body->ir->statements.count;
  if (extra > MOST_EXTRA) extra = MOST_EXTRA;
  add_hotness(code->instance, extra, extra);
  // A discarded instance's callers may pass its arguments as some earlier limits decided.
  if (code->instance->is_discarded || !is_due_for_compiling(code->instance) ||
      !compile(code->instance, code))
    return interpret(code->instance, args, count);
  code->instance->native = code;
  return code->boxed(args, count, code);
}

Value *jit_return_type(Value *signature) { return infer_return_type(signature, NULL); }

const char *jit_listing(Instance *instance, ListingKind kind) {
  Job job = {.code = infer_instance(instance, CODE_LISTING), .wanted = kind};
  if (kind == LISTING_OPTIMIZED) return print_typed(optimized_ir(job.code), false);
  if (kind < LISTING_OPTIMIZED) {
    int decided = job.code->inferred->decisions.count;
    TypedFunction *function = build_typed(job.code);
    job.code->inferred->decisions.count = decided;
    return print_typed(function, kind == LISTING_UNSTABLE);
  }
  run_job(&job, translate_and_print);
  return job.listing;
}

Value *jit_inferred_type(Instance *instance) {
  return infer_instance(instance, CODE_LISTING)->inferred->result->type;
}

static Value *describe(const char *verdict, const Origin *origin, Value *signature,
                       const char *reason) {
  while (origin->inlined_at) origin = origin->inlined_at;
  Symbol *file = intern(file_name(origin->location));
  return VITRO_STRUCT(Decision, FIELD(verdict, intern(verdict)), FIELD(file, file),
                      FIELD(line, box_int(origin->location.line)), FIELD(signature, signature),
                      FIELD(reason, string_value(reason)));
}

Value *jit_decisions(Instance *instance) {
  Job job = {.code = infer_instance(instance, CODE_LISTING)};
  run_job(&job, translate_for_remarks);
  ValueList rows = {0};
  for (int i = 0; i < job.code->inferred->decisions.count; i++) {
    Decision decision = job.code->inferred->decisions.items[i];
    PUSH(rows, describe(decision.verdict, decision.origin, decision.signature, decision.reason));
  }
  for (int i = 0; i < job.remarks.count; i++)
    PUSH(rows,
         describe("loop", job.remarks.items[i].origin, nothing_value, job.remarks.items[i].text));
  return vector_of(rows);
}

bool jit_owns(uintptr_t address) { return is_code_address(address); }

const Origin *jit_origin(uintptr_t return_address, int64_t compiled) {
  return origin_at(return_address, compiled);
}

void jit_weaken(void) {
  forget_facts();
  forget_reps();
  weaken_units();
}

void jit_weaken_code(Code *code) {
  weaken_list(&code->backedges, is_live_code);
  Map *variants = &code->inferred->variants;
  weaken_map(variants, is_live_code);
  for (int i = 0; i < variants->capacity; i++)
    if (variants->entries[i].key) jit_weaken_code(variants->entries[i].value);
}

void jit_free_unreached(void) { free_unreached_units(); }
