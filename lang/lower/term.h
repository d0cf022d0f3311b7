// Terms: the small core language between syntax and IR, and the state that lowering's passes share.
//
// A term is still a tree, but of few kinds. So the meaning of each construct is written once, as a
// term, and the later passes need no case for it. `&&`, `||` and `?:` are all a TERM_IF:
//
//     source    k(x) = x > 0 && g(x)
//     syntax    (&& (call > x 0) (call g x))
//     term      IF(CALL(>, x, 0), CALL(g, x), false)
//     IR        0  %0 = >(x, 0)
//               1  goto 4 unless %0
//               2  %2 = g(x)
//               3  return %2
//               4  return false
//
// In that term `x` and `g` are each a TERM_NAME, until `x` is resolved to a TERM_VARIABLE and `g`
// to a TERM_GLOBAL. The passes are:
//
//   expand    syntax -> syntax   runs macros, and marks each name with the expansion it came from
//   desugar   syntax -> terms    leaves only calls, assignments, scopes, branches and functions
//   resolve   terms, in place    finds each name's variable, and what closures capture
//   emit      terms -> IR        flattens, and makes closures and shared variables explicit
//
// Start reading at lower.c. Each pass visits each node once.
#pragma once

#include "lang/lower/lower.h"

#include <setjmp.h>

typedef struct Term Term;
typedef struct Variable Variable;
typedef struct Scope Scope;
typedef struct Lambda Lambda;
typedef struct Closure Closure;
typedef LIST(Term *) TermList;
typedef LIST(Variable *) VariableList;
typedef LIST(Lambda *) LambdaList;

// One call of a macro. The names in its result are marked with it, which keeps them apart from the
// caller's (*hygiene*). Lowering also makes up names, each with a private Expansion and no home.
struct Expansion {
  void *home;        // where the macro's globals are looked up
  Expansion *parent; // where `esc` leads; NULL for the user's text
  Location location; // of the macro call
  int number;
  Map identities; // Symbol -> an address that stands for that name in this expansion
  Map verbatim;   // the Symbols whose spelling matters, such as keyword parameters
  Term *meaning;  // what a made-up name stands for, unless it is an ordinary variable
};

typedef enum {
  TERM_CONSTANT,     // `node`
  TERM_NAME,         // `node`; resolves to one of the next two
  TERM_GLOBAL,       // `global`
  TERM_VARIABLE,     // `variable`; parts: its declared type, if it has one
  TERM_ONCE,         // parts: a value, computed where this term first occurs and reused after that
  TERM_CALL,         // parts: function, arguments
  TERM_ASSIGN,       // parts: a name, global or variable; the value
  TERM_IS_DEFINED,   // parts: a name, global or variable
  TERM_BOUNDSCHECK,  // see IR_BOUNDSCHECK
  TERM_BLOCK,        // parts: in order; the last gives the value
  TERM_SCOPE,        // `scope`; parts: as for a block
  TERM_IF,           // parts: condition, consequent, alternative
  TERM_LOOP,         // parts: a body to repeat for ever
  TERM_LABELED,      // parts: a body that TERM_EXIT may leave
  TERM_EXIT,         // leaves the enclosing term `labeled`
  TERM_LABEL,        // `jump`: where `@label` stands
  TERM_GOTO,         // `jump`
  TERM_RETURN,       // parts: the value
  TERM_TRY,          // parts: body, catch block, perhaps else block
  TERM_FINALLY,      // parts: body, cleanup
  TERM_GUARDED,      // parts: body, calls to make whenever it is left, except by a throw
  TERM_DEFINE,       // `definition`; resolves to a closure if its name is local. parts: see there
  TERM_CLOSURE,      // `closure`
  TERM_OWN_TYPE,     // in a signature: the type of the function being defined
  TERM_DECLARE,      // parts: builtin, name, arguments; calls builtin(module, :name, arguments...)
  TERM_LATEST_WORLD, // see IR_LATEST_WORLD
} TermKind;

// Flags of terms, beside the IR's flags on calls.
enum {
  TERM_IS_OPTIONAL = 1 << 8,  // skip it if its value is unused (a call) or its name local (declare)
  TERM_IS_CONVERTED = 1 << 9, // an assignment whose value has the variable's type already
  TERM_ASSIGNS = 1 << 10,     // resolved: it may assign one of the user's variables
  TERM_MAY_BE_UNSET = 1 << 11 // resolved: a read where it is not definitely assigned
};

// Methods, and the name to add them to. If that is a global, resolve.c gives the TERM_DEFINE one
// part, which yields the function.
typedef struct {
  Node *name; // NULL if the signatures name the function, or there is none
  bool is_anonymous;
  LambdaList methods;
} Definition;

// One end of a `@goto`. Resolution notes what it lies in, outermost first.
typedef struct {
  Node *name;
  TermList scopes;
  TermList sheltered; // the parts of a `try` or the like, which can be entered only at their start
  // From emit, for a label:
  IrFunction *function;
  int statement;
} Jump;

struct Term {
  TermKind kind;
  int flags;
  Location location;
  TermList parts;
  union {
    Node *node;
    GlobalName global;
    Variable *variable; // TERM_ONCE too
    Scope *scope;
    Term *labeled;
    Jump *jump;
    Definition *definition;
    Closure *closure;
  };
};

// A stretch of code, such as a branch or a loop's body, in which an assignment *dominates* all that
// follows it: no path gets there without it. Past the end, it may have been skipped.
typedef struct DominanceInterval DominanceInterval;

typedef enum {
  VARIABLE_LOCAL,
  VARIABLE_ARGUMENT,
  VARIABLE_STATIC,
  VARIABLE_TEMPORARY, // the value of a TERM_ONCE
} VariableKind;

struct Variable {
  VariableKind kind;
  Node *name; // may be NULL
  // From resolve:
  Lambda *owner;
  Node *type;       // as declared
  Closure *closure; // the local function of this name
  int loop_depth;   // of its scope
  int assignments;
  DominanceInterval *definite_in; // it is definitely assigned in the rest of this interval...
  int definite_from;              // ...from this time on resolve.c's clock
  bool is_captured;
  bool is_unsettled; // it may be assigned after a closure is made, so a copy would be stale
  bool may_be_read_unset;
  // From emit:
  bool is_placed;
  Operand place; // holds the value, or the box
};

// The names that a block declares or assigns. Each holds for the whole block, wherever it stands.
struct Scope {
  bool is_soft; // a loop or `try`, which at the prompt may assign a global (Julia's soft scope)
  NodeList locals, globals, assigned;
  NodeList typed;         // `name::Type` forms
  NodeList outer;         // names that must be locals of an enclosing scope
  VariableList variables; // from resolve
};

typedef struct {
  Node *name; // may be NULL
  bool nospecialize;
  bool is_keyword;
  Node *pattern; // see Slot
} Argument;

// One method, or the top-level code, while it is being lowered. It becomes an IrFunction.
struct Lambda {
  Symbol *name;
  Location location;
  int flags;
  bool is_variadic;
  NodeList static_names;
  LIST(Argument) arguments;
  int self;           // which argument is the function: not the first in a keyword method
  TermList signature; // a TERM_ONCE per static name, then a type per argument
  Term *body;         // a TERM_SCOPE
  Map labels;         // a name's identity -> the Jump of its `@label`
  // From resolve:
  int first_goto_at; // on resolve.c's clock, or 0
  Lambda *parent;
  Closure *closure;
  Lambda *signature_code; // in a closure, the function that computes the signature
  bool is_signature;
  VariableList argument_variables, static_variables;
};

// Methods that share their captured variables: a local function, or one global method.
struct Closure {
  Symbol *name;
  bool is_global;
  Variable *variable; // the one it is defined as, or NULL
  Lambda *creator;
  int created_at;
  LambdaList methods;
  VariableList captured;
  VariableList tied; // the outer locals that its signatures mention; see emit_function.c
  Map has_captured, has_tied;
};

typedef struct Indexing Indexing;
typedef struct Structure Structure;

// Where desugaring stands. A construct saves it, changes it and puts it back.
typedef struct {
  Lambda *lambda;
  Scope *scope;
  Term *break_to, *continue_to;
  // With a declared return type. A result is converted after any `try` has been left, so a `return`
  // inside one stores it in `result` and exits `body`.
  Term *return_type, *body;
  Variable *result;
  Indexing *indexing;   // what `end` refers to
  Structure *structure; // what `new` refers to
  int call_flags;
  bool in_simd, in_generator, in_try;
  bool in_type; // a signature or type definition, which must run without calling any method
} Surroundings;

typedef struct {
  const LoweringOptions *options;
  SyntaxError *error;
  jmp_buf on_error;
  Location location;
  Surroundings around;
  NodeList assigned; // every name assigned so far, in any scope
  int expansion_count, hidden_count;
  int results_entered; // how many macros' results surround the tree being expanded
  bool keeps_escapes;  // those that belong to no expansion, which are otherwise an error
  Map *spellings;      // if wanted: a macro's name Node -> the Node that `macroexpand` shows for it
} Lowering;

// The passes.
Node *expand_macros(Lowering *l, Node *tree);
Term *desugar(Lowering *l, Node *node);
void resolve_names(Lowering *l, Lambda *lambda);
IrFunction *emit_lambda(Lowering *l, Lambda *lambda);

_Noreturn void reject(Lowering *l, const char *message);
#define REJECT(l, ...) reject(l, format(__VA_ARGS__))
_Noreturn void reject_unsupported(Lowering *l, const char *feature);
static inline void check_nesting(Lowering *l) {
  if (stack_is_exhausted()) reject(l, "expression is nested too deeply");
}
// Rejects a form with the wrong number of arguments. Later passes rely on this.
void check_arity(Lowering *l, const Node *form);
// A short description of a tree, for a message.
const char *describe_node(const Node *node);

// Names.
// An address that two names share if they have the same spelling and come from the same expansion.
const void *name_identity(const Node *name);
Node *made_up_name(void);
static inline bool is_made_up(const Node *name) {
  return name->expansion && !name->expansion->home;
}
static inline bool is_name(const Node *node, const Symbol *name) {
  return node->kind == NODE_NAME && node->name == name;
}
// `_`, which can be assigned but not read.
bool is_placeholder(const Node *node);
// Another spelling, from the same expansion.
Node *respelled(const Node *name, Symbol *spelling);
// A name that desugars to `term`, which must be a TERM_ONCE or have no parts.
Node *stand_in(Term *term);

// A closure copies what it captures. So a variable that may change afterwards lives in a *box*, a
// mutable cell on the heap, and the closure copies the pointer to that.
static inline bool is_boxed(const Variable *variable) {
  return variable->is_captured && (variable->assignments != 1 || variable->is_unsettled);
}

// Constructors. A term takes the current location.
Term *new_term(Lowering *l, TermKind kind, Term *const *parts, int count);
#define TERM(l, kind, ...)                                                                         \
  new_term(l, kind, (Term *[]){__VA_ARGS__},                                                       \
           (int)(sizeof((Term *[]){__VA_ARGS__}) / sizeof(Term *)))
#define LEAF(l, kind) new_term(l, kind, NULL, 0)
#define BLOCK(l, ...) TERM(l, TERM_BLOCK, __VA_ARGS__)
#define CORE(l, name) global_term(l, (l)->options->host->core, SYM(name))
#define BASE(l, name) global_term(l, (l)->options->host->base, SYM(name))
#define CALL(l, ...) TERM(l, TERM_CALL, __VA_ARGS__)
#define CORE_NODE(l, name) global_node((l)->options->host->core, SYM(name))
#define BASE_NODE(l, name) global_node((l)->options->host->base, SYM(name))

Term *constant_term(Lowering *l, Node *value);
Term *nothing_term(Lowering *l);
Term *int_term(Lowering *l, int64_t value);
Term *bool_term(Lowering *l, bool value);
Term *symbol_term(Lowering *l, Symbol *name);
Term *global_term(Lowering *l, void *module, Symbol *name);
Term *variable_term(Lowering *l, Variable *variable);
// A term that may stand in several places, though `value` is evaluated only at the first. That
// place must come before all the others on every path.
Term *once_term(Lowering *l, Term *value);
// `value` as a `type`: converted unless it is one already.
Term *converted_term(Lowering *l, Term *value, Term *type);
