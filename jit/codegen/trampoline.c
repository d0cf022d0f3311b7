// Trampolines: C functions that hand their arguments to the runtime; see runtime/ffi/callback.c.
#include "jit/codegen/generator.h"
#include "runtime/ffi/signature.h"

static LLVMTypeRef c_type(Generator *g, Crossing crossing) {
  if (crossing.passing == PASS_FLOAT) return leaf_type(g, crossing.size == 4 ? LEAF_F32 : LEAF_F64);
  return LLVMIntTypeInContext(g->context, 8 * (unsigned)crossing.size);
}

// Integers are returned as whole words, since callers differ on who widens them.
static LLVMTypeRef returned_type(Generator *g, Crossing result) {
  if (result.passing == PASS_NOTHING) return g->nothing;
  return result.passing == PASS_FLOAT ? c_type(g, result) : g->i64;
}

static void return_stored(Generator *g, Crossing result, LLVMValueRef space) {
  if (result.passing == PASS_NOTHING) {
    LLVMBuildRetVoid(g->ir);
    return;
  }
  LLVMValueRef value = LLVMBuildLoad2(g->ir, c_type(g, result), space, "");
  if (result.passing != PASS_FLOAT)
    value = LLVMBuildIntCast2(g->ir, value, g->i64, result.passing == PASS_SIGNED, "");
  LLVMBuildRet(g->ir, value);
}

typedef struct {
  const Signature *signature;
  TrampolineHandler handler;
  void *context;
  void *address; // the result
} Request;

static void generate_trampoline(Unit *unit, const Request *request) {
  const Signature *signature = request->signature;
  Generator generator = new_generator(unit, NULL);
  Generator *g = &generator;
  unsigned count = (unsigned)signature->count;
  LLVMTypeRef *types = NEW_ARRAY(LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) types[i] = c_type(g, signature->args[i]);
  begin_function(g, unit->name,
                 LLVMFunctionType(returned_type(g, signature->result), types, count, false));
  LLVMValueRef result = stack_space(g, g->i64);
  LLVMValueRef addresses = stack_space(g, LLVMArrayType2(g->pointer, count));
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef space = stack_space(g, types[i]);
    LLVMBuildStore(g->ir, LLVMGetParam(g->function, i), space);
    LLVMBuildStore(g->ir, space, offset_by(g, addresses, i * sizeof(void *)));
  }
  CALL_C(g->nothing, request->handler, result, addresses, address_of(g, request->context));
  return_stored(g, signature->result, result);
  unit->boxed_name = unit->name; // it has only the one entry
}

static void link_trampoline(Unit *unit, void *context) {
  static LIST(Linked *) lasting; // C may call one at any time
  Request *request = context;
  generate_trampoline(unit, request);
  Entries entries = link_unit(unit, NULL);
  PUSH(lasting, entries.linked);
  request->address = entries.unboxed;
}

void *jit_trampoline(const Signature *signature, TrampolineHandler handler, void *context) {
  Request request = {signature, handler, context};
  with_unit("trampoline", link_trampoline, &request);
  return request.address;
}
