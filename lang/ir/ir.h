// Lowered IR (intermediate representation): a function as a flat list of statements, with all
// syntax gone but calls and jumps. The interpreter runs it, and inference starts from it, so
// neither needs to know what a `while` is. `@code_lowered total(3)` shows the right-hand side:
//
//     function total(n)        0  s = 0
//         s = 0                1  %1 = >(n, 0)
//         while n > 0          2  goto 8 unless %1
//             s += n           3  %3 = +(s, n)
//             n -= 1           4  s = %3
//         end                  5  %5 = -(n, 1)
//         return s             6  n = %5
//     end                      7  goto 1
//                              8  return s
//
// There are no types yet: `+` is a global like any other, and statement 3 calls whatever it holds.
//
// There are two kinds of register. A *temporary*, such as %3, is the result of one statement and
// shares its index; that statement always runs before any use. A *slot*, such as `s`, is a
// variable: it may be assigned many times, and reading it while unset throws UndefVarError. Slot 0
// is the function being called and the next slots are its arguments, which may be assigned too.
//
// verify.c states the invariants.
#pragma once

#include "lang/base/syntax.h"

typedef enum {
  OPERAND_TEMP,     // the result of statements[index]
  OPERAND_SLOT,     // slots[index], read when the statement runs
  OPERAND_STATIC,   // statics[index]
  OPERAND_CONSTANT, // the value of constants[index]
  OPERAND_GLOBAL,   // globals[index], read when the statement runs
} OperandKind;

typedef struct {
  OperandKind kind;
  int index;
} Operand;

typedef enum {
  IR_READ,          // result = operands[0]
  IR_CALL,          // result = operands[0](operands[1], ...)
  IR_IS_DEFINED,    // result = whether operands[0], a slot, static or global, has a value
  IR_BOUNDSCHECK,   // result = true, unless the function was called by a call marked IR_INBOUNDS
  IR_CLOSURE,       // result = a new closures[target] that captures the operands
  IR_ASSIGN,        // slots[target] = operands[0]
  IR_UNSET,         // slots[target] loses its value, as on entering its scope anew
  IR_ASSIGN_GLOBAL, // globals[target] = operands[0], converted to its declared type if it has one
  IR_GOTO,          // jump to statements[target]; only loops and `@goto` jump backwards
  IR_GOTO_UNLESS,   // jump if operands[0] is false; a TypeError if it is no Bool
  IR_RETURN,        // return operands[0]; every handler has been left
  IR_ENTER,         // push a handler: a throw pops it, pushes the exception and jumps to target
  IR_LEAVE,         // pop the innermost handler
  // Only in top-level code:
  IR_METHOD,       // add methods[target] to its function; see IrFunction.statics for the operands
  IR_LATEST_WORLD, // let the statements that follow see all definitions made so far
} Opcode;

static inline bool has_result(Opcode op) { return op <= IR_CLOSURE; }

enum {
  IR_INBOUNDS = 1,    // a call written inside @inbounds
  IR_REASSOCIATE = 2, // the call that updates an accumulator in an @simd loop: `s += ...`
};

typedef struct {
  Opcode op;
  int flags;
  int target;
  int handler; // the IR_ENTER whose handler is innermost while this runs, or -1
  int count;
  Operand *operands;
  Location location;
} Statement;

typedef struct {
  Symbol *name;      // as the user spelled it; NULL for one that lowering made up
  bool nospecialize; // an argument marked @nospecialize
  Node *pattern;     // how a generator's argument is destructured in the generated body, or NULL
} Slot;

typedef struct {
  void *module;
  Symbol *name;
} GlobalName;

typedef struct IrFunction IrFunction;

typedef struct {
  // A function of (nothing, the closure's type without its parameters) that returns a tuple of the
  // method's type variables followed by its argument types, as for IR_METHOD.
  IrFunction *signature;
  IrFunction *body;
} ClosureMethod;

// A local function: an immutable struct with a field and a type parameter for each captured
// variable. The parameter is Core.Typeof of the field. A variable that may be assigned after it is
// captured lives in a Core.Box. The runtime makes the type and its methods when first needed.
typedef struct {
  Symbol *name; // `#` and a number for an anonymous function
  LIST(Symbol *) captured;
  LIST(ClosureMethod) methods;
  void *runtime; // for the runtime's use
} IrClosure;

enum {
  FUNCTION_INLINE = 1,
  FUNCTION_NOINLINE = 2,
  FUNCTION_PROPAGATE_INBOUNDS = 4,
  FUNCTION_GENERATED = 8, // called with its arguments' types, it returns the real body's syntax
  FUNCTION_IMPLICIT = 16, // nobody wrote it, as with a struct's default constructor
};

// What a file, or an entry at the prompt, said when it was evaluated.
typedef struct SourceText {
  Symbol *file;
  Text text;
} SourceText;

struct IrFunction {
  Symbol *name; // as a stack trace shows it; NULL for top-level code
  void *module;
  Location location;
  int flags;
  int argument_count; // including slot 0; none for top-level code
  bool is_variadic;   // the last argument is a tuple of the remaining ones
  // Values that are fixed for an instance: first the `where` variables, outermost first, then the
  // locals that a global method captures from the top-level code around it, such as a `let`.
  // IR_METHOD's operands are the `where` variables, then a type per argument (a Vararg for a
  // variadic one), then the captured locals.
  LIST(Symbol *) statics;
  int type_var_count;
  LIST(Slot) slots;
  LIST(Statement) statements; // control never runs off the end
  NodeList constants;
  LIST(GlobalName) globals;
  LIST(IrClosure *) closures;
  LIST(IrFunction *) methods;
  const SourceText *source; // for listings; the runtime sets it, or leaves it NULL
};

typedef struct {
  const char *text;
  const IrFunction *function;
  Location location;
} IrLine;
typedef LIST(IrLine) IrLineList;
// A listing of the function, and of those defined inside it: a heading, then a line a statement.
// `print_constant` may be print_node().
typedef void (*PrintConstant)(Text *out, const Node *constant);
IrLineList list_ir(const IrFunction *function, PrintConstant print_constant);
// Asserts that the function, and those defined inside it, are well formed.
void verify_lowered(const IrFunction *function);
