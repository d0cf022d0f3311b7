// The state of code generation, shared by the files of jit/codegen.
//
//   function.c    a function's blocks, variables and handlers, and its boxed entry
//   calls.c       direct, dynamic and foreign calls
//   builtins.c    builtins that are done inline
//   intrinsics.c  the LLVM column of the table of intrinsics
//   convert.c     from one representation to another, boxing included
//   constants.c   constant data
//   hashing.c     `object_hash`
//   tests.c       `isa` and `===`
//   memory.c      loads, stores and allocation, and what may alias what
//   trampoline.c  C functions that lead into the runtime
//   checks.c      the checking build's tests of inferred types
//   emit.c        small helpers over LLVM's builder
#pragma once

#include "jit/codegen/codegen.h"
#include "jit/codegen/rep.h"
#include "jit/orc/unit.h"

// A value in the code being generated. A constant has no leaves until some representation is asked
// for, and a value that arrived in a box stays in it until then.
typedef struct Val {
  const Rep *rep;
  LLVMValueRef *leaves;
  Value *constant;
} Val;

// How a code version's unboxed entry takes its arguments and returns its result.
typedef struct Abi {
  const Rep **args;
  const Rep *result;
} Abi;
const Abi *abi_of(const Code *code);

typedef struct {
  Unit *unit;
  Code *code;
  LLVMContextRef context;
  LLVMBuilderRef ir;
  LLVMTypeRef i1, i8, i32, i64, pointer, nothing;
  LLVMValueRef main;       // the unboxed entry
  LLVMValueRef function;   // the one being filled
  LLVMValueRef boxed_args; // its stack space for the arguments of boxed calls; NULL until needed
  const Op *op;            // being translated; NULL in a wrapper
  bool is_cold;            // on the way to a throw, where small code beats fast code
  bool is_in_loop;
  // Whether LLVM may know that nothing else points to new memory. It cannot see a throw reach its
  // `catch`, so in a function with `try` it would drop the stores that only that reads.
  bool is_new_memory_fresh;
  LLVMMetadataRef scope; // for line numbers
  Map alias_classes, stand_ins, constants;
} Generator;
Generator new_generator(Unit *unit, Code *code);

// emit.c
LLVMTypeRef leaf_type(Generator *g, Leaf leaf);
LLVMValueRef int_constant(Generator *g, int64_t number);
// Keeps the object alive for as long as the code.
LLVMValueRef address_of(Generator *g, const void *object);
LLVMValueRef offset_by(Generator *g, LLVMValueRef pointer, size_t bytes);
LLVMValueRef stack_space(Generator *g, LLVMTypeRef type);
LLVMBasicBlockRef new_llvm_block(Generator *g);
void continue_in(Generator *g, LLVMBasicBlockRef block);
void mark_call(Generator *g, LLVMValueRef call, const char *name);
// Gives an instruction of the main function the current operation's origin.
void set_origin(Generator *g, LLVMValueRef instruction);
// The call gets the current operation's origin, for stack traces.
LLVMValueRef emit_call(Generator *g, LLVMValueRef callee, LLVMTypeRef result, LLVMValueRef *args,
                       int count);
#define VALUES(...)                                                                                \
  (LLVMValueRef[]){__VA_ARGS__}, (int)(sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef))
#define CALL_C(result, function, ...)                                                              \
  emit_call(g, address_of(g, (void *)(function)), result, VALUES(__VA_ARGS__))
// Calls the LLVM intrinsic `name`, which is overloaded on `types`.
LLVMValueRef llvm_intrinsic(Generator *g, const char *name, LLVMTypeRef *types, size_t overloads,
                            LLVMValueRef *args, int count);
// Starts a cold block that runs unless `condition`. Emit a call that throws, then end_guard().
typedef struct {
  LLVMBasicBlockRef passed;
  bool was_cold;
} Guard;
Guard begin_guard(Generator *g, LLVMValueRef condition);
void end_guard(Generator *g, Guard guard);
// Gives the function being filled a string attribute.
void add_setting(Generator *g, const char *name, const char *value);
// Starts a new function in the unit.
LLVMValueRef begin_function(Generator *g, const char *name, LLVMTypeRef type);

// Collects a value from each of several paths.
typedef struct {
  const Rep *rep;
  LLVMBasicBlockRef join;
  LLVMValueRef *phis;
} Merge;
Merge begin_merge(Generator *g, const Rep *rep);
// Ends the current block.
void merge_value(Generator *g, const Merge *merge, Val value);
Val end_merge(Generator *g, const Merge *merge);

// convert.c
Val constant_val(Value *value);
Val leaves_val(const Rep *rep, LLVMValueRef *leaves);
Val leaf_val(const Rep *rep, LLVMValueRef leaf);
Val bool_val(Generator *g, LLVMValueRef bit);
Val part_of(Val value, int part);
// The value must be one that `rep` can hold; if it cannot be, this code is never reached.
Val convert(Generator *g, Val value, const Rep *rep);
Val narrow(Generator *g, Val value, Value *type);
// The one leaf of a value of a primitive type.
LLVMValueRef scalar(Generator *g, Val value);
LLVMValueRef box(Generator *g, Val value);
// The same, but LLVM sees a number's box filled, so that reading it back costs nothing.
LLVMValueRef box_in_view(Generator *g, Val value);
// What payload_address() needs: the box, or for a large value a pointer that is as good.
LLVMValueRef object_pointer(Generator *g, Val object);
// A struct or tuple of `type` whose first `count` fields are given.
Val build_record(Generator *g, Value *type, const Val *fields, int count);
// Branches on a union's tag, and merges what `action` gives for each member.
Val for_each_member(Generator *g, Val value, const Rep *result,
                    Val (*action)(Generator *g, Val member, const void *context),
                    const void *context);

// constants.c
LLVMValueRef constant_leaf(Generator *g, Leaf leaf, const void *bits);
LLVMValueRef large_constant(Generator *g, Value *constant);

// tests.c; both give an i1.
LLVMValueRef test_type(Generator *g, Val value, Value *type);
LLVMValueRef test_identical(Generator *g, Val a, Val b);

// hashing.c
LLVMValueRef emit_object_hash(Generator *g, Val value);

// memory.c
// An alias class of memory is named by any pointer; accesses to different classes never alias. NULL
// is all of memory.
typedef const void *AliasClass;
extern const char IMMUTABLE_CLASS[], TYPE_WORD_CLASS[], GLOBAL_CLASS[];
AliasClass field_class(DataType *type, int field);
AliasClass element_class(Value *type);
LLVMValueRef load_leaf(Generator *g, LLVMTypeRef type, LLVMValueRef address, AliasClass aliases);
void store_leaf(Generator *g, LLVMValueRef leaf, LLVMValueRef address, AliasClass aliases);
// A field or element declared as `type`.
Val load_value(Generator *g, Value *type, LLVMValueRef address, AliasClass aliases);
void store_value(Generator *g, Value *type, Val value, LLVMValueRef address, AliasClass aliases);
// Of a box that is known to be there, and to hold a `type`.
Val load_box(Generator *g, Value *type, LLVMValueRef address);
LLVMValueRef test_stored(Generator *g, Value *type, LLVMValueRef address, AliasClass aliases);
LLVMValueRef type_word(Generator *g, LLVMValueRef box);
LLVMValueRef payload_address(Generator *g, LLVMValueRef box, size_t offset);
// Zeroed memory of at most LARGEST_SMALL_OBJECT bytes, which LLVM may find that it can do without.
LLVMValueRef allocate_inline(Generator *g, size_t size);
LLVMValueRef allocate_box(Generator *g, DataType *type);
// The bytes that a box of this type surely has, or 0.
size_t box_size(Value *type);

// calls.c
// The boxed values, in an array that lasts until the next boxed call.
LLVMValueRef boxed_array(Generator *g, const Val *values, int count);
// Calls the C `function(args, count, extra)`, or without `extra` if that is NULL.
Val emit_boxed_call(Generator *g, void *function, const Val *args, int count, const void *extra);
Val emit_dynamic_call(Generator *g, Op *op, const Val *args);
Val emit_direct_call(Generator *g, Code *callee, const Val *args);
Val emit_splat_inbounds(Generator *g, const Val *args, int count);
Val emit_builtin_call(Generator *g, const Builtin *builtin, const Val *args, int count);
// Returns false, and emits nothing, if the call needs libffi.
bool emit_foreign_call(Generator *g, const Val *args, int count, Val *result);
LLVMTypeRef unboxed_type(Generator *g, const Code *code);
// The arguments of the unboxed function being filled, and its return.
Val *unboxed_parameters(Generator *g, const Code *code);
void return_value(Generator *g, const Code *code, Val value);

// checks.c
void check_fact(Generator *g, Val value, const Fact *fact);

// builtins.c and intrinsics.c
Val emit_builtin(Generator *g, const Op *op, const Val *args);
Val emit_intrinsic(Generator *g, const Op *op, const Val *args);
