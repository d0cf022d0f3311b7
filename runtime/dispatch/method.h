// Methods, their instances and their code.
//
// A *method* is one definition: `f(x::Real) = ...`. An *instance* is a method specialized for one
// signature: `f(::Int64)`. A *code version* is what the compiler made of an instance. Methods and
// code versions each hold for a range of worlds; see object/world.h.
//
// Whatever the compiler relies on, be it a lookup, a constant or a callee's code, keeps a
// *backedge* to the code that relies on it. A definition follows those to *invalidate* just the
// code that it affects, which is to close its range. Older frames go on using that code.
#pragma once

#include "lang/ir/ir.h"
#include "runtime/dispatch/settings.h"
#include "runtime/object/module.h"
#include "runtime/types/types.h"

typedef struct Body Body;

typedef struct Method {
  Value *signature; // a tuple type that starts with the function's own type
  WorldRange worlds;
  IrFunction *ir;            // without its statements while `deferred` is set
  Value **captured;          // the statics that follow the type variables
  struct Deferred *deferred; // the library statement whose methods[ordinal] is the real IR
  int ordinal;
  bool is_library;
  bool is_unobserved;           // it is @snoop's own; see object/unobserved.h
  bool is_osr_entry;            // the rest of a call from one of its loops; see interp/osr.c
  const struct Method *part_of; // the method that an OSR entry is part of; NULL at top level
  bool has_returned;            // the top-level code that an OSR entry is part of has ended
  bool is_specialized;          // it is on the list of those that have had instances
  Body *body;                   // filled on demand: use method_body()
  ValueList long_tuples;        // the types of those that it is compiled for
  Map by_signature;             // finds the members of `instances`
  LIST(Instance *) instances;   // oldest first
} Method;

// Takes the function and its arguments, as every call in the runtime does.
typedef Value *(*BoxedEntry)(Value **args, int count, Code *code);

typedef enum {
  CODE_GENERAL,   // for all arguments that fit the instance's signature
  CODE_CONSTANTS, // inferred for particular constant arguments, and only ever inlined
  CODE_QUERY,     // inferred to answer return_type(), under fixed limits
  CODE_LISTING,   // inferred to be shown, which must leave no trace on the instances
} CodeKind;

struct Code {
  Instance *instance;
  CodeKind kind;
  WorldRange worlds;
  CodeList backedges;
  Map dependencies; // as keys, the lists of backedges that it is in; this keeps their owners
  Tier tier;
  bool mixes_numbers;        // one of its loops sets a variable that holds several types of number
  BoxedEntry boxed;          // NULL until the interpreter or a dynamic call has needed one
  void *unboxed;             // the entry that direct calls load
  struct Inferred *inferred; // the JIT's
};

struct Instance {
  Method *method; // NULL for top-level code
  Value *signature;
  Value **statics;        // a TypeVar where the signature does not decide one
  Value **bound_statics;  // the same, with NULL there
  Body *body;             // filled on demand: use instance_body()
  bool is_visible;        // it was called, or inferred for a caller, and not merely asked about
  bool is_discarded;      // by reset_instances()
  World discarded_in;     // the last world whose frames may still run its code
  CodeList codes;         // oldest first
  Code *native;           // the compiled version that ran last
  int64_t hotness;        // how much it has been interpreted
  int64_t due_at;         // the hotness at which it is compiled; 0 until worked out
  struct CallSite *sites; // the interpreter's, one for each call in the body
  struct OsrEntry *osr_entries;
  Instance *unchecked; // filled on demand: use unchecked_instance()
};

typedef LIST(Method *) MethodList;

typedef struct {
  MethodList all;
  Map by_type; // to a MethodList
} ArgumentIndex;

// The methods that can be called on one family of types, and the live lookups that searched them.
struct MethodTable {
  MethodList methods;
  // So that thousands of methods need not all be tried, each is also listed under one concrete type
  // in its signature, by position; or in `unindexed`.
  LIST(ArgumentIndex) indexes;
  MethodList unindexed;
  LIST(struct Lookup *) lookups;
  bool is_extended; // it is in `extended_tables`
};
typedef LIST(MethodTable *) TableList;

// The tables of the library's functions and types to which a program has added methods.
extern TableList extended_tables;

// The tables that hold every method a call with this signature could reach, the function's own
// first. There are none if the signature leaves the function open.
TableList tables_for_call(Value *signature);

// Appends the methods of a table, but for some that no call fitting `signature` can fit.
void list_candidates(const MethodTable *table, Value *signature, MethodList *candidates);

// Adds a method from world `method->worlds.first` on. One with an equal signature ends before it.
// After an error, calls go where they did.
void add_method(Method *method);
// Ends one of the program's current methods, in a new world.
void delete_method(Method *method);
// Takes back a method that no lookup has found yet.
void withdraw_method(Method *method);

// The instance for exactly this signature, given the values of the method's type variables.
Instance *instance_for(Method *method, Value *signature, Value **type_vars);
// What a call under @inbounds runs: a twin that skips its @boundscheck blocks, or the instance
// itself if that would change nothing.
Instance *unchecked_instance(Instance *instance);
// The signature that a call with these argument types is compiled for: the same, but wider in
// arguments that the method has no use for knowing.
Value *compiled_signature(Method *method, DataType *arguments);
// Whether a signature names the exact type of every argument.
bool is_exact_signature(Value *signature);
// Whether every call that fits the signature is compiled for the same one: it is exact, but for
// arguments that say @nospecialize.
bool reaches_one_instance(Method *method, Value *signature);
// The newest code version of a kind that holds in the current world, or NULL.
Code *current_code(const Instance *instance, CodeKind kind);
// Forgets all instances, and so all compiled code.
void reset_instances(void);
