// The JIT, from the top: what runtime/object/upcalls.h asks for, as calls of the stages in turn.
//
//                                    +-> quick code ------------+
//     infer -> optimize -> codegen --+                          +-> link
//                                    +-> llvm_opt -> llvm_emit -+
#include "jit/codegen/codegen.h"
#include "jit/codegen/rep.h"
#include "jit/link/link.h"
#include "jit/opt/optimize.h"
#include "jit/tier/notes.h"
#include "jit/tier/optimizer.h"
#include "jit/tier/tier_up.h"
#include "lang/base/stub.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/limits.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/interp/tier.h"

// Compiled callers inline a small library method, so its own machine code serves only dynamic
// calls, whose dispatch and boxing cost more than it does.
static bool is_minor(Code *code) {
  return !code->inferred->has_loop && code->instance->method->is_library &&
         !code->inferred->is_recursive && !(code->instance->body->ir->flags & FUNCTION_NOINLINE) &&
         code->inferred->inline_cost <= limits[LIMIT_inline_cost];
}

// Past the limit function_size, code has to earn LLVM's time in every mode.
static bool optimize_at_once(Code *code, const LirFunction *function) {
  if (lir_size(function) <=
      limits[LIMIT_function_size] * (code->inferred->has_loop ? LOOP_ALLOWANCE : 1))
    return install_optimized(code, function, is_minor(code));
  note_limit(LIMIT_function_size, code->instance, code->instance->body->ir->location);
  return false;
}

static void give_unboxed_entry(Code *code, bool is_optimized) {
  const LirFunction *function = generate_code(code);
  note_symptoms(code);
  if (!is_optimized || !optimize_at_once(code, function)) install_quick(code, function);
  if (code->inferred->linked && !may_be_inlined(code)) code->inferred->optimized = NULL;
}

// For the small functions that only pass a call on. NULL if the system refuses.
static Linked *link_wrapper(LirFunction *(*generate)(Code *code), Code *code) {
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  const LirFunction *function = generate(code);
  const Image *image = compile_quickly(function, false).image;
  end_stage(stage);
  return link_image(image, function, code);
}

static void give_boxed_entry(Code *code) {
  if (code->boxed || !code->tier) return;
  Linked *linked = code->inferred->boxed_entry = link_wrapper(generate_boxed_entry, code);
  if (linked) code->boxed = (BoxedEntry)linked->entry;
}

static Value *return_constant(Value **args, int count, Code *code) {
  (void)args, (void)count;
  return code->inferred->result->constant;
}

typedef enum { FOR_DIRECT_CALL, FOR_BOXED_CALL, FOR_PRECOMPILE } Purpose;

// `code` is NULL if it is yet to be inferred.
static Code *compile(Instance *instance, Code *code, Purpose purpose) {
  Compilation compilation = begin_compilation(instance);
  if (!code) code = infer_instance(instance, CODE_GENERAL);
  if (purpose != FOR_DIRECT_CALL && code->inferred->result->constant &&
      code->inferred->is_removable) {
    code->boxed = return_constant;
    code->tier = TIER_CONSTANT;
  } else {
    give_unboxed_entry(code, purpose == FOR_PRECOMPILE || is_eager(instance));
  }
  if (purpose != FOR_DIRECT_CALL) give_boxed_entry(code);
  make_hot(instance);
  compilation.tier = code->tier;
  end_compilation(compilation);
  return code;
}

Code *jit_compile(Instance *instance) {
  Code *code = current_code(instance, CODE_GENERAL);
  if (!code || !code->tier) code = compile(instance, code, FOR_BOXED_CALL);
  give_boxed_entry(code);
  return code->boxed ? code : NULL;
}

static Code *precompile(Instance *instance, Code *code) {
  if (!code || !code->tier) return compile(instance, code, FOR_PRECOMPILE);
  if (code->tier != TIER_QUICK) return code;
  Compilation compilation = begin_tier_up(code);
  optimize_at_once(code, quick_lir(code));
  compilation.tier = code->tier;
  end_compilation(compilation);
  return code;
}

void jit_precompile(Instance *instance) {
  CodeList waiting = {0};
  Map seen = {0};
  PUSH(waiting, precompile(instance, current_code(instance, CODE_GENERAL)));
  give_boxed_entry(waiting.items[0]);
  for (int i = 0; i < waiting.count && !settings.is_code_refused; i++) {
    Code *code =
        i == 0 ? waiting.items[0] : precompile(waiting.items[i]->instance, waiting.items[i]);
    for (int k = 0; k < code->inferred->callees.count; k++) {
      Code *callee = code->inferred->callees.items[k];
      if (!map_get(&seen, callee)) PUSH(waiting, callee);
      map_put(&seen, callee, callee);
    }
  }
}

// A stand-in has to be made under the limits that its callers were compiled with.
void jit_prepare_to_discard(Code *code) {
  Inferred *inferred = code->inferred;
  if (inferred->abi && !inferred->linked && !inferred->stand_in)
    inferred->stand_in = link_wrapper(generate_stand_in, code);
}

// Inference is already paid for, and what remains costs less than the interpreter's first call.
void *choose_entry(Code *code);
void *choose_entry(Code *code) {
  Inferred *inferred = code->inferred;
  if (!code->instance->is_discarded && may_compile())
    compile(code->instance, code, FOR_DIRECT_CALL);
  if (inferred->linked) return code->unboxed;
  if (!inferred->stand_in) inferred->stand_in = link_wrapper(generate_stand_in, code);
  if (!inferred->stand_in) throw_error("the system no longer lets this process make machine code");
  return inferred->stand_in->entry;
}
ENTRY_STUB(enter_uncompiled, choose_entry);

void *jit_trampoline(const Signature *signature, TrampolineHandler handler, void *context,
                     const void **owner) {
  const LirFunction *function = generate_trampoline(signature, handler, context);
  Linked *linked = link_image(compile_quickly(function, false).image, function, NULL);
  *owner = linked;
  return linked ? linked->entry : NULL;
}

// Nothing may stop a kernel, so it neither counts nor polls.
static Linked *link_for_kernel(const LirFunction *function) {
  Request *request = new_request(function, NULL);
  request->is_interruptible = false;
  const Image *image = optimize_here(request);
  Linked *linked =
      link_image(image ? image : compile_quickly(function, false).image, function, NULL);
  if (!linked) throw_error("the system does not let this process make machine code");
  return linked;
}

KernelCode jit_kernel_version(Instance *instance) {
  Compilation compilation = begin_compilation(instance);
  Code *code = infer_instance(instance, CODE_GENERAL);
  KernelVersion *version = NEW(KernelVersion);
  add_kernel_function(version, (KernelFunction){.code = code});
  // LLVM is not asked until all of them have passed.
  LIST(const LirFunction *) functions = {0};
  for (int i = 0; i < version->functions.count; i++)
    PUSH(functions, generate_kernel_function(version, version->functions.items[i]));
  for (int i = 0; i < functions.count; i++) {
    KernelFunction *function = version->functions.items[i];
    function->linked = link_for_kernel(functions.items[i]);
    function->entry = function->linked->entry;
  }
  compilation.tier = TIER_OPTIMIZED;
  end_compilation(compilation);
  return (KernelCode){version->functions.items[0]->entry, version, &code->worlds};
}

KernelCode jit_kernel_gate(Instance *instance, Value *adapter, const Signature *signature,
                           void *entry) {
  Code *code = current_code(instance, CODE_GENERAL);
  Linked *linked = link_for_kernel(generate_gate(code, adapter, signature, entry));
  return (KernelCode){linked->entry, linked};
}

Value *jit_return_type(Value *signature) { return infer_return_type(signature, NULL); }

void jit_weaken(void) {
  forget_facts();
  forget_reps();
  jit_abandon_jobs(); // or they would keep their code alive
  weaken_linked();
}

void jit_weaken_code(Code *code) {
  weaken_list(&code->backedges, is_live_code);
  Map *variants = &code->inferred->variants;
  weaken_map(variants, is_live_code);
  for (int i = 0; i < variants->capacity; i++)
    if (variants->entries[i].key) jit_weaken_code(variants->entries[i].value);
}

void jit_free_unreached(void) { free_unreached_code(); }
