// Following causes to their symptoms, through an instance and all that it calls; see causes.h.
#include "jit/explain/causes.h"

#include "runtime/dispatch/body.h"
#include "runtime/interp/deoptimization.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/object/error.h"
#include "runtime/object/vector.h"

// Causes are interned, so that a set of them is a list of pointers.
typedef LIST(const Cause *) Causes;

// An operation that a cause makes slow.
typedef struct {
  const Origin *origin; // in the user's code; NULL until a call from there adopts it
  const Cause *cause;
  bool is_dynamic;      // rather than a test of a small union
  const char *obstacle; // that keeps a call of the user's function from being tests; or NULL
} Symptom;
typedef LIST(Symptom) Symptoms;

// What a caller needs to know of a callee.
typedef struct {
  Causes result;
  Symptoms symptoms; // those that are not yet both placed and caused in the user's code
} Summary;

typedef struct {
  Map causes;    // by hash
  Map summaries; // by code
  Symptoms symptoms;
} Inquiry;

// Of one function.
typedef struct {
  Inquiry *inquiry;
  const Code *code;
  TypedFunction *function;
  Map causes; // of operations and variables
  bool has_changed;
} Study;

static bool is_same_line(const Origin *a, const Origin *b) {
  return a == b ||
         (a && b && a->location.file == b->location.file && a->location.line == b->location.line);
}

static bool is_same_cause(const void *known, const void *wanted) {
  const Cause *a = known;
  const Cause *b = wanted;
  return a->kind == b->kind && a->name == b->name && a->argument == b->argument &&
         is_same_line(a->origin, b->origin);
}

static const Cause *intern_cause(Inquiry *inquiry, Cause cause) {
  if (cause.kind == CAUSE_INTENDED) cause = (Cause){CAUSE_INTENDED};
  uint64_t hash =
      hash_mix((uintptr_t)cause.name, cause.origin ? (uint64_t)cause.origin->location.line : 0);
  Cause *known = map_find(&inquiry->causes, hash, is_same_cause, &cause);
  if (!known) map_add(&inquiry->causes, hash, known = duplicate(&cause, sizeof cause));
  return known;
}

static bool add_cause(Causes *causes, const Cause *cause) {
  for (int i = 0; i < causes->count; i++)
    if (causes->items[i] == cause) return false;
  PUSH(*causes, cause);
  return true;
}

static Causes *causes_of(Study *study, const void *value) {
  Causes *causes = map_get(&study->causes, value);
  if (!causes) map_put(&study->causes, value, causes = NEW(Causes));
  return causes;
}

static void blame(Study *study, const void *value, Causes causes) {
  for (int i = 0; i < causes.count; i++)
    study->has_changed |= add_cause(causes_of(study, value), causes.items[i]);
}

static Causes only(Study *study, Cause cause) {
  Causes causes = {0};
  PUSH(causes, intern_cause(study->inquiry, cause));
  return causes;
}

static bool is_in_users_code(const Cause *cause) {
  return cause->origin && !cause->origin->is_library;
}

// What a cause in a callee's summary comes to, at one call.
static Causes at_call(Study *study, const Cause *cause, const Op *call, bool is_result) {
  if (cause->kind == CAUSE_ARGUMENT)
    return *causes_of(study, call->args[cause->argument < call->count ? cause->argument : 0]);
  bool is_adopted = !is_in_users_code(cause) && !call->origin->is_library;
  return only(study, is_adopted ? adopt_cause(cause, call, is_result) : *cause);
}

static const Summary *summarize(Inquiry *inquiry, const Code *code);

typedef LIST(const Summary *) Summaries;

static Summaries callees_of(Study *study, const Op *op) {
  Summaries callees = {0};
  if (op->kind == OP_DIRECT) PUSH(callees, summarize(study->inquiry, op->callee));
  for (int i = 0; op->kind == OP_CALL && op->plan && i < op->plan->cases.count; i++) {
    const Case *one = &op->plan->cases.items[i];
    PUSH(callees, summarize(study->inquiry, one->variant ? one->variant : one->code));
  }
  return callees;
}

static Causes causes_of_args(Study *study, const Op *op, bool *are_stable) {
  Causes causes = {0};
  *are_stable = true;
  for (int i = 0; i < op->count; i++) {
    const Causes *inherited = causes_of(study, op->args[i]);
    *are_stable &= op->args[i]->kind == OP_CONSTANT || is_stable(op->args[i]->fact->type);
    for (int k = 0; k < inherited->count; k++) add_cause(&causes, inherited->items[k]);
  }
  return causes;
}

static void blame_result(Study *study, const Op *op) {
  bool are_stable = false;
  blame(study, op, causes_of_args(study, op, &are_stable));
  Cause limit = op->kind == OP_CALL ? cause_of_limit(op) : (Cause){0};
  if (limit.name) return blame(study, op, only(study, limit));
  Summaries callees = callees_of(study, op);
  for (int i = 0; i < callees.count; i++) {
    const Causes *results = &callees.items[i]->result;
    for (int k = 0; k < results->count; k++)
      if (are_stable || is_in_users_code(results->items[k]))
        blame(study, op, at_call(study, results->items[k], op, true));
  }
  if (are_stable && causes_of(study, op)->count == 0)
    blame(study, op, only(study, cause_at(op, study->code)));
}

static void follow(Study *study, const Op *op) {
  if (op->kind == OP_STORE) return blame(study, op->variable, *causes_of(study, op->args[0]));
  if (!op->fact || is_stable(op->fact->type)) return;
  if (op->kind == OP_LOAD)
    blame(study, op, *causes_of(study, op->variable));
  else if (op->kind == OP_ARGUMENT)
    blame(study, op, only(study, (Cause){CAUSE_ARGUMENT, .argument = op->index}));
  else
    blame_result(study, op);
}

// The stores to a variable, or with NULL the returns.
static OpList givers_of(const Study *study, const Variable *variable) {
  OpList givers = {0};
  FOR_EACH_OP(op, study->function) {
    if (variable ? op->kind == OP_STORE && op->variable == variable : op->kind == OP_RETURN)
      PUSH(givers, op);
  }
  return givers;
}

// Lowering makes up variables, as for `x = c ? 1 : 2.0`. Such a one is called by what it goes to.
static Symbol *name_of_variable(const Study *study, const Op *load) {
  FOR_EACH_OP(op, study->function) {
    if (!load->variable->name && op->kind == OP_STORE && op->args[0] == load)
      return op->variable->name;
  }
  return load->variable->name;
}

// Only once nothing else explains it is a variable itself the cause.
static void blame_first_variable(Study *study) {
  FOR_EACH_OP(op, study->function) {
    if (op->kind != OP_LOAD || is_stable(op->fact->type) || causes_of(study, op)->count > 0)
      continue;
    Cause mixing = cause_of_mixing(givers_of(study, op->variable), op->fact->type,
                                   name_of_variable(study, op), study->code);
    mixing.is_in_loop = study->function->blocks.items[block_]->is_in_loop;
    return blame(study, op->variable, only(study, mixing));
  }
}

static void add_symptom(Study *study, Summary *summary, Symptom symptom) {
  if (symptom.cause->kind == CAUSE_INTENDED) return;
  if (symptom.origin && symptom.origin->is_library) symptom.origin = NULL;
  bool is_settled = symptom.origin && is_in_users_code(symptom.cause);
  Symptoms *list = is_settled ? &study->inquiry->symptoms : &summary->symptoms;
  for (Symptom *it = list->items; it < list->items + list->count; it++) {
    if (it->cause != symptom.cause || !is_same_line(it->origin, symptom.origin)) continue;
    it->is_dynamic |= symptom.is_dynamic;
    it->obstacle = it->obstacle ? it->obstacle : symptom.obstacle;
    return;
  }
  PUSH(*list, symptom);
}

static void add_symptoms(Study *study, Summary *summary, Symptom symptom, Causes causes) {
  for (int i = 0; i < causes.count; i++) {
    symptom.cause = causes.items[i];
    add_symptom(study, summary, symptom);
  }
}

static void pass_symptoms_on(Study *study, Summary *summary, const Summary *callee,
                             const Op *call) {
  for (int i = 0; i < callee->symptoms.count; i++) {
    Symptom symptom = callee->symptoms.items[i];
    if (!symptom.origin) symptom.origin = call->origin;
    add_symptoms(study, summary, symptom, at_call(study, symptom.cause, call, false));
  }
}

// The library has so many methods that nothing else is to be expected of its functions.
static const char *obstacle_to_tests(const Op *call, const Plan *plan) {
  Value *callee = call->args[0]->fact->constant;
  if (!callee || callee->type->name->module->is_library) return NULL;
  if (plan->has_many_methods) return format("more than %d methods fit", MOST_MATCHES);
  return plan->limit ? format("the limit %s is reached", plan->limit->text) : NULL;
}

static void find_symptoms(Study *study, Summary *summary, const Op *op) {
  if (!is_dynamic_op(op) && op->kind != OP_DIRECT) return;
  bool are_stable = false;
  Causes causes = causes_of_args(study, op, &are_stable);
  const Plan *plan = op->kind == OP_CALL ? op->plan : NULL;
  Symptom symptom = {op->origin, .is_dynamic = !plan || !plan->is_exhaustive,
                     .obstacle = plan ? obstacle_to_tests(op, plan) : NULL};
  for (int i = 0; i < op->count; i++) symptom.is_dynamic |= !is_precise(op->args[i]->fact->type);
  add_symptoms(study, summary, symptom, causes);
  Cause own = op->kind == OP_CALL                    ? cause_of_limit(op)
              : op->kind == OP_BUILTIN && are_stable ? cause_at(op, study->code)
                                                     : (Cause){0};
  if (own.name)
    add_symptoms(study, summary, (Symptom){op->origin, .is_dynamic = true}, only(study, own));
  Cause array =
      op->kind == OP_CALL && !op->origin->is_library ? cause_of_allocation(op) : (Cause){0};
  if (array.name) add_symptoms(study, summary, (Symptom){op->origin}, only(study, array));
  Summaries callees = callees_of(study, op);
  for (int i = 0; i < callees.count; i++) pass_symptoms_on(study, summary, callees.items[i], op);
}

static Causes causes_of_result(Study *study) {
  Value *type = study->code->inferred->result->type;
  if (is_stable(type)) return (Causes){0};
  OpList returns = givers_of(study, NULL);
  for (int i = 0; i < returns.count; i++)
    blame(study, study, *causes_of(study, returns.items[i]->args[0]));
  Causes *causes = causes_of(study, study);
  return causes->count ? *causes : only(study, cause_of_mixing(returns, type, NULL, study->code));
}

static const Summary *summarize(Inquiry *inquiry, const Code *code) {
  Summary *summary = map_get(&inquiry->summaries, code);
  if (summary) return summary;
  check_stack();
  map_put(&inquiry->summaries, code, summary = NEW(Summary));
  Study study = {inquiry, code, unoptimized_ir(code), .has_changed = true};
  summary->result = only(&study, (Cause){CAUSE_INTENDED}); // for a recursive call
  while (study.has_changed) {
    study.has_changed = false;
    FOR_EACH_OP(op, study.function) follow(&study, op);
    if (!study.has_changed) blame_first_variable(&study);
  }
  Summary found = {causes_of_result(&study)};
  FOR_EACH_OP(op, study.function) {
    if (!is_cold(study.function->blocks.items[block_])) find_symptoms(&study, &found, op);
  }
  *summary = found;
  return summary;
}

// The call that nobody wrote, which adopts what is left over. It has no place if it is the
// library's.
static const Op *call_of(Study *study, const Code *code) {
  const Inferred *inferred = code->inferred;
  const IrFunction *ir = code->instance->body->ir;
  OpList args = {0};
  for (int i = 0; i < inferred->arg_count; i++)
    PUSH(args, new_op(OP_ARGUMENT, inferred->args[i], NULL, 0));
  Op *call = new_op(OP_CALL, inferred->result, args.items, args.count);
  bool is_library = ((Module *)ir->module)->is_library;
  call->origin =
      duplicate(&(Origin){ir->name, is_library ? (Location){0} : ir->location}, sizeof(Origin));
  for (int i = 1; i < args.count && i < ir->argument_count; i++) {
    Value *type = args.items[i]->fact->type;
    bool is_tuple = has_name(unwrap(type), name_Tuple) && !ir->slots.items[i].nospecialize;
    Symbol *name = is_tuple ? SYM("tuple_unroll") : is_library ? NULL : ir->slots.items[i].name;
    bool is_to_blame = name && !is_stable(type) && (is_tuple || ir->slots.items[i].nospecialize);
    if (is_to_blame)
      blame(study, args.items[i],
            only(study,
                 (Cause){is_tuple ? CAUSE_LIMIT : CAUSE_UNSPECIALIZED, name, call->origin, type}));
  }
  return call;
}

static Value *file_of(const Origin *origin) {
  return VALUE(origin->location.file ? origin->location.file : SYM(""));
}

static Value *symptom_row(const Symptom *symptom) {
#define CAUSE_NAME(id, name) name,
  static const char *const kinds[] = {CAUSE_KINDS(CAUSE_NAME)};
  const Cause *cause = symptom->cause;
  Value *row = VITRO_STRUCT(Instability, FIELD(kind, intern(kinds[cause->kind])),
                            FIELD(name, cause->name), FIELD(file, file_of(cause->origin)),
                            FIELD(line, box_int(cause->origin->location.line)),
                            FIELD(type, string_value(type_name(cause->type))),
                            FIELD(detail, string_value(cause->detail ? cause->detail : "")));
  return VITRO_STRUCT(
      Symptom, FIELD(cause, row), FIELD(file, file_of(symptom->origin)),
      FIELD(line, box_int(symptom->origin->location.line)),
      FIELD(is_dynamic, box_bool(symptom->is_dynamic)),
      FIELD(is_accumulator, box_bool(cause->is_in_loop && mixes_numbers(cause->type))),
      FIELD(was_misguessed, box_bool(cause->binding && !is_worth_guessing(cause->binding))),
      FIELD(obstacle, string_value(symptom->obstacle ? symptom->obstacle : "")));
}

Value *jit_symptoms(Instance *instance) {
  const Code *code = infer_instance(instance, CODE_LISTING);
  Inquiry inquiry = {0};
  Study outside = {&inquiry};
  const Summary *summary = summarize(&inquiry, code);
  const Op *call = call_of(&outside, code);
  Summary rest = {0};
  pass_symptoms_on(&outside, &rest, summary, call);
  for (int i = 0; i < summary->result.count; i++)
    add_symptoms(&outside, &rest, (Symptom){call->origin},
                 at_call(&outside, summary->result.items[i], call, true));
  ValueList rows = {0};
  for (int i = 0; i < inquiry.symptoms.count; i++)
    PUSH(rows, symptom_row(&inquiry.symptoms.items[i]));
  return vector_of(rows);
}
