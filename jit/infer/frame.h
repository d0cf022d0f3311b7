// The state of an inference in progress, shared by the files of jit/infer.
#pragma once

#include "jit/infer/infer.h"
#include "jit/infer/slots.h"
#include "runtime/dispatch/body.h"
#include "runtime/dispatch/limits.h"

// How a body's statements divide into basic blocks: runs that are entered only at the top.
typedef struct FlowGraph {
  int block_count;
  int *first;     // each block's first statement, and then the number of statements
  int *block_of;  // by statement, as are the rest
  int *last_user; // the last block that uses the statement's result
  bool *is_cold;  // a call on the way to a throw, which is left dynamic
  World world;    // in which those calls were found
} FlowGraph;
const FlowGraph *flow_graph_of(Body *body);

typedef struct {
  Slots entry;
  bool is_reached, is_dirty;
  int visits;
  int stop;                  // the statement that never completes, or the end of the block
  bool falls_through, jumps; // which ways a branch may go
} BlockState;

// What a call turned out to be. It is dynamic if none of the last four is set.
typedef struct {
  const Fact *fact;
  bool is_removable;
  const Fact **spread; // for a splat, each iterable as a tuple: the call is made on their elements
  const Builtin *builtin;
  const Plan *plan;
  Code *gathering;  // the callee of a splat, whose `args...` is the end of the last tuple as it is
  Binding *binding; // a read of a module's global
} Finding;

typedef struct Analysis {
  Body *body;
  const FlowGraph *graph;
  Value **statics;
  BlockState *blocks;
  Finding *findings;    // by statement
  const Fact **globals; // by index in the IR; NULL until read
  bool *is_checked;     // by slot: somewhere it is read while it may be unset
  // Assignments whose values can reach the same point form a web, and each web becomes a variable
  // with its own type. This is a union-find forest over statements, and then arguments.
  int *webs;
} Analysis;
int web_of(const Analysis *analysis, int source);

// One request to infer, and everything that it has in progress.
typedef struct {
  CodeKind kind;
  const int64_t *limits; // those in force, or for a query the defaults
  Map frames;            // by instance
  LIST(struct InferenceFrame *) provisional;
  int64_t frames_started;
  bool is_spent;           // no more may start
  int64_t exhaustions;     // how many there had been when it began; see error.h
  const Instance *stepped; // is inferred even if it has code; or NULL
} Run;

enum { NO_DEPTH = INT32_MAX }; // deeper than any frame

static inline void lower_to(int *depth, int other) {
  if (other < *depth) *depth = other;
}

typedef struct InferenceFrame {
  Run *run;
  Code *code;
  struct InferenceFrame *caller;
  int depth, rounds;
  int64_t recursions; // frames of the same method that were started above this one
  Location location;  // of the statement being inferred
  enum { FRAME_RUNNING, FRAME_PROVISIONAL, FRAME_STALE, FRAME_DONE } status;
  int cycle_depth;    // of the outermost running frame whose guess this one used
  int cut_depth;      // of the outermost frame because of which a limit was hit
  bool was_guessed;   // a caller used its result before it was final
  bool guess_changed; // and, here or in a callee, that result then grew
  bool is_variant;
  InferenceSteps *steps; // if they are wanted
} InferenceFrame;

// flow.c: infers the frame's body once, and returns what it may return.
const Fact *analyze(InferenceFrame *frame);
// The fact of an operand that has a value.
const Fact *operand_fact(InferenceFrame *frame, Slots slots, Operand operand);
const Fact *global_fact(InferenceFrame *frame, Binding *binding);
const Fact *static_fact(const Analysis *analysis, int index);

// narrow.c: narrows `slots`, given that the condition of the branch at statement `at` is `truth`.
// Returns false if that cannot be.
bool assume(InferenceFrame *frame, Slots *slots, int at, bool truth);

// calls.c
Finding infer_call(InferenceFrame *frame, const Fact **args, int count, bool is_inbounds);
// What the methods that fit `signature` return.
const Fact *infer_signature(InferenceFrame *frame, Value *signature);

// frames.c
// The frame below all others, which stands for whoever asked. Its code has no instance if nobody
// is to depend on the answer.
InferenceFrame *new_run(CodeKind kind, Code *asker);
// Makes the frame's code hold only as long as `worlds`, and end when `backedges` are invalidated.
void rely_on(InferenceFrame *frame, CodeList *backedges, WorldRange worlds);
// The callee's code, whose result may still be a guess; or NULL if nothing can be known. Its
// signature is wider than the match's if a limit was hit.
Code *infer_callee(InferenceFrame *caller, const Match *match, bool is_inbounds);
// `general` inferred again for these more precise arguments, or NULL.
Code *infer_variant(InferenceFrame *caller, Code *general, const Fact **args);
// Whether the code is final, and not waiting for a cycle to settle.
bool is_final(const InferenceFrame *caller, const Code *code);

// budget.c
void hit_limit(const InferenceFrame *frame, Limit limit);
// Whether the budget allows one more frame: of any method, and of one that may be recursing.
bool may_start_frame(InferenceFrame *caller);
bool may_recurse(InferenceFrame *caller, const Method *method);
// The signature to infer instead, if the method's own recursion keeps producing new ones; or NULL.
Value *limit_growth(InferenceFrame *caller, const Match *match);

// query.c: the fact of return_type(signature).
const Fact *infer_query(InferenceFrame *frame, Value *signature);
