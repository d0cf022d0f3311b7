// The JIT, from the top: what runtime/interp/jit.h asks for, as calls of the stages in turn.
//
//     infer -> optimize -> codegen -> llvm_opt -> llvm_emit -> link
#include "runtime/interp/jit.h"

#include "jit/codegen/codegen.h"
#include "jit/opt/optimize.h"
#include "runtime/interp/body.h"
#include "runtime/interp/interpret.h"
#include "runtime/interp/limits.h"
#include "runtime/interp/tier.h"

JitOptions jit_options = {2, BOUNDS_AUTO, false};

typedef struct {
  Code *code;
  Unit *unit;
  bool optimizes;
  const char *listing;
} Job;

static bool is_large(const Code *code) {
  return code->inferred->size > limits[LIMIT_function_size];
}

static void translate(Job *job) {
  generate_code(job->unit, job->code);
  if (job->optimizes) optimize_unit(job->unit, is_large(job->code));
}

static void translate_and_link(void *context) {
  Job *job = context;
  translate(job);
  if (jit_options.is_interruptible) add_polls(job->unit);
  Entries entries = link_unit(job->unit, is_large(job->code));
  job->code->unboxed = entries.unboxed;
  job->code->boxed = (BoxedEntry)entries.boxed;
}

static void translate_and_print(void *context) {
  Job *job = context;
  translate(job);
  job->listing = print_unit(job->unit);
}

// LLVM's memory is not collected, so it is freed even after an error.
static void run_job(Job *job, void (*action)(void *)) {
  const Symbol *name = job->code->instance->body->ir->name;
  job->unit = new_unit(name ? name->text : "toplevel");
  const Thrown *thrown = try_call(action, job);
  dispose_unit(job->unit);
  if (thrown) throw_again(thrown->exception, thrown->trace);
}

static Value *return_constant(Value **args, int count, Code *code) {
  (void)args, (void)count;
  return code->inferred->result->constant;
}

static void compile(Code *code) {
  if (code->boxed) return;
  totals.compiled++;
  if (code->inferred->result->constant && code->inferred->is_removable)
    code->boxed = return_constant;
  else
    run_job(&(Job){.code = code, .optimizes = true}, translate_and_link);
}

Code *jit_compile(Instance *instance) {
  Code *code = infer_instance(instance, CODE_GENERAL);
  compile(code);
  return code;
}

Value *call_uncompiled(Value **args, int count, Code *code) {
  if (!is_due_for_compiling(code->instance)) return interpret(code->instance, args, count);
  compile(code);
  code->instance->native = code;
  return code->boxed(args, count, code);
}

Value *jit_return_type(Value *signature) { return infer_return_type(signature, NULL); }

const char *jit_typed_listing(Instance *instance, bool optimize, Value **return_type) {
  Code *code = infer_instance(instance, CODE_LISTING);
  *return_type = code->inferred->result->type;
  return print_typed(optimize ? optimized_ir(code) : build_typed(code));
}

const char *jit_llvm_listing(Instance *instance, bool optimize) {
  Job job = {.code = infer_instance(instance, CODE_LISTING), .optimizes = optimize};
  run_job(&job, translate_and_print);
  return job.listing;
}

bool jit_owns(uintptr_t address) { return is_code_address(address); }

const Origin *jit_origin(uintptr_t return_address) { return origin_at(return_address); }
