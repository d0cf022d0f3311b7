// What the files of emission share. See emit.c.
#pragma once

#include "lang/lower/term.h"

// What becomes of a term's value.
typedef struct {
  enum {
    TO_NOWHERE,
    TO_OPERAND,  // an operand that later calls cannot change, and whose reading cannot throw
    TO_NEXT_USE, // any operand: it is used before anything else happens
    TO_SLOT,
    TO_CALLER,
  } kind;
  int slot;
} Destination;

#define TO(kind) ((Destination){TO_##kind, 0})

// A place that jumps lead forward to. All zeroes is a new label.
typedef struct {
  LIST(int) jumps;
} Label;

// An enclosing loop, `try` or the like, which may have work to do when a jump or return leaves it.
typedef struct Enclosure Enclosure;

typedef struct {
  int statement;
  const Jump *label;
} Goto;

typedef struct {
  Lowering *l;
  Lambda *lambda;
  IrFunction *function;
  LIST(bool) is_reassigned; // for each slot
  Map global_indices;       // Symbol -> 1 + its index in the function's globals
  int nothing_index;        // 1 + its index in the constants
  Map outer_indices;        // a captured Variable -> 1 + its field, static or temporary
  Operand own_type;
  Location location;
  bool is_reachable; // statements are dropped while this is false
  int handler, loop_depth;
  Enclosure *enclosure;
  LIST(Goto) gotos;
} Emitter;

static inline bool has_labels(const Emitter *e) { return e->lambda->labels.count > 0; }

// emit.c
// The result means something only for TO_OPERAND and TO_NEXT_USE.
Operand emit_term(Emitter *e, Term *term, Destination destination);
// Evaluates terms from left to right, and leaves room for `extra` more operands after theirs.
Operand *emit_operands(Emitter *e, TermList terms, int extra);
// Sends a value to its destination. It `is_volatile` if it matters when it is read: a global may
// change, and reading a slot that may be unset can throw.
Operand deliver(Emitter *e, Operand value, bool is_volatile, Destination destination);
// Appends a statement, which keeps `operands`, and returns its result.
Operand add_statement(Emitter *e, Opcode op, int target, Operand *operands, int count);
Operand add_unary(Emitter *e, Opcode op, int target, Operand operand);
Operand add_builtin_call(Emitter *e, Symbol *name, const Operand *args, int count);
#define CALL_BUILTIN(e, name, ...)                                                                 \
  add_builtin_call(e, SYM(name), (Operand[]){__VA_ARGS__},                                         \
                   (int)(sizeof((Operand[]){__VA_ARGS__}) / sizeof(Operand)))
Operand constant_operand(Emitter *e, Node *value);
Operand nothing_operand(Emitter *e);
Operand global_operand(Emitter *e, void *module, Symbol *name);
#define CORE_OPERAND(e, name) global_operand(e, (e)->l->options->host->core, SYM(name))
// A new slot, for `variable` or, if that is NULL, for emission's own use.
Operand new_slot(Emitter *e, const Variable *variable);
// Each entry to a scope makes its variables anew.
void enter_scope(Emitter *e, const Scope *scope);
// The value of a variable, through its box if it has one.
Operand variable_value(Emitter *e, Variable *variable);

// emit_control.c
void emit_control(Emitter *e, Term *term, Destination destination);
void emit_return(Emitter *e, Operand value, bool is_volatile);
// Leaves the innermost `count` sheltered terms, for a jump that follows.
void leave_sheltered(Emitter *e, int count);

// emit_goto.c
void emit_label(Emitter *e, Jump *label);
void emit_goto(Emitter *e, const Jump *jump);
// Once a function with labels is emitted, gives its jumps their targets and restores ir.h's rules.
void finish_gotos(Emitter *e);

// emit_function.c
// Where the current function finds a variable's value, or its box.
Operand variable_storage(Emitter *e, Variable *variable);
Operand emit_closure(Emitter *e, Closure *closure);
Operand emit_definition(Emitter *e, Term *term);
void emit_latest_world(Emitter *e);
