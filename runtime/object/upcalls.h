// Upcalls: all that a folder asks of the folders above it.
//
// Includes point only downwards, so that each folder can be read knowing only those below. But a
// runtime is circular by nature: looking up a name may load the library, which runs code, which
// looks up names. Each such step upwards is declared here. (lang/ is given callbacks instead.)
#pragma once

#include "runtime/object/trace.h"
#include "runtime/object/world.h"

typedef struct Binding Binding;
typedef struct Code Code;
typedef struct Instance Instance;
typedef struct Signature Signature;
typedef struct TypeName TypeName;
typedef LIST(Code *) CodeList;
struct Deferred;

// dispatch/

// Calls args[0] on the rest of the `count` values.
Value *call(Value **args, int count);
#define CALL(...)                                                                                  \
  call((Value *[]){__VA_ARGS__}, (int)(sizeof((Value *[]){__VA_ARGS__}) / sizeof(Value *)))
// Ends the code at the other end of the backedges, and so on in turn, with world `last`; or throws,
// and ends none. `cause` is an event in the log.
void invalidate(CodeList *backedges, World last, int cause);
// For a purge: whether code has been reached, and can still run.
bool is_live_code(const void *code);

// ffi/

// The builtin foreign_call.
Value *call_foreign(Value **args, int count);

// interp/

// Runs an instance that has no machine code for this world: interprets it, or compiles it first.
Value *run_without_native(Instance *instance, Value **args, int count);
// Runs a function that is not a method: top-level code, or a closure's signature. `deferred` is
// given to the methods that it defines.
Value *interpret_thunk(const IrFunction *ir, World world, Value **args, int count,
                       struct Deferred *deferred);
// Clears the registers that waiting frames will not read again. It may allocate.
void clear_dead_registers(void);

// load/

Value *eval_tree(Module *module, Node *tree, Location location);
Value *node_to_value(const Node *node);
Node *value_to_node(Value *value);
Value *new_expr(Symbol *head, Value *const *args, int count);
// The body that a @generated method makes for an instance.
IrFunction *generate_ir(Instance *instance);
// Gives the binding its value, if its module defines that name.
void library_define(Binding *binding);
bool library_exports(Module *module, Symbol *name);
// Defines the library's methods for calling values of this type, or for constructing them, that a
// call fitting `signature` might use. Its positional arguments start at parameter `first`.
void library_load_methods(TypeName *name, bool constructors, Value *signature, int first);
// Whether an error has cut a definition short, so that some of its methods may be defined again.
bool library_may_repeat(void);
// The full IR of a method that a library statement defined.
IrFunction *lower_deferred(struct Deferred *statement, int ordinal);
// Does nothing while the runtime is in the middle of using its tables, or @snoop is recording.
void purge(void);

// natives/

// The address of one of the runtime's functions that the library calls; or NULL.
void *find_native(const char *name);
// Whether it only reads memory and perhaps allocates, and takes at most four integers or pointers.
bool is_pure_native(const void *function);
// Writes a warning about the script to its standard error.
void write_warning(const char *text);
// Appends a file's bytes. Returns 0, or the `errno` of a failure.
int read_source_file(Text *text, const char *path);

// jit/

// Makes sure that the instance has machine code for the current world, and returns that version.
// Returns NULL if the system does not let the process make code; then may_compile() is false.
Code *jit_compile(Instance *instance);
// The same with optimized code, and for everything that its code calls directly.
void jit_precompile(Instance *instance);
// Installs the code that the worker has finished; and gives up on all that it has not.
void jit_install_finished(void);
void jit_abandon_jobs(void);
// Its instance is about to be discarded, but compiled callers that are running may still call it.
void jit_prepare_to_discard(Code *code);
// A type that holds every result of a call that fits `signature`. It depends only on the methods
// and constants of the current world, not on the limits or on what has been compiled.
Value *jit_return_type(Value *signature);

// A C function with a signature of scalars, which calls `handler` with a place for its result, the
// address of each argument, and `context`. It lasts while `*owner` can be reached. NULL if the
// system refuses.
typedef void (*TrampolineHandler)(void *result, void **addresses, void *context);
void *jit_trampoline(const Signature *signature, TrampolineHandler handler, void *context,
                     const void **owner);

// Machine code for a kernel; see ffi/kernel.c. It lasts while `owner` can be reached.
typedef struct {
  void *entry;
  const void *owner;
  const WorldRange *worlds; // in which it is up to date
} KernelCode;
// The instance is an adapter's, whose one argument is the tuple of C's. These throw if they fail.
KernelCode jit_kernel_version(Instance *instance);
// `entry` is the address of the word that leads to the newest version.
KernelCode jit_kernel_gate(Instance *instance, Value *adapter, const Signature *signature,
                           void *entry);

typedef enum {
  LISTING_VARIABLES, // their types
  LISTING_INFERRED,  // typed IR
  LISTING_UNSTABLE,  // the same, with the values of imprecise type marked
  LISTING_OPTIMIZED,
  LISTING_LLVM_RAW,
  LISTING_LLVM,
  LISTING_ASSEMBLY,
} ListingKind;
// What the compiler once made of an instance; either may be NULL.
typedef struct {
  const struct TypedFunction *typed;
  const struct LirFunction *low_level;
} Made;
// One of the last four kinds, or NULL if `made` lacks it.
struct Listing *jit_listing_of(Made made, ListingKind kind);

// These look at the instance in the current world, and leave its state as it is.
struct Listing *jit_listing(Instance *instance, ListingKind kind);
Value *jit_inferred_type(Instance *instance);
// A vector of the library's Decisions, one for each call in the instance; then one
// with the verdict :loop and no signature for each thing that LLVM says of a loop.
Value *jit_decisions(Instance *instance);
// Vectors of the library's Symptoms and RowWalks; see jit/explain/explain.h.
Value *jit_symptoms(Instance *instance);
Value *jit_row_walks(Instance *instance);
// A named tuple of the `steps` of inferring it afresh, and the `passes` that then optimize it.
Value *jit_explore(Instance *instance);

// Whether a return address is in compiled code, and if so the source that made the call when
// `totals.linked` had this value. That is NULL if the code has been freed since.
bool jit_owns(uintptr_t address);
const Origin *jit_origin(uintptr_t return_address, int64_t linked_so_far);
// What has the instruction at an address. It is safe in a signal handler, unless the phase is link.
typedef struct {
  Code *code; // NULL in a wrapper, which only passes a call on
  bool is_quick;
  const Origin *origin; // or NULL
  const Origin *nearby; // the same, or else that of an instruction just before
} CodePlace;
CodePlace jit_place(uintptr_t address);

// For a purge: before it, for the JIT's own tables and for each code version; and after it.
void jit_weaken(void);
void jit_weaken_code(Code *code);
void jit_free_unreached(void);
