// What the compiler makes of an instance, for the listings and for @why.
#include "jit/codegen/codegen.h"
#include "jit/opt/optimize.h"
#include "jit/tier/optimizer.h"
#include "runtime/natives/fields.h"
#include "runtime/object/vector.h"

Listing *jit_listing_of(Made made, ListingKind kind) {
  if (kind == LISTING_OPTIMIZED)
    return made.typed ? list_typed(made.typed, &(Numbering){0}, false) : NULL;
  return made.low_level
             ? list_llvm(made.low_level, kind != LISTING_LLVM_RAW, kind == LISTING_ASSEMBLY)
             : NULL;
}

Listing *jit_listing(Instance *instance, ListingKind kind) {
  Code *code = infer_instance(instance, CODE_LISTING);
  if (kind == LISTING_VARIABLES) return list_variables(unoptimized_ir(code));
  if (kind < LISTING_OPTIMIZED)
    return list_typed(unoptimized_ir(code), &(Numbering){0}, kind == LISTING_UNSTABLE);
  return jit_listing_of(
      (Made){optimized_ir(code), kind > LISTING_OPTIMIZED ? generate_code(code) : NULL}, kind);
}

Value *jit_inferred_type(Instance *instance) {
  return infer_instance(instance, CODE_LISTING)->inferred->result->type;
}

static Value *describe(const char *verdict, const Origin *origin, Value *signature,
                       const char *reason) {
  while (origin->inlined_at) origin = origin->inlined_at;
  Symbol *file = intern(file_name(origin->location));
  return VITRO_STRUCT(Decision, FIELD(verdict, intern(verdict)), FIELD(file, file),
                      FIELD(line, box_int(origin->location.line)), FIELD(signature, signature),
                      FIELD(reason, string_value(reason)));
}

Value *jit_decisions(Instance *instance) {
  Code *code = infer_instance(instance, CODE_LISTING);
  RemarkList remarks = remarks_on(generate_code(code));
  ValueList rows = {0};
  for (int i = 0; i < code->inferred->decisions.count; i++) {
    Decision decision = code->inferred->decisions.items[i];
    PUSH(rows, describe(decision.verdict, decision.origin, decision.signature, decision.reason));
  }
  for (int i = 0; i < remarks.count; i++)
    PUSH(rows, describe("loop", remarks.items[i].origin, nothing_value, remarks.items[i].text));
  return vector_of(rows);
}
