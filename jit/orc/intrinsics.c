// The LLVM column of the table in runtime/builtins/intrinsics.h.
#include "jit/orc/unit.h"

#include "runtime/builtins/builtins.h"

LLVMValueRef llvm_intrinsic(const Unit *unit, const char *name, LLVMTypeRef *types,
                            size_t overloads, LLVMValueRef *args, int count) {
  name = format("llvm.%s", name);
  LLVMValueRef function = LLVMGetIntrinsicDeclaration(
      unit->module, LLVMLookupIntrinsicID(name, strlen(name)), types, overloads);
  return LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(function), function, args,
                        (unsigned)count, "");
}

static LLVMValueRef on_first_type(const Unit *u, const char *name, LLVMValueRef *args, int count) {
  return llvm_intrinsic(u, name, (LLVMTypeRef[]){LLVMTypeOf(args[0])}, 1, args, count);
}

#define OP(name, ...) LLVMBuild##name(u->builder, __VA_ARGS__, "")
#define LLVM(name, ...) on_first_type(u, name, VALUES(__VA_ARGS__))
#define LIBM(name, ...) call_libm(u, #name, VALUES(__VA_ARGS__))
#define OVERFLOWS(name, a, b) OP(ExtractValue, LLVM(name ".with.overflow", a, b), 1)
#define ACCUMULATE(name, a, b) perhaps_reassociated(it, OP(name, a, b))
#define DEFINED_AT_ZERO LLVMConstNull(LLVMInt1TypeInContext(u->context))

static LLVMValueRef like(LLVMValueRef model, int64_t number) {
  return LLVMConstInt(LLVMTypeOf(model), (uint64_t)number, true);
}

static unsigned bits_in(LLVMValueRef integer) { return LLVMGetIntTypeWidth(LLVMTypeOf(integer)); }

// The same function as the interpreter's, in double precision like it, so that all tiers agree. It
// is declared as data, or LLVM would know its name and work some calls out in its own way.
static LLVMValueRef call_libm(const Unit *u, const char *name, LLVMValueRef *args, int count) {
  LLVMTypeRef type = LLVMTypeOf(args[0]);
  LLVMTypeRef wide = LLVMDoubleTypeInContext(u->context);
  for (int i = 0; i < count; i++) args[i] = OP(FPCast, args[i], wide);
  LLVMValueRef function = LLVMGetNamedGlobal(u->module, name);
  if (!function) function = LLVMAddGlobal(u->module, LLVMInt8TypeInContext(u->context), name);
  LLVMValueRef call = build_call(u, function, wide, args, count);
  mark_call(u, call, "memory");     // none: it may set errno, which nothing reads after it
  mark_call(u, call, "willreturn"); // these report no error but through their result
  return OP(FPCast, call, type);
}

static LLVMValueRef perhaps_reassociated(const Lir *it, LLVMValueRef result) {
  if (it->flags & LIR_REASSOCIATE && LLVMIsAInstruction(result))
    LLVMSetFastMathFlags(result, LLVMFastMathAllowReassoc | LLVMFastMathAllowContract);
  return result;
}

// The machine traps on the remainder of the smallest integer by -1, which is 0 as it is for 1.
static LLVMValueRef signed_remainder(const Unit *u, LLVMValueRef a, LLVMValueRef b) {
  return OP(SRem, a, OP(Select, OP(ICmp, LLVMIntEQ, b, like(b, -1)), like(b, 1), b));
}

// LLVM leaves a count past the width undefined.
static LLVMValueRef shift(const Unit *u, LLVMOpcode kind, LLVMValueRef a, LLVMValueRef count) {
  LLVMValueRef is_small = OP(ICmp, LLVMIntULT, count, like(count, bits_in(a)));
  LLVMValueRef shifted = OP(BinOp, kind, a, OP(IntCast2, count, LLVMTypeOf(a), false));
  return OP(Select, is_small, shifted,
            kind == LLVMAShr ? OP(AShr, a, like(a, bits_in(a) - 1)) : like(a, 0));
}

static LLVMValueRef swap_bytes(const Unit *u, LLVMValueRef a) {
  return bits_in(a) == 8 ? a : LLVM("bswap", a);
}

static LLVMValueRef same_bits(const Unit *u, LLVMValueRef a, LLVMTypeRef to) {
  LLVMTypeRef word = LLVMInt64TypeInContext(u->context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(u->context, 0);
  if (LLVMTypeOf(a) == to) return a;
  if (LLVMTypeOf(a) == pointer) return OP(BitCast, OP(PtrToInt, a, word), to);
  return to == pointer ? OP(IntToPtr, OP(BitCast, a, word), to) : OP(BitCast, a, to);
}

static LLVMValueRef saturate(const Unit *u, const char *name, LLVMValueRef a, LLVMTypeRef to) {
  return llvm_intrinsic(u, format("%s.sat", name), (LLVMTypeRef[]){to, LLVMTypeOf(a)}, 2, &a, 1);
}

LLVMValueRef translate_intrinsic(const Unit *u, const Lir *it, const LLVMValueRef *operands,
                                 LLVMTypeRef to) {
  LLVMValueRef a = operands[0];
  LLVMValueRef b = operands[1];
  LLVMValueRef c = operands[2];
  switch (it->number) {
#define TRANSLATE(name, sort, in_c, in_llvm)                                                       \
  case BUILTIN_##name: return in_llvm;
    INTRINSICS(TRANSLATE)
  default: return NULL;
  }
}
