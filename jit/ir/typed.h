// Typed IR: what inference produces, the optimizer rewrites and codegen translates.
//
// A function is a graph of *basic blocks*, each a list of operations that ends in a jump or a
// return. An operation is also the value it produces, and always runs before any that uses it.
// Values that meet from different paths go through *variables*.
// In outline, `(x < 0 ? 0 : x) + 1` is:
//
//     1: %1 = x < 0 :: Bool; go to 2 if %1, else to 3
//     2: store 0 in v; go to 4
//     3: store x in v; go to 4
//     4: %2 = load v :: Int; %3 = %2 + 1 :: Int; return %3
//
// `@code_typed` prints the real thing.
#pragma once

#include "jit/ir/facts.h"
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/object/trace.h"

typedef struct Op Op;
typedef struct Block Block;
typedef LIST(Op *) OpList;
typedef LIST(Block *) BlockList;

typedef struct Variable {
  Symbol *name; // or NULL
  Value *type;
  bool is_volatile; // set inside `try` and read after a throw, so it must stay in memory
  bool is_set_in_try;
  bool may_be_unset; // some path reaches a load without a store; an OP_REQUIRE stops it there
  // Scratch space. A pass sets what it is going to read, and nothing lasts until the next.
  int stores;      // forwarding: how many there are,
  Op *known;       // the latest value stored,
  Block *known_in; // and where
  union {
    struct Variable *copy;        // inlining: in the caller
    Op *last_store;               // dead code removal
    const struct Loop *varies_in; // hoisting
    struct Val *space;            // codegen: a variable of LIR for each leaf
  };
} Variable;

// One method that a call may run, for the arguments that fit `signature`.
typedef struct {
  DataType *signature;
  Code *code;
  // The same method, inferred for constants or types that `code` is not compiled for; or NULL.
  Code *variant;
} Case;

typedef struct {
  LIST(Case) cases;
  bool is_exhaustive;    // every call fits one of the cases
  const char *obstacle;  // if not, why; for @why
  Symbol *limit;         // that is the obstacle, or NULL
  bool has_many_methods; // that is the obstacle: more fit than MOST_MATCHES
  bool is_incidental;    // a library method that a call on an unknown type is tested for; for @why
} Plan;

typedef struct {
  const Body *body;
  int index; // in its IR's `closures`
} ClosureSite;

typedef enum {
  OP_CONSTANT,   // fact->constant; belongs to no block
  OP_ARGUMENT,   // `index`
  OP_NARROW,     // args[0], which is known to fit this operation's fact
  OP_LOAD,       // `variable`
  OP_STORE,      // `variable` = args[0]
  OP_REQUIRE,    // throws UndefVarError for the local `name` unless args[0]
  OP_CONDITION,  // args[0], or a TypeError if that is no Bool
  OP_UNBOUND,    // throws UndefVarError for the static parameter `name`
  OP_GLOBAL,     // reads `binding`
  OP_SET_GLOBAL, // `binding` = args[0]
  OP_HAS_GLOBAL, // whether `binding` is defined
  OP_CLOSURE,    // the closure at `closure`, whose exact type is found at run time
  OP_BUILTIN,    // `builtin`(args...)
  OP_CALL,       // args[0](args[1], ...), dispatched at run time; `plan` may know better
  OP_DIRECT,     // the same call, to `callee`
  OP_LEAVE,      // pops a handler
  // These end a block:
  OP_JUMP,   // to targets[0]
  OP_BRANCH, // to targets[0] if args[0], else targets[1]
  OP_ENTER,  // pushes a handler and goes to targets[0]; a throw arrives at targets[1]
  OP_RETURN,
  OP_UNREACHABLE,
} OpKind;

struct Op {
  OpKind kind;
  int flags;         // IR_INBOUNDS, IR_REASSOCIATE
  bool is_removable; // it has no effect, cannot throw and ends, so it may go if nothing uses it
  const Fact *fact;
  const Origin *origin;
  int count;
  Op **args;
  union {
    int index;
    Variable *variable;
    Symbol *name;
    Binding *binding;
    const ClosureSite *closure;
    const Builtin *builtin;
    const Plan *plan;
    Code *callee;
    Block *targets[2];
  };
  Op *replacement; // once set, uses of this operation mean that one; see resolve_args()
  // Scratch space, as in a Variable.
  bool is_live; // dead code removal
  union {
    Op *copy;                     // inlining: what stands for it in the caller
    Op *earlier_store;            // dead code removal: to the same variable
    Variable **fields;            // scalar replacement: of an allocation that does not escape
    const struct Loop *varies_in; // hoisting
    struct Val *result;           // codegen
  };
};

struct Block {
  OpList ops;
  bool is_in_loop;            // set by tidy_blocks()
  int position, predecessors; // likewise
  // Scratch space, as in a Variable.
  union {
    Block *copy;             // inlining: in the caller
    const struct Loop *loop; // hoisting: that it is part of
    int label;               // codegen
  };
};

typedef struct TypedFunction {
  BlockList blocks; // the entry first; after tidy_blocks(), each before those it dominates
} TypedFunction;

// Runs the statement that follows for each operation `op` of a function, in order.
#define FOR_EACH_OP(op, function)                                                                  \
  for (int block_ = 0; block_ < (function)->blocks.count; block_++)                                \
    for (Op **at_ = (function)->blocks.items[block_]->ops.items,                                   \
            **end_ = at_ + (function)->blocks.items[block_]->ops.count, *op;                       \
         at_ < end_ && (op = *at_); at_++)

Op *new_op(OpKind kind, const Fact *fact, Op *const *args, int count);
Op *constant_op(Value *value);
Variable *new_variable(Symbol *name, Value *type);
static inline Op *terminator(const Block *block) { return block->ops.items[block->ops.count - 1]; }
static inline int target_count(const Op *op) {
  return op->kind == OP_JUMP ? 1 : op->kind == OP_BRANCH || op->kind == OP_ENTER ? 2 : 0;
}
// A block that ends by throwing is not worth optimizing.
static inline bool is_cold(const Block *block) { return terminator(block)->kind == OP_UNREACHABLE; }
static inline bool is_builtin_op(const Op *op, BuiltinId id) {
  return op->kind == OP_BUILTIN && op->builtin->id == id;
}
// Whether it finds a method or a type at run time.
static inline bool is_dynamic_op(const Op *op) {
  return op->kind == OP_CALL || is_builtin_op(op, BUILTIN_apply) ||
         is_builtin_op(op, BUILTIN_apply_type);
}
// Points the operation's arguments at their replacements.
void resolve_args(Op *op);
const Fact **facts_of(Op *const *ops, int count);

// Appends operations to a block, giving them one origin.
typedef struct {
  TypedFunction *function;
  Block *block;
  const Origin *origin;
  bool is_in_loop; // in a pass, whether the operation being rewritten is
} Builder;

Block *add_block(TypedFunction *function);
Op *append(Builder *builder, Op *op);
// Gives the builtin's result the fact that its arguments imply.
Op *append_builtin(Builder *builder, BuiltinId id, Op *const *args, int count);
// Returns `value` itself if its type already says as much.
Op *append_narrow(Builder *builder, Op *value, const Fact *fact);
Op *append_load(Builder *builder, Variable *variable, const Fact *fact);
void append_store(Builder *builder, Variable *variable, Op *value);
void append_jump(Builder *builder, Block *target);
void append_branch(Builder *builder, Op *condition, Block *if_true, Block *if_false);
void append_unreachable(Builder *builder);

// Drops unreachable blocks, joins straight runs, and sorts and numbers what remains.
void tidy_blocks(TypedFunction *function);

// In the checking build, aborts if `pass` has left a tidy function malformed.
void verify_typed(TypedFunction *function, const char *pass);
