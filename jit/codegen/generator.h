// The state of code generation, shared by the files of jit/codegen.
//
//   function.c    a function's blocks, variables and handlers
//   entries.c     how compiled functions call each other, and the wrappers around that
//   calls.c       dynamic and foreign calls
//   builtins.c    builtins that are done inline
//   intrinsics.c  intrinsics, and the tests of a divisor
//   convert.c     from one representation to another, boxing included
//   constants.c   constant data
//   hashing.c     `object_hash`
//   tests.c       `isa` and `===`
//   memory.c      loads, stores and allocation, and what may alias what
//   slots.c       stack slots for large values
//   borrow.c      reading a large value in place
//   tuples.c      making and slicing long tuples
//   trampoline.c  C functions that lead into the runtime
//   kernels.c     functions that need nothing of the runtime
//   checks.c      the checking build's tests of inferred types
//   emit.c        appending instructions
#pragma once

#include "jit/codegen/codegen.h"
#include "jit/codegen/rep.h"

// A value in the code being generated. A constant has no leaves until some representation is asked
// for, and a value that arrived in a box stays in it until then.
typedef struct Val {
  const Rep *rep;
  Reg *leaves;
  Value *constant;
} Val;

// Memory for a large value.
typedef struct {
  DataType *type;
  Reg pointer;
  Label start;      // of the block that asks for it
  LIST(Reg) rivals; // live there, and perhaps pointing to what it gave before
} StackSlot;

typedef struct {
  LirFunction *out;
  Code *code;
  const Op *op;          // being translated; NULL in a wrapper
  const Origin *origin;  // of its calls
  Reg boxed_args;        // stack space for the arguments of boxed calls; 0 until needed
  Reg results;           // where the caller wants them, if they are too many for registers
  Reg *returned;         // by leaf of the result: where the caller wants a large value, or 0
  StackSlot result_slot; // the only one of those, until something is made in it
  LIST(StackSlot) slots;
  Map borrowers; // the operations that read borrowed memory
  Reg unset[LEAF_NONE];
  bool is_cold; // on the way to a throw, where small code beats fast code
  bool is_in_loop;
  Map alias_classes, addresses, origins; // to 1 + their numbers
  Map tables;                            // to their registers
  struct KernelState *kernel;            // NULL in ordinary code
} Generator;

// emit.c
// With its first block begun.
Generator new_generator(const char *name, Code *code);
Reg emit(Generator *g, Lir instruction, const Reg *operands, int count);
#define VALUES(...) (Reg[]){__VA_ARGS__}, (int)(sizeof((Reg[]){__VA_ARGS__}) / sizeof(Reg))
// It moves when another is emitted.
static inline Lir *instruction_of(const Generator *g, Reg reg) { return &g->out->code.items[reg]; }
static inline Leaf leaf_of(const Generator *g, Reg reg) { return instruction_of(g, reg)->leaf; }
static inline Reg operand_of(const Generator *g, Reg reg, int i) {
  return g->out->operands.items[instruction_of(g, reg)->first + i];
}
// 1 + how many other keys the map had when it first met this one.
int number_in(Map *map, const void *key);
Reg constant(Generator *g, Leaf leaf, int64_t number);
Reg int_constant(Generator *g, int64_t number);
Reg int32_constant(Generator *g, int number);
bool is_constant(const Generator *g, Reg reg, int64_t number);
// These keep the object alive for as long as the code. LLVM takes two addresses for two objects, so
// memory that compiled code writes must be reached from just one.
// A listing calls the address by `name`, or by how a value is written.
Reg named_address(Generator *g, const void *object, const char *name);
Reg address_named_by(Generator *g, const void *object, Value *value);
Reg address_of(Generator *g, const void *value);
Reg null_pointer(Generator *g);
#define FUNCTION(function) named_address(g, (void *)(function), #function)
Reg offset_by(Generator *g, Reg pointer, size_t bytes);
Reg stack_space(Generator *g, size_t bytes);
Reg next_parameter(Generator *g, Leaf leaf);
Reg new_lir_variable(Generator *g, Leaf leaf, bool is_volatile);
Reg get_variable(Generator *g, Reg variable);
void set_variable(Generator *g, Reg variable, Reg value);
Reg intrinsic(Generator *g, BuiltinId id, Leaf result, const Reg *operands, int count);
Reg compute(Generator *g, BuiltinId id, Reg a, Reg b);
#define COMPUTE(name, a, b) compute(g, BUILTIN_##name, a, b)
#define CAST(name, leaf, a) intrinsic(g, BUILTIN_##name, leaf, VALUES(a))
Reg negate(Generator *g, Reg truth);
Reg is_zero(Generator *g, Reg value);
Reg is_not_zero(Generator *g, Reg value);
Reg select_leaf(Generator *g, Reg condition, Reg if_true, Reg if_false);
// The result is 0 for LEAF_NONE.
Reg emit_call(Generator *g, Reg callee, Leaf result, const Reg *args, int count);
#define CALL_C(result, function, ...) emit_call(g, FUNCTION(function), result, VALUES(__VA_ARGS__))

Label new_label(Generator *g);
// The block before must have been ended.
void continue_in(Generator *g, Label block);
void jump(Generator *g, Label target);
void branch(Generator *g, Reg condition, Label if_true, Label if_false);
// Begins a block that runs if `condition`. Returns the label of what runs otherwise.
Label begin_if(Generator *g, Reg condition);
// Ends that block, if there is no `else`.
void end_if(Generator *g, Label otherwise);
// Starts a cold block that runs unless `condition`. Emit a call that throws, then end_guard().
typedef struct {
  Label passed;
  bool was_cold;
} Guard;
Guard begin_guard(Generator *g, Reg condition);
void end_guard(Generator *g, Guard guard);

// Collects a value from each of several paths.
typedef struct {
  const Rep *rep;
  Label join;
  Reg *variables;
} Merge;
Merge begin_merge(Generator *g, const Rep *rep);
// Ends the current block.
void merge_value(Generator *g, const Merge *merge, Val value);
Val end_merge(Generator *g, const Merge *merge);

// convert.c
Val constant_val(Value *value);
Val leaves_val(const Rep *rep, Reg *leaves);
Val leaf_val(const Rep *rep, Reg leaf);
Val bool_val(Reg truth);
Val part_of(Val value, int part);
// The value must be one that `rep` can hold; if it cannot be, this code is never reached.
Val convert(Generator *g, Val value, const Rep *rep);
Val narrow(Generator *g, Val value, Value *type);
// The one leaf of a value of a primitive type.
Reg scalar(Generator *g, Val value);
Reg box(Generator *g, Val value);
// The same, but LLVM sees a number's box filled, so that reading it back costs nothing.
Reg box_in_view(Generator *g, Val value);
// What payload_address() needs: the box, or for a large value a pointer that is as good.
Reg object_pointer(Generator *g, Val object);
// A struct or tuple of `type` whose first `count` fields are given.
Val build_record(Generator *g, Value *type, const Val *fields, int count);
// Branches on a union's tag, and merges what `action` gives for each member.
Val for_each_member(Generator *g, Val value, const Rep *result,
                    Val (*action)(Generator *g, Val member, const void *context),
                    const void *context);

// constants.c
Reg constant_box(Generator *g, Value *constant);
Reg constant_leaf(Generator *g, Leaf leaf, Value *constant);
Reg large_constant(Generator *g, Value *constant);

// tests.c
Reg test_type(Generator *g, Val value, Value *type);
Reg test_identical(Generator *g, Val a, Val b);

// hashing.c
Reg emit_object_hash(Generator *g, Val value);

// memory.c
// An alias class of memory is named by any pointer; accesses to different classes never alias. NULL
// is all of memory.
typedef const void *AliasClass;
extern const char IMMUTABLE_CLASS[], TYPE_WORD_CLASS[], GLOBAL_CLASS[], RESULTS_CLASS[];
AliasClass field_class(DataType *type, int field);
AliasClass element_class(Value *type);
Reg load_leaf(Generator *g, Leaf leaf, Reg address, AliasClass aliases);
void store_leaf(Generator *g, Reg leaf, Reg address, AliasClass aliases);
// A field or element declared as `type`.
Val load_value(Generator *g, Value *type, Reg address, AliasClass aliases);
void store_value(Generator *g, Value *type, Val value, Reg address, AliasClass aliases);
// Of a box that is known to be there, and to hold a `type`.
Val load_box(Generator *g, Value *type, Reg address);
Reg test_stored(Generator *g, Value *type, Reg address, AliasClass aliases);
Reg type_word(Generator *g, Reg box);
Reg payload_address(Generator *g, Reg box, size_t offset);
void copy_bytes(Generator *g, Reg to, Reg from, Reg count);
void clear_bytes(Generator *g, Reg to, Reg count);
// `first + index * size`, which may be anywhere unless it `is_in_bounds` of the same object.
Reg index_by(Generator *g, Reg first, Reg index, size_t size, bool is_in_bounds);
// Zeroed memory of at most LARGEST_SMALL_OBJECT bytes, which LLVM may find that it can do without.
Reg allocate_inline(Generator *g, size_t size);
Reg allocate_box(Generator *g, DataType *type);
// The bytes that a box of this type surely has, or 0.
size_t box_size(Value *type);

// slots.c
bool suits_slot(Value *type);
// Like a new box, but it is not zeroed, and it is only good as a REP_LARGE.
Reg new_stack_slot(Generator *g, DataType *type);
// Comes last, and renumbers the registers.
void place_slots(Generator *g);

// borrow.c
void find_borrowers(Generator *g, const TypedFunction *body);

// tuples.c; the result has no `rep` if the builtin has to be called.
Val emit_tuple_builtin(Generator *g, const Op *op, const Val *args);

// calls.c
// The boxed values, in an array that lasts until the next boxed call.
Reg boxed_array(Generator *g, const Val *values, int count);
// Calls the C `function(args, count, extra)`, or without `extra` if that is 0.
Val emit_boxed_call(Generator *g, Reg function, const Val *args, int count, Reg extra);
Val emit_dynamic_call(Generator *g, const Op *op, const Val *args);
Val emit_splat_inbounds(Generator *g, const Val *args, int count);
Val emit_builtin_call(Generator *g, const Builtin *builtin, const Val *args, int count);
// Returns false, and emits nothing, if the call needs libffi.
bool emit_foreign_call(Generator *g, const Val *args, int count, Val *result);

// entries.c
Val emit_direct_call(Generator *g, Code *callee, const Val *args);
// The arguments of the unboxed function being filled, and its return.
Val *unboxed_parameters(Generator *g);
void return_value(Generator *g, Val value);
// In a kernel, after a failure.
void return_zeros(Generator *g);
// For listings and profilers.
const char *code_name(const Code *code);

// checks.c
void check_fact(Generator *g, Val value, const Fact *fact);

// builtins.c and intrinsics.c
Val emit_builtin(Generator *g, const Op *op, const Val *args);
Val emit_intrinsic(Generator *g, const Op *op, const Val *args);
