// Low-level IR (LIR): a function as machine operations, on as many registers as it likes.
//
// No types, boxes or methods are left, only leaves and memory. Codegen writes it once, and both
// compiled tiers start from it: jit/quick turns it into machine code as it stands, and jit/orc
// hands it to LLVM. `f(x::Int) = x < 0 ? 0 : x` is:
//
//     1  parameter i64          7  label L1          10  label L2
//     2  variable i64           8  set %2, %3        11  set %2, %1
//     3  constant i64 0         9  jump L3           12  jump L3
//     4  slt_int %1, %3                              13  label L3
//     5  branch %4, L1, L2                           14  get %2;  15  return %14
//
// A *register* is named by the instruction that gives it its value. It is set once, before its
// uses, unless it is a *variable*. A basic block runs from a label to the next jump, and only loops
// jump backwards.
//
// The instructions hold no address of this process, just positions in a table of addresses. So they
// are the same in each run of a program, which lets them be the key of the code cache.
#pragma once

#include "lang/base/list.h"

// A part of a value that fits one machine register. A Bool is an I8 that holds 0 or 1.
typedef enum {
  LEAF_I8,
  LEAF_I16,
  LEAF_I32,
  LEAF_I64,
  LEAF_I128,
  LEAF_F32,
  LEAF_F64,
  LEAF_POINTER,
  LEAF_NONE
} Leaf;

static inline bool is_float_leaf(Leaf leaf) { return leaf == LEAF_F32 || leaf == LEAF_F64; }
static inline int leaf_size(Leaf leaf) {
  return leaf <= LEAF_I128 ? 1 << leaf : leaf == LEAF_F32 ? 4 : 8;
}

typedef int32_t Reg; // 0 is none, since the first instruction is a label
typedef int32_t Label;

// a, b and c are the operands.
typedef enum {
  // These are the same wherever they are used, and do nothing where they stand:
  LIR_CONSTANT, // `number`, with `high` above it in an I128
  LIR_UNSET,    // anything; it may be copied, but is never tested or followed
  LIR_ADDRESS,  // addresses[number], of an object of at least `extent` bytes
  LIR_TABLE,    // a, whose payload never differs from the `extent` bytes at data[number]
  LIR_AREA,     // the address of `number` bytes of stack
  LIR_VARIABLE,

  LIR_PARAMETER, // the next one; they all come first
  LIR_RESULT,    // the next one of the call just before
  LIR_GET,       // the variable a
  LIR_INTRINSIC, // of the BuiltinId `number`; a division does not fail
  LIR_SELECT,    // a ? b : c
  LIR_INDEX,     // a + b * number
  LIR_LOAD,      // *(a + number)
  LIR_THREAD,    // the thread pointer
  LIR_ALLOCATE,  // `number` zeroed bytes of heap, at most LARGEST_SMALL_OBJECT

  // These have effects, and no value:
  LIR_SET,         // the variable a = b
  LIR_STORE,       // *(a + number) = b
  LIR_COPY,        // memmove(a, b, c)
  LIR_CLEAR,       // memset(a, 0, b)
  LIR_KEEP,        // the collector must see the pointer a up to here
  LIR_CHECK_STACK, // and for an interrupt
  LIR_CALL,        // a(b, ...), as C would; a leaf is an argument, and none is an I128
  LIR_CALL_CODE,   // the same for *(a + number), which is also told a; see ENTRY_STUB
  LIR_LABEL,       // `number`

  // These end a block:
  LIR_JUMP,     // to targets[0]
  LIR_BRANCH,   // to targets[0] if a, else to targets[1]
  LIR_SET_JUMP, // _setjmp(a), and to targets[0]; a throw arrives at targets[1]
  LIR_RETURN,   // the operands
  LIR_UNREACHABLE,
} LirOp;

// The most results that a call can give in registers.
enum { INTEGER_RESULTS = 3, FLOAT_RESULTS = 2 };

// Each is a promise to LLVM, or asks something of it. Codegen says why where it sets one.
enum {
  LIR_VOLATILE = 1,           // a variable that stays in memory, where each access happens
  LIR_IN_BOUNDS = 2,          // an index that stays inside its object
  LIR_UNALIGNED = 4,          // a load or store
  LIR_NOT_NULL = 8,           // a pointer that is loaded, or a parameter
  LIR_INVARIANT = 16,         // a load from memory that never changes
  LIR_FRESH = 32,             // a result that nothing else points to
  LIR_REASSOCIATE = 64,       // an intrinsic that may be summed in another order
  LIR_RECURSIVE = 128,        // a call of this same function
  LIR_NEEDS_NO_RUNTIME = 256, // a call or an allocation that a kernel may have; not for LLVM
};

// It has no padding, so it can be hashed as bytes.
typedef struct {
  uint8_t op, leaf;
  uint16_t flags;
  int32_t first, count; // of its operands, in the function's
  int32_t origin;       // 1 + a position in the function's `origins`, or 0
  union {
    int64_t number;
    Label targets[2];
  };
  union {
    int64_t high;
    struct {
      // How many bytes can be read at the pointer that this gives, unless it is null.
      int32_t extent;
      union {
        int32_t aliases; // the alias class of a load or store; 0 is all of memory
        int32_t element; // the Leaf of which a table is an array, or LEAF_NONE for bytes
      };
    };
  };
} Lir;
_Static_assert(sizeof(Lir) == 32, "Lir has no padding");

// What every table of addresses starts with, for the code that the tiers add by themselves.
enum {
  ADDRESS_OF_FREE_LISTS,
  ADDRESS_OF_REFILL_FREE_LIST,
  ADDRESS_OF_POLL_LIMIT,
  ADDRESS_OF_IS_INTERRUPTED,
  ADDRESS_OF_CHECK_LIMITS,
};

typedef struct {
  const void *object;
  // For listings, one of:
  const char *name;
  struct Value *namesake;
} Address;

typedef struct LirFunction {
  const char *name;
  LIST(Lir) code;
  LIST(Reg) operands;
  LIST(char) data;
  int label_count;
  bool handles_pointers; // other than on the way to a throw
  // What only has a meaning in this process. It keeps alive what the machine code points to.
  LIST(Address) addresses;
  LIST(const struct Origin *) origins;
} LirFunction;

static inline bool has_fixed_value(const Lir *it) { return it->op < LIR_VARIABLE; }
static inline int lir_target_count(const Lir *it) {
  return it->op == LIR_JUMP ? 1 : it->op == LIR_BRANCH || it->op == LIR_SET_JUMP ? 2 : 0;
}

// Where quick code keeps a register while it is at the top of a loop, for optimized code to take.
typedef struct {
  Reg reg;
  int32_t offset;    // from the frame pointer
  int32_t is_pinned; // quick code needs it again if it catches an error, so it is not cleared
} Carried;
typedef LIST(Carried) CarriedList;
