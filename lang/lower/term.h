// Terms: the small core language between syntax and IR, and the state that lowering's passes share.
//
//   expand    syntax -> syntax   runs macros, and marks each name with the expansion it came from
//   desugar   syntax -> terms    leaves only calls, assignments, scopes, branches and functions
//   resolve   terms, in place    finds each name's variable, and what closures capture
//   emit      terms -> IR        flattens, and makes closures and boxes explicit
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

// Lowering also makes up names of its own, each with a private Expansion that has no home.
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
  TERM_BOUNDSCHECK,  //
  TERM_BLOCK,        // parts: in order; the last gives the value
  TERM_SCOPE,        // `scope`; parts: as for a block
  TERM_IF,           // parts: condition, consequent, alternative
  TERM_LOOP,         // parts: a body to repeat for ever
  TERM_LABELED,      // parts: a body that TERM_EXIT may leave
  TERM_EXIT,         // leaves the enclosing term `labeled`
  TERM_RETURN,       // parts: the value
  TERM_TRY,          // parts: body, catch block, perhaps else block
  TERM_FINALLY,      // parts: body, cleanup
  TERM_GUARDED,      // parts: body; calls that are repeated at each way out of it but a throw
  TERM_DEFINE,       // `definition`; resolves to a closure if its name is local. parts: see there
  TERM_CLOSURE,      // `closure`
  TERM_OWN_TYPE,     // in a signature: the type of the function being defined
  TERM_DECLARE,      // parts: builtin, name, arguments; calls builtin(module, :name, arguments...)
  TERM_LATEST_WORLD, //
} TermKind;

// Flags of terms, beside the IR's flags on calls.
enum {
  TERM_IS_OPTIONAL = 1 << 8,  // skip it if its value is unused (a call) or its name local (declare)
  TERM_IS_CONVERTED = 1 << 9, // an assignment whose value has the variable's type already
  TERM_ASSIGNS = 1 << 10,     // resolved: it may assign one of the user's variables
  TERM_MAY_BE_UNSET = 1 << 11 // resolved: a read that no assignment surely precedes
};

// Methods, and the name to add them to. A global one resolves to the function as its only part.
typedef struct {
  Node *name; // NULL if the signatures name the function, or there is none
  bool is_anonymous;
  LambdaList methods;
} Definition;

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
    Definition *definition;
    Closure *closure;
  };
};

// A stretch of code that runs from its start but may stop anywhere, such as a branch.
typedef struct Region Region;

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
  Region *sure_in; // it surely has a value in the rest of this region...
  int sure_from;   // ...from this time on
  bool is_captured;
  bool is_unsettled; // a closure that copied it could miss an assignment
  bool may_be_read_unset;
  // From emit:
  bool is_placed;
  Operand place; // holds the value, or the box
};

// What a block says about names, wherever in the block it says so.
struct Scope {
  bool is_soft; // a loop or `try`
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

// One method, or the top-level code.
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
  // From resolve:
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
  VariableList tied; // those that signatures mention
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

// A variable that closures share must live in a box.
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
// The first occurrence of the result must come before all others on every path.
Term *once_term(Lowering *l, Term *value);
// `value` as a `type`: converted unless it is one already.
Term *converted_term(Lowering *l, Term *value, Term *type);
