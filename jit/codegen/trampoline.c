// Trampolines: C functions that hand their arguments to the runtime; see runtime/ffi/callback.c.
#include "jit/codegen/kernels.h"

enum { WORD = 8 };

Leaf c_leaf(Crossing crossing) {
  if (crossing.passing == PASS_FLOAT) return crossing.size == 4 ? LEAF_F32 : LEAF_F64;
  return (Leaf)(LEAF_I8 + __builtin_ctzl(crossing.size));
}

// Integers are returned as whole words, since callers differ on who widens them.
Reg widened_for_c(Generator *g, Crossing crossing, Reg result) {
  if (crossing.passing == PASS_FLOAT) return result;
  return crossing.passing == PASS_SIGNED ? CAST(sext_int, LEAF_I64, result)
                                         : CAST(zext_int, LEAF_I64, result);
}

LirFunction *generate_trampoline(const Signature *signature, TrampolineHandler handler,
                                 void *context) {
  Generator generator = new_generator("trampoline", NULL);
  Generator *g = &generator;
  size_t count = (size_t)signature->count;
  Reg *parameters = NEW_PLAIN_ARRAY(Reg, count);
  for (size_t i = 0; i < count; i++) parameters[i] = next_parameter(g, c_leaf(signature->args[i]));
  Reg result = stack_space(g, WORD);
  Reg addresses = stack_space(g, count * WORD);
  for (size_t i = 0; i < count; i++) {
    Reg space = stack_space(g, WORD);
    store_leaf(g, parameters[i], space, NULL);
    store_leaf(g, space, offset_by(g, addresses, i * WORD), NULL);
  }
  CALL_C(LEAF_NONE, handler, result, addresses, named_address(g, context, "context"));
  Crossing returned = signature->result;
  Reg value = returned.passing == PASS_NOTHING
                  ? 0
                  : widened_for_c(g, returned, load_leaf(g, c_leaf(returned), result, NULL));
  emit(g, (Lir){LIR_RETURN, LEAF_NONE}, &value, value ? 1 : 0);
  return g->out;
}
